#!/usr/bin/env bash
# An installed spoor, whose source is gone, finds its examples and opens the demo. $SPOOR_BUILD is its bin folder.
# shellcheck source=../tests/support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../tests/support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"
unset SPOOR_EXAMPLES

same "$(command -v spoor)" "$SPOOR_BUILD/spoor"
[[ -f $SPOOR_BUILD/../share/man/man1/spoor.1 ]] || fail "the manual was not installed"
open_terminal 120 40
start_ui spoor demo
see WelcomeUI
close_terminal
