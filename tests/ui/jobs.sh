#!/bin/bash
# Slow work on the library leaves the keys answering, keeps its order, and is finished before the UI quits.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

# Another writer makes every change as slow as the test likes.
lock_library() {
    coproc sqlite3 -cmd '.timeout 60000' "$SPOOR_LIBRARY"
    echo "BEGIN IMMEDIATE; SELECT 'locked';" >&"${COPROC[1]}"
    read -r _ <&"${COPROC[0]}"
}
unlock_library() {
    local writer=$COPROC_PID
    echo .quit >&"${COPROC[1]}"
    wait "$writer"
}

printf '%s\n' launch 'tap text="Log in"' 'save mine' >script
exits 0 spoor run com.example.chat script -s sim: --reset clear

open_terminal 100 30
start_ui spoor
see 'Cannot start'
press Down Enter
see 'Steps mine'

lock_library
press X
see 'Extracting paths…'
run_command 'path tag mine later'
press E
see 'still working on the library'
press 4
see Growth
press 2
see_without 'Steps mine' later
unlock_library
see_like 'mine +[0-9]+ +untried +later'
see_without LoginUI 'Extracting paths'

lock_library
press Tab d
see 'Remove run:1?'
press y
see 'Pruning the library…'
press Q
unlock_library
ui_exits 3
same "$(sqlite3 "$SPOOR_LIBRARY" 'SELECT count(*) FROM runs')" 0
