#!/bin/bash
# Through the real adb server, spoor explores every recorded app and WeUI. Its counts agree with the phone's own, and
# what it recorded replays.
#
# stand_in.sh [STEPS [APP...]]
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
export budget=${1:-12}

explore_and_replay() {
    exits 0 spoor explore "$PHONE_PACKAGE" --reset clear --steps "$budget" --seed 1 --json
    cp out run.json
    cp trace.jsonl explored.jsonl
    exits 0 spoor export run:1 --format path
    cp out run.path
    exits 0 spoor replay run.path --yes --json
    json '.matched == 1'
}

apps=("${@:2}")
((${#apps[@]} > 0)) || mapfile -t apps < <(recorded_apps && echo weui)
for app in "${apps[@]}"; do
    export SPOOR_LIBRARY=$scratch/$app.db
    with_phone "$app" --server -- explore_and_replay || fail "$app"
    json ".steps == $budget" run.json
    same "$app: $(jq .activities run.json) activities" "$app: $(tally .activities) activities"

    # Typing is a tap and a text.
    gestures=$(grep -cE '^(tap|long-tap|scroll|swipe|back|home|key|type)\b' run.path)
    typed=$(grep -c '^type ' run.path || true)
    received=$(jq -s 'map(select(.event | IN("tap", "long", "swipe", "key", "text"))) | length' explored.jsonl)
    same "$app: $((gestures + typed)) events" "$app: $received events"
    same "$(tally '.settings_left_changed | length')" 0
    echo "$app: $budget steps, $received events and $(tally .activities) activities, as the phone counts; replayed"
done
