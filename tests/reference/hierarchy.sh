#!/usr/bin/env bash
# Every dump of the corpus gives the right answer, and none does when it is cut short.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

corpus=$SPOOR_REFERENCE/corpus/hierarchy
files=0
while IFS=$'\t' read -r file nodes clickable _ packages depth roots rotation bytes _; do
    exits 0 spoor inspect "$corpus/$file" --json
    same "$file $(jq -r '[.nodes, .clickable, (.packages | join(",")), .depth, .roots, .rotation] | join(" ")' out)" \
        "$file $nodes $clickable $packages $depth $roots $rotation"
    head -c $((bytes - 40)) "$corpus/$file" >cut.xml
    exits 2 spoor inspect cut.xml
    files=$((files + 1))
done < <(tail -n +2 "$corpus/EXPECTED.tsv")
same "$files" "$(find "$corpus" -name '*.xml' | wc -l)"
