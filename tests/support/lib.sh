# shellcheck shell=bash
# Sourced by every script test. Gives it a scratch folder as its working directory and home, `spoor` on the PATH,
# and an adb address where nothing listens, so that no test can reach a tester's own phone.
set -euo pipefail

: "${SPOOR_SOURCE:?run the tests through make check}" "${SPOOR_BUILD:?}"
scratch=$(mktemp -d)
cleanups=()
finish() {
    local cleanup
    for cleanup in "${cleanups[@]}"; do "$cleanup" || true; done
    rm -rf "$scratch"
}
trap finish EXIT
cd "$scratch"

unset ANDROID_SERIAL ANDROID_ADB_SERVER_PORT ANDROID_ADB_SERVER_ADDRESS NO_COLOR
unset XDG_DATA_HOME XDG_CONFIG_HOME XDG_STATE_HOME XDG_CACHE_HOME
export HOME=$scratch LC_ALL=C.UTF-8 PATH=$SPOOR_BUILD:$PATH
[[ $OSTYPE != darwin* ]] || LC_ALL=en_US.UTF-8
export SPOOR_LIBRARY=$scratch/library.db SPOOR_EXAMPLES=$SPOOR_SOURCE/examples
export ADB_SERVER_SOCKET=localfilesystem:$scratch/no-adb-server

# at_exit FUNCTION
at_exit() { cleanups+=("$1"); }

fail() {
    echo "FAILED at ${0##*/}:${BASH_LINENO[${#BASH_LINENO[@]} - 2]}: $*" >&2
    exit 1
}

# exits CODE COMMAND...: runs it with its output in ./out and ./err.
exits() {
    local wanted=$1 code=0
    shift
    "$@" >out 2>err || code=$?
    [[ $code == "$wanted" ]] || fail "'$*' exited with $code, not $wanted"$'\n'"$(tail -n 30 out err)"
}

# has FILE TEXT, lacks FILE TEXT
has() { grep -qaF -- "$2" "$1" || fail "$1 lacks '$2'"$'\n'"$(tail -n 40 "$1")"; }
lacks() {
    [[ -f $1 ]] || fail "there is no file $1"
    ! grep -qaF -- "$2" "$1" || fail "$1 holds '$2'"
}

# stored_text: all that the library holds, with its screens unpacked.
stored_text() {
    cat "$SPOOR_LIBRARY"*
    sqlite3 -readonly "$SPOOR_LIBRARY" 'SELECT sqlar_uncompress(zlib_xml, 1 << 25) FROM screens'
}

# holds_no_secret TEXT [FILE|FOLDER...]: it is neither in the library nor in those.
holds_no_secret() {
    local status=0
    stored_text >"$scratch/stored-text"
    grep -ralF -- "$1" "$scratch/stored-text" "${@:2}" >&2 || status=$?
    ((status == 1)) || fail "'$1' got out, or a place to look in is missing"
}

# json FILTER [FILE]: the jq filter must be true of ./out, or of FILE.
json() { jq -e "$1" "${2:-out}" >/dev/null || fail "not true: $1"$'\n'"$(head -c 2000 "${2:-out}")"; }

same() { [[ $1 == "$2" ]] || fail "'$1' is not '$2'"; }

# macOS has other tools than Linux. These work on both, and .ci/run refuses the forms that do not.
# edit_file FILE SED-SCRIPT
edit_file() { sed "$2" "$1" >"$scratch/edited" && cat "$scratch/edited" >"$1"; }

# mode_of FILE...: their permissions in octal, on one line.
mode_of() { perl -le 'print join " ", map { sprintf "%o", (stat)[2] & 0777 } @ARGV' "$@"; }

# set_size FILE BYTES: a negative number cuts that many off.
set_size() { perl -e 'my ($f, $n) = @ARGV; open F, ">>", $f and truncate F, $n < 0 ? $n + -s $f : $n or die "$f: $!"' "$@"; }

# within SECONDS PROGRAM...: a signal ends it if it takes longer.
within() { perl -e 'alarm shift; exec @ARGV or die "$ARGV[0]: $!"' "$@"; }

wc() { command wc "$@" | sed 's/^ *//'; }
