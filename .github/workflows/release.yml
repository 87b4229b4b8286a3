# Tests and packages on each system. A version's tag also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # A Linux package runs on the glibc that it was built with, and on later ones.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      CARGO_INCREMENTAL: "0"
      AWS_LC_SYS_PREBUILT_NASM: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "${{ env.RUSTUP_TOOLCHAIN }}" --profile minimal

      # Linux's tests are `.ci/run`'s. With `CI` set, those on public data sets would demand them.
      - name: Test
        if: runner.os != 'Linux'
        shell: bash
        run: env -u CI cargo test --locked --no-fail-fast

      - run: cargo xtask package
      - name: Install and use the package
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./target/package/jipsa.deb
          cargo xtask installed /usr/bin/jipsa
          cargo xtask app --app /usr/bin/jipsa-desktop
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: target/package/
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: |
          sha256sum jipsa* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes jipsa* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
