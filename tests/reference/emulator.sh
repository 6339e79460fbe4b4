#!/bin/bash
# On the stand-in phone as an emulator, the console gets the right lines, and zbar reads both forms of a QR code.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
export text='weixin://add/你好?a=1&b=2'

intervene() {
    printf '%s\n' launch 'sms 5551234 "line one\nkill \\ 你"' 'call 5551234' 'call 5551234 cancel' fingerprint \
        'location 48.8584 2.2945' 'shake 25 10 2' 'network slow' "qr \"$text\"" 'wait 600000' >steps.txt
    spoor run "$PHONE_PACKAGE" steps.txt &
    until grep -qs 'virtualscene-image table /' trace.jsonl; do
        kill -0 $!
        sleep 0.1
    done
    cp "$(jq -r '.args[0]? // empty' trace.jsonl | sed -n 's/^virtualscene-image wall //p')" poster.png
    kill $!
    wait $! || true
}
with_phone deskclock --emulator -- intervene

jq -r 'select(.event == "console") | "\(.accepted) \(.args[0])"' trace.jsonl | sed 's| /.*\.png$| PNG|' >console.txt
diff - console.txt <<'END'
true sms send 5551234 line one\nkill \\ 你
true gsm call 5551234
true gsm cancel 5551234
true finger touch 1
true finger remove
true geo fix 2.2945 48.8584
true sensor set acceleration 25:9.81:0
true sensor set acceleration -25:9.81:0
true sensor set acceleration 2.23517e-07:9.77631:0.812348
true network speed edge
true network delay gprs
true virtualscene-image wall PNG
true virtualscene-image table PNG
true virtualscene-image table
true virtualscene-image wall
true network delay none
true network speed full
END
same "$(tally '.settings_left_changed | length')" 0

decode() { zbarimg --quiet --nodbus --oneshot -Sbinary --raw "$1"; }
same "$(decode poster.png)" "$text"

# A cell becomes 4 by 8 pixels of a plain bitmap, in which 1 is black.
"$SPOOR_BUILD/tests/reference/read_android" qr "$text" >lines.txt
while IFS= read -r line; do
    upper=$(sed 's/[█▀]/1111/g; s/[▄ ]/0000/g' <<<"$line")
    lower=$(sed 's/[█▄]/1111/g; s/[▀ ]/0000/g' <<<"$line")
    printf '%s\n' "$upper"{,,,} "$lower"{,,,}
done <lines.txt >pixels.txt
printf 'P1\n%d %d\n' "$(wc -L <pixels.txt)" "$(wc -l <pixels.txt)" | cat - pixels.txt >terminal.pbm
same "$(decode terminal.pbm)" "$text"
echo "the console's lines are right, and zbar reads both codes"
