#!/bin/bash
# doctor --self-test tries each act with each driver, changes nothing, and prints nothing personal.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

# The fake app plays Settings: its field is the search, and a swipe changes what it shows.
# shellcheck disable=SC2016
settings='app=com.android.settings
before hierarchy
hierarchy() { old_hierarchy | sed "s/id\/field/id\/search/; s/Next/alice@example.com/; s/<node /&scrollable=\"true\" text=\"$(wc -l <events)\" /"; }
after_event() { [[ ! -f focused ]] || [[ -s field ]] || touch keyboard; }
before launch; launch() { rm -f field; old_launch "$@"; }'
customise "$settings"
touch "$phone/server-installed"
exits 0 spoor doctor --self-test
for driver in stock server; do
    for act in launch capture scroll tap type keyboard key picture log stop; do
        grep -qE "^ok +$act +$driver: [0-9]+ ms" out || fail "$act with $driver: $(<out)"
    done
done
for personal in alice FAKE1 "$HOME"; do lacks out "$personal"; done
same "$(grep '^tap' "$phone/events" | sort -u)" 'tap field'
same "$(ls "$phone/settings")" ''

# Typing that is lost is a fault.
# shellcheck disable=SC2016
customise "$settings"'
before input; input() { [[ $1 == text ]] || old_input "$@"; }'
exits 3 spoor doctor --self-test --driver stock --json
json '[.checks[] | select(.status == "fault") | .check] == ["type"]'
