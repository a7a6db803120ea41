name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        # Each of these has Maven and jq, and the Windows image has WiX 3. The Mac has Apple silicon.
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: packaging/build

      - name: Try the deb and the archive
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y ./target/dist/*.deb
          packaging/try transportbench
          xvfb-run --auto-servernum packaging/try-window /opt/transportbench/lib/app/sample-data transportbench open
          tar -xf target/dist/*.tar.gz -C "$RUNNER_TEMP"
          app=$RUNNER_TEMP/transportbench
          packaging/try "$app/bin/transportbench"
          xvfb-run --auto-servernum packaging/try-window "$app/lib/app/sample-data" "$app/bin/transportbench" open

      - name: Install the msi
        if: runner.os == 'Windows'
        shell: pwsh
        run: exit (Start-Process msiexec -ArgumentList "/i `"$((Get-Item target/dist/*.msi).FullName)`" /qn" -Wait -PassThru).ExitCode
      - name: Try the msi
        if: runner.os == 'Windows'
        run: |
          app="$(cygpath "$LOCALAPPDATA")/TransportBench Workbench"
          packaging/try "$app/transportbench.exe"
          packaging/try-window "$app/app/sample-data" "$app/TransportBench Workbench.exe" open

      - name: Try the dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach target/dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          app="/Applications/TransportBench Workbench.app"
          ditto "$RUNNER_TEMP/image/TransportBench Workbench.app" "$app"
          hdiutil detach "$RUNNER_TEMP/image"
          codesign --verify --deep "$app"
          packaging/try "$app/Contents/MacOS/transportbench"
          # This sends the demo as Finder does, in an event.
          packaging/try-window "$app/Contents/app/sample-data" open -W -a "$app"

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: transportbench-${{ runner.os }}
          path: target/dist

  wheel:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip wheel --no-deps --wheel-dir target/dist ./python
      - run: packaging/checksums target/dist/*
      - uses: actions/upload-artifact@v7
        with:
          name: transportbench-wheel
          path: target/dist
