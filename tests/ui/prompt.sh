#!/bin/bash
# shellcheck disable=SC2016
# The `:` prompt: readline, history, completion, CJK, paste, and secrets that stay out of all of them.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

history=$HOME/.local/state/spoor/history
prompt_is() { wait_for "the prompt '$1'" last_row_is " :$1"; }
last_row_is() { [[ $(screen | tail -n 1) == "$1" ]]; }
cursor_is() { [[ $(tm display -p '#{cursor_x}') == "$1" ]]; }

open_terminal 80 24
start_chat

# Completion of a command, then of a selector on the screen, with a preview of what it finds.
write :long-t
press Tab
prompt_is long-tap
see 'Press and hold'
press C-u
write 'tap text="Lo'
press Tab
prompt_is 'tap text="Log in"'
see '→ Button'
press Enter
see LoginUI

# Several candidates are listed, and Tab goes through them.
write :s
press Tab
see shake shrink
press Escape
see_go shrink

# Wide characters take two cells, and editing keys work between them.
write ':type id=user "你好世界"'
press Left Left Left
wait_for 'the cursor' cursor_is 20
press DC BSpace End Enter
see_like 'EditText user "你界"'

# A paste is one line, and with no prompt open it is dropped.
paste_text $'q\nQ\n'
press :
paste_text $'type id=user\n"pasted"\n'
prompt_is 'type id=user "pasted"'
press Enter
see 'user "pasted"'

# History, searched and recalled. A search that is given up does not outlive its prompt.
press : C-r
write 你
see 'reverse-i-search' '"你界"'
press Escape
see_go reverse-i-search
press : Up
prompt_is 'type id=user "pasted"'
press C-c
see '? help'

# Other prompts have no history to search.
press / C-r
write pasted
see 'failed reverse-i-search'
press Up Escape
see '? help'

# A masked field shows stars, takes no history, and gives nothing to the kill ring.
select_row password
press t
write hunter2
see '*******'
press Up Up C-u
write hunter3
press Enter
see 'type id=password $PASSWORD'
press : C-y
write '#end'
see '#end'
screen >shown
lacks shown hunter
press Escape
see '? help'

# So does the worker's own question for a secret that it lacks.
run_command 'type id=password $OTHER'
see 'spoor asks' OTHER
write hunter4
see '*******'
press Enter
see_like 'you +type id=password \$OTHER'

run_command 'type id=password "hunter5"'
run_command 'secret PIN hunter6'
run_command nonsense
see nonsense
press M
see Messages
screen >shown
lacks shown hunter
quit_ui 0
has "$history" 'type id=user "pasted"'
same "$(mode_of "$history")" 600
if grep -rqa --exclude=shown hunter .; then fail "a secret was stored: $(grep -rla hunter .)"; fi

# The history outlives the session.
start_chat
press : Up
prompt_is 'type id=password $OTHER'
press Escape
see '? help'
quit_ui 0
