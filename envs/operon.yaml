# The peer of benchmarks/pair_operon.py.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - pip: [pyoperon==0.6.2, scikit-learn, pandas]
