#!/bin/bash
# Keys are rebound in the rc file and at the prompt, and the help and the key bar follow.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

mkdir -p .config/spoor
printf '%s\r\n' '# My keys' 'key-bind F5 step' 'Key-Bind  Space  none  # too easy to hit' \
    'key-bind ^t tap text="Log in"' 'key-bind Hyper-x step' 'key-bind z stpe' >.config/spoor/rc

open_terminal 100 30
start_chat
see 'rc:5: Hyper-x is no key' "rc:6: 'stpe' is no action" 'F5 step'
press Space C-t
see_like '2 +you +tap text="Log in"'
press F5
see_like '3 +explorer'

run_command 'key-bind "#" launch'
press '#'
see_like '4 +you +launch'
write ':key-bind Ctrl-s launch'
see ':key-bind Ctrl-s launch'
press Enter
see_go :key-bind
press C-s
see_like '5 +you +launch'
run_command view-crashes
see 'No crash or other'
press q '?'
see_like 'F5 +step'
select_row 'Your own keys'
see_like 'Ctrl-t +tap text="Log in"'
select_row 'scroll [SELECTOR]'
see 'Scroll a list'

# The manual lists every action that the help does.
resize 130 400
see 'path undo'
screen | sed -n '/ Help /,/Your own keys/p' | sed -nE 's/.*│   .{11} ([a-z-]+) +[A-Z].*/\1/p' >actions
(($(wc -l <actions) > 80)) || fail "too few actions: $(<actions)"
while read -r action; do has "$SPOOR_SOURCE/docs/ui.md" "\`$action\`"; done <actions
quit_ui 0
