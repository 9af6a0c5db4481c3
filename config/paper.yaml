# The three papers at full size. These settings are laid over config.yaml.
study: paper

# The full protocol: 12,036 networks. To shorten it, add --config "learning={search: short}".
learning:
  table: fpeos
  outer_folds: 5
  inner_folds: 5
  search: full

pair:
  sets: [grid, points]
  rounds: 3000
  generations: 200
