#!/bin/bash
# What ten times the paths cost, in CPU time. Every path includes a login, which a rule runs.
#
#   SPOOR_SOURCE=... SPOOR_BUILD=... bash tests/bench/paths.sh [FEWER]
# shellcheck source=../support/lib.sh
. "$SPOOR_SOURCE/tests/support/lib.sh"

# timed NAME ARGUMENT...
timed() {
    local TIMEFORMAT="$1:%U:%S"
    { time spoor "${@:2}" >out 2>err; } 2>>costs || fail "$(tail err)"
}

for count in "${1:-500}" "${1:-500}0"; do
    mkdir -p "$count/paths"
    cd "$count"
    export SPOOR_LIBRARY=$PWD/library.db
    printf '%s\n' 'spoor-path 1' 'app com.e' launch 'tap id=enter' >paths/login.path
    printf '%s\n' 'spoor-orders 1' 'app com.e' 'rule id=enter login' >paths/app.orders
    for ((i = 0; i < count; i++)); do
        printf '%s\n' 'spoor-path 1' 'app com.e' 'include login' "tap text=Row$i" "tap id=more$i" back >"paths/to-$i.path"
    done
    timed 'sync into a library' sync paths
    timed 'sync into a folder' sync copy
    timed 'sync with no change' sync paths
    spoor path rename login enter >out
    timed 'sync after a rename' sync paths
    timed 'tag by pattern' path tag 'to-*' smoke
    timed 'import --replace' import paths --replace
    timed 'rm by pattern' path rm 'to-*'
    timed 'sync after that' sync paths
    same "$(echo paths/*.path)" paths/enter.path
    cd ..
done
paste -d: "${1:-500}/costs" "${1:-500}0/costs" |
    awk -F: '{ printf "%-20s %6.2f s %6.2f s  %4.1f times\n", $1, $2 + $3, $5 + $6, ($5 + $6) / ($2 + $3) }'
