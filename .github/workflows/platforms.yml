# What one Debian machine cannot show: other systems, another processor, and Docker's own packages.
name: platforms
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  journey:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, node: 20 }
          - { os: ubuntu-24.04, node: 22 }
          - { os: ubuntu-24.04-arm, node: 26 }
          - { os: macos-15-intel, node: 24 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - if: runner.os == 'macOS'
        run: brew install colima docker && colima start --cpu 3 --memory 6
      - run: npm start
      - run: npx vitest run --project e2e pod/journey engines/docker

  embedded-engine:
    runs-on: ubuntu-22.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: sudo systemctl stop docker.socket docker.service
      - run: npm start -- --yes
      - run: ./bin/lab reset --to 2 --yes && ./bin/lab doctor

  # These runners have no engine for Linux containers.
  windows:
    runs-on: windows-latest
    timeout-minutes: 20
    defaults:
      run:
        shell: cmd
    steps:
      - run: git config --global core.autocrlf true
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run build
      - run: node bin/lab exercise list
      - run: node bin/lab class up test/fixtures/rosters/spreadsheet.xlsx --dry-run
      - run: npx vitest run --project unit people/roster verdicts scoring
