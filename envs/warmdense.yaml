# The environment of every job under `--software-deployment-method conda`: the dependencies in pyproject.toml,
# and libxc, which PyPI lacks. The package itself comes from the installation that starts the study.
name: warmdense
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pylibxc
  - pip
  - pip:
      - charset-normalizer>=3.3
      - flax>=0.10
      - grimp>=3.9
      - jax>=0.6,<0.12.2
      - jsonschema>=4.20
      - matplotlib>=3.9
      - mendeleev>=1.0,<2
      - netCDF4>=1.7
      - numba>=0.61
      - numpy>=2.0
      - optax>=0.2.4
      - optuna>=4.0
      - pandas>=2.2
      - pint>=0.24
      - platformdirs>=4
      - pooch>=1.8
      - python-calamine>=0.12
      - pyyaml>=6
      - requests>=2.30
      - scikit-learn>=1.6
      - scipy>=1.14
      - snakemake>=9.27,<10
      - snakemake-executor-plugin-slurm>=2.8,<3
      - statsmodels>=0.14.4
      - threadpoolctl>=3.5
      - tqdm>=4.66
      - xarray>=2025.1
