# shellcheck shell=bash
# Sourced by the checks and benchmarks that need the reference folder ($SPOOR_REFERENCE): its corpus, its recorded
# apps and its stand-in phone. Adds to tests/support/lib.sh.
: "${SPOOR_REFERENCE:?name the folder that holds phone/, apps/ and corpus/}"
SPOOR_REFERENCE=$(realpath "$SPOOR_REFERENCE")
# shellcheck source=../support/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/lib.sh"

# recorded_apps: their names, one a line.
recorded_apps() { basename -s .tar.xz "$SPOOR_REFERENCE"/apps/*.tar.xz; }

# with_phone APP [OPTION...] -- COMMAND...
# APP is a recorded app's name, "weui" or a file. COMMAND may be a function, which may use this file's helpers and
# exported variables; it finds the app's package in $PHONE_PACKAGE. Leaves the phone's tally in ./tally.json and
# what it received in ./trace.jsonl.
with_phone() {
    local app=$1 options=()
    shift
    if [[ $app == weui ]]; then
        app=${SPOOR_WEUI:?name the index.html of the WeUI example}
    elif [[ ! -e $app ]]; then
        app=$SPOOR_REFERENCE/apps/$app.tar.xz
    fi
    while [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    shift
    "$SPOOR_REFERENCE/phone/with-phone" "$app" --tally tally.json --trace trace.jsonl "${options[@]}" -- \
        bash -euo pipefail -c "$(declare -f)"$'\n''"$@"' with_phone "$@"
}

# tally FILTER: a value from the last phone's tally.
tally() { jq -r "$1" tally.json; }

rejected() { { "$SPOOR_REFERENCE/art/verify-apk" "$1" || true; } | grep -oE '^Verifier rejected class [^:]*|[0-9]+ rejected$' | sort; }

# check_apk APK [ORIGINAL]: the verifier lacks parts of Java, so it may reject classes of an original too, and then only those.
check_apk() {
    "$SPOOR_REFERENCE/art/verify-apk" "$1" >verdict || [[ $# == 2 && -s verdict && $(rejected "$1") == "$(rejected "$2")" ]] ||
        fail "Android's verifier rejects $1: $(<verdict)"
    apksigner verify "$1" >/dev/null || fail "$1 is not signed well"
    zipalign -c -p 4 "$1" || fail "$1 is not aligned"
    ! unzip -v "$1" | grep ' resources.arsc$' | grep -v Stored || fail "the resources of $1 are compressed"
}
