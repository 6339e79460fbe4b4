#!/bin/bash
# What `spoor instrument` writes passes Android's verifier, apksigner and zipalign: a small app with a split and a full
# dex file, and the real APKs that $SPOOR_APKS names. The small app's rewritten code then runs on a JVM, and spoor reads
# what it wrote from the stand-in phone.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=../support/notes.sh
source "$SPOOR_SOURCE/tests/support/notes.sh"

signer() { apksigner verify --print-certs "$1" | grep 'SHA-256'; }

mkdir app full
build_notes app/base.apk
# Two classes and 65,534 methods leave no room for the probes' own.
for class in A B; do
    {
        printf '.class public Lfull/%s;\n.super Ljava/lang/Object;\n' $class
        printf '.method public static run()V\n.locals 0\nreturn-void\n.end method\n'
        printf '.method public static native m%d()V\n.end method\n' $(seq 32766)
    } >full/$class.smali
done
printf '.method public onClick(Landroid/view/View;)V\n.locals 0\nreturn-void\n.end method\n' >>full/A.smali
smali assemble -o classes.dex full
build_split app/feature.apk feature
before=$(cksum app/*)
exits 0 spoor instrument app -o new --json
json '. == {methods: 14, handlers: 5, lines: 10, skipped: 0}'
same "$(cksum app/*)" "$before"
check_apk new/base.apk
check_apk new/feature.apk
same "$(signer new/base.apk)" "$(signer new/feature.apk)"
same "$(unzip -Z1 new/feature.apk '*.dex' | wc -l)" 2
exits 2 spoor instrument new -o again
has err 'instrumented already'

for apk in ${SPOOR_APKS:-}; do
    exits 0 spoor instrument "$apk" -o real.apk
    echo "${apk##*/}$(cut -d: -f2 out)"
    check_apk real.apk "$apk"
done

# It needs the Python of the system, which has its module.
PATH=/usr/bin:$PATH enjarify -o app.jar new/base.apk >/dev/null
while IFS=: read -r class source; do
    echo "package ${class%.*}; $source" >"${class##*.}.java"
done <"$notes/jvm/stubs.txt"
javac -d classes -cp app.jar ./*.java "$notes/jvm/Play.java"
mkdir files
same "$(java -Xverify:all -cp classes:app.jar Play sum)" 1099511627781

# The phone's app stands in for the rewritten one, and a sender makes that run. What `sum` wrote is from before the run.
cat >play <<'END'
#!/bin/sh -e
java -Xverify:all -cp classes:app.jar Play "$1"
adb push files/spoor.log "/sdcard/Android/data/$PHONE_PACKAGE/files/spoor.log" >/dev/null
END
chmod +x play
echo "sender app run $PWD/play {content}" >rc
use_app() {
    cp new/base.apk "$PHONE_APK"
    adb push files/spoor.log "/sdcard/Android/data/$PHONE_PACKAGE/files/spoor.log" >/dev/null
    exits 0 spoor run "$PHONE_PACKAGE" - --rc rc --yes < <(printf 'message app text %s\n' start click menu help touch)
}
with_phone deskclock --server -- use_app
has out 'ran 80.0% of 10 lines'
has out '(code +3) by step 4: message app text "menu"'
exits 0 spoor export run:1
same "$(grep -o 'handlers=[^ ]*' out | tr -d '"' | cut -d= -f2 | xargs)" 'a.onClick Main.onOptionsItemSelected Main.showHelp a.invoke'
cat >change.diff <<'END'
--- a/src/com/example/notes/Main.java
+++ b/src/com/example/notes/Main.java
@@ -21,0 +22,2 @@
+settings
+about
END
exits 0 spoor report -o report --diff change.diff
has report/index.html 'The app ran 80.0% of 10 lines'
has report/changed-lines.csv 'Main.java,1,2,23'

install_it() { exits 0 spoor instrument app/base.apk -o one.apk --install; }
with_phone deskclock -- install_it
echo "the rewritten apps verify, and spoor reads what their code writes"
