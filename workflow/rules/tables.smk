TARGETS["tables"] = []
