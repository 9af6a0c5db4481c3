# The three papers at full size. These settings are laid over config.yaml.
study: paper
