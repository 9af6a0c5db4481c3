TARGETS["boundary"] = []
