#!/bin/bash
# The Explore, Crashes and Coverage views.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

open_terminal 120 36
start_chat

# The explorer runs until it is paused, and a click in the wireframe or the sets selects in the tree.
click_on '[Log in'
see 'Enter taps text="Log in"'
press Enter
see LoginUI
select_row forgot
press b
see 'B Blocked   1'
press b
see_go 'B Blocked'

# The cursor stays on its widget while the screen changes, and what changed is marked.
run_command 'type id=user "carol"'
see_like '\+.*EditText user "carol"'
see 'Enter taps'
press a
see_like 'selector +text="Forgot password'
press a D
see 'What the last step changed' '+ EditText user "carol"'
press q

# The timeline goes back to earlier screens, on which nothing can be done.
press '[' '['
see 'After step 1:' 'Only the live screen has sets'
press Enter
see 'this is an earlier screen'
press Escape
see_go 'After step'

select_row forgot
press Enter
see unfreeze
select_row unfreeze
press Enter
see '1 crash'
press o
see 'FATAL EXCEPTION'
press o

press 3
see_like '1 +java +1 +4 '
see Signature '1 time, on build' 'not measured' 'tap text="Unfreeze account"'
press s
see Timeline
press 3
see_like '1 +java +[0-9]+ +3✓'
see_without 'replays reproduced it' 'not measured'
press K
see '(known)'
press w Enter
wait_for 'the ticket' test -s crash-1/ticket.md

press 4
see_like 'Pages +[0-9]+; activities: [0-9]+ of [0-9]+ reached'
see 'not reached' Growth Graph 'Needs a person' Gains
select_row 'Log in to Chat'
press r
see 'old name still'
press C-u
press Entry Enter
see 'Untried Entry (LoginUI)'
press c
see 'two builds'
see_like '← [A-Za-z ]+ tap text="Log in"'
press Enter
see Timeline
see_like '^ LoginUI'

see PAUSED
run_command 'set pause-on-need off'
press r
see EXPLORING 'r pause'
see_like '[0-9]+ +explorer'
press r
see PAUSED 'r run'
quit_ui 1
