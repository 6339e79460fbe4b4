#!/usr/bin/env bash
# Checks the shape of the code: no folder includes one from its own row or below, except as its row allows, and no
# files call each other in a circle. usage: .ci/structure.sh BUILD-FOLDER
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")/.."

# The table of layers in docs/architecture.md, in its order. A folder may use only those before it.
layers=(base screen path android instrument graph device adb sim policy explore library check run replay drive
    curate exchange report command tui cli)

check_layers() {
    local layer folder allowed='' status=0
    for layer in "${layers[@]}"; do
        allowed+="${allowed:+|}$layer"
        folder=src/$layer
        [[ $layer != tui ]] || folder=tui
        [[ ! -d $folder ]] || ! grep -rnE '^#include "' "$folder" | grep -vE "#include \"($allowed)/" || status=1
    done
    ! grep -rnE '^#include <(n?curses|ncursesw/|readline/)' src || status=1
    ((status == 0)) || echo "these includes point the wrong way"
    return "$status"
}

# Prints "CALLER CALLEE" for each pair of object files.
calls() {
    find src tui -name '*.c' | sed 's/\.c$/.o/' | (cd "$build" && xargs nm -AgP) | awk '
        { sub(/\.o:$/, ".c", $1) }
        $3 == "U" { used[$1 " " $2] } $3 != "U" { home[$2] = $1 }
        END { for (use in used) { split(use, part); if (part[2] in home) print part[1], home[part[2]] } }'
}

status=0
check_layers || status=1
calls | sort -u | tsort >/dev/null || status=1
exit "$status"
