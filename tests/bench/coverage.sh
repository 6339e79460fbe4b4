#!/bin/bash
# How much of each app each strategy reaches on the stand-in phone, by that phone's own tally, and where the events went.
#
#   SPOOR_REFERENCE=... SPOOR_WEUI=... SPOOR_SOURCE=... SPOOR_BUILD=... bash tests/bench/coverage.sh [OPTION...] [APP...]
#
# An APP is a recording's name, "weui", a served app's name (NAME.serve in ./apps or the reference folder), or the full
# path of a page or a .serve script. With none, it measures all but the held-out one.
#
#   --seeds "1 2 3"        --strategies "guided taps"   also sets and monkey; "taps" is uniform random taps
#   --driver server        --length N                   steps for a served app (300), else events (300; 600 for WeUI)
#   --one-activity         the phone shows the whole app as a single activity
#   --second-run           runs again with the same library, on a new phone
#   --jobs N               runs at once (2); a served app always runs alone
#   --keep FOLDER          keeps each run's library, output, trace and tally there, and the cost of a plain launch
bench=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
seeds='1 2 3' strategies='guided taps' driver=server length='' jobs=2 keep='' second_run='' phone_options=(--server)
while [[ ${1:-} == --* ]]; do
    case $1 in
    --seeds | --strategies | --driver | --length | --jobs) declare "${1#--}=${2:?$1 needs a value}" && shift ;;
    --keep) mkdir -p "${2:?$1 needs a folder}" && keep=$(realpath "$2") && shift ;;
    --one-activity) phone_options+=("$1") ;;
    --second-run) second_run=yes ;;
    *) echo "unknown option $1; the top of $0 lists them" >&2 && exit 2 ;;
    esac
    shift
done
export NPM_CONFIG_USERCONFIG=${NPM_CONFIG_USERCONFIG:-$HOME/.npmrc} # lib.sh moves HOME
# shellcheck source=../reference/lib.sh
source "$bench/../reference/lib.sh"
keep=${keep:-$PWD}

# explore STRATEGY SEED DRIVER STEPS: becomes spoor. A crash of the app, or an app that never showed, still counts.
explore() {
    local common=(--driver "$3" --guard off --library ../library.db -v) only=()
    # A release that is measured for comparison may not shrink at all.
    [[ $(spoor explore --help) != *--no-shrink* ]] || only=(--no-shrink)
    [[ $1 == taps ]] || exec spoor explore "$PHONE_PACKAGE" --strategy "$1" --seed "$2" --steps "$4" "${only[@]}" "${common[@]}" >out 2>err
    exec spoor monkey -p "$PHONE_PACKAGE" -s "$2" --pct-touch 100 --ignore-crashes --ignore-timeouts "${common[@]}" "$4" >out 2>err
}

# explore_events STRATEGY SEED DRIVER EVENTS: typing is one step but two events, so what the phone has received ends the run.
explore_events() {
    local explorer
    explore "$1" "$2" "$3" $((2 * $4)) &
    explorer=$!
    tail -n +1 -F --pid "$explorer" trace.jsonl | {
        grep -E -m "$4" '"event": "(tap|long|swipe|text|key)"' >received && kill -TERM "$explorer"
    } || true
    wait "$explorer" || true
}

# run APP STRATEGY SEED LENGTH COMMAND
run() {
    rm -f trace.jsonl
    with_phone "$1" "${phone_options[@]}" -- "$5" "$2" "$3" "$driver" "$4" >phone.log 2>&1 || true
    (($(tally '.counts.events // 0') >= $4 * 9 / 10)) || fail "the run ended early"$'\n'"$(tail phone.log err)"
}

# Each of the next three is a unit. It takes APP STRATEGY SEED, makes one run, and prints its figure.

# The tally says at which event each page was reached, so the events past the budget can be left out.
pages() {
    run "$@" "${length:-600}" explore_events
    tally "[.reached_at[] | select(. <= ${length:-600})] | length"
}

