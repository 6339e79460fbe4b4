# shellcheck shell=bash
# Text lands in the field exactly, or not at all, and no tap goes through the keyboard.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

echo old >"$phone/field"
steps 0 -- launch "type id=field \"a b'c\\\"d\$e;f&g\\\\h%s\""
same "$(<"$phone/field")" "a b'c\"d\$e;f&g\\h%s"

unicode='Größe 你好 😀'
steps 3 -- launch "type id=field \"$unicode\""
has err 'install-server'
same "$(received '^(text|tap)')" 0

# A keyboard that never comes gets no BACK.
steps 0 -- launch 'type id=field "a"' 'tap id=count'
same "$(received 'key 4')" 0

# One that comes only after the screen was read again covers the button.
# shellcheck disable=SC2016
customise 'before hierarchy; hierarchy() {
    old_hierarchy
    if grep -q ^text events && ! grep -q "key 4" events; then touch keyboard; fi
}'
steps 0 -- launch 'type id=field "a"' 'tap id=count' 'tap id=count'
same "$(received 'key 4') $(received 'tap keyboard') $(received 'tap Count')" '1 0 2'
customise ''

touch "$phone/server-installed"
steps 0 -- launch "type id=field \"$unicode\""
same "$(<"$phone/field")" "$unicode"

# The server would write what it types to the log, which is kept with a crash. A phone may refuse to silence it.
lacks "$phone/logcat" 'Sending keys'
customise 'setprop() { :; }'
echo Crash >"$phone/buttons"
# shellcheck disable=SC2016
SPOOR_SECRET_WORD=hunter2 steps 1 -- launch 'type id=field $WORD' 'tap id=crash'
has "$phone/logcat" hunter2
exits 0 spoor report crash:1 -o evidence
holds_no_secret hunter2 evidence .local
