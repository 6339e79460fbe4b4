#!/bin/bash
# How many of the paths that `spoor path extract` makes reach their page, each replayed once on the built-in phone.
#
#   SPOOR_SOURCE=... SPOOR_BUILD=... bash tests/bench/extract.sh [RECORDING...]
#
# A RECORDING is a DroidBot folder, named in full. SEEDS narrows it.
# shellcheck source=../support/messenger.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/messenger.sh"

write_login_rule

# A crash or a divergence is a result here, not an error.
judged() { spoor "$@" --yes --json >out 2>err || [[ $? == [14] ]] || fail "$(tail err)"; }

# tally NAME: adds the library's paths to that row, and empties it.
tally() {
    judged path extract --guard off
    local left_out
    left_out=$(jq -r .output out | grep -c "^Left out" || true)
    judged replay --tag extracted
    jq -c --arg name "$1" --argjson left_out "$left_out" '{$name, $left_out, paths: .attempts, matched}' out >>rows
    new_library
}

for seed in ${SEEDS:-4 5 6}; do
    judged explore --no-shrink "$app" --rc rc --reset clear --steps 3500 --seed "$seed"
    tally 'messenger, cleared'
    judged explore --no-shrink "$app" --rc rc --guard off --steps 1500 --seed "$seed"
    tally 'messenger, never cleared'
    judged explore --no-shrink "$app" --reset clear --steps 200 --seed "$seed"
    judged explore --no-shrink "$app" --rc rc --guard off --reset clear --steps 800 --seed "1$seed"
    judged explore --no-shrink "$app" --rc rc --guard off --steps 1500 --seed "2$seed"
    tally 'messenger, mixed'
    for folder; do
        package=$(grep -m1 app_package "$folder/utg.js" | cut -d'"' -f4)
        ANDROID_SERIAL=sim:$folder judged explore --no-shrink "$package" --reset clear --steps 500 --seed "$seed"
        ANDROID_SERIAL=sim:$folder tally recordings
    done
done
jq -rs 'group_by(.name)[] | "\(.[0].name): \(map(.matched) | add) of \(map(.paths) | add), and \(map(.left_out) | add) left out"' rows
