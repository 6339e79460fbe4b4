# shellcheck shell=bash
# spoor doctor finds each fault, gives its cure, and installs only the released server.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

# finding CHECK STATUS [CURE]
finding() { json ".checks | any(.check == \"$1\" and .status == \"$2\" and (.cure // \"\" | contains(\"${3-}\")))"; }

exits 0 spoor doctor "$app" --json
json .ok
finding driver warning --install-server
for check in library adb device app log screen input; do finding $check ok; done
same "$(received install)" 0

exits 2 spoor doctor com.missing --json
finding app fault 'adb install'

touch "$phone/locked"
exits 3 spoor doctor
has out 'cure: unlock it'
rm "$phone/locked"

customise 'input() { echo "java.lang.SecurityException: INJECT_EVENTS"; return 255; }'
exits 3 spoor doctor --json
finding input fault 'Security settings'
customise ''

mkdir -p forged/apks
echo forged | tee forged/apks/appium-uiautomator2-server-{v10.6.6,debug-androidTest}.apk >/dev/null
exits 2 spoor doctor --install-server forged
has out SHA-256
printf '#!/bin/sh\necho no network >&2\nexit 1\n' >"$phone/bin/npm"
chmod +x "$phone/bin/npm"
exits 3 spoor doctor --install-server
has out 'no network'
echo 25 >"$phone/api"
exits 3 spoor doctor --install-server
has out 'needs Android 8'
rm "$phone/api"
same "$(received install)" 0

touch "$phone/server-installed"
exits 0 spoor doctor --json
finding driver ok
[[ ! -f $phone/listening-6790 ]] || fail "the server still runs"
echo wlan0 >"$phone/network"
exits 0 spoor doctor --json
finding driver warning 'turn off its Wi-Fi'

# The built-in phone is checked without adb, however it is named.
: >"$phone/requests"
ANDROID_SERIAL=sim: exits 0 spoor doctor com.example.chat --json
for check in library device app screen; do finding $check ok; done
echo '<app package="a.b"><activity name=".A"><button go=".B"/></activity></app>' >broken.xml
exits 2 spoor doctor -s sim:broken.xml --json
finding device fault '<activity>'
exits 2 spoor doctor -s sim: --install-server
[[ ! -s $phone/requests ]] || fail "adb was asked about the built-in phone"

echo 'FAKE1 unauthorized' >"$phone/devices"
exits 3 spoor doctor --json
json '.ok == false'
finding device fault 'Allow USB debugging'
