#!/bin/bash
# Under each quirk of the stand-in phone, and under all at once, spoor explores an app and replays its run.
#
# quirks.sh [STEPS [QUIRK...]]      DRIVER in the environment chooses the driver
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
export budget=${1:-25} driver=${DRIVER:-auto}

explore_and_replay() {
    exits 0 spoor explore "$PHONE_PACKAGE" --driver "$driver" --reset clear --steps "$budget" --seed 1 --json
    cp out run.json
    exits 0 spoor export run:1 --format path
    cp out run.path
    exits 0 spoor replay run.path --driver "$driver" --yes --times 2 --json
    json '.matched == 2'
}

# A restart gets rid of the camera that the app has opened.
restart_under_camera() {
    printf '%s\n' launch 'tap id=fab_attach_picture' launch 'expect id=fab_attach_picture' 'save p' >steps
    exits 0 spoor run "$PHONE_PACKAGE" steps --driver "$driver" --reset clear
    exits 0 spoor replay p --driver "$driver" --yes
}

# The third planted bug blocks the app for 12 s.
freeze() {
    printf '%s\n' launch 'tap 90 435' 'tap id=detail_content' 'tap id=date_end' 'tap id=prev' >steps
    spoor run "$PHONE_PACKAGE" steps --driver "$driver" --reset clear >out 2>err || true
    exits 0 spoor findings --json
    json '[.[].kind | select(. == "freeze" or . == "anr")] == ["freeze"]'
}

quirks=("${@:2}")
((${#quirks[@]} > 0)) || quirks=(picker late-kill warning splash toast freeze wifi all)
for quirk in "${quirks[@]}"; do
    export SPOOR_LIBRARY=$scratch/$quirk.db
    with_phone activitydiary --server --quirks "$quirk" -- explore_and_replay || fail "$quirk"
    json ".steps == $budget and .crashes == 0 and .activities > 1" run.json
    same "$quirk: $(tally '.counts.late_kills // 0') late kills" "$quirk: 0 late kills"
    same "$(tally '.settings_left_changed | length')" 0
    lacks run.path 'older version of Android'
    if [[ $quirk == wifi || $quirk == all ]] && [[ $driver == auto ]]; then
        same "$(tally '.counts.requests // 0') requests to the server" '0 requests to the server'
    fi
    echo "$quirk: $(jq -r '"\(.activities) activities, \(.screens) screens"' run.json), $(tally '.counts.launches') launches; replayed"
    if [[ $quirk == picker || $quirk == all ]]; then
        SPOOR_LIBRARY=$scratch/$quirk-camera.db with_phone activitydiary --server --quirks "$quirk" -- restart_under_camera
        json '.counts.orphans > 0' tally.json
    fi
    if [[ $quirk == freeze || $quirk == all ]]; then
        SPOOR_LIBRARY=$scratch/$quirk-frozen.db with_phone activitydiary --server --quirks "$quirk" --bugs 3 -- freeze
    fi
done
