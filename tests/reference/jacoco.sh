#!/usr/bin/env bash
# spoor reads and merges the data that the real JaCoCo agent wrote (Debian's libjacoco-java).
# shellcheck source=../support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

unzip -q "${SPOOR_JACOCO_AGENT:-/usr/share/java/org.jacoco.agent.jar}" jacocoagent.jar
mkdir -p src/com/example classes other
cat >src/com/example/Till.java <<'END'
package com.example;
public class Till {
    public static void main(String[] words) {
        if (words[0].equals("pay"))
            new Card().charge();
        else if (words[0].equals("refund"))
            System.out.println("refunded");
        else
            System.out.println("never");
    }
}
END
{
    # Over 127 probes, so that their count takes two bytes.
    echo 'package com.example; class Card { int n;'
    echo 'void charge() {'
    for i in {1..100}; do echo "if (n == -$i) n++;"; done
    echo '} }'
} >src/com/example/Card.java
javac --release 8 -g -d classes src/com/example/*.java
for word in pay refund; do
    for file in "$word" appended; do
        java "-javaagent:jacocoagent.jar=destfile=$file.exec,includes=com.example.*" -cp classes com.example.Till "$word" >/dev/null
    done
done

spoor explore com.example.chat -s sim: --steps 1 >/dev/null 2>&1
exits 0 spoor report -o merged --jacoco pay.exec --jacoco refund.exec --json
json '.lines == null'
has err "code run in 2 of the app's classes"
exits 0 spoor report -o appended --jacoco appended.exec
has out 'not measured'
same "$(stat -c %s merged/jacoco.exec)" "$(stat -c %s appended/jacoco.exec)"
head -c -3 pay.exec >cut.exec
exits 2 spoor report -o bad --jacoco cut.exec
has err 'cut.exec: the JaCoCo data is cut short'

# The shipped receiver gets the data out of an agent that is set as the Gradle plugin sets it.
mkdir -p android/content files
echo 'package android.content; public class Intent {}' >android/content/Intent.java
echo 'package android.content; public class Context { public java.io.File getFilesDir() { return new java.io.File("files"); } }' \
    >android/content/Context.java
echo 'package android.content; public abstract class BroadcastReceiver { public abstract void onReceive(Context c, Intent i); }' \
    >android/content/BroadcastReceiver.java
echo 'public class App { public static void main(String[] words) { com.example.Till.main(words);
    new coverage.CoverageReceiver().onReceive(new android.content.Context(), null); } }' >App.java
javac --release 8 -cp classes -d app android/content/*.java App.java "$SPOOR_EXAMPLES/CoverageReceiver.java"
java '-javaagent:jacocoagent.jar=output=none,includes=com.example.*' -cp classes:app App pay
exits 0 spoor report -o received --jacoco files/coverage.ec
has err "code run in 2 of the app's classes"
