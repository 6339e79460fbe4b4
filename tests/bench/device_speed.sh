#!/bin/bash
# Round trips, host CPU, memory and pace over whole guided runs on the stand-in phone, with its modelled delays. The start of the
# run is included. Needs SPOOR_SOURCE, SPOOR_BUILD, SPOOR_REFERENCE and GNU time.
#
# [DRIVER=stock] [STEPS=300] [SEED=1] device_speed.sh [APP...]. With PROFILE=FILE, perf records the last run there.
# shellcheck source=../reference/lib.sh
source "$(dirname "$0")/../reference/lib.sh"
export DRIVER=${DRIVER:-server} STEPS=${STEPS:-300} SEED=${SEED:-1}
(($# > 0)) || set -- activitydiary agram deskclock

explore() {
    ${PROFILE:+perf record -g -o "$PROFILE" --} env time -o usage -f '{"cpu": [%U, %S], "kb": %M, "seconds": %e}' \
        spoor explore "$PHONE_PACKAGE" --driver "$DRIVER" --steps "$STEPS" --seed "$SEED" --guard off >out 2>err
}

# The stand-in's own delays, in seconds, if each event and launch took one capture and spoor never waited.
least_time() {
    local event=0.19
    [[ $DRIVER == server ]] || event=2.03
    jq -s "length * $event + (map(select(.event == \"launch\")) | length) + (map(select(.event == \"swipe\")) | length) * 0.3" trace.jsonl
}

printf '%-14s %8s %12s %13s %8s %11s %12s\n' app layouts trips/event 'CPU ms/event' 'peak MB' events/min 'at the most'
for app; do
    rm -f "$SPOOR_LIBRARY"*
    with_phone "$app" --server --real-pace -- explore || fail "$(tail -n 5 err)"
    # shellcheck disable=SC2046,SC2183 # one word for each column
    printf '%-14s %8d %12.1f %13.1f %8.1f %11.0f %12.0f\n' "$app" $(jq -rs --argjson least "$(least_time)" '
        .[0] + .[1] + .[1].counts | .layouts, (.streams + (.requests // 0)) / .events, (.cpu | add) * 1000 / .events,
        .kb / 1024, .events * 60 / .seconds, .events * 60 / $least' usage tally.json)
done
