name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # An older Linux, so that the program runs with an older C library too.
          - { os: ubuntu-22.04, system: linux-x86_64 }
          - { os: macos-latest, system: macos-arm64 }
          - { os: windows-latest, system: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      NAME: tttm-${{ github.ref_name }}-${{ matrix.system }}
      PROGRAM: target/release/tttm${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 build --release --locked --bin tttm
      - name: Try it
        run: |
          "$PROGRAM" replay
          "$PROGRAM" verify
      - name: Pack it
        run: |
          mkdir "$NAME"
          cp -R "$PROGRAM" README.md LICENSE-MIT LICENSE-APACHE docs "$NAME"
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: ${{ env.NAME }}.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum tttm-*.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes tttm-*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
