#!/bin/bash
# spoor doctor fetches the real UiAutomator2 server through npm and installs it on the stand-in phone.
npm_config_userconfig=$(npm config get userconfig) npm_config_cache=$(npm config get cache)
export npm_config_userconfig npm_config_cache
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

install_server() {
    exits 0 spoor doctor "$PHONE_PACKAGE" --install-server --json
    json '.checks | any(.check == "driver" and (.detail | startswith("server")))'
}
with_phone deskclock --api 26 -- install_server
same "$(tally '.settings_left_changed | length')" 0
echo "the server installs and starts"
