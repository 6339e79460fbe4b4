#!/bin/bash
# spoor doctor fetches the real UiAutomator2 server through npm and installs it on the stand-in phone.
npm_config_userconfig=$(npm config get userconfig) npm_config_cache=$(npm config get cache)
export npm_config_userconfig npm_config_cache
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# The stand-in keeps no installed file, so the test takes the copy from apksigner, and puts the copy in place.
mkdir bin
cat >bin/apksigner <<END
#!/bin/bash
"$(command -v apksigner)" "\$@" || exit
while ((\$# > 0)) && [[ \$1 != --out ]]; do shift; done
((\$# > 0)) || exit 0
if tail -c 4096 "\$2" | grep -aq spoor-loopback-only; then cp "\$2" "$PWD/private.apk"; else cp "\$2" "$PWD/runner.apk"; fi
END
chmod +x bin/apksigner
PATH=$PWD/bin:$PATH

install_server() {
    exits 0 spoor doctor "$PHONE_PACKAGE" --install-server --json
    json '.checks | any(.check == "driver" and (.detail | startswith("stock")))'
    adb push private.apk "$(adb shell pm path io.appium.uiautomator2.server | cut -d: -f2)"
    exits 0 spoor doctor --json
    json '.checks | any(.check == "driver" and .detail == "server")'
}
with_phone deskclock --api 26 --quirks wifi -- install_server
same "$(tally '.settings_left_changed | length')" 0
npm pack --silent "appium-uiautomator2-server@$(aapt dump badging private.apk | sed -n "s/.*versionName='\([^']*\)'.*/\1/p")" >packed
tar -xzf "$(<packed)"
check_apk private.apk package/apks/*server-v*.apk
check_apk runner.apk
echo "the server installs, and only its private copy starts on a network"
