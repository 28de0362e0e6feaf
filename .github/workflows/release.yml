# Builds every package on its own system. For a tag, it puts them into a draft release. See docs/install.md.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  macos-and-windows:
    strategy:
      matrix:
        include:
          - { runner: macos-15, system: darwin-arm64, node: darwin-arm64, addon: librollproof_napi.dylib }
          - { runner: macos-15-intel, system: darwin-x86_64, node: darwin-x64, addon: librollproof_napi.dylib }
          - { runner: windows-2025, system: windows-x86_64, node: win32-x64, addon: rollproof_napi.dll, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    permissions:
      contents: read
    env:
      COMMAND: rollproof${{ matrix.suffix }}
      SYSTEM: ${{ matrix.system }}
      BUILT_ADDON: target/release/${{ matrix.addon }}
      ADDON: bindings-js/dist/rollproof.${{ matrix.node }}.node
      # So that no Visual C++ runtime has to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the Rust and the maturin that `make dist` uses
        run: |
          rustup default "$(sed -n 's/.*- rust=//p' tools/environment-cross.yml)"
          pip install --constraint tools/requirements-cross.txt maturin
      - name: Build
        run: |
          cargo build --locked --release -p rollproof-cli
          cargo build --locked --release -p rollproof-napi
          maturin build --locked --release --out dist
          version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
          tar -czf "dist/rollproof-$version-$SYSTEM.tar.gz" LICENSE -C target/release "$COMMAND"
          mkdir -p bindings-js/dist
          cp "$BUILT_ADDON" "$ADDON"
      - name: Run the command, and load the libraries
        run: |
          "target/release/$COMMAND" status -f examples/shop/rollproof.yaml --snapshot examples/shop/snapshots/ready.json
          pip install dist/*.whl
          python -c "import rollproof; rollproof.schema()"
          node -e "require('./' + process.env.ADDON)"
      - uses: actions/upload-artifact@v4
        with:
          name: system-${{ matrix.system }}
          path: |
            dist/
            bindings-js/dist/*.node

  linux-arm:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: make dist-cli dist-py dist-addon
      - run: dist/rollproof status -f examples/shop/rollproof.yaml --snapshot examples/shop/snapshots/ready.json
      - uses: actions/upload-artifact@v4
        with:
          name: system-linux-aarch64
          path: |
            dist/*-linux-aarch64.tar.gz
            dist/*.whl
            bindings-js/dist/*.node

  # Last, since the one npm package holds the addons of all systems.
  linux:
    needs: [macos-and-windows, linux-arm]
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - uses: actions/download-artifact@v5
        with:
          pattern: system-*
          merge-multiple: true
          path: target/systems
      - run: rustup default "$(sed -n 's/.*- rust=//p' tools/environment-cross.yml)"
      - run: install -D --target-directory bindings-js/dist target/systems/bindings-js/dist/*.node
      - run: make dist
      - name: Deploy the example with each package
        run: |
          # The test of the static command enters an empty root, which Ubuntu allows only to root.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          make test-install
      - name: Gather the files of the release, which has no folders
        run: |
          cp target/systems/dist/* dist/
          for folder in dist/*/; do
            tar -czf "${folder%/}.tar.gz" --remove-files -C dist "$(basename "$folder")"
          done
          make checksums
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/

  # The only job that may write, and it runs none of the repository's code.
  draft:
    if: github.ref_type == 'tag'
    needs: linux
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag dist/*
        env:
          GH_TOKEN: ${{ github.token }}
