"""The Yukawa plasma: Thomas-Fermi screening, molecular dynamics and g(r)."""
