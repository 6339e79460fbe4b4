#!/usr/bin/env bash
# spoor report: a page, a ticket whose command works, and line coverage that is never a false zero.
# shellcheck source=../support/lib.sh disable=SC2016
source "$SPOOR_SOURCE/tests/support/lib.sh"

exits 2 spoor report -o page
has err 'no run'

cat >commands <<'END'
tap text="Log in"
type id=password $PASSWORD
tap text="Forgot password?"
tap text="Unfreeze account"
END
SPOOR_SECRET_PASSWORD=hunter2-hunter2 exits 1 spoor run com.example.chat commands -s sim: --reset clear
spoor explore com.example.chat -s sim: --steps 3 --strategy monkey --seed 1 >/dev/null 2>&1

exits 0 spoor report -o page --json
json '.crashes == 1 and .activities >= 3 and .declared >= 40 and .lines == null'
has page/index.html 'Never reached'
has page/index.html 'Tap “Unfreeze account”'
same "$(grep -c ',1,' <(cut -d, -f1-3 page/activities.csv))" "$(jq .activities out)"
exits 0 spoor report run:2 -o page --json
json '.crashes == 0'
for target in run:9 crash:9 nothing; do exits 2 spoor report "$target" -o page; done
exits 2 spoor report run:1
exits 2 spoor report -o commands/page

exits 0 spoor report crash:1 -o ticket
has err 'no pictures'
has err 'private data'
exits 0 spoor report crash:1 -o ticket -s sim:absent.xml
has err 'could not be replayed'
SPOOR_SECRET_PASSWORD=hunter2-hunter2 exits 0 spoor report crash:1 -o ticket -s sim: --json
json .replayed
exits 0 spoor inspect ticket/trees/step-002.xml --json
holds_no_secret hunter2 ticket page

# The ticket's own command reproduces the crash, with an empty library.
read -ra command < <(grep '^    spoor replay' ticket/ticket.md)
(cd ticket && SPOOR_SECRET_PASSWORD=x exits 1 "${command[@]}" -s sim: --library ../empty.db --yes --json && json '.matched == 1')

cat >jacoco.xml <<'END'
<report name="x"><package name="a"><sourcefile name="B.java"><line nr="1" ci="1"/><line nr="2" ci="0"/></sourcefile>
</package><counter type="LINE" missed="1" covered="1"/></report>
END
printf -- '--- a/a/B.java\r\n+++ b/a/B.java\r\n@@ -1 +1,2 @@\r\n x\r\n+y\r\n' >change.diff
exits 0 spoor report -o page --jacoco jacoco.xml --diff change.diff --json
json '.lines == {covered: 1, total: 2} and .changed_lines == {covered: 0, total: 1}'
exits 0 spoor report -o page --diff change.diff --json
json '.changed_lines == null'
has err 'not measured'
printf '\1\300\300\20\7\21\0\0\0\0\0\0\0\1\0\3a/B\1\1' >data.ec
SPOOR_JACOCOCLI=absent exits 0 spoor report -o page --jacoco data.ec --classes .
has err 'absent was not found'
has out 'not measured'
exits 2 spoor report -o page --jacoco commands
