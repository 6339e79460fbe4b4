#!/bin/bash
# On the stand-in phone with all its faults, three planted bugs and a pulled cable, a run uses its whole budget, reports
# exactly the crashes that the phone counted, and leaves no setting changed.
#
# android_levels.sh [STEPS API:DRIVER...]. Without arguments it runs a sample; tests/bench/android_levels.sh runs all.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
(($# > 0)) || set -- 40 21:stock 33:server
export budget=$1 driver
shift

explore() {
    spoor explore "$PHONE_PACKAGE" --driver "$driver" --steps "$budget" --seed 1 --no-shrink --json >run.json 2>err || (($? == 1))
}

for pair; do
    api=${pair%:*} driver=${pair#*:} installed=()
    [[ $driver == stock ]] || installed=(--server)
    export SPOOR_LIBRARY=$scratch/$api-$driver.db
    with_phone "${APP:-activitydiary}" --api "$api" "${installed[@]}" --faults all --bugs 3 --unplug 30 --seed "$api" -- explore ||
        fail "API $api, $driver: $(tail -n 5 err)"
    json ".steps == $budget" run.json
    exits 0 spoor crashes --json
    reported=$(jq -cS 'group_by(.kind) | map({(.[0].kind): (map(.count) | add)}) | add // {}' out)
    same "$reported" "$(jq -cS '.crashes | with_entries(.key |= {"1": "java", "2": "native", "3": "anr"}[.])' tally.json)"
    same "$(tally '.settings_left_changed | length')" 0
    echo "API $api, $driver: $budget steps, $reported, no setting left changed"
done
