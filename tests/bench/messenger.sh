#!/bin/bash
# Long runs on the built-in phone's messenger: 18 hours of each strategy, a second run on the same library, and
# memory on an endless feed. Needs sqlite3.
#
#   SPOOR_SOURCE=... SPOOR_BUILD=... bash tests/bench/messenger.sh [hours|reuse|feed]...
#
# SEEDS and STRATEGIES narrow it.
# shellcheck source=../support/messenger.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/messenger.sh"

write_login_rule

explore() {
    spoor explore com.example.chat -s sim: --rc rc --yes --guard off --no-shrink --json "$@" >out 2>err || [[ $? == 1 ]] ||
        fail "$(tail err)"
}
query() { sqlite3 "$SPOOR_LIBRARY" "$1"; }

hours() {
    echo "18 hours  seed   steps  activities  top four  Call failed"
    for strategy in ${STRATEGIES:-guided sets monkey}; do
        for seed in ${SEEDS:-1 2 3 4 5}; do
            rm -f "$SPOOR_LIBRARY"*
            explore --strategy "$strategy" --seed "$seed" --time 18h
            printf '%-8s  %4d  %6d  %10d  %7.1f%%  %10.2f%%\n' "$strategy" "$seed" "$(jq .steps out)" \
                "$(jq .activities out)" \
                "$(query 'SELECT 100.0 * sum(time_ms) / (SELECT sum(time_ms) FROM visits)
                          FROM (SELECT time_ms FROM visits ORDER BY time_ms DESC LIMIT 4)')" \
                "$(query "SELECT 100.0 * avg(text GLOB '*tap *Call failed*' AND text NOT GLOB '*near=\"Call failed*')
                          FROM steps JOIN phrases ON id = event")"
        done
    done
}

# steps_until RUN COUNT: the step at which the run had reached that many activities.
steps_until() {
    query "SELECT counted FROM steps WHERE run = $1 AND number =
           (SELECT first_number FROM visits WHERE run = $1 ORDER BY first_number LIMIT 1 OFFSET $2 - 1)"
}

reuse() {
    echo "seed  budget  activities  first run took  second run took  second run reached"
    for seed in ${SEEDS:-1 2 3 4 5}; do
        for budget in 300 1000; do
            rm -f "$SPOOR_LIBRARY"*
            explore --seed "$seed" --steps "$budget"
            local reached
            reached=$(jq .activities out)
            explore --seed $((seed + 100)) --steps "$budget"
            printf '%4d  %6d  %10d  %14s  %15s  %18d\n' "$seed" "$budget" "$reached" "$(steps_until 1 "$reached")" \
                "$(steps_until 2 "$reached")" "$(jq .activities out)"
        done
    done
}

start_feed() {
    cat >feed.xml <<'XML'
<app package="com.example.feed">
  <var name="taps" value="0" persistent="true"/>
  <activity name=".Feed">
    <on event="back"/>
    <list><repeat count="2000000000">
      <row text="Story {taps + index}"><set var="taps" value="{taps + 7}"/></row>
    </repeat></list>
  </activity>
</app>
XML
    rm -f "$SPOOR_LIBRARY"*
    spoor explore com.example.feed -s sim:feed.xml --steps 100000 --seed 1 -v 2>&1 &
    echo $! >pid
}

feed() {
    echo "  step  resident  open files"
    start_feed | while read -r step _; do
        [[ $step =~ ^(1|3|5|7|9)0000$ || $step == 99000 ]] || continue
        local process
        process=/proc/$(<pid)
        printf '%6d  %5d kB  %10d\n' "$step" "$(awk '/VmRSS/ { print $2 }' "$process/status")" \
            "$(find "$process/fd" -mindepth 1 | wc -l)"
    done
}

(($# > 0)) || set -- hours reuse feed
for part; do
    case $part in
    hours | reuse | feed) "$part" ;;
    *) fail "no such part: $part" ;;
    esac
done
