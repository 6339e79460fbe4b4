#!/bin/bash
# How much of each app each strategy reaches on the stand-in phone, by that phone's own tally.
#
#   SPOOR_REFERENCE=... SPOOR_WEUI=... SPOOR_SOURCE=... SPOOR_BUILD=... bash tests/bench/coverage.sh [APP...]
#
# SEEDS, STRATEGIES and DRIVER (server or stock) narrow or change it. Every run starts with an empty library.
# shellcheck source=../reference/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../reference/lib.sh"

driver=${DRIVER:-server}

explore() {
    spoor explore "$PHONE_PACKAGE" --guard off --library run.db "$@" >out 2>err || [[ $? == 1 ]] || fail "$(<err)"
}

# run APP STRATEGY SEED STEPS
run() {
    rm -f run.db*
    with_phone "$1" --server -- explore --strategy "$2" --seed "$3" --steps "$4" --driver "$driver" >phone.log 2>&1 ||
        fail "$(<phone.log)"
}

# The tally says at which event each page was reached, so the events past the budget can be left out.
pages() {
    run "$@" 600
    tally '[.reached_at[] | select(. <= 600)] | length'
}

# Typing is one step but two events. A run that went over its budget is made again with as many steps fewer;
# its seed makes it the same run, cut short.
layouts() {
    local steps=300 excess
    while run "$@" "$steps" && excess=$(($(tally .counts.events) - 300)) && ((excess > 0)); do
        steps=$((steps - excess))
    done
    tally .layouts
}

(($# > 0)) || set -- activitydiary qqmusic weui
for app; do
    measure=layouts
    [[ $app != weui ]] || measure=pages
    for strategy in ${STRATEGIES:-guided sets monkey}; do
        for seed in ${SEEDS:-1 2 3 4 5}; do
            "$measure" "$app" "$strategy" "$seed"
        done >figures
        awk -v title="$app $strategy" -v measure="$measure" '
            { all = all " " $1; sum += $1; squares += $1 * $1 }
            END { deviation = NR > 1 ? sqrt((squares - sum * sum / NR) / (NR - 1)) : 0
                  printf "%-24s %5.1f ± %.1f %s  (%s )\n", title, sum / NR, deviation, measure, all }' figures
    done
done
