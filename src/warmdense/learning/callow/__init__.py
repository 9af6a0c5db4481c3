"""The tables of Callow et al., and the measurements that only they need."""
