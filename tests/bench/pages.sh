#!/bin/bash
# Whether pages are merged or split in the recorded apps, once all their screens are shown as one activity. Each is
# followed in the order of its recording, and of three `guided` runs on the built-in phone.
#
#   merged   a page holds screens of a further real activity. Screens that only load are left out
#   split    a further page begins with a screen that has the activity and the kinds of widget of an earlier page
#
# The rules were tuned on every other recording, from the first. VERBOSE=1 lists each screen under its page.
#
#   SPOOR_REFERENCE=... SPOOR_SOURCE=... SPOOR_BUILD=... bash tests/bench/pages.sh
# shellcheck source=../reference/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../reference/lib.sh"

for app in $(recorded_apps); do
    tar -xf "$SPOOR_REFERENCE/apps/$app.tar.xz"
    package=$(grep -m1 app_package "$app/utg.js" | cut -d'"' -f4)
    for seed in 1 2 3; do
        spoor explore "$package" -s "sim:$app" --steps 300 --seed "$seed" --guard off --no-shrink \
            --library "$app-$seed.db" >out 2>err || [[ $? == [14] ]] || fail "$(tail err)"
    done
    "$SPOOR_BUILD/tests/bench/pages" "$app" "$app"-?.db 2>screens
    [[ -z ${VERBOSE:-} ]] || cat screens
done
