# atoMEC, the peer of benchmarks/atom_speed.py and benchmarks/atom_agreement.py.
name: atomec
channels:
  - conda-forge
dependencies:
  - python=3.10
  - numpy<2
  - pylibxc
  - pip
  - pip:
      - atoMEC==1.4.0
