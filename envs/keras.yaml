# The peer of benchmarks/training.py: Keras on TensorFlow, as Callow et al. used it.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - pip: [keras==3.16.0, tensorflow-cpu==2.22.1]
