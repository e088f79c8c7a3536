name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - {runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu}
          - {runner: windows-2022, target: x86_64-pc-windows-msvc, suffix: .exe}
          - {runner: macos-15, target: aarch64-apple-darwin}
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install
      - run: cargo build --release --locked --target "$TARGET"
      - name: Gather the binaries, with their completions and man pages
        run: |
          folder="gfxspec-$GITHUB_REF_NAME-$TARGET"
          mkdir -p "$folder/completions"
          for package in bins/*; do
            name=$(basename "$package")
            cp "target/$TARGET/release/$name$SUFFIX" "$folder"
            "$folder/$name" --man-pages "$folder/man"
            for shell in bash zsh fish powershell; do
              "$folder/$name" --completions "$shell" > "$folder/completions/$name.$shell"
            done
          done
          test "$("$folder/gfxspec" --version)" = "gfxspec ${GITHUB_REF_NAME#v}"
          "$folder/gfxspec" check --deny warnings fixtures
          cp -r LICENSE README.md CHANGELOG.md docs "$folder"
          mkdir "$folder/tools" && cp tools/extract_table.py "$folder/tools"
          tar -czf "$folder.tar.gz" "$folder"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: '*.tar.gz'

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum -- *.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --repo "$GITHUB_REPOSITORY" ./*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
