#!/bin/bash
# shellcheck disable=SC2016
# The menu of interventions, their forms, and steps that need a person.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

open_terminal 80 24
start_chat
select_row '"Log in"'
press Enter
see 'This looks like a login'

# The menu opens on what the screen needs. Login shows its guess, and asks for what it lacks.
press i
see Intervene 'by spoor' 1/19 'On this device:'
press Enter
see ACCOUNT
press Enter
see 'spoor asks' 'User name'
enter alice
see 'Log in with these steps' 'type id=user "alice"'
press y
see Secret PASSWORD
enter wonderland
see_like '^ LauncherUI'

# A form refuses a bad value, and keeps what was typed.
press i
write sms
press Enter
see NUMBER TEXT 'On this device:'
enter 'five'
enter 'Code "4821"; $x'
see NUMBER five
press Up C-u
write 5551234
see 'sms 5551234 "Code \"4821\"; $x"'
press Enter Enter
see_like 'you +sms 5551234'

press i
enter message
enter bob
press v v
see '(video)' 'message bob video'
press Enter Enter
see_like 'you +message bob video'

press i
enter manual
enter 'Wave at the camera'
see 'Your turn' 'Wave at the camera' 'Esc give up'
press Enter
see_like 'you +manual "Wave at the camera"'

press i
enter link
enter chat://coupon/welcome
see_like '^ CouponUI'
press 4
see Gains
press BTab End
see_like '\+1 +\+[0-9]+ +link'
quit_ui 0
