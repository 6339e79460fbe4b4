#!/bin/bash
# A replay can be stepped, taken over where it diverges, and resumed.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

cat >gap.path <<'END'
spoor-path 1
app com.example.chat
reset clear

launch
tap text="Log in"
type id=user "alice"
type id=password $PASSWORD
tap text=Contacts
tap text=Discover
END
export SPOOR_SECRET_PASSWORD=wonderland
exits 0 spoor import gap.path

open_terminal 100 30
start_chat
press 2
see 'Steps gap'
press P
see 'REPLAY PAUSED' 'x skip'
press Space
# It came from elsewhere, and it clears data and uses a secret.
see 'spoor asks'
press y
see 'Next: tap text="Log in"'
press Space
see 'Next: type id=user'

# The path forgets to submit the form, so the tester does.
press r
see 'Next: tap text="Contacts"' 'REPLAY PAUSED'
select_row submit
press Enter
see_like 'you +tap text="Log in"'
press r
see_like 'replay +tap text="Discover"'
see_without PAUSED REPLAY

press 2 P
see 'REPLAY PAUSED'
press X
see_go REPLAY
press x
see 'no replay is paused'
quit_ui 0
