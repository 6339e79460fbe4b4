#!/usr/bin/env bash
# The cases from the field: each folder's check says what is right. Usage: cases.sh [NAME...]
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

export PHONE=$SPOOR_REFERENCE/phone
folders=("$SPOOR_REFERENCE"/cases/*/)
[[ $# == 0 ]] || folders=("${@/#/$SPOOR_REFERENCE/cases/}")
failed=()
for folder in "${folders[@]}"; do
    name=$(basename "$folder")
    printf '%s: ' "$name"
    "$folder/check" </dev/null || failed+=("$name")
done
[[ ${#failed[@]} == 0 ]] || fail "${#failed[@]} of ${#folders[@]} cases fail: ${failed[*]}"
