#!/usr/bin/env bash
set -euo pipefail
REPO=$(cd "$(dirname "$0")/.." && pwd)
cd "$REPO"
source scripts/lib/versions.sh
source scripts/lib/project.sh
source scripts/lib/tool-paths.sh
source scripts/lib/test-tools.sh

usage="Usage: npm test -- [--real] [--old-shells] [--set-up-only]
Sets up, then runs vitest, and bats in zsh and bash, on the mock claude.
  --real         also on the real claude (${CLAUDE_RELEASES[*]}), against the fake API
  --old-shells   also in ${OLDEST_SHELLS[*]}
  --set-up-only  install and build, but run nothing
TEST_JOBS is the number of bats runs at a time (default: the number of cores)."

real='' old_shells='' set_up_only='' NOT_RUN=''
for option in "$@"; do
  case $option in
    --real) real=1 ;;
    --old-shells) old_shells=1 ;;
    --set-up-only) set_up_only=1 ;;
    -h | --help) echo "$usage" && exit ;;
    *) die "$usage" ;;
  esac
done

install_system_tools
install_starship
[[ -z $old_shells ]] || install_oldest_shells
[[ -z $real ]] || scripts/install-claude.sh
build_project
printf %s "$NOT_RUN" >&2
[[ -z $set_up_only ]] || exit 0

projects=(--project unit)
suites=(zsh mock bash mock) # pairs of a shell and a claude
if [[ -n $old_shells && -x .cache/old-shells/bin/zsh ]]; then
  suites+=("$REPO/.cache/old-shells/bin/zsh" mock "$REPO/.cache/old-shells/bin/bash" mock)
fi
if [[ -n $real ]]; then
  projects+=(--project real)
  for release in "${CLAUDE_RELEASES[@]}"; do suites+=(zsh "$release" bash "$release"); done
fi

TEST_NODE=$(node -p process.execPath)
export TEST_NODE
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
failed=''

node_modules/.bin/vitest run "${projects[@]}" || failed+=' vitest'
printf '%s\0' "${suites[@]}" |
  xargs -0 -n 2 -P "${TEST_JOBS:-$(getconf _NPROCESSORS_ONLN)}" scripts/run-suite.sh "$logs" || failed+=' bats'

echo
find "$logs" -name '*.failed' -exec grep -hv '^\[[^]]*\] ok ' {} + || true
printf %s "$NOT_RUN" >&2
[[ -z $failed ]] || die "FAILED:$failed"
echo "Passed: vitest and $((${#suites[@]} / 2)) bats runs."
