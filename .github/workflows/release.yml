# While there are changesets, this keeps a pull request open that turns them into versions. Merging that publishes.
name: Release

on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  release:
    # A fork's pull request can also come from a branch named main.
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push' && github.event.workflow_run.head_sha == github.sha
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
      # For provenance, and for npm's trusted publishing.
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm run setup
      - id: changesets
        uses: changesets/action@v1
        with:
          version: node scripts/version.mjs
          publish: node scripts/publish.mjs
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          # Needed until each package exists on npm and names this workflow as its trusted publisher.
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"
      - name: Publish the plugins
        if: steps.changesets.outputs.hasChangesets == 'false'
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          GH_REPO: ${{ github.repository }}
        run: |
          tag="v$(node -p 'require("./packages/cli/package.json").version')"
          # The release comes last, so that running the job again finishes what failed after npm had the packages.
          if gh release view "$tag" >/dev/null 2>&1; then exit 0; fi
          npm run plugins -- "$RUNNER_TEMP/plugins" --for-release
          cd "$RUNNER_TEMP/plugins"
          mkdir ../assets
          mv amk.mcpb server.json ./*.zip ../assets
          git init --quiet --initial-branch plugins
          git add --all --force
          git -c user.name="github-actions[bot]" -c user.email="github-actions[bot]@users.noreply.github.com" commit --quiet -m "$tag"
          gh auth setup-git
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" plugins
          gh release create "$tag" --target "$GITHUB_SHA" --latest --generate-notes ../assets/*
