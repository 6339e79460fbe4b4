#!/bin/bash
# `spoor inspect`: folding, search, filters, the mouse, hostile text, and terminals without colour or Unicode.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

node() { printf '<node class="android.widget.%s" resource-id="%s" text="%s" clickable="%s" enabled="true" bounds="%s"' "$@"; }
{
    echo '<hierarchy rotation="0">'
    node FrameLayout '' '' false '[0,0][1080,1920]' && echo '>'
    node LinearLayout app:id/bar '' false '[0,0][1080,400]' && echo '>'
    node Button app:id/send '发送 😀' true '[0,0][1080,130]' && echo '/>'
    node TextView app:id/evil '&#27;]0;owned&#7;&#27;[2J&#155;31m'$'\xff''end' false '[0,200][1080,330]' && echo '/>'
    echo '</node>'
    node Button app:id/pay Pay true '[0,1500][1080,1630]' && echo '/>'
    for row in {1..60}; do node TextView '' "Row $row" false '[0,0][0,0]' && echo '/>'; done
    echo '</node></hierarchy>'
} >dump.xml

open_terminal 120 24
start_ui spoor inspect dump.xml
see dump.xml 'Button send "发送 😀"' 'app:id/send' '[0,0][1080,130]'

# The escapes are shown, not obeyed, and the borders stay in their columns.
see ']0;owned'
[[ $(tm display -p '#{pane_title}') != owned ]] || fail 'an escape reached the terminal'
same "$(screen | grep '^│' | while read -r row; do wc -L <<<"$row"; done | sort -u)" 120

press Left Left
see_without '▸ LinearLayout bar (2 folded)' 'Button send'
press +
see 'Button send'

write '/row 4'
see 'selector text="Row 4"'
press Enter n
see 'selector text="Row 40"'
write '/pay'
see 'app:id/pay'
press Escape
see 'selector text="Row 40"'
press End
see 'Row 60' 65/65
select_row absent
see 'No row holds "absent"'

press f f
see 'Button pay'
see_without actionable 'Row 60'
press f

# A click in the wireframe selects in the tree, and the other way round.
click_on '[Pay'
see 'app:id/pay'
click_on 'TextView "Row 7"'
see 'selector text="Row 7"'
wheel_down 10 10
see 'selector text="Row 10"'
click_on '? help'
see Help long-tap
press q
see_go Help

press Enter
see 'no device behind it'
press O
see_go Attributes
press q
see Attributes
styled_screen >styled
grep -qE $'\e''\[(38;5;|3[1-7]m)' styled || fail 'there is no colour'
quit_ui 0

start_ui NO_COLOR=1 spoor inspect dump.xml
see 'Button send'
styled_screen >styled
! grep -qE $'\e''\[([34]8;5;|[34][0-7]m)' styled || fail 'there is colour'
has styled $'\e[7m'
quit_ui 0

start_ui LC_ALL=C spoor inspect dump.xml
see '+ Widgets' 'v LinearLayout bar' 'Button send "?? ?"'
! screen | LC_ALL=C grep -q '[^ -~]' || fail 'not all is ASCII'
quit_ui 0

start_ui SPOOR_ASCII=1 spoor inspect dump.xml
see '+ Widgets' '"发送 😀"'
quit_ui 0
