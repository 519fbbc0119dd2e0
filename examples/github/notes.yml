# Copy this to .github/workflows/notes.yml.
name: Notes

on:
  pull_request:
  push:
    branches: [main]
  # A review falls due without any commit.
  schedule:
    - cron: "17 6 * * 1"

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # Name the repository that you take amk from, and the commit that your team runs.
      - uses: OWNER/amk@COMMIT
