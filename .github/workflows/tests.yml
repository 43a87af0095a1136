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
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        # Up to Ubuntu 24.04 the driver has its older name. .ci/run fetches Caddy and nginx.
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb webkitgtk-webdriver || sudo apt-get install -y xvfb webkit2gtk-driver
          .ci/run
          ./test -m slow
      - if: runner.os == 'macOS'
        run: ./test
      - if: runner.os == 'Windows'
        shell: bash
        run: python scripts/set_up.py dev && .venv/Scripts/python -m pytest -n auto
