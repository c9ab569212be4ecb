# shellcheck shell=bash

skip_unless_tagged_for_claude() {
  local tags=" ${BATS_TEST_TAGS[*]:-} "
  if [[ $TEST_CLAUDE == mock ]]; then
    [[ $tags != *" real-only "* ]] || skip "needs the real claude"
  else
    [[ $tags == *" real "* || $tags == *" real-only "* ]] || skip "needs the mock claude"
  fi
}

provide_claude() {
  local command native=$REPO/.cache/claude/$TEST_CLAUDE/claude
  if [[ $TEST_CLAUDE == mock ]]; then
    command=("$TEST_NODE" "$REPO/test/support/mock-claude")
  elif [[ -e $native ]]; then
    command=("$native")
  else
    fail "claude $TEST_CLAUDE is not installed: run scripts/install-claude.sh"
  fi
  {
    printf '#!/bin/bash\n# cc-shell: any directory\nsource'
    printf ' %q' "$REPO/test/support/log-start.bash" "$SANDBOX/starts.tsv" "${command[@]}"
    printf ' "$@"\n'
  } >"$SANDBOX/bin/claude"
  chmod +x "$SANDBOX/bin/claude"

  API_REQUEST_LOG=$SANDBOX/requests.jsonl
  : >"$SANDBOX/starts.tsv"
  : >"$API_REQUEST_LOG"
  sandbox_export ANTHROPIC_API_KEY=not-a-real-key "API_REQUEST_LOG=$API_REQUEST_LOG" \
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_AUTOUPDATER=1
  [[ $TEST_CLAUDE == mock ]] || start_fake_api
}

start_fake_api() {
  local url
  env -i "$TEST_NODE" "$REPO/test/support/fake-api.mjs" --request-log "$API_REQUEST_LOG" \
    </dev/null >"$SANDBOX/api-url" 3>&- 4>&- &
  fake_api_pid=$!
  disown "$fake_api_pid" # so that a test's bare `wait` returns
  wait_until test -s "$SANDBOX/api-url"
  read -r url <"$SANDBOX/api-url"
  sandbox_export "ANTHROPIC_BASE_URL=$url" "HTTPS_PROXY=$url" NO_PROXY=127.0.0.1
}

stop_fake_api() { [[ -z ${fake_api_pid:-} ]] || kill "$fake_api_pid"; }

claude_start_count() { awk 'END { print NR }' "$SANDBOX/starts.tsv"; }
last_request() { tail -n 1 "$API_REQUEST_LOG"; }
api_request_count() { awk 'END { print NR }' "$API_REQUEST_LOG"; }

# Each takes the number of a start, from 1, and defaults to the latest.

# For an interactive shell, which also starts claudes ahead whenever it has rested. Those wait part-way.
assert_one_claude_served() {
  assert_equal "$(tail -n +2 "$SANDBOX/starts.tsv" | grep -v -e --await-)" ""
  is_running "$(claude_pid 1)"
}

claude_pid() { fields_of_start 1 "$@"; }
claude_cwd() { fields_of_start 2 "$@"; }
claude_args() { fields_of_start 3- "$@" | tr '\t' ' '; }
fields_of_start() { sed -n "${2:-\$}p" "$SANDBOX/starts.tsv" | cut -f "$1"; }

# As claude does after 30 days. A claude outlives its shell by a moment, and writes as it ends.
delete_transcripts() {
  local pid
  while read -r pid _; do wait_until is_gone "$pid"; done <"$SANDBOX/starts.tsv"
  rm -r "$SANDBOX_HOME/.claude/projects"
}

# sees TEXT: the directive that answers "true" if TEXT is anywhere in the request.
sees() { printf '%%sees %s' "$(printf %s "$1" | base64 | tr -d '\n')"; }

# For `%wait $SANDBOX/NAME` and `%pause $SANDBOX/NAME`. NAME defaults to "gate".
wait_at_gate() { wait_until test -e "$SANDBOX/${1:-gate}.waiting"; }
open_gate() { : >"$SANDBOX/${1:-gate}"; }
