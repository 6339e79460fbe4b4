#!/bin/bash
# How much of each app each strategy reaches on the stand-in phone, by that phone's own tally.
#
#   SPOOR_REFERENCE=... SPOOR_WEUI=... SPOOR_SOURCE=... SPOOR_BUILD=... bash tests/bench/coverage.sh [APP...]
#
# An APP is a recording's name, "weui", or the full path of another web app's page. SEEDS, STRATEGIES, DRIVER (server or
# stock) and JOBS narrow or change it. Every run starts with an empty library.
# shellcheck source=../reference/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../reference/lib.sh"

driver=${DRIVER:-server}

# explore EVENTS OPTION...: typing is one step but two events, so the run is ended by what the phone has received.
explore() {
    local events=$1 explorer
    shift
    spoor explore "$PHONE_PACKAGE" --guard off --library run.db --steps $((2 * events)) "$@" >out 2>err &
    explorer=$!
    tail -n +1 -F --pid "$explorer" trace.jsonl | {
        grep -E -m "$events" '"event": "(tap|long|swipe|text|key)"' >received && kill -TERM "$explorer"
    } || true
    wait "$explorer" || true
}

# run APP STRATEGY SEED EVENTS
run() {
    rm -f run.db* trace.jsonl
    with_phone "$1" --server -- explore "$4" --strategy "$2" --seed "$3" --driver "$driver" >phone.log 2>&1
    (($(tally '.counts.events // 0') >= $4)) || fail "the run ended early"$'\n'"$(tail phone.log err)"
}

# The tally says at which event each page was reached, so the events past the budget can be left out.
pages() {
    run "$@" 600
    tally '[.reached_at[] | select(. <= 600)] | length'
}

# It does not say so of layouts. A run is stopped just short of its budget, and made again if it still went over.
layouts() {
    local events=298
    while run "$@" "$events" && (($(tally .counts.events) > 300)); do
        events=$((events - 2))
    done
    tally .layouts
}

# measure UNIT APP STRATEGY: a line with each seed's figure. Runs mostly wait, so several go at once.
measure() {
    local seed running=0 folder
    folder=$(mktemp -dp .)
    for seed in ${SEEDS:-1 2 3 4 5}; do
        ((running++ < ${JOBS:-2})) || wait -n
        (mkdir "$folder/$seed" && cd "$folder/$seed" && "$@" "$seed" >figure) &
    done
    wait
    for seed in ${SEEDS:-1 2 3 4 5}; do
        grep . "$folder/$seed/figure" || fail "seed $seed gave no figure"
    done >figures
    awk -v title="$2 $3" -v unit="$1" '
        { all = all " " $1; sum += $1; squares += $1 * $1 }
        END { deviation = NR > 1 ? sqrt((squares - sum * sum / NR) / (NR - 1)) : 0
              printf "%-24s %5.1f ± %.1f %s  (%s )\n", title, sum / NR, deviation, unit, all }' figures
}

# shellcheck disable=SC2046 # a list of names
(($# > 0)) || set -- $(recorded_apps) weui
for app; do
    unit=layouts
    [[ $app != weui && $app != *.html ]] || unit=pages
    for strategy in ${STRATEGIES:-guided sets monkey}; do
        measure "$unit" "$app" "$strategy"
    done
done
