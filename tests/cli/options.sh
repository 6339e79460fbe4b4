#!/usr/bin/env bash
# Each command takes its own options, and the prompt shares those of explore, replay and shrink.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

app=com.example.chat
exits 0 spoor explore "$app" -s sim: --steps 010 --seed 1 --json
json '.steps == 10'
for steps in 0x10 -1 1e3 99999999999; do
    exits 2 spoor explore "$app" -s sim: --steps "$steps"
    has err '--steps must be a whole number'
done

# lasts DURATION SECONDS: on the built-in phone's clock, up to one more step.
printf '<app package="a.b"><activity name=".A"><on event="back"/><button text="x"/></activity></app>' >idle.xml
lasts() {
    exits 0 spoor explore a.b -s sim:idle.xml --time "$1" --json --library time.db
    json ".duration_ms / 1000 | . >= $2 and . < $2 + 15"
}
lasts 20 20
lasts 1m30 90
lasts '1 Min 20 sec' 80
lasts 0h2 120
for time in 0x10 1e2 1,5h 1.2.3s '1 30' 1s5 5m1h -5s; do
    exits 2 spoor explore a.b -s sim:idle.xml --time "$time"
    has err 'is not a duration'
done

# A variable that a script forgot to set picks no other device or file.
for words in '-s||runs' 'runs|--library|' 'replay|x|--junit|--yes'; do
    IFS='|' read -ra words <<<"$words|"
    exits 2 spoor "${words[@]}"
    has err 'needs a value'
done
exits 3 spoor -s 12345678 monkey -p a.b 1

# An option that the command would ignore is refused, unless scripts give it to every command.
for option in --pin '--coverage agent' '--seed 1' '--strategy sets' '--launcher .A' '--handler-log f'; do
    read -ra words <<<"$option"
    exits 2 spoor runs "${words[@]}"
    has err "'spoor runs' has no use for ${words[0]}, so leave it out"
done
exits 2 spoor replay run:1 -s sim: --strategy sets
exits 2 spoor runs --nonsense
has err "'spoor runs --help' lists the options"
exits 0 spoor -s sim: runs --library "$SPOOR_LIBRARY" --driver stock --rc /dev/null --reset clear --guard off --yes --json
json 'length == 1'
exits 2 spoor runs --guard nonsense
has err 'off|basic|strict'

exits 0 spoor runs --help
has out --library
lacks out --serial
exits 0 spoor help explore
has out '--strategy=guided|sets|monkey'

# prompt CODE LINE...
prompt() {
    printf '%s\n' "${@:2}" >script
    exits "$1" spoor run "$app" script -s sim: --seed 1 --reset clear --json
}
prompt 0 'explore --steps 7' 'explore 2' 'explore --time 0' 'save nine'
json '.steps == 9'
prompt 0 'replay nine --times 2 --coordinates --throttle 900'
has err 'of 2'
prompt 2 'replay nine --throttle 5'
has err '--throttle goes with --coordinates'
prompt 2 'replay nine --tag x'
has err 'replay: Unknown option --tag'
prompt 0 'launch' 'tap text="Log in"' 'expect id=password' 'save form' 'shrink form --times 1 --name short'
exits 0 spoor path show short
