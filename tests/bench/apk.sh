#!/bin/bash
# How fast an APK is read, beside unzip; and, given a recording of the same app, how true and how useful its map is.
#
#   SPOOR_REFERENCE=... SPOOR_SOURCE=... SPOOR_BUILD=... bash tests/bench/apk.sh APK [RECORDING]
apk=$(realpath "${1:?name an APK}")
# shellcheck source=../reference/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../reference/lib.sh"

# least_ms COMMAND...: the least processor time of five runs.
least_ms() {
    local TIMEFORMAT='%3U %3S'
    for _ in 1 2 3 4 5; do { time "$@" >/dev/null; } 2>&1; done | awk '{ print 1000 * ($1 + $2) }' | sort -n | head -n 1
}
awk -v read="$(least_ms spoor apk "$apk")" -v unpack="$(least_ms unzip -p "$apk")" \
    'BEGIN { printf "reading takes %d ms, %.2f times what unpacking does\n", read, read / unpack }'
[[ $# -gt 1 ]] || exit 0

tar -xf "$SPOOR_REFERENCE/apps/$2.tar.xz"
spoor apk "$apk" --json >map.json
package=$(sed -n 's/.*"app_package": "\(.*\)".*/\1/p' "$2/utg.js")
# A map has no edges for Back or Up, and knows nothing of activities that only the recorded version has.
sed '1s/^var utg =//' "$2/utg.js" | jq --slurpfile map map.json -r '
    def short: sub(".*[./]"; "");
    ($map[0].activities | map(short)) as $declared
    | ($map[0].edges | map([(.from | short), (.to | short)])) as $found
    | (.nodes | map({key: .id, value: (.activity // "" | short)}) | from_entries) as $activity
    | [.edges[] | select(any(.events[]; .event_type == "touch" and (.event_str | test("Navigate up|ImageButton") | not)))
       | [$activity[.from], $activity[.to]] | select(.[0] != .[1] and . - $declared == [])] | unique as $seen
    | ($seen - ($seen - $found) | length) as $both
    | ($found | map(select(. - [$activity[]] == [])) | length) as $testable
    | "recall \($both) of \($seen | length) recorded edges; \($both) of \($testable) edges of the map were recorded",
      "missed: \($seen - $found | map(join(">")) | join(" "))"'

for steps in 25 50 100; do
    for option in '' ",apk=$apk"; do
        for seed in $(seq 10); do
            rm -f "$SPOOR_LIBRARY"*
            spoor explore "$package" -s "sim:$2$option" --steps "$steps" --seed "$seed" --guard off --json 2>err
        done | jq -rs --arg name "$steps steps${option:+, with the APK}" \
            '"\($name): \(map(.activities) | add / length) activities, \(map(.pages) | add / length) pages"'
    done
done
