name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  all:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-go@v5
        with:
          go-version-file: tests/engine/go/go.mod
          cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/pulumi-like
          key: tools-${{ hashFiles('.ci/*.sh', 'pyproject.toml', 'tests/engine/**') }}
          restore-keys: tools-
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-go@v5
        with:
          go-version-file: tests/engine/go/go.mod
          cache-dependency-path: tests/engine/go/go.sum
      - run: pip install -e ".[test]"
      - name: Build the Pulumi CLI and the echo provider
        working-directory: tests/engine/go
        run: |
          pulumi=github.com/pulumi/pulumi
          version=$(go list -m -f '{{.Version}}' $pulumi/pkg/v3)
          go install -ldflags "-X $pulumi/sdk/v3/go/common/version.Version=${version#v}" \
            $pulumi/pkg/v3/cmd/pulumi ./echo-provider
      - run: pytest tests/host/test_systems.py
      - name: The tests that need no engine, which skip without a provider SDK
        run: CI=false pytest -n auto -m "not engine"
