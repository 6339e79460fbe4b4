# shellcheck shell=bash
# Sourced by script tests after tests/support/lib.sh. Starts the fake adb server, whose state is in $phone (see
# fake_adb.h and phone.bash), and points spoor at it. Its app is $app.
phone=$PWD/phone
# shellcheck disable=SC2034
app=com.example.app

# eventually COMMAND...: waits until it succeeds.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never true: $*"
        sleep 0.05
    done
}

has_ended() { [[ $(ps -o stat= -p "$1") != [^Z]* ]]; }

stop_adb() {
    local server
    [[ -f $phone/pid ]] || return 0
    server=$(<"$phone/pid")
    kill "$server"
    eventually has_ended "$server"
}

# customise BASH: replaces some of the phone's functions.
customise() { printf '%s\n' "$1" >"$phone/custom.new" && mv "$phone/custom.new" "$phone/custom.bash"; }

# received PATTERN: how many of the phone's events match.
received() { grep -cE -- "$1" "$phone/events" || true; }
has_received() { (($(received "$1") >= ${2:-1})); }

# Whatever runs `adb start-server` starts the fake, so that the real one is never run.
mkdir -p "$phone/bin"
touch "$phone/events"
cat >"$phone/bin/adb" <<END
#!/bin/bash
[[ \$* == start-server ]] || exit 1
set -m # a group of its own, so that it outlives a signal to spoor's
"$SPOOR_BUILD/tests/fake-adb/fake-adb" "$phone" </dev/null >>"$phone/output" 2>&1 &
for _ in {1..600}; do [[ -f "$phone/pid" ]] && exit; sleep 0.02; done
exit 1
END
chmod +x "$phone/bin/adb"
export PATH=$phone/bin:$PATH
at_exit stop_adb
adb start-server
ADB_SERVER_SOCKET=tcp:$(<"$phone/port")
export ADB_SERVER_SOCKET

# steps CODE [OPTION...] -- COMMAND...: runs these commands on the app, and expects that exit code.
steps() {
    local code=$1 options=()
    shift
    while [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    printf '%s\n' "${@:2}" >steps.txt
    : >"$phone/events"
    exits "$code" spoor run "$app" steps.txt "${options[@]}"
}
