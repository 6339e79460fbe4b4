# shellcheck shell=bash
# The UI on a phone with hostile text, a screen that cannot be read and a PIN lock; and Ctrl-C in a run.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

printf 'odd\xff\xed\xa0\xbd\e]2;owned\a😀\xef\xbf\xbdend' >"$phone/field"
open_terminal 160 30
start_ui spoor "$app"
see PAUSED 'Button next'
see_like 'odd.*owned.*😀.*end'
[[ $(tm display -p '#{pane_title}') != owned ]] || fail "an escape sequence reached the terminal"
widths=$(screen | grep '│' | while IFS= read -r row; do wc -L <<<"$row"; done | sort -u)
same "$widths" 160

# shellcheck disable=SC2016
customise 'before uiautomator; uiautomator() {
    if [[ $(state activity) == Second ]]; then echo "ERROR: could not get idle state."; else old_uiautomator "$@"; fi
}'
run_command 'tap id=next'
see Second 'never comes to rest'
press BSpace
see 'Button next'

press r
see_without EXPLORING PAUSED
touch "$phone/locked"
see PAUSED 'PIN'
rm "$phone/locked"
quit_ui 0

: >"$phone/events"
start_ui spoor explore "$app" --steps 1000
eventually has_received '^tap' 2
press C-c
wait_for 'the run to end' test -s status
same "$(<modes.after)" "$(<modes.before)"
[[ ! -s $phone/settings/stay_on_while_plugged_in ]] || fail "a setting was left changed"
