#!/usr/bin/env bash
# spoor import: kinds told by content, all or nothing, twice adds nothing, and a folder's round trip.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

cat >login.txt <<'END'
# Kept in git.
spoor-path 1
app com.example.chat
reset clear
name login
tags smoke

launch
type id=password $PASSWORD  # by reference
tap text="Log in" once
    @ class=Button id=submit bounds=60,900,1020,1040
END
printf 'spoor-path 1\napp com.example.chat\ninclude login\nback\n' >tour.path
cat >monkey.log <<'END'
:Monkey: seed=42 count=500
:AllowPackage: com.example.chat
:Switch: #Intent;component=com.example.chat/.Main;end
Sleeping for 300 milliseconds
:Sending Touch (ACTION_DOWN): 0:(540.0,960.0)
:Sending Touch (ACTION_UP): 0:(541.0,961.0)
// CRASH: com.example.chat (pid 1234)
// Build Time: 1
// java.lang.NullPointerException
// 	at com.example.chat.Main.go(Main.java:4)
//
** Monkey aborted due to error.
Events injected: 3
END
printf 'start data >>\nLaunchActivity(com.example.chat,.Main)\nRunCmd(touch %s/ran)\nTap(1,2)\n' "$PWD" >script
cat >logcat.txt <<'END'
01-02 03:04:05.678  99  99 E AndroidRuntime: FATAL EXCEPTION: main
01-02 03:04:05.678  99  99 E AndroidRuntime: Process: com.example.chat, PID: 99
01-02 03:04:05.678  99  99 E AndroidRuntime: java.lang.IllegalStateException: no
01-02 03:04:05.678  99  99 E AndroidRuntime: 	at com.example.chat.Pay.go(Pay.java:7)
END
printf 'spoor-orders 1\napp com.example.chat\nBLOCK  Text="Log out" # never\nrule id=password login\n' >app.orders
files=(login.txt tour.path monkey.log script logcat.txt app.orders)

# One bad file among good ones stores nothing.
printf 'spoor-path 1\napp com.example.chat\nfly away\n' >bad.path
printf 'spoor-orders 1\napp com.example.chat\nsender bob touch ran\n' >bad.orders
printf 'spoor-path 1\napp com.example.chat\ninclude loop\n' >loop.path
grep -v Touch monkey.log >crash-only.log
grep -v // crash-only.log >blind.log
echo 'a shopping list' >list.txt
for case in 'bad.path|bad.path:3:' 'bad.orders|bad.orders:3:' 'loop.path|loop' 'blind.log|no touch lines' \
    'list.txt|nothing to import' 'absent|absent'; do
    exits 2 spoor import "${files[@]}" "${case%|*}"
    has err "${case#*|}"
done
same "$(spoor paths --json | jq length) $(spoor crashes --json | jq length)" '0 0'

exits 0 spoor import "${files[@]}" --json
json '.paths == 4 and .crashes == 2 and .orders == 2 and .runs == 0'
has err 'never runs a RunCmd'
[[ ! -e ran ]] || fail "RunCmd was run"
spoor export login | cmp - login.txt
exits 0 spoor export crash:1
has out 'tap 540 960 gap=300'

