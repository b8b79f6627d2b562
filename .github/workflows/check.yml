# Runs the whole check on Linux, and the tests that need no display on Windows and macOS.
name: Check

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    # Debian 12 has the desktops' programs that the tests were written for, and makes us root.
    container:
      image: python:3.11-bookworm
      options: --privileged # Some tests mount a small disk, to fill it.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: python3 scripts/check.py

  no-display:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[dev]"
      - run: python -m pytest tests/engine/maze tests/engine/sim tests/modes/games/test_verdicts.py
