name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/run

  cross-build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo build --release --locked
      # Users run an optimised kpa, which is other machine code than the tests of a debug build see.
      - run: cargo test --release --locked --test programs --test diagnostics --test machine --test views
      - name: Build the test programs for every target
        run: .ci/on-hardware build target/release/kpa dist
      - uses: actions/upload-artifact@v4
        with:
          name: programs
          path: dist

  on-hardware:
    needs: cross-build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: aarch64-linux, runner: ubuntu-24.04-arm }
          - { target: x86_64-windows, runner: windows-latest }
          - { target: aarch64-macos, runner: macos-latest }
          - { target: x86_64-macos, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: programs
          path: dist
      - name: Run them, with nothing installed
        shell: bash
        run: .ci/on-hardware run ${{ matrix.target }} dist

  other-hosts:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo run --locked -- run tests/programs/targets/primitives.pas
