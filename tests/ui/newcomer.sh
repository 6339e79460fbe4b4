#!/bin/bash
# A newcomer opens the demo, steps, logs in by hand, saves that as a path and replays it.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

unset SPOOR_LIBRARY
open_terminal 80 24
start_ui spoor demo
see Welcome alice wonderland
press Enter
see_go wonderland

# At the smallest size, the tree, the four sets, the activity and the next choice all show.
see Widgets 'U UnVisited' 'N NewAct' 'R Refresh' 'D Dead' 'Next: ' 'Space step' PAUSED
press Space
see_like '2 +explorer '
press A
see_like '3 +you +launch'

log_in_by_hand
see 's saves 4 steps as a path'
press s
see 'Save a path'
enter login
see_go 'Save a path'
see login

press p
see 'Replay a path' untried
press Enter
see 'login: intact'
press 2
see_like 'login +4 +intact'
quit_ui 0
