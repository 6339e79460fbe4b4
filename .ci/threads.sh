#!/usr/bin/env bash
# Keeps the UI and the worker busy at once. $SPOOR_BUILD holds a spoor that was built with ThreadSanitizer.
# shellcheck source=../tests/support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../tests/support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

export TSAN_OPTIONS="log_path=$scratch/races ignore_noninstrumented_modules=1" G_SLICE=always-malloc
open_terminal 160 48
start_chat --guard basic
log_in_by_hand
press r
for _ in {1..25}; do
    for key in j j Tab 2 j 3 j 4 j 1 k Tab; do
        press "$key"
        sleep 0.03
    done
    resize $((100 + RANDOM % 60)) $((30 + RANDOM % 18))
    run_command back
    press r
done
resize 160 48
see_like 'step [0-9]{3}'
kill -TERM "$(<pid)"
eventually 'the UI to exit' test -s status
! cat races.* 2>/dev/null || fail "ThreadSanitizer has something to report"
