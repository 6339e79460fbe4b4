#!/bin/bash
# Pictures: one for each new page, for notes and bugs and for a failed replay; in the UI, the ticket and the report.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

# Of 50 by 100 pixels.
blue=iVBORw0KGgoAAAANSUhEUgAAADIAAABkAQMAAAD+JvEYAAAAA1BMVEUAAP+KeNJXAAAAEElEQVR42mNgGAWjYBTgAgADIAABcTP5ZAAAAABJRU5ErkJggg==
black=iVBORw0KGgoAAAANSUhEUgAAADIAAABkAQMAAAD+JvEYAAAAA1BMVEUAAACnej3aAAAAEElEQVR42mNgGAWjYBTgAgADIAABcTP5ZAAAAABJRU5ErkJggg==
base64 -d <<<"$blue" >"$phone/shot.png"
customise 'screencap() { event screencap && cat shot.png; }'
stored() { sqlite3 "$SPOOR_LIBRARY" "SELECT $1 FROM pictures WHERE subject LIKE '$2%'"; }

# Steps that find nothing new take none.
steps 0 -- 'tap id=next' back 'tap id=next' back 'tap id=next' 'tap id=count' 'save tour'
same "$(received screencap)" 2
same "$(stored 'count(*)' page)" 2
SPOOR_SECRET_WORD=Hunter2pass steps 0 -- 'note Plain' 'type id=field "is Hunter2pass"' 'note Painted' 'bug id=next "Too wide"'
same "$(received screencap)" 3
same "$(stored 'count(DISTINCT png)' '')" 3
exits 0 spoor report finding:1 -o ticket
has ticket/ticket.md '](picture.png)'
has ticket/picture.png PNG

echo Count >"$phone/buttons"
printf '%s\n' 'set timeout 100ms' >rc
exits 4 spoor replay tour --rc rc --evidence evidence --junit replay.xml
has evidence/1-actual.png PNG
has evidence/1-expected.png PNG
has replay.xml '[[ATTACHMENT|evidence/1-actual.png]]'
exits 0 spoor report -o report
has report/index.html 'Where tour diverged'
has report/index.html "src='data:image/png;base64,"
rm "$phone/buttons"

shows_blue() { [[ $(styled_screen) == *[34]8\;5\;21m* ]]; }
shows_no_blue() { ! shows_blue; }
open_terminal 100 30
start_ui env TERM=xterm-256color spoor "$app"
see PAUSED 'Button next'
press V
wait_for 'the screenshot' shows_blue
press V
wait_for 'the wireframe' shows_no_blue
select_row next
press '!'
see 'Report a bug'
enter 'Wrong colour'
see 'kept as finding:2' 'with a picture'
press 3
see 'Wrong colour'
wait_for "the bug's picture" shows_blue
press 2
see tour
wait_for 'the wireframe' shows_no_blue
press V
wait_for "the page's picture" shows_blue
press V 1
base64 -d <<<"$black" >"$phone/shot.png"
press V
see 'No screenshot: the screenshot is black'
press W
enter 'Secure'
see 'with no picture'
quit_ui 0
exits 0 spoor findings show 2
has out 'Widget: text="Next"'
