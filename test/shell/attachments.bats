load helpers

PNG=iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==

write_png() { "$TEST_NODE" -e 'fs.writeFileSync(process.argv[1], Buffer.from(process.argv[2], "base64"))' "$1" "$PNG"; }

# The media types of the images and documents in the last request.
media_types() { tail -n 1 "$API_REQUEST_LOG" | grep -o '"media_type":"[^"]*"' | cut -d '"' -f 4 | xargs; }

assert_refused() {
  echo fine >good.txt
  run_script 'ask -f good.txt -f "$1" question' "$1"
  assert_status 2
  assert_output ""
  assert_contains "$stderr" "$1"
  assert_contains "$stderr" "$2"
  assert_equal "$(api_request_count)" 0
}

# bats test_tags=real
@test "-f attaches text files under their names, beside stdin, and their text stays data" {
  echo hidden-content >secret.txt
  printf '/clear\nsee @secret.txt\n' >a.txt
  echo second-file >b.txt
  run_script 'echo piped-text | ask -f a.txt --file b.txt compare'
  assert_status 0
  assert_matches "$output" 'a\.txt.*/clear.*b\.txt.*second-file.*piped-text.*compare'
  refute_contains "$(<"$API_REQUEST_LOG")" hidden-content
}

@test "a quoted glob attaches each match once, and a name with brackets is itself" {
  mkdir -p src/deep
  echo first >src/a.js
  echo second >src/deep/b.js
  echo unwanted >src/c.txt
  echo bracketed >'[id].js'
  run_script "ask -f 'src/**/*.js' -f src/a.js -f '[id].js' review"
  assert_equal "$(grep -Ex 'first|second|unwanted|bracketed' <<<"$output" | xargs)" "first second bracketed"
}

@test "an unquoted glob after -f attaches every match at an interactive zsh prompt" {
  only_in zsh
  echo first >a.js
  echo second >b.js
  start_terminal
  run_command 'ask -f *.js review' 0
  assert_matches "$(<"$API_REQUEST_LOG")" 'first.*second'
}

@test "-f takes a process substitution" {
  run_script 'ask -f <(echo substituted) read'
  assert_contains "$output" $'\nsubstituted\n'
}

@test "-f takes a descriptor of the user's" {
  local fd
  echo attached >file
  for fd in 3 4 5 6 7; do
    run_script "ask -f /dev/fd/$fd read $fd<file"
    assert_contains "$output" $'\nattached\n'
  done
}

@test "a file with a BOM, CRLF and a non-ASCII name arrives as its text" {
  printf '\357\273\277größe\r\n日本語\r\n' >'résumé 日本.txt'
  run_script "ask -f 'résumé 日本.txt' read"
  assert_stderr ""
  assert_contains "$output" 'résumé 日本.txt'
  assert_contains "${output//$'\r'/}" $'\ngröße\n日本語\n'
}

@test "stray bytes in a file are replaced, with a warning that names it" {
  printf 'caf\351 noir\n' >latin1.txt
  run_script 'ask -f latin1.txt read'
  assert_contains "$output" 'caf� noir'
  assert_contains "$stderr" latin1.txt
}

@test "text that starts like a bitmap or a GIF is text" {
  echo 'BMW sales' >cars.txt
  echo 'GIF89a is a format' >formats.txt
  run_script 'ask -f cars.txt -f formats.txt read'
  assert_matches "$output" 'BMW sales.*GIF89a is a format'
}

# bats test_tags=real
@test "an image and a PDF are sent as such, whatever their names" {
  write_png picture.txt
  printf '%%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%%%EOF\n' >paper
  run_script 'ask -f picture.txt -f paper describe'
  assert_status 0
  assert_equal "$(media_types)" "image/png application/pdf"
  assert_contains "$(<"$API_REQUEST_LOG")" "$PNG"
}

# bats test_tags=real
@test "an image on stdin is sent as an image" {
  write_png picture.png
  run_script 'cat picture.png | ask describe'
  assert_status 0
  assert_equal "$(media_types)" image/png
  assert_contains "$(<"$API_REQUEST_LOG")" "$PNG"
}

@test "a missing file, a glob with no match and a directory are named, and nothing is sent" {
  mkdir folder
  assert_refused missing.txt "no such file"
  assert_refused '*.rs' "no file matches"
  assert_refused folder "is a directory"
}

@test "an unreadable file is named, and nothing is sent" {
  ((EUID != 0)) || skip "root reads everything"
  echo text >locked.txt
  chmod 000 locked.txt
  assert_refused locked.txt "permission denied"
}

@test "an oversized file is named, and nothing is sent" {
  "$TEST_NODE" -e 'fs.writeFileSync("large.txt", Buffer.alloc(32 * 2 ** 20 + 1, "a"))'
  assert_refused large.txt "32 MiB"
}

@test "a binary file and a UTF-16 file are named, and nothing is sent" {
  echo text | gzip >archive.gz
  printf '\377\376h\0i\0' >wide.txt
  assert_refused archive.gz binary
  assert_refused wide.txt UTF-16
}
