#!/bin/bash
# Resizing, Ctrl-Z and every way of exiting leave the terminal right, and lose no step.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

open_terminal 80 24

# The layout follows the size with no key pressed, and a half-typed line survives.
start_chat
see_without Widgets Screen
write ':tap 你'
resize 200 50
see Screen Attributes Log ':tap 你'
see_like '^└.{198}┘$'
resize 30 8
see 'Too small'
resize 80 24
see_like '^└.{78}┘$'
see ':tap 你'
press Escape
see '? help'
press q
ui_exits 0

enter 'clear; spoor com.example.chat -s sim:'
see PAUSED
write :half-typed
see :half-typed
press C-z
see Stopped
wait_for 'the terminal to be restored' terminal_is_plain
resize 110 30
enter fg
see Screen :half-typed
see_like '^└.{108}┘$'
press C-c
see '? help'
press Q
wait_for 'the terminal to be restored' terminal_is_plain

# Once it is idle, no thread of it wakes.
wakeups() { cat /proc/"$(<pid)"/task/*/status | grep ctxt_switches; }
sleeps() { [[ $(wakeups) == "$(sleep 1.2 && wakeups)" ]]; }
if [[ -d /proc/self/task ]]; then
    start_chat
    press Space
    see '1 step'
    wait_for 'the UI to sleep' sleeps
    quit_ui 0
fi

take_two_steps() {
    start_chat
    run_command 'step 2'
    see '2 steps'
}
both_steps_are_kept() {
    exits 0 spoor runs --json
    json 'max_by(.id).steps == 2'
}

take_two_steps
press C-c
ui_exits 130
both_steps_are_kept

for signal in TERM HUP QUIT ABRT; do
    take_two_steps
    kill -s $signal "$(<pid)"
    ui_exits $((128 + $(kill -l $signal)))
    both_steps_are_kept
done

# Quitting does not wait for an answer that the worker has asked for.
start_chat
run_command 'manual "Wave"'
see 'Your turn'
kill -s TERM "$(<pid)"
ui_exits 143

start_ui TERM=dumb spoor demo
ui_exits 2
see 'set TERM'
exits 2 spoor demo </dev/null
has err 'needs a terminal'

# The terminal itself goes away.
take_two_steps
close_terminal
both_steps_are_kept
