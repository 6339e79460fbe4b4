#!/bin/bash
# What the UI costs in CPU time: to scroll a large dump beside a small one, to open a library of a million steps
# beside one of 10,000, and to do nothing. Linux only.
#
#     make spoor tests/bench/library && SPOOR_SOURCE=.. SPOOR_BUILD=$PWD bash ../tests/bench/ui.sh [SMALL.xml LARGE.xml]
#
# Filling the libraries takes minutes. LIBRARIES=FOLDER copies those that `tests/bench/library FOLDER` left there.
SPOOR_SOURCE=$(realpath "${SPOOR_SOURCE:?}")
libraries=${LIBRARIES:+$(realpath "$LIBRARIES")}
dumps=()
for dump; do dumps+=("$(realpath "$dump")"); done
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

cpu_us() { awk '{ sum += $1 } END { printf "%d\n", sum / 1000 }' /proc/"$(<pid)"/task/*/schedstat; }
report() { awk -v what="$1" -v a="$2" -v b="$3" 'BEGIN { printf "%-34s %8.2f ms %8.2f ms  %5.2fx\n", what, a / 1000, b / 1000, b / a }'; }

# A frame for each key, since each is sent alone.
scroll_us() {
    start_ui spoor inspect "$1"
    see Attributes
    local before keys=200
    before=$(cpu_us)
    for ((key = 0; key < keys; key++)); do press "$( ((key % 40 < 20)) && echo j || echo k)"; done
    press f
    see outline
    echo $((($(cpu_us) - before) / keys))
    quit_ui 0
}

# Up to the first screen of a session, and then through the other three views, with the end of the oldest run.
open_us() {
    start_ui spoor "$package" -s sim:app.xml --library "$1"
    see PAUSED
    local opened
    opened=$(cpu_us)
    quit_ui 0
    start_ui spoor --library "$1"
    see 'Cannot start'
    press Escape Tab End Enter End
    see 'Steps  run:'
    press 3
    see Signature
    press 4
    see reached
    echo "$opened $(cpu_us)"
    quit_ui 3
}

open_terminal 120 40
printf '%-34s %11s %11s\n' '' small large
((${#dumps[@]} < 2)) || report 'A key in the tree' "$(scroll_us "${dumps[0]}")" "$(scroll_us "${dumps[1]}")"

if [[ -n $libraries ]]; then
    cp "$libraries"/{small,large}.db .
else
    "$SPOOR_BUILD/tests/bench/library" "$PWD" >/dev/null
fi
# A session reads only its own app's graph, so it must be of the app that fills the libraries.
package=$(spoor runs --json --library small.db | jq -r '.[0].package')
echo "<app package='$package'><activity name='.Page0'><button text='Go'/></activity></app>" >app.xml
read -r small_open small_views <<<"$(open_us small.db)"
read -r large_open large_views <<<"$(open_us large.db)"
report 'Opening a session' "$small_open" "$large_open"
report 'Opening Paths, Crashes, Coverage' "$small_views" "$large_views"

start_chat
before=$(cpu_us)
sleep 5
echo "Idle for 5 s: $(($(cpu_us) - before)) microseconds"
quit_ui 0
