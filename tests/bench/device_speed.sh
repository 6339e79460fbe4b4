#!/bin/bash
# Round trips, host CPU, memory and pace of both drivers on the stand-in phone. Each figure is the difference between a
# long run and a short one, so it leaves out the start. Needs SPOOR_SOURCE, SPOOR_BUILD, SPOOR_REFERENCE and GNU time.
#
# device_speed.sh [APP]. With PROFILE=FILE, perf records the long run of the server driver there.
# shellcheck source=../reference/lib.sh
source "$(dirname "$0")/../reference/lib.sh"
app=${1:-activitydiary}

measured() { env time -o usage -f '{"cpu": [%U, %S], "kb": %M, "seconds": %e}' "$@" >out 2>err; }
explore() { measured "${@:3}" spoor explore "$PHONE_PACKAGE" --driver "$1" --steps "$2" --seed 1; }
run_taps() { measured spoor run "$PHONE_PACKAGE" taps.txt --driver "$1"; }

# sample NAME [OPTION...] -- COMMAND...
sample() {
    rm -f "$SPOOR_LIBRARY"*
    with_phone "$app" --server "${@:2}" || fail "$(tail -n 5 err)"
    jq -s '.[0] + .[1].counts | .cpu |= add | .trips = .streams + (.requests // 0)' usage tally.json >"$1.json"
}

# per_event FILTER: how much of it the long run took for each event more than the short one.
per_event() { jq -s "((.[1] | $1) - (.[0] | $1)) / (.[1].events - .[0].events)" short.json long.json; }

# A tap that opens an activity from the first screen, and BACK, so many times.
write_taps() {
    echo launch >taps.txt
    for ((i = 0; i < $1; i++)); do printf '%s\n' "$opener" back; done >>taps.txt
}

printf '%-8s %12s %14s %14s %12s %16s\n' driver 'trips/tap' 'trips/event' 'CPU ms/event' 'resident MB' 'paced events/min'
for driver in server stock; do
    sample short -- explore $driver 20
    sample long -- explore $driver 220
    trips=$(per_event .trips) cpu=$(per_event '.cpu * 1000') memory=$(jq '.kb / 1024' long.json)

    opener=$(jq -rs '. as $all | first(range(1; length) | select($all[. - 1].event == "launch") | $all[.]
        | select(.event == "tap" and .then != .activity)) | "tap \(.args[0] | floor) \(.args[1] | floor)"' trace.jsonl)
    write_taps 2 && sample short -- run_taps $driver
    write_taps 22 && sample long -- run_taps $driver
    tap_trips=$(per_event .trips)

    paced_steps=$([[ $driver == server ]] && echo 85 || echo 20)
    sample short --real-pace -- explore $driver 5
    sample long --real-pace -- explore $driver "$paced_steps"
    printf '%-8s %12.1f %14.1f %14.1f %12.1f %16.0f\n' $driver "$tap_trips" "$trips" "$cpu" "$memory" \
        "$(jq -n "60 / $(per_event .seconds)")"
done

[[ -z ${PROFILE-} ]] || sample profiled -- explore server 220 perf record -g -o "$PROFILE" --
