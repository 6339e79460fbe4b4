#!/usr/bin/env bash
# Bash completion, from spoor's own help and library.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../../completions/spoor
source "$SPOOR_SOURCE/completions/spoor"

# offers LINE CANDIDATES: sorted, and joined by commas.
offers() {
    COMP_LINE=$1 COMP_POINT=${#1} COMP_WORDBREAKS=$' \t\n"\'><=;|&(:'
    set +e # as in an interactive shell
    _spoor
    set -e
    same "$(printf '%s\n' "${COMPREPLY[@]}" | sort -u | paste -sd, -)" "$2"
}

printf 'spoor-path 1\napp com.example.chat\nname "log in"\nback\n' >local.path
spoor import local.path >/dev/null
spoor import local.path --name other --library other.db >/dev/null
spoor explore com.example.chat -s sim: --steps 1 >/dev/null 2>&1
mkdir folder

offers 'spoor ex' explore,export
offers 'spoor --ser' --serial
offers 'spoor explore --st' --steps,--strategy
offers 'spoor explore com' com.example.chat
offers 'spoor export --format ' maestro,path,sh
offers 'spoor export --format=m' maestro
offers 'spoor replay lo' 'local.path,log in'
offers 'spoor replay log\ i' 'log in'
offers 'spoor replay --update run:' 1
offers 'spoor replay --library other.db o' other
offers 'spoor report -o f' folder
offers 'spoor import loc' local.path
offers 'spoor path ren' rename
offers 'spoor path rm l' 'log in'
offers 'spoor com.' com.example.chat
offers 'spoor --reset ' clear,restart
offers 'spoor explore --strategy s' sets
offers 'spoor explore --pin com' com.example.chat
offers 'spoor -s sim: explore --ste' --steps
offers 'spoor runs --' --help,--json,--last,--library
offers 'spoor replay --st' ''
