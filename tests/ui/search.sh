#!/bin/bash
# Searching and panning reach the text that a narrow column cuts off, and a crash lists the steps of its path.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

cat >script <<'END'
tap text="Log in"
save a-first
type id=user "a user name that is too long for its column, needle"
back
save a-path-whose-name-is-too-long-for-its-column-ending
launch fresh
tap text="Log in"
tap id=forgot
tap id=unfreeze
END
exits 1 spoor run com.example.chat script -s sim:

open_terminal 80 24
start_chat
press 2
see 'Steps a-first'
select_row column-ending
see 'Steps a-path-whose'
press Enter
see_without 'starts a range' needle
select_row needle
press e
see 'Expect after step 3'
press Escape
see_go 'Expect after'
press '>' '>' '>'
see needle

press 3
see 'crash:1, reset'
see_like '4 +tap id=unfreeze'

# A run's report knows why it has no line coverage.
press 2 Escape Escape Tab End w Enter
wait_for 'the report' test -s run-1/index.html
lacks run-1/index.html 'Not measured: unknown'
has run-1/index.html 'Not measured'
quit_ui 0
