#!/bin/bash
# The parsers are right on every logcat and dumpsys file of the corpus.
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

echo "right on $checked files of the corpus"
