# All that the build needs, for Linux, macOS and Windows. docs/install.md has the commands.
name: idemlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - qt6-main >=6.4
  - qt6-charts
  - cli11
  - cpp-expected
  - fmt
  - libarchive
  - libboost-devel >=1.81
  - nlohmann_json
  - openssl
  - tomlplusplus
