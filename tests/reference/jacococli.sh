#!/usr/bin/env bash
# Line coverage from the data of jacoco.sh, through the real jacococli ($SPOOR_JACOCOCLI).
if [[ -z ${SPOOR_JACOCOCLI:-} ]]; then
    echo "SPOOR_JACOCOCLI is not set"
    exit 77
fi
# shellcheck source=jacoco.sh
source "$(dirname "$0")/jacoco.sh"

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
