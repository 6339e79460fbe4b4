#!/usr/bin/env bash
# A tester's notes and bugs: listed, merged, triaged, replayed, shrunk, ticketed and reported.
# shellcheck source=../support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
export ANDROID_SERIAL=sim:bank.xml SPOOR_SECRET_PASSWORD=Hunter2pass

# One activity, so that only the page tells where the bug is.
cat >bank.xml <<'XML'
<app package="com.e"><option name="broken" value="0"/><var name="at" value="home"/><activity name=".M">
  <button if="at == 'home'" id="help" text="Help"><set var="at" value="help"/></button>
  <button if="at == 'home'" id="wallet" text="Wallet"><set if="not broken" var="at" value="wallet"/></button>
  <button if="at == 'help'" id="close" text="Close"><set var="at" value="home"/></button>
  <text if="at == 'wallet'" id="balance" text="-3"/><image if="at == 'wallet'" id="chart"/><switch if="at == 'wallet'" id="hide" text="Hide"/>
</activity></app>
XML
printf '%s\n' 'tap id=help' 'note Help is <b>empty</b>, x=1, Hunter2pass' 'expect id=close' 'tap id=close' 'tap id=help' 'tap id=close' \
    'tap id=wallet' 'bug id=balance "The balance is wrong"' 'note "Last"' >session.txt
exits 0 spoor run com.e session.txt --json
json '.findings == 1 and .crashes == 0 and .steps == 5'
has err 'kept as finding:1'
has err 'no picture: '
holds_no_secret Hunter2pass
exits 2 spoor run com.e - <<<'bug id=help'

# The same words are the same bug.
exits 0 spoor run com.e session.txt
exits 0 spoor findings --json
json 'length == 1 and (.[0] | .id == 1 and .kind == "bug" and .package == "com.e" and .title == "The balance is wrong" and .state == "new" and .count == 2)'
exits 0 spoor crashes --json
json '. == []'
exits 0 spoor findings --kind text --json
json '. == []'

# A replay ends on its page and leaves the judging to the tester. One that does not get there has diverged.
exits 0 spoor replay finding:1 --junit replay.xml
has out 'the phone is on the page of the bug "The balance is wrong"'
has replay.xml '<skipped'
exits 4 spoor replay finding:1 -s sim:bank.xml,broken=1 --evidence evidence
has evidence/failures.txt 'finding:1: diverged'

# Its ticket has the shortest steps.
exits 0 spoor report finding:1 -o ticket --record
has ticket/ticket.md '# The balance is wrong'
has ticket/ticket.md 'Widget: id=balance'
has ticket/ticket.md '3. Look at the page'
has err 'looking for fewer steps'
has ticket/log.txt 'M: onCreate'
same "$(sed '1,/^$/d; /^ *@/d' ticket/finding-1.path | xargs)" 'launch tap id=wallet expect activity=com.e.M'
exits 0 spoor replay ticket/finding-1.path --library elsewhere.db

# A run's report has them in order, also after a merge.
exits 0 spoor findings known 1
for _ in 1 2; do exits 0 spoor merge library.db --library merged.db; done
exits 0 spoor findings --library merged.db --json
json '.[0].state == "known" and .[0].count == 2'
exits 0 spoor report run:1 -o report --library merged.db
same "$(sed -n "/id='session'/,/<.section>/s/.*<h3>\([^<]*\) <.*/\1/p" report/index.html)" 'Help is &lt;b&gt;empty&lt;/b&gt;, x=1, ••••
The balance is wrong
Last'
has report/findings.csv '1,bug,The balance is wrong,known'

# The same words on another page are another bug.
export SPOOR_LIBRARY=$PWD/two-pages.db
exits 0 spoor run com.e - --json <<<$'bug "Cut off"\ntap id=wallet\nbug "Cut off"'
json '.findings == 2'

# A selector may use what was read.
# shellcheck disable=SC2016
exits 0 spoor run com.e - <<<$'tap id=wallet\nread id=balance as SUM\nbug text=$SUM "Negative"'
lacks err 'no widget is marked'

# A ticket tells a joined text in words.
# shellcheck disable=SC2016
exits 0 spoor run com.example.chat - -s sim: --library joined.db <<<$'tap text="Log in"\ntype id=user "al"$UNIQUE\nbug Cut'
exits 0 spoor report finding:1 -o joined --library joined.db
has joined/ticket.md 'Type “al” followed by some new letters into'
