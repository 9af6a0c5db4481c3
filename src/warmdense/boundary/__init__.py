"""The boundary inside which the Yukawa model is accurate."""
