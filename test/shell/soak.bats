# bats file_tags=thorough
load helpers

@test "a short soak has no wrong answer, hang, missing turn, leftover or growth" {
  "$TEST_NODE" "$REPO/test/soak/main.mjs" --seed 1 --count 60 --claude "$TEST_CLAUDE" \
    --shell "$(readlink "$SANDBOX/bin/$SHELL_NAME")" 3>&-
}
