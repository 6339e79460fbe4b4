#!/usr/bin/env bash
# Line coverage from data that the real JaCoCo agent wrote (Debian's libjacoco-java), through the real jacococli
# ($SPOOR_JACOCOCLI). Without the latter, only the reader is checked.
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

if [[ -z ${SPOOR_JACOCOCLI:-} ]]; then
    echo "SPOOR_JACOCOCLI is not set: the checks that need jacococli were skipped"
    exit
fi

# JaCoCo's own merge of the same dumps is the yardstick.
java -jar "$SPOOR_JACOCOCLI" merge pay.exec refund.exec --destfile theirs.exec --quiet
classes_of() { java -jar "$SPOOR_JACOCOCLI" execinfo "$1" | grep com/example | sort; }
same "$(classes_of merged/jacoco.exec | wc -l)" 2
same "$(classes_of merged/jacoco.exec)" "$(classes_of theirs.exec)"

cp -r src old
sed -i -e '/refunded/s/out/err/' -e '/never/s/out/err/' -e 's/^public class/\/* old *\/ &/' old/com/example/Till.java
diff -ru old src >change.diff || true
exits 0 spoor report -o both --jacoco appended.exec --classes classes --diff change.diff --json
json '.lines == {covered: 107, total: 109} and .changed_lines == {covered: 1, total: 3}'
has both/changed-lines.csv 'src/com/example/Till.java,1,3,"2, 9"'
exits 0 spoor report -o one --jacoco refund.exec --classes classes --json
json '.lines == {covered: 4, total: 109}'

java -jar "$SPOOR_JACOCOCLI" report theirs.exec --classfiles classes --xml theirs.xml --quiet
exits 0 spoor report -o xml --jacoco theirs.xml --json
json '.lines == {covered: 107, total: 109}'

# Another build's classes measure nothing, which is not 0%.
javac --release 8 -g -d other old/com/example/*.java
exits 0 spoor report -o stale --jacoco refund.exec --classes other --json
json '.lines == null'
has stale/index.html 'belongs to none of these classes'
exits 0 spoor report -o stale --jacoco pay.exec --classes other
has err 'too low: 1 of the classes'
