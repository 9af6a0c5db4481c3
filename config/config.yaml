# The default study: offline, a few minutes, every stage. config/README.md explains each setting.
study: default
stages: [atoms, learning, tables, boundary, pair]
data_dir: null
seed: 1

# The networks of Callow et al. docs/learning.md explains each setting.
learning:
  table: demonstration  # demonstration, fpeos, or the path of your own table of pressures
  test_table: null  # a path to score the final model on; null is beryllium for fpeos, and none for your own
  outer_folds: 3
  inner_folds: 3
  search: short  # one of the sizes below
  sizes:
    full: {feature_subsets: 20, trials: 10}
    short: {feature_subsets: 4, trials: 2}
  figure_format: png  # or pdf, svg
  members: 3  # networks in an ensemble
  averaged_fraction: 0.05  # of a member's last epochs, over which its weights are averaged; the paper has 0
  features: {aa: [5, 13], no_aa: [3, 5]}  # how many a subset has, with the average atom and without
  windows:  # the paper's Table 4
    hidden_layers: [1, 2]
    neurons: [20, 80]
    narrowing: [0.5, 1.0]
    epochs: [1000, 2000]
    batch: [20, 60]
    learning_rate: [0.0001, 0.001]

pair:
  sets: [grid]  # grid: the noble gases' published formulas; points: their ab initio energies, from data_dir
  own: {}  # your own pair energies, as name: path
  parameters: 7  # the front runs from 2 to this many
  rounds: 400  # the work of the search for forms
  generations: 20  # of the paper's memetic search
