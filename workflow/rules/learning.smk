TARGETS["learning"] = []
