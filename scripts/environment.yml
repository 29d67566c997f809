# Everything that scripts/run and scripts/test need, without root:
#     conda env create -f scripts/environment.yml && conda activate nqueens
name: nqueens
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - make
  - pkg-config
  - tbb-devel >=2021.8
  - libhwy
  - cli11
  - spdlog >=1.15  # older builds do not say which fmt they need, and break beside a new one
  - fmt
  - nlohmann_json
  - zlib
  - openssl
  - gtest
  - benchmark
  - python
  - pip
  - setuptools
  - wheel
  - patchelf
  - tqdm
  - time
