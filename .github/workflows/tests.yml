name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver xvfb && .ci/run && ./test -m slow
      - if: runner.os == 'macOS'
        run: ./test
      - if: runner.os == 'Windows'
        shell: bash
        run: python scripts/set_up.py dev && .venv/Scripts/python -m pytest -n auto
