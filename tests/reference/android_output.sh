#!/bin/bash
# The parsers are right on every logcat and dumpsys file of the corpus, and on what the real aapt and aapt2 print.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
read_android=$SPOOR_BUILD/tests/reference/read_android
corpus=$SPOOR_REFERENCE/corpus
checked=0

while IFS=$'\t' read -r file rest; do
    same "$file: $("$read_android" logcat "$corpus/logcat/$file")" "$file: $(cut -f 1-8 <<<"$rest")"
    checked=$((checked + 1))
done < <(tail -n +2 "$corpus/logcat/EXPECTED.tsv")

while IFS=$'\t' read -r file kind package activity keyboard _ note; do
    expected=$package$'\t'$activity$'\t'$keyboard
    [[ $kind != package ]] || expected+=$'\t'${note%%;*}
    same "$file: $("$read_android" "$kind" "$corpus/dumpsys/$file" "$package")" "$file: $expected"
    checked=$((checked + 1))
done < <(tail -n +2 "$corpus/dumpsys/EXPECTED.tsv")
same "$checked" "$(find "$corpus/logcat" "$corpus/dumpsys" -name '*.txt' | wc -l)"

cat >AndroidManifest.xml <<'END'
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="com.example.app"><application>
  <activity android:name=".Main"><intent-filter>
    <action android:name="android.intent.action.VIEW"/><category android:name="android.intent.category.BROWSABLE"/>
    <data android:scheme="shop" android:host="item" android:pathPrefix="/42"/>
  </intent-filter></activity>
  <activity android:name="net.other.Second"/>
  <activity-alias android:name=".Off" android:enabled="false" android:targetActivity=".Main"><intent-filter>
    <action android:name="android.intent.action.MAIN"/><category android:name="android.intent.category.LAUNCHER"/>
  </intent-filter></activity-alias>
  <activity-alias android:name=".Icon" android:targetActivity=".Main"><intent-filter>
    <action android:name="android.intent.action.MAIN"/><category android:name="android.intent.category.LAUNCHER"/>
  </intent-filter></activity-alias>
</application></manifest>
END
aapt package -M AndroidManifest.xml -I /usr/share/android-framework-res/framework-res.apk -F app.apk
aapt dump xmltree app.apk AndroidManifest.xml >first.txt
aapt2 dump xmltree --file AndroidManifest.xml app.apk >second.txt
for tree in first.txt second.txt; do
    same "$("$read_android" manifest $tree com.example.app)" $'2\tcom.example.app.Icon\tshop://item/42'
done
echo "right on $checked files of the corpus, and on both forms of a manifest"
