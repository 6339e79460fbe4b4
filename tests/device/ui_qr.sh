#!/bin/bash
# On a physical phone a QR code is drawn in the terminal, where a separate decoder can read it.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

command -v zbarimg >/dev/null || exit 77
text='chat://add/alice?name=爱丽丝&via="terminal"'

# Turns rows of cells into a picture. A cell is 0 (light), 1 (dark above), 2 (dark below) or 3 (dark).
decode() {
    awk '{ rows[NR] = $0; if (length($0) > width) width = length($0) }
        END {
            print "P1", width * 4, NR * 8
            for (y = 0; y < NR * 8; y++)
                for (x = 0; x < width * 4; x++) {
                    cell = substr(rows[int(y / 8) + 1], int(x / 4) + 1, 1) + 0
                    print (y % 8 < 4 ? cell % 2 : int(cell / 2))
                }
        }' >code.pbm
    zbarimg --quiet --raw --oneshot -Sbinary code.pbm 2>/dev/null
}
half_blocks() { screen | sed 's/[^▀▄█]/0/g; y/▀▄█/123/'; }
coloured_spaces() {
    styled_screen | sed -E 's/\x1b\[48;5;16m/<dark>/g; s/\x1b\[48;5;231m/<light>/g; s/\x1b\[[0-9;]*m//g' |
        sed -E ':more; s/(<dark>3*) /\13/; t more; s/<[a-z]+>//g; s/[^3]/0/g'
}
reads() { [[ $("$1" | decode) == "$text" ]]; }

show_code() {
    start_ui "$@" spoor "$app"
    see PAUSED 'Button next'
    press i
    write qr
    see_like 'qr +by you'
    press Enter
    see TEXT 'On this device'
    enter "$text"
    see 'it is done'
}

open_terminal 80 24
show_code NO_COLOR=1
wait_for 'a code that scans' reads half_blocks
styled_screen >styled
has styled $'\e[38;5;16m\e[48;5;231m'

# A step that was given up is not recorded as done.
press Escape
see Timeline
run_command 'qr "done"'
see 'it is done'
press Enter
see_like '2 +you +qr "done"'
quit_ui 0

# Without half blocks the code is twice the size, and no part of it is drawn until all of it fits.
show_code SPOOR_ASCII=1
see 'enlarge the terminal'
resize 130 50
wait_for 'a code that scans' reads coloured_spaces
press Escape
see Timeline
quit_ui 0
