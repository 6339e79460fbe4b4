#!/bin/bash
# One key offers what holds for the selected widget, and the chosen line becomes a step.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

open_terminal 100 30
start_chat
select_row 'Log in'
press e
see 'expect text="Log in" enabled=true'
press Down Down
press Enter
see_like 'expect text="Log in" enabled=true .*met'
quit_ui 0
