#!/bin/bash
# shellcheck disable=SC2016
# By keys alone: find an earlier run, cut a path, trim it, add an expectation, tag it, replay it, export it.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

cat >night <<'END'
launch
tap text="Log in"
type id=user alice
type id=password $PASSWORD
tap id=submit
tap text=Contacts
tap text=Discover
tap text=Me
END
export SPOOR_SECRET_PASSWORD=wonderland
exits 0 spoor run com.example.chat night -s sim: --reset clear
steps_are() { [[ $(spoor export "$1" --format path 2>/dev/null | grep -E '^(launch|tap|type|expect|back|include)' | cut -d' ' -f1 | xargs) == "$2" ]]; }
has_steps() { wait_for "$1 to be '$2'" steps_are "$@"; }

open_terminal 80 24
start_chat
press 2
see 'No path here' 'Tab goes to the runs'
press Tab
select_row script
see 'Steps run:1'
press Enter
see 'c cuts a path'

# Each step shows the screen that it acted on.
select_row 'id=user'
see '┬ LoginUI'
select_row Discover
see '┬ LauncherUI'

press T
see 'cut a path from it first'
press c
see 'run:1:1-7'
enter run:9
see 'Cut a path'
press C-u
enter tour
see_like 'Steps +tour, reset clear'

press v j j j j j
see '1-6 selected'
press T
has_steps tour 'launch tap type type tap tap'
press e
see 'Expect after step 6' 'expect activity=LauncherUI'
press Enter
has_steps tour 'launch tap type type tap tap expect'
press t
enter 'smoke nightly'
see_like 'tour +5 +untried +(smoke nightly|nightly smoke)'

press p
see_like 'replay +expect activity='
press 2
see_like 'tour +5 +intact'

press x
see Export
press Right Enter
see tour.yaml
press Enter
see 'Exported tour to tour.yaml'
has tour.yaml 'tapOn: {id: "submit"}'
press x Right Enter Enter
see 'Replace it?'
press n

# The other changes, and taking them back.
press g j j J
see_like '3 +type id=password'
press d
has_steps tour 'launch tap type tap tap expect'
press u u
has_steps tour 'launch tap type type tap tap expect'
press g j i
enter back
has_steps tour 'launch tap back type type tap tap expect'
press d g j j j j S
enter rest
has_steps rest 'tap expect'
press I
see 'Call another path'
click_on 'rest                              untried'
has_steps tour 'launch tap type type tap include'

press Escape
see 'Enter steps'
press r C-u
enter signed-in
see 'Steps signed-in'
press a
enter 'Gets past the login'
press k j
see 'Gets past the login'
press f
write "tag=smoke past"
see_go '│ rest '
press Escape
see '│ rest '
press d
see_go 'Steps signed-in'
press u
see signed-in
quit_ui 0

# $EDITOR gets the terminal, and the UI gets it back. None of this needs a device.
printf '#!/bin/sh\necho "Editing, so type a line:"\nread -r line\necho "$line" >>"$1"\n' >editor
chmod +x editor
start_ui EDITOR="$PWD/editor" VISUAL= spoor
see 'Cannot start' 'Browse the library'
press Down Enter
see 'NO DEVICE' 'Steps rest'
press E
see 'Editing, so type a line:'
enter back
has_steps rest 'tap expect back'
see_like '3 +back'
press E
see 'Editing, so type a line:'
enter 'tpa id=x'
see_like ':[0-9]+: .*tpa'
press p
see 'no device is connected'
quit_ui 3
