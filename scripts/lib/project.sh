# shellcheck shell=bash
# Needs REPO. Like every script here, it runs on the bash 3.2 of macOS too.

die() {
  echo "$*" >&2
  exit 1
}

build_project() (
  cd "$REPO" || exit
  command -v npm >/dev/null || die "Install Node.js 20.19 or later, with npm."
  # npm writes this file last, so it also tells of an install that was cut short.
  if [[ package-lock.json -nt node_modules/.package-lock.json ]]; then
    npm ci --include=dev --no-audit --no-fund || exit
  fi
  npm run --silent build
)
