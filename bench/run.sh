#!/usr/bin/env bash
# Sets up and runs the offline benchmark. Usage: npm run bench -- --help
set -euo pipefail
REPO=$(cd "$(dirname "$0")/.." && pwd)
source "$REPO/scripts/lib/project.sh"

build_project >&2
exec node --import "$REPO/bench/typescript.mjs" "$REPO/bench/main.mjs" "$@"
