TARGETS["pair"] = []
