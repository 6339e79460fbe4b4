#!/bin/bash
# Builds a small real APK from tests/fixtures/notes. Source it after lib.sh.

notes=$SPOOR_SOURCE/tests/fixtures/notes
framework=/usr/share/android-framework-res/framework-res.apk
if ! command -v aapt >/dev/null || ! command -v smali >/dev/null || [[ ! -f $framework ]]; then
    echo "building an APK needs aapt, android-framework-res and libsmali-java"
    exit 77
fi

# build_notes APK [SMALI...]: with further classes, if any are named.
build_notes() {
    local apk=$1
    shift
    aapt package -f -0 arsc -M "$notes/AndroidManifest.xml" -S "$notes/res" -I "$framework" -F "$apk"
    smali assemble -o classes.dex "$notes/smali" "$@"
    aapt add "$apk" classes.dex >/dev/null
}

# build_split APK NAME: a split that holds classes.dex, if there is one, and declares one activity.
build_split() {
    mkdir -p split
    cat >split/AndroidManifest.xml <<END
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="com.example.notes" split="$2">
  <uses-sdk android:minSdkVersion="21"/><application><activity android:name=".Extra"/></application>
</manifest>
END
    aapt package -f -M split/AndroidManifest.xml -I "$framework" -F "$1"
    [[ ! -f classes.dex ]] || aapt add "$1" classes.dex >/dev/null
}
