TARGETS["model"] = []
