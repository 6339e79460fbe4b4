#!/usr/bin/env bash
# Imports every Monkey file and crash log of the corpus, and every recorded app, against their expected answers.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

fresh_library() { rm -f "$SPOOR_LIBRARY"*; }

adds_nothing_again() {
    exits 0 spoor import --json "$@"
    json '.paths + .runs + .crashes == 0 and (.items | length > 0)'
}

count_of() { spoor crashes --json | jq --arg kind "$1" '[.[] | select(.kind == $kind) | .count] | add // 0'; }

while IFS=$'\t' read -r file type seed touches outcome _ _ refused crashes anrs _; do
    fresh_library
    source=$SPOOR_REFERENCE/corpus/monkey/$file
    if [[ $type == log && $touches == 0 ]]; then
        exits 2 spoor import "$source"
        has err 'no touch lines'
        continue
    fi
    exits 0 spoor import "$source"
    spoor export "${file%.txt}" >imported.path
    same "$(grep -cE '^(tap|long-tap|swipe) ' imported.path)" "$touches"
    if [[ $type == log ]]; then
        has imported.path "seed $seed"
        same "$(count_of java) $(count_of anr)" "$crashes $anrs"
        if ((refused > 0)); then has err "failed to inject $refused of"; else lacks err 'failed to inject'; fi
        if [[ $outcome == truncated ]]; then has err 'stops before'; else lacks err 'stops before'; fi
        if [[ $outcome == aborted_anr ]]; then has imported.path 'crash anr'; fi
        if ((crashes + anrs > 0)); then exits 0 spoor export crash:1; fi
    fi
    adds_nothing_again "$source"
done < <(tail -n +2 "$SPOOR_REFERENCE/corpus/monkey/EXPECTED.tsv")

while IFS=$'\t' read -r file kind package exception _ _ java native anrs _; do
    fresh_library
    source=$SPOOR_REFERENCE/corpus/logcat/$file
    if [[ $package == - ]]; then
        exits 2 spoor import "$source"
        has err --app
        continue
    fi
    exits 0 spoor import "$source"
    same "$(count_of java) $(count_of native) $(count_of anr)" "$java $native $anrs"
    exits 0 spoor crashes --json
    json "any(.id == 1 and .kind == \"$kind\" and .package == \"$package\" and .exception == \"${exception/#-/ANR}\")"
    adds_nothing_again "$source"
done < <(tail -n +2 "$SPOOR_REFERENCE/corpus/logcat/EXPECTED.tsv")

fresh_library
for app in $(recorded_apps); do
    tar -xf "$SPOOR_REFERENCE/apps/$app.tar.xz"
    exits 0 spoor import "$app" --json
    json '.runs == 1 and .items[0].steps > 0'
    spoor export "$(jq -r '.items[0].target' out)" >imported.path
    grep -qE '^tap (id|text|desc|class)=' imported.path || fail "$app has no selector step"
    done
adds_nothing_again yelp/utg.js deskclock

# An imported run can be walked again, as far as its recording has no gap.
fresh_library
exits 0 spoor import yelp
with_phone yelp --server -- exits 0 spoor replay run:1:1-4 --yes --guard off
same "$(tally .counts.events)" 3
