# shellcheck shell=bash
# The checks that other scripts rely on can fail.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

# A subshell, since a failed check ends the script.
fails() { ! (trap - EXIT && "$@") 2>/dev/null || fail "'$*' passed"; }

echo present >file
fails has file absent
fails lacks file present
fails lacks no-such-file absent
fails same one other
fails exits 0 false

# This label is in a compressed screen, and nowhere else in the library.
echo '<app package="com.e"><activity name=".M" title="Home"><text text="only-on-the-screen"/></activity></app>' >app.xml
exits 0 spoor run com.e - -s sim:app.xml <<<launch
lacks "$SPOOR_LIBRARY" only-on-the-screen
fails holds_no_secret only-on-the-screen
fails holds_no_secret present file
fails holds_no_secret absent no-such-file
holds_no_secret absent file
