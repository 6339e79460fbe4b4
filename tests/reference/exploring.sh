#!/usr/bin/env bash
# On the stand-in phone, by its own tally, the guided explorer reaches most of what a recording holds. In a served app,
# where the keyboard shrinks the window, it sticks at no field, and its run replays.
result=$(bash "$SPOOR_SOURCE/tests/bench/coverage.sh" --seeds 1 --strategies guided activitydiary) || exit
export NPM_CONFIG_USERCONFIG=${NPM_CONFIG_USERCONFIG:-$HOME/.npmrc} # lib.sh moves HOME
# shellcheck source=lib.sh
source "$SPOOR_SOURCE/tests/reference/lib.sh"
echo "$result"
awk '{ exit !($3 >= 26) }' <<<"$result"

explore_and_replay() {
    exits 0 spoor explore "$PHONE_PACKAGE" --steps 40 --seed 2 --guard off --reset clear --driver server -v
    has err 'filling the form'
    same "$(sed -n 's/^ *[0-9]*  \(type .*\)  ->.*/\1/p' err | uniq -c | awk '$1 > 3')" ''
    exits 0 spoor replay run:1 --guard off --reset clear --driver server --yes
    lacks out 'its target is not there'
}
with_phone "$SPOOR_SOURCE/tests/bench/apps/cms.serve" --server -- explore_and_replay
