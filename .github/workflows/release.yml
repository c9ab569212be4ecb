# Publishes the package when a tag such as v0.2.0 is pushed. It needs the repository secret NPM_TOKEN.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - name: The tag, package.json and the changelog name one version
        run: |
          version=$(node -p 'require("./package.json").version')
          test "$GITHUB_REF_NAME" = "v$version"
          grep -qxF "## $version" CHANGELOG.md
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: cc-shell-*.tgz
      - name: Publish the tarball that was packed
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          echo "${registry#*:}:_authToken=\${NPM_TOKEN}" >"$RUNNER_TEMP/npmrc"
          npm publish --userconfig "$RUNNER_TEMP/npmrc" ./cc-shell-*.tgz
