load helpers

ESC=$'\e'

# Asks for the Markdown on stdin as the answer. The directive stays off the screen.
show_answer() {
  "$TEST_NODE" -p '`%say ${JSON.stringify(fs.readFileSync(0, "utf8").trimEnd())}`' >question
  run_command 'ask <question' 0
}

# What is between the question and the last prompt: as lines, and as the rows that the terminal broke them into.
answer_lines() { answer_in "$(screen_text "$@")"; }
answer_rows() { answer_in "$(terminal capture-pane -p -S -)"; }
answer_in() { sed '1,/\]> ask /d; $d' <<<$'\n'"$1"; }

# bats test_tags=real
@test "a terminal gets Markdown rendered and wrapped at the width that the pane has now, and \$REPLY keeps the source" {
  start_terminal 120 30
  show_answer <<<$'# Title\n\nSome **bold** and [a link](https://example.com/x).\n\n- one\n- two\n\n> quoted'
  assert_screen '^Some bold and a link .*https://example.com/x'
  assert_screen '^• one$'
  assert_screen '^│ quoted$'
  assert_contains "$(answer_lines -e)" "${ESC}[1mbold"
  run_command 'printf %s "$REPLY" >reply'
  assert_contains "$(<reply)" 'Some **bold** and [a link](https://example.com/x).'

  local prose="Seventeen elephants wandered through the marketplace yesterday afternoon."
  clear_terminal
  show_answer <<<"$prose"
  assert_equal "$(answer_rows)" "$prose"
  terminal resize-window -x 40
  wait_until eval '[[ $(terminal display-message -p "#{pane_width}") == 40 ]]'
  run_command 'stty size'
  show_answer <<<"$prose"
  assert_screen '^Seventeen elephants wandered through( the)?$'
}

# bats test_tags=bash
@test "a table with wide characters lines up at 120 columns, and fits into 40" {
  local table=$'| name | note |\n|---|---|\n| 日本語 | x |\n| abcdef | a remark that is too long for a narrow pane |'
  start_terminal 120 20
  show_answer <<<"$table"
  assert_equal "$(answer_lines | sed -n 's/日本語/abcdef/; s/x.*//p')" "$(answer_lines | sed -n 's/a remark.*//p')"
  assert_screen '日本語 .*x'
  start_terminal 40 20
  show_answer <<<"$table"
  assert_equal "$(answer_rows)" "$(answer_lines)"
  assert_screen 'pane'
}

# bats test_tags=bash
@test "in a small pane a status line leaves no trace, prose shows before its paragraph ends, and 200 lines show once each" {
  start_terminal 40 10
  start_command 'ask %wait $SANDBOX/gate'
  wait_for_last_line ' [1-9][0-9]*\.[0-9]s thinking$'
  open_gate
  wait_for_prompt 0
  assert_equal "$(answer_lines)" released

  clear_terminal
  start_command 'ask %pause $SANDBOX/prose'
  wait_for_last_line '^before$'
  open_gate prose
  wait_for_prompt 0
  assert_equal "$(answer_lines)" "before after"

  clear_terminal
  show_answer < <(seq 200 | sed 's/^/- item /')
  assert_equal "$(answer_lines)" "$(seq 200 | sed 's/^/• item /')"
}

# bats test_tags=all-shells
@test "Ctrl+C takes the status line away" {
  start_terminal
  start_command 'ask %hang'
  wait_for_last_line 's thinking$'
  press C-c
  wait_for_prompt 130
  refute_screen thinking
}

# bats test_tags=real,bash
@test "a tool call is one dim line, even in a narrow pane" {
  local name=a-file-whose-name-is-far-too-long-for-a-narrow-pane.txt
  echo content >"$name"
  echo "%tool Read {\"file_path\":\"$PWD/$name\"}" >question
  start_terminal 40 20
  run_command 'ask <question' 0
  assert_equal "$(answer_rows | grep -c '^· Read ')" 1
  assert_equal "$(answer_rows | grep '^· Read ')" "$(answer_lines | grep '^· Read ')"
  assert_contains "$(answer_lines -e)" "${ESC}[2m· Read"
}
