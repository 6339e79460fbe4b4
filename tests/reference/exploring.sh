#!/usr/bin/env bash
# On the stand-in phone, by its own tally, the guided explorer reaches most of what a recording holds.
set -euo pipefail
result=$(SEEDS=1 STRATEGIES=guided bash "$SPOOR_SOURCE/tests/bench/coverage.sh" activitydiary)
echo "$result"
awk '{ exit !($3 >= 26) }' <<<"$result"
