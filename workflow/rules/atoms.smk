TARGETS["atoms"] = []
