#!/usr/bin/env bash
# How well paths replay on the built-in phone under all its faults: the messenger's crashes as recorded and shrunk,
# and a run of 40 steps on each recording. Each miss is listed in the file MISSES, if that is set.
#
#   SPOOR_SOURCE=... SPOOR_BUILD=... bash tests/bench/replay_built_in.sh [RECORDING...]
#
# A RECORDING is a DroidBot folder, named in full. SEEDS, STEPS and TIMES change the defaults.
# shellcheck source=../support/messenger.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/messenger.sh"

write_login_rule

# A crash or a divergence is a result here, not an error.
judged() { spoor "$@" --yes --json >out 2>err || [[ $? == [14] ]] || fail "$(tail err)"; }

# measure ROW TARGET PHONE
measure() {
    judged replay "$2" -s "$3" --rc rc --times "${TIMES:-10}"
    jq -c --arg name "$1" '{$name, attempts, matched}' out >>rows
    jq -c --arg of "$1 $2 $3" '.. | objects | select(.matched == false) | {$of, divergence, notes} | del(.divergence.diff)' \
        out >>"${MISSES:-misses}"
}

for seed in ${SEEDS:-1 2 3 4 5}; do
    if [[ $# == 0 ]]; then
        phone=sim:,faults=all,seed=$seed
        judged explore "$app" -s "$phone" --rc rc --reset clear --guard off --no-shrink --steps "${STEPS:-600}" --seed "$seed"
        for id in $(jq '.crash_ids[]' out); do
            measure 'crashes as recorded' "crash:$id" "$phone$id"
            judged shrink "crash:$id" -s "$phone$id" --rc rc --guard off --times 0 --time 1m
            measure 'crashes shrunk' "crash:$id" "${phone}0$id"
        done
        new_library
    fi
    for folder; do
        phone=sim:$folder,faults=all,seed=$seed
        judged explore "$(grep -m1 app_package "$folder/utg.js" | cut -d'"' -f4)" -s "$phone" --reset clear --guard off \
            --steps "${STEPS:-40}" --seed "$seed"
        measure 'runs on recordings' run:1 "${phone}0"
        new_library
    done
done
jq -rs 'group_by(.name)[] | "\(.[0].name): \(map(.matched) | add) of \(map(.attempts) | add)"' rows
