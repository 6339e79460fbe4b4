#!/bin/bash
# One login by hand becomes a rule, with which a headless run from cleared data passes the login alone.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

open_terminal 100 30
start_chat
log_in_by_hand
see 'u makes your last'
press u
see rule
press 2 L
see_like '1 .*rule '
press Escape
see_go 'path orders'
quit_ui 0

if grep -rqa wonderland --exclude-dir=. "$scratch" 2>/dev/null; then fail 'the password was stored'; fi

export SPOOR_SECRET_PASSWORD=wonderland
spoor explore com.example.chat -s sim: --reset clear --steps 12 --seed 1 --json >out || [[ $? == 1 ]]
exits 0 spoor path show "run:$(jq .run out)"
has out LauncherUI
lacks out wonderland

# The rule is announced where it is due, and Space runs it.
start_ui env SPOOR_SECRET_PASSWORD=wonderland spoor com.example.chat -s sim: --reset clear --seed 1
see PAUSED 'Log in'
see 'Next: include'
press Space
see LauncherUI
quit_ui 0
