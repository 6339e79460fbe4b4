#!/bin/bash
# spoor apk reads a real APK, and it and spoor instrument refuse what they must.
# shellcheck source=../support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=../support/notes.sh
source "$SPOOR_SOURCE/tests/support/notes.sh"

build_notes notes.apk
exits 0 spoor apk notes.apk --json
json '.package == "com.example.notes" and .instrumented == false'
json '.activities | map(sub("com.example.notes"; "")) == [".Main", ".Editor", ".Settings", ".Help", "net.other.About", ".Hidden"]'
json '.launchers == ["com.example.notes.Icon"] and .links == ["notes://www.example.com/note/1"]'
json '.strings.wipe == "Delete account"'
json '.edges | all(.from == "com.example.notes.Main")'
same "$(jq -r '.edges[] | "\(.to | sub(".*\\."; "")) \(.widgets | join(" "))"' out | sort)" 'About id=about text="About"
Editor id=write
Help text="Help"
Settings id=settings text="Settings"'
exits 0 spoor apk notes.apk
has out '  -> Editor  by id=write'

# The app's strings tell a label in any of its languages. Finnish has no table of words.
cat >notes.xml <<'END'
<app package="com.example.notes"><option name="fi" value="0"/>
  <activity name=".Main"><button text="{fi ? 'Asetukset' : 'Settings'}" go=".Settings"/>
    <button text="{fi ? 'Poista tili' : 'Delete account'}" go=".Hidden"/></activity>
  <activity name=".Settings"><button text="{fi ? 'Ohje' : 'Help'}" go=".Help"/></activity>
  <activity name=".Help"><text text="{fi ? 'Tietoja' : 'About'}"/></activity>
  <activity name=".Hidden"><on event="open"><crash/></on></activity><activity name=".Editor"/>
</app>
END
english=sim:notes.xml,apk=notes.apk finnish=sim:notes.xml,apk=notes.apk,fi=1
exits 0 spoor run com.example.notes - -s $english <<<$'tap text=Settings\ntap text=Help\nexpect text=About\nsave help'
exits 4 spoor replay help -s sim:notes.xml,fi=1
exits 0 spoor replay help -s $finnish -v
has out intact
has err 'tap text="Ohje"'
exits 0 spoor run com.example.notes - -s $english <<<$'tap text=Asetukset\nexpect text=Ohje'
exits 4 spoor run com.example.notes - -s $english <<<$'tap text=Settings\nexpect text=Ohje'
exits 4 spoor run com.example.notes - -s $finnish <<<'expect not text=Settings'
exits 0 spoor explore com.example.notes --steps 1 -s $finnish --library new.db -v
has err 'the APK says that it opens Settings'
echo 'block text=Help' >block.rc
exits 0 spoor explore com.example.notes --steps 30 -s $finnish --rc block.rc --json
json '.activities == 2'
exits 0 spoor report -o report
has report/index.html 'opens from Main (id=write)'
exits 1 spoor explore com.example.notes --steps 30 -s sim:notes.xml,fi=1

# Splits, named in any order or by their folder.
mkdir app
cp notes.apk app/base.apk
rm classes.dex
build_split app/a-feature.apk feature
exits 0 spoor apk app --json
json '.activities | index("com.example.notes.Extra")'
exits 2 spoor apk app/a-feature.apk
has err 'no base APK'
exits 2 spoor apk notes.apk app/base.apk
has err 'one build'

echo text >text.apk
exits 2 spoor apk text.apk
has err 'cannot be read as an APK'
exits 2 spoor apk missing.apk
has err 'missing.apk'
aapt add bundle.apks notes.apk >/dev/null
exits 2 spoor apk bundle.apks
has err 'unzip'

# with_dex APK: the app, with ./classes.dex as its code.
with_dex() {
    cp notes.apk "$1"
    aapt remove "$1" classes.dex
    aapt add "$1" classes.dex >/dev/null
}
set_size classes.dex 40000000
with_dex bomb.apk
exits 2 spoor apk bomb.apk
has err 'far more than in any app'
perl -e 'print "dex\n035\0", "\0" x 48, pack("VV", 1 << 30, 112), "\0" x 100' >classes.dex
with_dex table.apk
exits 2 spoor apk table.apk
has err 'claims more than it holds'

before=$(cksum notes.apk text.apk)
exits 2 spoor instrument notes.apk
has err 'add -o'
exits 2 spoor instrument notes.apk -o ./notes.apk --yes
has err 'never changed'
exits 2 spoor instrument notes.apk -o text.apk
has err 'exists'
same "$(cksum notes.apk text.apk)" "$before"
code=0
PATH=$SPOOR_BUILD ANDROID_HOME='' ANDROID_SDK_ROOT='' spoor instrument notes.apk -o new.apk 2>err || code=$?
((code != 0)) || fail "it did without its programs"
has err 'apt install libsmali-java'
