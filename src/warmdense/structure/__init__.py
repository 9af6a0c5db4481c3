"""The structure of a material's ions: what `ions` computes, with what `boundary` says of it."""
