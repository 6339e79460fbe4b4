#!/usr/bin/env bash
# expect not, patterns, states, read and $UNIQUE: each passes where it holds, and only there.
# shellcheck disable=SC2016 # the references are spoor's
# shellcheck source=../support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >bank.xml <<'XML'
<app package="com.example.bank">
  <option name="broken" value="0"/>
  <var name="balance" value="10"/><var name="push" value="1"/><var name="draft"/><var name="sent" value="old"/><var name="ready" value="0"/>
  <activity name=".Main">
    <text id="balance" text="{balance} (EUR)"/>
    <button text="Top up"><set if="not broken" var="balance" value="{balance + 5}"/></button>
    <switch id="push" text="Push" var="push"/><button id="off" text="Later" enabled="false"/>
    <field id="draft" var="draft"/><text id="last" text="Sent: {sent}"/>
    <button text="Reply"><set if="not broken" var="sent" value="{draft}"/></button>
    <button text="Total" go=".Total"/>
  </activity>
  <activity name=".Total" title="Total">
    <on event="open"><after ms="4000"><set var="ready" value="1"/></after></on>
    <progress if="not ready"/><text if="ready" text="{broken ? 'NaN' : 'Fine'}"/>
  </activity>
</app>
XML
export ANDROID_SERIAL=sim:bank.xml
run() { printf '%s\n' "${@:2}" | exits "$1" spoor run com.example.bank - -v; }

for holds in 'text~"^\d+ \(EUR"' 'id~^bal' 'not text~"NaN|Error [0-9]+"' 'id=push checked=true' 'not id=push checked=false' \
    'text=Later enabled=false' 'text="Top up" enabled=true selected=false' 'not activity=.Total'; do
    run 0 "expect $holds"
done
for fails in 'text~"^EUR"' 'not text~EUR' 'id=push checked=false' 'id=balance checked=false' 'text=Later enabled=true' \
    'not activity=.Main' 'id=balance text="11 (EUR)"'; do
    run 4 "expect $fails"
done
has err 'there is TextView balance "10 (EUR)"'
run 4 'home' 'expect not text=NaN'
for wrong in 'expect text~"("' 'expect id=push checked=yes' 'expect class~Button' 'expect text=$NEVER_READ' 'read as X' \
    'read id=balance as UNIQUE' 'block text=$UNIQUE'; do
    run 2 "$wrong"
done
SPOOR_SECRET_PIN=98765 run 2 'expect text=$PIN'

run 0 'read id=balance as BEFORE' 'expect text~$BEFORE' 'tap text="Top up"' 'expect not text=$BEFORE' 'type id=draft $BEFORE' \
    'expect id=draft text="10 (EUR)"' 'save money' \
    'launch' 'type id=draft "hi "$UNIQUE' 'tap text=Reply' 'expect text="Sent: hi "$UNIQUE' 'save reply' \
    'launch' 'tap text=Total' 'expect not text=NaN' 'save total' \
    'launch' 'tap id=push checked=false optional' 'expect id=push checked=true' 'save state'
for name in money reply total state; do
    exits 0 spoor export "$name" -o "$name.path"
    exits 0 spoor replay "$name.path" --times 2
done
for name in money reply total; do exits 4 spoor replay "$name" -s sim:bank.xml,broken=1; done
has out 'Total shows TextView "NaN"'
exits 0 spoor shrink money --guard off

# What the last attempt typed is not what this one looks for.
grep -v '^ *@\|^type\|^tap' reply.path >idle.path
exits 4 spoor replay idle.path
cp out first
exits 4 spoor replay idle.path
[[ $(grep 'that is' out) != "$(grep 'that is' first)" ]] || fail 'UNIQUE was the same twice'

exits 0 spoor export money --format maestro
has out 'copyTextFrom: {id: "balance"}'
has out "notVisible: {text: \"\\\\Q\${output['BEFORE']}\\\\E\"}"
has out "inputText: \"\${output['BEFORE']}\""
lacks out 'Needs a secret'
exits 0 spoor export state --format maestro
has out 'visible: {id: "push", checked: true}'
exits 0 spoor export total --format sh
has err 'step 3 (expect not text="NaN"): the script cannot express expect not'
