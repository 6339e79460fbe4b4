#!/usr/bin/env bash
# spoor monkey takes Monkey's flags.
# shellcheck source=../support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >brittle.xml <<'XML'
<app package="com.example.brittle">
  <activity name=".Main"><list><repeat items="a,b,c,d,e,f,g,h"><row text="{item}"><crash/></row></repeat></list></activity>
</app>
XML
export ANDROID_SERIAL=sim:brittle.xml
monkey=(spoor monkey -pcom.example.brittle -s1512186462090)

exits 1 "${monkey[@]}" --pct-touch 100 200
grep -qE '^// CRASH: com.example.brittle \(pid [1-9][0-9]*\)$' err || fail "$(<err)"
has out '** Monkey aborted due to error.'
has err '** System appears to have crashed at event'
lacks out 'Events injected: 200'

exits 1 "${monkey[@]}" -v -v --pct-touch 100 --ignore-crashes --ignore-timeouts --hprof 60
has out 'Events injected: 60'
has out '// Monkey finished'
has err '--hprof cannot be honoured'
same "$(spoor export run:2 | grep -cE '^(tap|long-tap) ')" 60

exits 0 "${monkey[@]}" --pct-majornav 100 --throttle 5000 --json 20
json '.steps == 20 and .duration_ms >= 100000'

exits 0 "${monkey[@]}" --pct-flip 50 --pct-majornav 50 --pct-permission 0 --profile-wait 5 5
has err '--pct-flip cannot be honoured'
has err '--profile-wait cannot be honoured'
lacks err pct-permission

exits 2 "${monkey[@]}" --pct-touch 80 --pct-nav 30 10
has err 'add up to 110'
exits 2 "${monkey[@]}" -f /sdcard/script 1
has err 'spoor import'
exits 2 spoor monkey 10
has err 'name the app with -p'