# It does not say so of layouts. A run is stopped just short of its budget, and made again if it still went over.
layouts() {
    local events=$((${length:-300} - 2))
    cp ../library.db before.db
    while run "$@" "$events" explore_events && (($(tally .counts.events) > ${length:-300})); do
        events=$((events - 2))
        cp before.db ../library.db
    done
    tally .layouts
}

# JavaScript functions that ran, beyond those of a plain launch.
functions() {
    run "$@" "${length:-300}" explore
    echo $(($(tally .functions) - $(jq .functions "$keep/$(name_of "$1")/launch/tally.json")))
}

launch_and_wait() {
    spoor run "$PHONE_PACKAGE" - <<<launch
    sleep 10
}

measure_launch() (
    mkdir -p "$keep/$(name_of "$1")/launch" && cd "$_"
    [[ -s tally.json ]] || with_phone "$1" --server -- launch_and_wait >phone.log 2>&1 || fail "$1 did not start"$'\n'"$(tail phone.log)"
)

name_of() { basename "${1%.*}"; }

# one_run FOLDER UNIT APP STRATEGY SEED: leaves the run's figures in FOLDER/figures.json.
one_run() (
    local reach
    mkdir "$1" && cd "$1"
    reach=$("${@:2}")
    jq -s --slurpfile tally tally.json -f "$bench/events.jq" trace.jsonl | jq ".reach = $reach" >figures.json
)

# one_seed FOLDER UNIT APP STRATEGY SEED
one_seed() {
    rm -rf "$1" && mkdir -p "$1" && touch "$1/library.db"
    one_run "$1/first" "${@:2}"
    [[ -z $second_run ]] || one_run "$1/second" "${@:2:3}" $(($5 + 100))
}

# shellcheck disable=SC2016 # jq's variables
summary='
    def mean(f): map(f) | add / length;
    def share(f): "\((map(f) | add) * 100 / (map(.events) | add) | round)%";
    "\($title): \(mean(.reach) * 10 | round / 10) \($unit), worst \(map(.reach) | min) (\(map(.reach) | join(" ")))",
    "    events: \(share(.new)) new, \(share(.repeated)) repeated, \(share(.on_the_way)) on the way, \(share(.lost)) lost;"
        + " \(mean(.launches) | round) launches; \(mean(.first_at | length) | round) true pages,"
        + " the largest with \(mean(.largest) * 100 | round)% (worst \(map(.largest) | max * 100 | round)%)"'
# shellcheck disable=SC2016
again='
    .[0].first_at as $first | (.[1].first_at | with_entries(select($first[.key]))) as $second
    | "    second run: \($second | length) of the first one\u0027s \($first | length) pages in \([$second[]] | max) events;"
        + " the first took \([$first[$second | keys[]]] | max) for those, and reached \(.[0].reach) against \(.[1].reach)"'

# measure UNIT APP STRATEGY JOBS
measure() {
    local seed running=0 folder firsts=()
    folder=$keep/$(name_of "$2")/$3
    for seed in $seeds; do
        ((running++ < $4)) || wait -n
        one_seed "$folder-$seed" "${@:1:3}" "$seed" &
        firsts+=("$folder-$seed/first/figures.json")
    done
    wait
    jq -rs --arg title "$(name_of "$2") $3" --arg unit "$1" "$summary" "${firsts[@]}"
    for seed in ${second_run:+$seeds}; do
        jq -rs "$again" "$folder-$seed"/{first,second}/figures.json
    done
}

# shellcheck disable=SC2046 # a list of names
(($# > 0)) || set -- $(recorded_apps) weui budget cms wiki
for app; do
    for script in "$bench/apps/$app.serve" "$SPOOR_REFERENCE/apps/$app.serve"; do
        [[ ! -f $script ]] || app=$script
    done
    case $app in
    *.serve) unit=functions at_once=1 && measure_launch "$app" ;;
    weui | *.html) unit=pages at_once=$jobs ;;
    *) unit=layouts at_once=$jobs ;;
    esac
    for strategy in $strategies; do
        measure "$unit" "$app" "$strategy" "$at_once"
    done
done
