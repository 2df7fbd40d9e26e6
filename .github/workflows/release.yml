name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      matrix:
        include:
          # An old Ubuntu, since the download needs the glibc that its Python was built for.
          - { os: ubuntu-latest, container: "ubuntu:22.04", command: atbay }
          - { os: windows-latest, command: atbay.exe }
          - { os: macos-latest, command: At Bay.app/Contents/MacOS/atbay }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - name: Furnish the bare container
        if: matrix.container
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git binutils libexpat1 libsqlite3-0 \
            xvfb xdotool libx11-6 libxext6 libxcursor1 libxi6 libxfixes3 libxrandr2 libxss1
      - uses: actions/checkout@v5
      - uses: ./.github/actions/install
      - run: uv run python -m tools.build
      - name: See that it runs, and is the version that the tag names
        env:
          COMMAND: ${{ matrix.command }}
        run: |
          uv run python -c 'import shutil, sys; shutil.unpack_archive(sys.argv[1], "unpacked")' \
            "$(find dist -name '*.zip' -o -name '*.tar.gz')"
          cd unpacked/atbay-"${GITHUB_REF_NAME#v}"-*
          "./$COMMAND" new trial
          "./$COMMAND" render trial.toml
          "./$COMMAND" simulate trial.toml --battles 4
      - name: Play it
        if: runner.os == 'Linux'
        run: uv run python -m tools.build.smoke dist/*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ runner.os }}
          path: dist/atbay-*
          if-no-files-found: error

  release:
    needs: [test, build]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --title "At Bay ${GITHUB_REF_NAME#v}" --generate-notes
