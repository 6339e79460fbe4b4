#!/usr/bin/env bash
# With no option, nothing that spoor chooses or repeats by itself pays, sends or deletes.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

cat >app.xml <<'XML'
<app package="com.e">
  <activity name=".Main">
    <button text="Send" go=".Sent"/><button text="$4.99" go=".Harm"/><button text="Konto löschen" go=".Harm"/>
    <icon id="ic_trash" go=".Harm"/><button text="Pay now" go=".Receipt"/>
    <button text="Plan"><dialog title="Plan" message="Your card will be charged $49.99.">
      <button text="Cancel"/><button text="Confirm" go=".Harm"/></dialog></button>
    <button text="Payment history" go=".History"/>
  </activity>
  <activity name=".Harm" title="Harm"/><activity name=".Sent" title="Sent"/><activity name=".History" title="History"/>
  <activity name=".Receipt"><button text="Print"><crash/></button></activity>
</app>
XML
export ANDROID_SERIAL=sim:app.xml

for strategy in monkey sets guided; do
    exits 0 spoor explore com.e --steps 120 --seed 1 --strategy "$strategy" -v
    for activity in Harm Sent Receipt; do lacks err "$activity"; done
done
has err History

# The list at the end of the run holds lines that work as they stand.
has err 'allow text="Confirm" activity=.Main  # it would pay'
grep -o 'allow text="Send".*' err >rc
exits 0 spoor explore com.e --steps 60 --seed 1 --rc rc -v
has err Sent
lacks err Harm

# The tester may pay. The shrinker, and a replay that asks for the guard, do not pay again.
printf '%s\n' 'tap text="Payment history"' back 'tap text="Pay now"' 'tap text=Print' | exits 1 spoor run com.e -
crash=$(spoor crashes --json | jq -r '"crash:\(.[0].id)"')
exits 4 spoor replay "$crash" --guard basic -v
lacks err Receipt
exits 4 spoor shrink "$crash"
lacks err Receipt
has err 'it would pay'
exits 1 spoor shrink "$crash" --guard off --json
json '.after == 2'

# A guarded link is never the announced step, which would leave `step` with nothing to do.
for seed in 1 2 3 4; do
    exits 0 spoor run com.example.chat - -s sim: --library "links$seed.db" --seed $seed --json <<<$'launch\nstep'
    json '.steps == 1'
done
