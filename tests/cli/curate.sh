#!/bin/bash
# Curation through `spoor path`, with no device.
# shellcheck source=../support/lib.sh
. "$SPOOR_SOURCE/tests/support/lib.sh"

# keep NAME LINE...: stores a path of these lines.
keep() {
    printf '%s\n' 'spoor-path 1' 'app com.example.app' "${@:2}" >draft.path
    exits 0 spoor path cut draft.path "$1"
}

# steps NAME EXPECTED: its steps, joined by semicolons.
steps() {
    exits 0 spoor path show "$1"
    same "$(sed -nE 's/  -> .*//; s/^ +[0-9]+  //p' out | paste -sd';')" "$2"
}

# refused TEXT WORD...
refused() {
    exits 2 spoor path "${@:2}"
    has err "$1"
}

# listed NAMES OPTION...
listed() {
    exits 0 spoor paths --json "${@:2}"
    same "$(jq -r 'map(.name) | join(" ")' out)" "$1"
}

refused 'nothing to undo' undo
refused 'there are show, cut' frobnicate
refused 'usage: path trim NAME STEPS' trim a
refused "no path 'a'" trim a 1
exits 0 spoor help curation
has out 'split NAME AFTER NEW'

keep secret launch
exits 0 spoor path insert secret 1 type id=password hunter2
# shellcheck disable=SC2016 # the reference is spoor's
steps secret 'launch;type id=password $PASSWORD'
holds_no_secret hunter2
exits 0 spoor path tag secret 登录
LC_ALL=C listed secret --tag 登录
exits 0 spoor path rm secret

# Steps.
keep a 'reset clear' 'crash java 0123456789abcdef "Boom"' launch 'tap id=one' '  @ to=com.example.app.Chat' \
    'tap id=two' back 'tap id=boom'
all='launch;tap id=one;tap id=two;back;tap id=boom'
refused 'already' cut a a
refused 'has steps 1-5, not 4-9' trim a 4-9
refused 'names no steps' drop a x
refused 'empty' drop a 1-
exits 0 spoor path move a 2-3 3
steps a 'launch;back;tap id=one;tap id=two;tap id=boom'
exits 0 spoor path move a 3-4 2
steps a "$all"
exits 0 spoor path drop a 2 4
steps a 'launch;tap id=two;tap id=boom'
has out 'ends in: Boom'
exits 0 spoor path undo
has out 'drop a 2 4'
exits 0 spoor path trim a 3-4
has out 'no longer expects a crash'
steps a 'tap id=two;back'
has out 'reset none'
exits 0 spoor path undo
steps a "$all"
has out 'reset clear'

exits 0 spoor path split a 2 b
steps b 'tap id=two;back;tap id=boom'
exits 0 spoor path join c a b
steps c "$all"
has out 'ends in: Boom'
refused 'must come last' join d b a
exits 0 spoor path join d a a
steps d 'launch;tap id=one;launch fresh;tap id=one'
exits 0 spoor path duplicates
has out "'c' repeats all of 'a' as its steps 1-2"

# A step may come as one word, or as words that the shell has unquoted.
exits 0 spoor path expect a
exits 0 spoor path expect a 1 text='Log in'
exits 0 spoor path insert a end 'type id=user "a \"b\""'
# shellcheck disable=SC2016
exits 0 spoor path insert a end type id=pin '$PIN'
refused 'frob' insert a 0 frob
# shellcheck disable=SC2016
steps a 'launch;expect text="Log in";tap id=one;expect activity=com.example.app.Chat;type id=user "a \"b\"";type id=pin $PIN'

# Includes.
exits 0 spoor path include b 0 a
refused 'a -> b -> a' include a end b
refused "no path 'nope'" include a end nope
refused "included by 'b'" rm a
exits 0 spoor path rename a '登录 1'
steps b 'include "登录 1";tap id=two;back;tap id=boom'
has out 'reset clear'
refused 'choose another name' rename b run:1
refused "no path 'nope'" rm c nope
exits 0 spoor path rm b '登录 1'
listed 'c d'
exits 0 spoor path undo
exits 0 spoor path undo
listed 'a b c d'

# Labels and filters.
exits 0 spoor path tag a smoke Größe
exits 0 spoor path tag c SMOKE
exits 0 spoor path note d Logs in "twice"$'\e[31m'
listed 'a c' --tag smoke
listed 'a' GRÖSSE
listed 'd' twice
listed 'a c d' --activity .Chat
listed '' --app com.other
listed '' --health intact
exits 2 spoor paths --health fine
exits 0 spoor path untag c smoke
listed 'a' --tag smoke
json '.[0].steps == 3 and .[0].package == "com.example.app"'
exits 0 spoor path show d
lacks out $'\e'
exits 0 spoor paths
lacks out $'\e'

# The editor.
unset VISUAL
EDITOR=true exits 0 spoor path edit c
has out unchanged
EDITOR=false refused 'nothing was saved' edit c
EDITOR="perl -pi -e 's/^back/bakc/; s/id=one/id=uno/'" refused '.path:11: ' edit c
steps c "$all"
drafts=(.local/state/spoor/draft-*.path)
same "${#drafts[@]} $(mode_of "${drafts[0]}")" '1 600'
VISUAL="perl -pi -e 's/^bakc/home/; s/^name c/name e/; s/\$/\\r/'" EDITOR=false exits 0 spoor path edit c "${drafts[0]}"
steps e 'launch;tap id=uno;tap id=two;home;tap id=boom'
lacks out '-> Chat'
exits 0 spoor path undo
steps c "$all"
listed 'a b c d'
EDITOR="spoor path tag c meanwhile; perl -pi -e s/^back/home/" refused 'changed by someone else' edit c
has err 'Your text is kept'
