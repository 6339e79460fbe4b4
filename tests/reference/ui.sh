#!/bin/bash
# The UI on the stand-in phone, through a real adb server, and on every dump of the corpus.
# shellcheck source=lib.sh
source "$SPOOR_SOURCE/tests/reference/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

# explore_in_ui only|replay: the latter also saves the steps as a path and replays it. Leaves the header's counts in
# ./counts.
explore_in_ui() {
    open_terminal 100 30
    start_ui spoor --reset clear --seed 1 --guard off
    see 'Choose an app' "$PHONE_PACKAGE"
    click_on "$PHONE_PACKAGE"
    see PAUSED 'Next: '
    run_command 'set pause-on-need off'
    run_command 'explore 6'
    see_like 'PAUSED .* 6 steps'
    if [[ $1 == replay ]]; then
        press s
        enter walk
        see 'saved walk'
        press p Enter
        see_like 'walk: (intact|repaired)'
    fi
    screen | head -n 2 | grep -oE '[0-9]+ steps|[0-9]+(/[0-9]+)? activit' | grep -oE '^[0-9]+' | xargs >counts
    quit_ui 0
    close_terminal
}

runs=('replay activitydiary' 'only weui --server')
for name in $(recorded_apps); do [[ $name == activitydiary ]] || runs+=("only $name --server"); done
for run in "${runs[@]}"; do
    read -ra words <<<"$run"
    rm -f library.db*
    with_phone "${words[@]:1}" -- explore_in_ui "${words[0]}"
    read -r steps activities <counts
    # The header does not count a lone activity.
    same "${activities:-1}" "$(tally .activities)"
    # Typing is a tap and a text to the phone, and turning the screen is no event.
    turns=$(for id in $(spoor runs --json | jq '.[].id'); do spoor export "run:$id" --format path; done | grep -c '^rotate' || true)
    (($(tally .counts.events) + turns >= steps && steps >= 6)) || fail "$run: $steps steps, $(tally .counts.events) events"
    same "$(tally '.settings_left_changed | length')" 0
done

rows_are_aligned() { [[ $(screen | grep '^│' | while read -r row; do wc -L <<<"$row"; done | sort -u) == 120 ]]; }
open_terminal 120 30
for dump in "$SPOOR_REFERENCE"/corpus/hierarchy/*.xml; do
    cp -f "$dump" dump.xml
    start_ui spoor inspect dump.xml
    see Widgets Screen Attributes
    wait_for "${dump##*/} to be aligned" rows_are_aligned
    press End f f '*' Tab Down
    see actionable
    quit_ui 0
done

# The largest one, from top to bottom a row at a time, with no key lost.
largest=$(find "$SPOOR_REFERENCE/corpus/hierarchy" -name '*.xml' -printf '%s %p\n' | sort -n | tail -n 1 | cut -d' ' -f2-)
exits 0 spoor inspect "$largest" --json
nodes=$(jq .nodes out)
start_ui spoor inspect "$largest"
see Widgets
press Home
tm send-keys -N $((nodes - 2)) j
see " $((nodes - 1))/$nodes "
quit_ui 0
