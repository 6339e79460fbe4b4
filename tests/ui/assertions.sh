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

# $UNIQUE counts inside a typed text, and a price stays a price.
run_command 'tap text="Log in"'
see LoginUI 'types into this field'
press t
see 'Type into id=user'
# shellcheck disable=SC2016 # for spoor
enter '$5 for $UNIQUE'
# shellcheck disable=SC2016
see_like 'EditText user "\$5 for [a-z]{10}"'
press e
see 'Each holds now'
press Down Enter
# shellcheck disable=SC2016
see_like 'expect .*"\$5 for "\$UNIQUE .*met'
quit_ui 0
