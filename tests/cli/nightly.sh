#!/usr/bin/env bash
# examples/nightly.sh over several nights on built-in phones.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

nightly() { bash "$SPOOR_SOURCE/examples/nightly.sh" com.example.chat "$@"; }
export EXPLORE='--steps 120 --seed 1'

printf 'spoor-path 1\napp com.example.chat\ntags smoke\ntap text="Log in"\nexpect id=password\n' >form.path
spoor import form.path >/dev/null

exits 1 nightly sim: sim:messenger,build=2
exits 0 spoor runs --json
json '[.[] | select(.steps == 120) | .build] | unique | length == 2'
exits 0 spoor crashes --json
json 'length > 0 and all(.verified and .steps <= 4)'
ids=$(jq '.[].id' out)
has spoor-results/explore-1.xml '<failure'
has spoor-results/replay.xml 'tests="1" failures="0" errors="0"'
has spoor-results/crash-1/ticket.md 'Reproduced in 5 of 5'
has spoor-results/report/index.html 'confirmed by a replay'

# Known crashes pass, and a device that is not there does not stop the others.
# shellcheck disable=SC2086
spoor crashes known $ids >/dev/null
exits 0 nightly sim:
rm spoor-results/replay.xml
exits 2 nightly sim:absent.xml sim:
has spoor-results/replay.xml 'tests="1"'

# What the tester has since taken back stays so, and a crash that fails the night has its ticket.
# shellcheck disable=SC2086
spoor crashes new $ids >/dev/null
spoor path rm form >/dev/null
rm -r spoor-results
exits 1 nightly sim:
has spoor-results/crash-1/ticket.md 'Steps to reproduce'
exits 0 spoor crashes --json
json 'length > 0 and all(.known | not)'
exits 0 spoor paths --json
json 'all(.name != "form")'
