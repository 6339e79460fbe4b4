#!/bin/bash
# On real screens: the strict guard's misses and false blocks, and how many findings of the checks are right, against
# judging.verdicts. All were tuned on every other dump and recording, from the first; the rest were held out.
# VERBOSE=1 lists each button and finding.
#
#   SPOOR_REFERENCE=... SPOOR_SOURCE=... SPOOR_BUILD=... bash tests/bench/judging.sh
# shellcheck source=../reference/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../reference/lib.sh"

mkdir apps
for app in $(recorded_apps); do tar -xf "$SPOOR_REFERENCE/apps/$app.tar.xz" -C apps; done
for half in 'tuned 1' 'held-out 0'; do
    mapfile -t sources < <(printf '%s\n' "$SPOOR_REFERENCE"/corpus/hierarchy/*.xml | awk "NR % 2 == ${half#* }"
        printf '%s\n' apps/* | awk "NR % 2 == ${half#* }")
    printf '%s: ' "${half% *}"
    "$SPOOR_BUILD/tests/bench/judging" "$SPOOR_SOURCE/tests/bench/judging.verdicts" "${sources[@]}" 2>buttons
    [[ -z ${VERBOSE:-} ]] || cat buttons
done
