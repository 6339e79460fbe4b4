#!/usr/bin/env bash
# spoor explore: budgets, seeds, results, signals and CI.
# shellcheck source=../support/messenger.sh
source "$(dirname "$0")/../support/messenger.sh"

cat >calm.xml <<'XML'
<app package="com.example.calm">
  <activity name=".First"><button text="On" go=".Second"/><button text="Nothing"/></activity>
  <activity name=".Second"><button text="Further" go=".Third"/></activity>
  <activity name=".Third"><button text="Nothing"/></activity>
</app>
XML
calm=(com.example.calm -s sim:calm.xml)

for strategy in guided sets monkey; do
    for seed in 1 1 2; do
        new_library
        code=0
        spoor explore "$app" --strategy "$strategy" --steps 80 --seed "$seed" --json >out 2>err || code=$?
        json '.run == 1 and .steps == 80 and .activities >= 1 and .screens >= .activities'
        same "$(jq .crashes out)" "$(spoor crashes --json | jq length)"
        same "$code" "$(jq '[.crashes, 1] | min' out)"
        steps_of run:1 | cksum >>"$strategy.runs"
    done
    same "$(uniq -c "$strategy.runs" | awk '{ printf "%s ", $1 }')" "2 1 "
done

new_library
exits 0 spoor explore "${calm[@]}" --time 2m --json
json '.activities == 3 and .duration_ms >= 120000 and .duration_ms < 130000 and .crashes == 0'
exits 0 spoor runs --json
json '.[0].package == "com.example.calm" and .[0].steps > 50'

# Only crashes that are not known fail CI.
new_library
exits 1 spoor explore "$app" --steps 150 --seed 1 --junit junit.xml --fail-on new
has junit.xml '<failure'
has junit.xml 'spoor replay crash:1'
exits 0 spoor crashes known 1
exits 0 spoor explore "$app" --steps 400 --seed 1 --junit junit.xml --fail-on new --json
json '.crashes == 1'
lacks junit.xml '<failure'
has junit.xml '<skipped'
exits 1 spoor explore "$app" --steps 400 --seed 1

# crashed_at_most COUNT: and at least once, by the steps in ./err.
crashed_at_most() {
    has err CRASH
    (($(grep -c CRASH err) <= $1)) || fail "it crashed $(grep -c CRASH err) times"
}

# A field that crashes the app when it is tapped is not typed into again and again.
sed 's|<button text="On"|<text id="name" class="android.widget.EditText"><crash/></text>&|' calm.xml >field.xml
exits 1 spoor explore com.example.calm -s sim:field.xml --steps 40 --seed 1 -v
crashed_at_most 3

# Nor does a rule that runs in between make the explorer forget such a crash.
sed 's|<button text="Nothing"/>|<button text="Break"><crash/></button>|; s|"Further"|"Next"|' calm.xml >broken.xml
printf '%s\n' 'spoor-path 1' 'app com.example.calm' 'tap text=Next' >next.path
echo 'rule text=Next next.path' >rc
exits 1 spoor explore com.example.calm -s sim:broken.xml --steps 1500 --seed 1 --rc rc -v
crashed_at_most 4

exits 2 spoor explore "$app" --time soon
has err 'not a duration'
exits 2 spoor explore "$app" --strategy best
has err 'guided|sets|monkey'
exits 2 spoor explore
has err 'usage: spoor explore PACKAGE'
exits 2 spoor explor
has err 'neither a command nor a package'
exits 2 spoor explore "$app" --library no/such/folder/library.db
has err 'no/such/folder'
exits 2 spoor "$app"
has err 'needs a terminal'
exits 0 spoor -s sim:calm.xml --json explore com.example.calm --steps 1
json '.steps == 1'

# A run that cannot start replaces the last report, and a report that cannot be written stops it from starting.
exits 3 spoor explore "$app" -s absent --steps 1 --junit junit.xml
has junit.xml '<error'
lacks junit.xml '<skipped'
exits 2 spoor explore "$app" --steps 1 --junit junit.xml/below --library unused.db
[[ ! -e unused.db ]] || fail 'it explored all the same'
same "$(spoor explore "$app" --steps 1 --junit /dev/stdout | grep -c '<testsuites')" 1

# A run goes by the strategy that it used, wherever that was chosen.
echo 'set strategy sets' >sets.rc
exits 0 spoor explore "$app" --steps 1 --rc sets.rc --library kinds.db
exits 0 spoor explore "$app" --steps 1 --rc sets.rc --library kinds.db --strategy monkey
exits 0 spoor runs --json --library kinds.db
json 'map(.kind) == ["monkey", "sets"]'

exits 0 spoor help tap
has out 'Tap a widget or a point'
exits 0 spoor explore --help
has out 'spoor explore [OPTION'
