#!/usr/bin/env bash
# spoor export, and the script that it writes, run against an `adb` that notes what a phone's shell would be given.
# shellcheck source=../support/lib.sh disable=SC2016
source "$SPOOR_SOURCE/tests/support/lib.sh"

mkdir bin
cat >bin/adb <<'END'
#!/bin/sh
[ "$1" = shell ] || { [ "$1" = get-state ] || printf '[%s]' "$@" >>sent; exit; }
echo "$*" >>command-lines
[ "$2" != sh ] || set -- shell "$(sed 's/; exit$//')"
case $2 in *uiautomator*) exec cat screen.xml ;; esac
eval "set -- $2"
case "$1 $2" in
'pm path') echo package:/x.apk ;;
'dumpsys package') printf '  1f %s filter 2\r\n    Category: "android.intent.category.LAUNCHER"\r\n' com.x/leakcanary.Leaks 'com.x/.Main$A' com.x/.B ;;
'dumpsys activity') echo '  ResumedActivity: ActivityRecord{1 u0 com.x/.ui.Chat} t5}' ;;
'settings get') echo 1 ;;
'am get-current-user') echo 10 ;;
logcat*) cat log.txt ;;
log* | dumpsys*) ;;
*) printf '[%s]' "$@" >>sent && echo >>sent ;;
esac
END
chmod +x bin/adb
PATH=$PWD/bin:$PATH
export PAUSE=0 WAIT=0
: >log.txt

node() { printf '<node class="android.widget.%s" resource-id="com.x:id/%s" %s bounds="%s"%s>' "$1" "$2" "$3" "$4" "${5-/}"; }
row() {
    node LinearLayout row 'clickable="true"' "[0,$2][1000,$(($2 + 100))]" ''
    node TextView name "text=\"$1\"" "[0,$2][200,$(($2 + 100))]"
    node Switch mute 'clickable="true"' "[900,$2][1000,$(($2 + 100))]"
    printf '</node>'
}
{
    printf '<?xml version="1.0"?><hierarchy rotation="0">'
    node FrameLayout root '' '[0,0][1000,2000]' ''
    node Button pay "text='Pay \"\$5\" &amp; &#233;&#20320;&#128512; class=\"x\"' clickable=\"true\"" '[0,0][100,100]'
    node EditText field 'text="ab" focused="true"' '[0,100][1000,200]'
    node RecyclerView list 'scrollable="true"' '[0,200][1000,1200]' ''
    row Alice 200
    row Bob 300
    row 1.0 400
    row 1 500
    printf '</node></node></hierarchy>'
} >screen.xml

# walk CODE LINES: exports them, runs the script, and leaves what the phone got in ./sent.
walk() {
    printf 'spoor-path 1\napp com.x\nreset none\n%s\n' "$2" >walk.path
    spoor export walk.path -o walk.sh 2>warnings
    : >sent
    exits "$1" ./walk.sh </dev/null
}
sends() {
    walk 0 "$1"
    same "$(tr -d '\n' <sent)" "$2"
}

sends 'intent SEARCH q=tea' '[am][start][-W][-a][android.intent.action.SEARCH][--es][q][tea][-p][com.x]'
walk 0 'battery 0'
has walk.sh 'battery 1'
SPOOR_SECRET_PW=x walk 0 'notify a $pw'
SPOOR_SECRET_pw=x walk 0 'notify a $pw'
sends 'notify "\u001b[2J" b' $'[cmd][notification][post][-t][\e[2J][spoor][b]'
lacks walk.sh $'\e'
walk 2 'type "a\tb"'
sends 'launch fresh' '[pm][clear][--user][10][com.x][am][start][-W][-a][android.intent.action.MAIN][-c][android.intent.category.LAUNCHER][-f][0x10200000][-n][com.x/.Main$A]'
sends 'tap text="Pay \"$5\" & é你😀 class=\"x\""' '[input][tap][50][50]'
sends 'tap id=row text=Bob' '[input][tap][100][350]'
sends 'tap text=1' '[input][tap][100][550]'
sends 'tap id=mute near=Bob' '[input][tap][950][350]'
sends 'long-tap class=Switch index=2' '[input][swipe][950][450][950][450][1000]'
sends $'tap id=row index=0\n@ bounds=0,0,500,50 touch=50,25' '[input][tap][100][250]'
sends 'scroll down' '[input][swipe][500][950][500][450][1200]'
sends $'tap text=Carol optional\nexpect activity=.ui.Chat\nexpect id=pay\nback' '[input][keyevent][4]'
sends 'link "a://b?c=1&d=$(touch ran)"' '[am][start][-W][-a][android.intent.action.VIEW][-c][android.intent.category.BROWSABLE][-p][com.x][-d][a://b?c=1&d=$(touch ran)]'
sends 'sms 555 "a\\b\nkill"' '[emu][sms][send][555][a\\b\nkill]'
has warnings 'emulator only'
walk 0 'rotate landscape'
same "$(tail -n 2 sent | tr -d '\n')" '[settings][put][system][user_rotation][1][settings][put][system][accelerometer_rotation][1]'

typed='[input][keyevent][123][67][112][67][112][input][text][a b'\''c"d$e;f&g\h%][input][text][s]'
sends 'type id=field "a b'\''c\"d$e;f&g\\h%s"' "[input][tap][500][150]$typed"
rm command-lines
SPOOR_SECRET_PIN='a b'\''c"d$e;f&g\h%s' sends 'type $PIN' "$typed"
lacks walk.sh 'f&g'
lacks err 'f&g'
lacks command-lines 'f&g'
walk 2 'type $PIN'
has err SPOOR_SECRET_PIN
[[ ! -e ran ]] || fail "a step's text was run"

# No step is passed over in silence, and a tie is never guessed.
for line in 'type "你好"' 'qr "x"' 'manual "Wave"'; do
    walk 2 "$line"
    has warnings "step 1 ($line)"
done
for line in 'tap text=Carol' 'tap id=row' 'tap id=row index=4' 'expect activity=.Hat'; do
    walk 4 "$line"
    same "$(<sent)" ''
done
echo 'E AndroidRuntime: Process: com.x, PID: 5' >log.txt
walk 1 back

printf 'spoor-path 1\napp com.x\nback\n' >inner.path
printf 'spoor-path 1\napp com.x\ninclude inner\nshake\n' >outer.path
spoor import inner.path outer.path >/dev/null
exits 0 spoor export outer
has err "includes 'inner'"
exits 0 spoor export outer --expand
has out back
exits 0 spoor export outer --format Maestro --json
json '(.text | contains("- back")) and (.warnings | length == 1)'
exits 2 spoor export outer --format espresso
exits 2 spoor export nothing
exits 2 spoor export --all
exits 2 spoor export outer -o walk.path/x
