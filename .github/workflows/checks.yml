# What .ci/run checks, but for the tests on other people's files, which are not in the repository.
name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: "1.100"

defaults:
  run:
    shell: bash

jobs:
  check:
    name: ${{ matrix.script }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest]
        script: [rust, python, replay, window, bench, package]
        include:
          - { os: macos-latest, script: rust }
          - { os: macos-latest, script: python }
          - { os: windows-latest, script: rust }
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - if: matrix.script == 'python'
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: matrix.script == 'replay'
        uses: actions/setup-node@v5
        with:
          node-version: 26
      - if: matrix.script == 'replay'
        uses: mamba-org/setup-micromamba@v2
      # These two install Debian packages.
      - if: matrix.script == 'replay' || matrix.script == 'window'
        run: sudo --preserve-env env "PATH=$PATH" .ci/${{ matrix.script }}
      - if: matrix.script != 'replay' && matrix.script != 'window'
        run: .ci/${{ matrix.script }}
