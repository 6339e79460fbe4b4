# shellcheck shell=bash
# Sourced by the script tests that use the messenger on the built-in phone. Adds to lib.sh.
# shellcheck source=lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

app=com.example.chat
export ANDROID_SERIAL=sim: SPOOR_SECRET_PASSWORD=wonderland

# script CODE LINE...: runs the lines from cleared data, and expects that exit code.
script() {
    local code=$1
    shift
    printf '%s\n' "$@" >script.txt
    exits "$code" spoor run "$app" script.txt --reset clear --seed 1 --json
}

# logged_in CODE LINE...: the same, after logging in.
logged_in() {
    # shellcheck disable=SC2016 # the reference is spoor's
    script "$1" 'tap text="Log in"' 'type id=user "alice"' 'type id=password $PASSWORD' 'tap id=submit' \
        'expect activity=.LauncherUI' "${@:2}"
}

# write_login_rule: makes ./rc, whose rule logs in wherever the password field shows.
write_login_rule() {
    cat >login.path <<'PATH'
spoor-path 1
app com.example.chat
type id=user "alice"
type id=password $PASSWORD
tap id=submit
PATH
    echo "rule id=password $PWD/login.path" >rc
}

# steps_of TARGET: its events, one a line.
steps_of() { spoor export "$1" | sed '1,/^$/d; /^ *@/d'; }

new_library() { rm -f "$SPOOR_LIBRARY"*; }