# The same files again, as Windows saves them, and with an imported path curated since.
spoor path rename monkey tuesday >/dev/null
mkdir windows
for file in "${files[@]}"; do sed 's/$/ \r/' "$file" | iconv -t UTF-16 >"windows/$file"; done
exits 0 spoor import "${files[@]}" windows/* --json
json '.paths + .crashes + .orders == 0'
exits 0 spoor crashes --json
json 'map(.count) == [1, 1]'

# A whole library goes through a folder into another, and comes out the same.
exits 0 spoor export --all -o first
has first/com.example.chat/app.orders 'block text="Log out"'
exits 0 spoor import first --library second.db
exits 0 spoor export --all -o second --library second.db
diff -r first second
cp tour.path first/com.example.chat/gone.path
exits 0 spoor export --all -o first
has err 'gone.path is not in the library'

# A changed path stands beside the tester's own, and its includes and rules follow it, unless it is to replace it.
echo back >>second/com.example.chat/login.path
exits 0 spoor import second
has err "this one is 'login-2'"
has out 'rule id=password login-2'
spoor export login | cmp - login.txt
exits 0 spoor import second --json
json '.paths + .orders == 0'
exits 0 spoor import second --replace
spoor export login | cmp - second/com.example.chat/login.path

# An order is one order however it is spelt, and so can be lifted.
printf 'spoor-orders 1\napp com.example.chat\nblock activity=com.example.chat/.A text=Pay\nrule text=Hello login\n' >a.orders
exits 0 spoor import login.txt a.orders --library orders.db
printf '%s\n' 'block text="Pay" activity=com.example.chat.A' 'unblock text=Pay activity=com.example.chat.A' 'unrule login' >lift
exits 0 spoor run com.example.chat lift -s sim: --library orders.db
exits 0 spoor path orders --library orders.db
has out 'No rules or blocks'

{ echo 'start data >>' && seq -f 'DispatchString(%0100g)' 1000; } >endless
exits 2 spoor import endless --app com.example.chat
has err 'add up to'

exits 0 spoor import - --name piped <tour.path
has out piped
exits 2 spoor import login.txt tour.path --name both

# One replay turns Monkey's coordinates into selectors, and the log is still known afterwards.
printf 'tap text="Log in"\n' | spoor run com.example.chat - -s sim: --library probe.db >/dev/null 2>&1
point=$(spoor export run:1 --library probe.db | sed -n 's/.* touch=\([0-9,]*\).*/\1/p')
printf 'start data >>\nLaunchActivity(com.example.chat,.WelcomeUI)\nTap(%s)\n' "$point" >blind.txt
exits 0 spoor import blind.txt
exits 0 spoor replay blind -s sim:
exits 0 spoor export blind
has out 'tap text="Log in"'
exits 0 spoor import blind.txt
has out 'had already'

# A DroidBot folder, with a password that must not be kept and an intent line that must not be run.
mkdir -p bot/states bot/events
echo 'var utg = {"app_package": "com.x", "app_main_activity": "com.x.Main", "nodes": [], "edges": []}' >bot/utg.js
field='{"temp_id": 0, "parent": -1, "children": [], "class": "android.widget.EditText", "package": "com.x",
    "resource_id": "com.x:id/pin", "bounds": [[0, 0], [100, 50]], "visible": true, "enabled": true, "is_password": true}'
echo "{\"state_str\": \"s\", \"foreground_activity\": \"com.x/.Main\", \"views\": [$field]}" >bot/states/state_1.json
event() { echo "{\"start_state\": \"s\", \"stop_state\": \"s\", \"event\": {\"event_type\": $2}}" >"bot/events/event_$1.json"; }
event 1 '"intent", "intent": "am start com.x/com.x.Main"'
event 2 "\"set_text\", \"text\": \"hunter2\", \"view\": $field"
event 3 '"intent", "intent": "am broadcast -a com.x.PING --es k v; touch ran"'
event 4 '"key", "name": "BACK"'
exits 0 spoor import bot --json
json '.runs == 1 and .items[0].steps == 3'
exits 0 spoor export "$(jq -r '.items[0].target' out)"
# shellcheck disable=SC2016
has out 'type id=pin $PASSWORD'
has out 'intent --broadcast com.x.PING'
holds_no_secret hunter2
[[ ! -e ran ]] || fail "an intent line was run"

# A rule follows a renamed path, however it spells the name.
export SPOOR_LIBRARY=$PWD/odd.db
printf '%s\n' 'spoor-orders 1' 'app com.example.chat' "rule id=x \$login" >odd.orders
exits 0 spoor import "$SPOOR_EXAMPLES/login.path" odd.orders
exits 0 within 60 spoor path rename login sign-in

# A link in the folder does not lead an export out of it.
mkdir -p linked/com.example.chat
echo precious >outside
ln -s "$PWD/outside" linked/com.example.chat/app.orders
exits 0 spoor export --all -o linked
same "$(<outside)" precious
has linked/com.example.chat/app.orders 'rule id=x sign-in'

# A Monkey log with no touches still has its crashes.
exits 0 spoor import crash-only.log --library crash-only.db --json
json '.crashes == 1 and .paths == 0 and (.warnings[0] | contains("no touch lines"))'
