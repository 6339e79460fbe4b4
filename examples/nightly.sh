#!/usr/bin/env bash
# A night's testing of one app: explore on several devices at once, merge what they found, shrink each new crash
# and write its ticket, replay the regression paths, and report. Needs jq.
#
#     nightly.sh PACKAGE SERIAL...
#
# Exits with 1 if there is a crash that is not marked as known, with 4 if a regression path diverged, and with 2
# or 3 if spoor or a device gave trouble. Each stage runs even if one before it failed.
set -uo pipefail

: "${STATE:=spoor-state}"     # the library; keep it between nights, so that each starts from the last
: "${RESULTS:=spoor-results}" # what to publish
: "${EXPLORE:=--time 2h}"     # the options of each device's run
: "${SHRINK_TIME:=10m}"       # for each crash
: "${TAG:=smoke}"             # of the regression paths
export SPOOR_LIBRARY=${SPOOR_LIBRARY:-$STATE/library.db}

if (($# < 2)) || ! command -v jq >/dev/null; then
    echo "usage: nightly.sh PACKAGE SERIAL...   (with spoor and jq on the PATH)" >&2
    exit 2
fi
package=$1
shift
mkdir -p "$STATE" "$RESULTS" || exit 2

# The first failure decides the exit code, except that a crash outranks all.
status=0
note() { if (($1 == 1 || status == 0)); then status=$1; fi; }

# Each device has a library of its own, as it would on another machine, and first learns what the others know.
# --yes lets the rules that came with that use secrets.
explore() {
    local library=$STATE/device-$1.db options
    read -ra options <<<"$EXPLORE"
    spoor merge "$SPOOR_LIBRARY" --library "$library" &&
        exec spoor explore "$package" -s "$2" --library "$library" --yes --fail-on new --no-shrink \
            --junit "$RESULTS/explore-$1.xml" "${options[@]}"
}

spoor runs "$package" >/dev/null 2>&1 # makes the library on the first night
jobs=()
for ((i = 1; i <= $#; i++)); do
    explore "$i" "${!i}" >"$RESULTS/explore-$i.log" 2>&1 &
    jobs[i]=$!
done
trap 'kill "${jobs[@]}" 2>/dev/null; wait; exit 130' INT
trap 'kill "${jobs[@]}" 2>/dev/null; wait; exit 143' TERM

device= # the first one that lasted the night
for ((i = 1; i <= $#; i++)); do
    wait "${jobs[i]}"
    code=$?
    echo "${!i}: exploring exited with $code; see $RESULTS/explore-$i.log"
    note "$code"
    ((code > 1 && code != 4)) || device=${device:-${!i}}
    # Kept for another night, it would bring back what has since been removed from the main library.
    if spoor merge "$STATE/device-$i.db"; then rm -f "$STATE/device-$i".db{,-wal,-shm}; else note $?; fi
done
trap - INT TERM

# unknown_crashes CONDITION: the ids of those that have steps and meet that jq condition.
unknown_crashes() { spoor crashes "$package" --json | jq ".[] | select(.steps != null and (.known | not) and ($1)) | .id"; }

if [[ -n $device ]]; then
    for id in $(unknown_crashes '.verified | not'); do
        # The app is meant to crash here, so the exit code tells nothing new.
        spoor shrink "crash:$id" -s "$device" --yes --time "$SHRINK_TIME"
    done
    for id in $(unknown_crashes true); do
        spoor report "crash:$id" -s "$device" --yes -o "$RESULTS/crash-$id" || note $?
    done
    if spoor paths --tag "$TAG" --json | jq -e 'length > 0' >/dev/null; then
        spoor replay --tag "$TAG" -s "$device" --yes --junit "$RESULTS/replay.xml" || note $?
    fi
fi

spoor report "$package" -o "$RESULTS/report" || note $?
exit "$status"
