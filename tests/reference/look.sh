#!/usr/bin/env bash
# On real screens, what an agent gets is at most a tenth of the XML in the median.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# What an answer holds beside the screen.
envelope='{"ok":true,"error":null,"findings":[],"page":"Settings › Appearance","activity":"com.example.app.ui.SettingsActivity"}'
for dump in "$SPOOR_REFERENCE"/corpus/hierarchy/*.xml; do
    exits 0 spoor inspect "$dump" --look
    xml=$(wc -c <"$dump")
    [[ $(head -c 2 "$dump" | od -An -tx1) != *ff*fe* ]] || xml=$((xml / 2)) # UTF-16
    jq -c --argjson xml "$xml" --argjson envelope "$envelope" \
        '($envelope + . | tojson | utf8bytelength) as $bytes | {$bytes, share: ($bytes / $xml), widgets: (.widgets | length)}' out
done | jq -s 'def median(f): map(f) | sort | .[length / 2 | floor];
    {screens: length, median_share: median(.share), median_bytes: median(.bytes), most_bytes: (map(.bytes) | max), widgets: (map(.widgets) | add)}' |
    tee sizes
json '.median_share <= 0.1' sizes
