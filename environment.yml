# What `make` installs in .venv/ when micromamba, mamba or conda is on the path.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  # Build
  - cmake
  - ninja
  - ccache
  - scikit-build-core
  - pybind11
  - libabseil
  - tomlplusplus
  - nlohmann_json
  - pytorch-cpu=2.13
  # Run
  - numpy
  - typer
  - rich
  - filelock<4  # Tianshou needs a virtualenv that asks for this.
  - platformdirs
  - defusedxml
  - tomlkit
  # Test and lint
  - gtest
  - benchmark
  - pytest
  - pytest-xdist
  - hypothesis
  - safetensors
  - ruff=0.16
  - mypy
  - biome=2.4
  - clang-tools=22.1
  - clang-22  # Only for the built-in headers that clang-tidy needs.
  # The libraries that the adapters are tested against, and notebooks
  - pip:
      - chardet==7.8.*  # Needed to run. The build on conda-forge is older.
      - python-calamine==0.11.*  # Likewise.
      - types-defusedxml
      - gymnasium==1.4.*
      - pettingzoo==1.28.*
      - chess
      - pygame-ce
      - sb3-contrib==2.9.*
      - open-spiel==2.0.*
      - torchrl==0.15.*
      - tianshou==2.1.*
      - minari[create,hdf5]==0.6.*
      - dm_tree  # These four are for RLlib, whose own extra asks for an older Gymnasium.
      - lz4
      - ormsgpack
      - tensorboardX
      - transformers==5.*
      - resvg_py
      - pillow
      - nbclient
      - ipykernel
      - ray==2.61.*
      - tensorboard
      - matplotlib
      - fastapi
      - uvicorn
      - httpx
      - playwright
      - anywidget
      - jupyterlab
      - pandas
      - pyarrow
      - scipy
      # The manual
      - mkdocs==1.6.*
      - mkdocs-material
      - mkdocstrings[python]
