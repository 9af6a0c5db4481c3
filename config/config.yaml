# The default study: offline, a few minutes, every stage. config/README.md explains each setting.
study: default
stages: [atoms, learning, tables, boundary, pair]
data_dir: null
seed: 1
