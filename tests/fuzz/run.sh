#!/usr/bin/env bash
# usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
# Builds spoor with clang and libFuzzer in _build-fuzz, and fuzzes each target (by default all, for 10 s each).
# What it learns stays in _build-fuzz/corpus, and an input that fails is left in _build-fuzz/found.
set -euo pipefail
cd "$(dirname "$0")/../.."
export SPOOR_SOURCE=$PWD
seconds=${1:-10}
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <(ls tests/fuzz/seeds)

[[ -x configure ]] || autoreconf -i
mkdir -p _build-fuzz/found
cd _build-fuzz
[[ -f Makefile ]] || ../configure -q CC=clang \
    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
make -s -j"$(getconf _NPROCESSORS_ONLN)" tests/fuzz/libfuzzer >/dev/null

status=0
for target in "${targets[@]}"; do
    mkdir -p "corpus/$target"
    cp "../tests/fuzz/seeds/$target" "corpus/$target/sample"
    if SPOOR_FUZZ_TARGET=$target G_SLICE=always-malloc tests/fuzz/libfuzzer -max_total_time="$seconds" -seed=1 \
        -timeout=20 -artifact_prefix="found/$target-" "corpus/$target" 2>"$target.log"; then
        echo "$target: $(tail -n 1 "$target.log")"
    else
        grep -avE '^(#[0-9]|INFO|\s*NEW_FUNC)' "$target.log" | tail -n 60
        echo "$target: FAILED; see _build-fuzz/$target.log"
        status=1
    fi
done
exit "$status"
