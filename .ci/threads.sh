#!/usr/bin/env bash
# Keeps the UI and the worker busy at once. $SPOOR_BUILD holds a spoor that was built with ThreadSanitizer.
# shellcheck source=../tests/support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../tests/support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

export TSAN_OPTIONS=log_path=$scratch/races G_SLICE=always-malloc
open_terminal 160 48
start_chat --guard basic
log_in_by_hand
run_command 'set pace 0'
run_command explore
for _ in {1..25}; do
    for key in j j Tab 2 j 3 j 4 j 1 k Tab; do
        press "$key"
        sleep 0.03
    done
    resize $((100 + RANDOM % 60)) $((30 + RANDOM % 18))
    run_command back
    run_command explore
done
has_explored() { spoor runs --json | jq -e '.[0].steps >= 500' >/dev/null; }
wait_for '500 steps' has_explored
kill -TERM "$(<pid)"
wait_for 'the UI to exit' test -s status
! cat races.* 2>/dev/null || fail "ThreadSanitizer has something to report"
