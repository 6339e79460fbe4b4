#!/usr/bin/env bash
# A run exported as a script sends the stand-in phone what the run did, through real adb and with no spoor; and
# exported as a Maestro flow, it is YAML that gives its texts back.
# shellcheck source=lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

explore() { spoor explore "$PHONE_PACKAGE" --steps "$1" --seed 3 --reset clear --guard off --no-shrink >/dev/null 2>&1; }
touched() { jq -c 'select(.event == "tap" or .event == "long" or .event == "text") | [.event, .target, .then]' trace.jsonl; }

for case in activitydiary:34:25 yelp:23:12; do
    IFS=: read -r app api steps <<<"$case"
    rm -f "$SPOOR_LIBRARY"*
    with_phone "$app" --api "$api" -- explore "$steps"
    touched >recorded
    (($(wc -l <recorded) >= 5)) || fail "the run has too few taps to tell anything"
    spoor export run:1 -o walk.sh --yes
    shellcheck --severity=error walk.sh
    PAUSE=0 with_phone "$app" --api "$api" -- exits 0 ./walk.sh
    touched | diff recorded -
    same "$(tally '.settings_left_changed | length')" 0
    spoor export run:1 --format maestro | yq -s . >out
    json ".[0].appId != null and (.[1] | length) > $steps / 2"
done

printf 'spoor-path 1\napp com.yelp.android\nreset none\nnotify a $PW\n' >secret.path
spoor export secret.path -o secret.sh
SPOOR_SECRET_PW="it's" PAUSE=0 with_phone yelp -- exits 0 ./secret.sh
has trace.jsonl "it's"

text=$'a b\'c"d$e;f&g\\h%s'
printf 'spoor-path 1\napp x\ntype "%s"\ntype "\\u0007: #你好\\n😀\\u2028"\n' 'a b'\''c\"d$e;f&g\\h%s' >texts.path
spoor export texts.path --format maestro | yq -s '[.[1][] | objects | .inputText | strings]' >out
jq -e --arg text "$text" '. == [$text, "\u0007: #你好", "😀\u2028"]' out >/dev/null || fail "the texts came back as $(<out)"
