name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # The runner has Chromium, its driver and Firefox.
      - run: sudo apt-get update -qq && sudo apt-get install -qq -y --no-install-recommends texlive-latex-recommended
      - run: .ci/run
