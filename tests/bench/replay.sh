#!/usr/bin/env bash
# How well crashes and paths replay on the stand-in phone under its faults, beside a blind replay in the same run.
# Usage: replay.sh [APP... | weui]. STEPS, TIMES, SEED and STRATEGY change the defaults; KEEP names a folder for the
# libraries and results. It takes over an hour for every app.
# shellcheck source=../reference/lib.sh
source "$(dirname "$0")/../reference/lib.sh"
export STEPS=${STEPS:-300} TIMES=${TIMES:-10} SEED=${SEED:-1} STRATEGY=${STRATEGY:-guided}

# A crash or a divergence is a result here, not an error.
judged() { "$@" --json 2>>log || [[ $? == [14] ]]; }

# The planted bug that the phone last hit, by its own trace.
last_bug() { jq -r 'select(.target | strings | startswith("bug ")) | .target[4:]' trace.jsonl | tail -n 1; }

measure_crashes() {
    local id
    judged spoor explore "$PHONE_PACKAGE" --steps "$STEPS" --seed "$SEED" --strategy "$STRATEGY" \
        --reset clear --guard off --no-shrink >explored.json
    for id in $(spoor crashes --json | jq '.[].id'); do
        judged spoor replay "crash:$id" --times "$TIMES" --coordinates >"blind-$id.json"
        judged spoor replay "crash:$id" --times "$TIMES" >"recorded-$id.json"
        judged spoor shrink "crash:$id" --times 0 --guard off --time 5m >"shrink-$id.json"
        judged spoor replay "crash:$id" --times $((2 * TIMES)) >"shrunk-$id.json"
        jq -cn --arg app "$1" --arg bug "$(last_bug)" --slurpfile blind "blind-$id.json" \
            --slurpfile recorded "recorded-$id.json" --slurpfile shrink "shrink-$id.json" \
            --slurpfile shrunk "shrunk-$id.json" \
            '{$app, $bug, blind: $blind[0], recorded: $recorded[0], shrink: $shrink[0], shrunk: $shrunk[0]}' >>found.jsonl
    done
}

crashes_of() {
    mkdir "$1" && cd "$1" && touch found.jsonl
    SPOOR_LIBRARY=$PWD/library.db with_phone "$1" --server --faults all --bugs 3 --seed "$SEED" -- measure_crashes "$1"
    jq -c --argjson bugs "$(tally .bugs)" '.least = $bugs[.bug]' found.jsonl >>../crashes.jsonl
    cd ..
}

print_crashes() {
    jq -rs 'def rate(f): "\(map(f.matched) | add)/\(map(f.attempts) | add)";
        def row(name; lengths): [name, rate(.blind), rate(.recorded), rate(.shrunk)] + lengths | @tsv;
        (["app and bug", "blind", "as recorded", "shrunk", "steps", "shrunk to", "taps that suffice"] | @tsv),
        (.[] | . as $c | [.] | row("\($c.app) \($c.bug)"; [$c.shrink.before, $c.shrink.after, $c.least])),
        (select(length > 0) | row("all"; []))' crashes.jsonl | expand -t 18
}

record_pages() {
    judged spoor explore "$PHONE_PACKAGE" --steps 40 --seed "$SEED" --reset clear --guard off >explored.json
}

page_now() { jq -r '.then // empty' trace.jsonl | tail -n 1; }

replay_pages() {
    local mode ended _
    for mode in --times=1 --coordinates; do
        ended=0
        for _ in $(seq $((2 * TIMES))); do
            judged spoor replay run:1 "$mode" >>"pages$mode.json"
            [[ $(page_now) != "$1" ]] || ended=$((ended + 1))
        done
        echo "WeUI, 40 steps, $([[ $mode == --coordinates ]] && echo blind || echo by spoor): $ended/$((2 * TIMES)) end on the recorded page"
    done
}

pages() {
    mkdir weui && cd weui
    export SPOOR_LIBRARY=$PWD/library.db
    with_phone weui --server -- record_pages
    with_phone weui --server --faults drop,ambiguous --seed "$SEED" -- replay_pages "$(page_now)"
    cd ..
}

keep_results() { [[ -z ${KEEP:-} ]] || cp -r "$scratch"/. "$KEEP"; }
at_exit keep_results

apps=("$@")
[[ $# -gt 0 ]] || mapfile -t apps < <(recorded_apps && echo weui)
touch crashes.jsonl
for app in "${apps[@]}"; do
    if [[ $app == weui ]]; then pages; else crashes_of "$app"; fi
done
[[ ! -s crashes.jsonl ]] || print_crashes
