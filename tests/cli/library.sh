#!/bin/bash
# The library through the binary: listings, merging, bad files, a full disk and rival processes.
# shellcheck source=../support/lib.sh
. "$SPOOR_SOURCE/tests/support/lib.sh"

app=com.example.chat
phone=(-s "sim:$SPOOR_EXAMPLES/messenger.xml" --reset clear)

# Without a name, the library goes under the data folder, in private.
SPOOR_LIBRARY='' exits 0 spoor runs --json
json '. == []'
same "$(mode_of .local/share/spoor .local/share/spoor/library.db)" '700 600'

cat >crash.txt <<'END'
tap id=login
type class=EditText index=0 alice
type id=password $PASSWORD
key enter
tap text=Discover
tap text=Games
tap id=galaxy
END
export SPOOR_SECRET_PASSWORD=wonderland
exits 1 spoor run "$app" crash.txt "${phone[@]}"
exits 0 spoor runs --json
json "length == 1 and .[0].id == 1 and .[0].steps == 7 and .[0].crashes == 1 and .[0].package == \"$app\""
exits 0 spoor runs com.other --json
json '. == []'

# Replays measure a crash without adding to its count.
exits 1 spoor replay crash:1 --times 3 "${phone[@]}"
exits 0 spoor crashes --json
json '.[0] | .id == 1 and .kind == "died" and .count == 1 and .replayed == 3 and .matched == 3 and (.known | not)'
exits 0 spoor crashes
has out '3/3'
exits 2 spoor crashes known 1 9
has err 'no crash or finding 9'
exits 0 spoor crashes show 1 --json
json '.known | not'
exits 0 spoor crashes known crash:1
exits 0 spoor crashes 1
has out ', known'

# What is cut or extracted replays.
exits 0 spoor path cut run:1:1-6 discover
exits 0 spoor path expect discover
exits 0 spoor path show discover 6 --screens
has out '"Games"'
exits 0 spoor replay discover "${phone[@]}"
exits 0 spoor paths --health intact --json
json 'map(.name) == ["discover"]'
exits 0 spoor path extract
exits 0 spoor replay --tag extracted "${phone[@]}"

# Merging.
cp library.db before.db
exits 2 spoor merge library.db missing.db --library all.db
has err 'missing.db'
exits 0 spoor merge library.db --library all.db --json
json '.[0] | .runs > 1 and .crashes == 1 and .paths > 1'
exits 0 spoor merge library.db --library all.db --json
json '.[0] | .runs + .steps + .crashes + .paths == 0'
cmp library.db before.db
[[ ! -e library.db-wal && ! -e missing.db ]] || fail 'merging left files behind'
exits 0 spoor paths --library all.db --json
json 'length > 1 and all(.foreign and .health == "intact")'
exits 0 spoor path prune run:2 --yes --library all.db
has out 'Removed 1 run'
exits 0 spoor merge library.db --library all.db --json
json '.[0].runs == 0'

# Files that are no use are named and left as they are.
head -c 20000 library.db >cut.db
for file in cut.db crash.txt; do
    cp "$file" before
    exits 2 spoor explore "$app" --steps 5 "${phone[@]}" --library "$file"
    has err "$file"
    cmp "$file" before
done
exits 2 spoor merge library.db --library nowhere/library.db
has err 'folder exists'
for command in crashes runs paths 'export discover' 'report -o report' 'path orders' 'replay discover -s sim:'; do
    read -ra words <<<"$command"
    exits 2 spoor "${words[@]}" --library typo.db
    has err 'no library typo.db'
    [[ ! -e typo.db ]] || fail "$command made a library"
done

# A failed write stops the run, and what came before it stays.
on_small_disk() (
    ulimit -f 600
    "$@"
)
exits 2 on_small_disk spoor explore "$app" --steps 100000 "${phone[@]}" --library full.db
has err 'full.db cannot be written'
exits 0 spoor runs --library full.db --json
json '.[0].steps > 0'

# On a disk that is really full, the library can still be read, and copied out by merging.
on_full_disk() {
    mount -t tmpfs -o size=6m tmpfs disk
    cp library.db disk
    cat /dev/zero >disk/ballast 2>/dev/null || true
    exits 0 spoor paths --library disk/library.db
    has out discover
    exits 2 spoor path tag discover new --library disk/library.db
    has err 'the disk is full'
    exits 0 spoor merge disk/library.db --library rescued.db
    cmp library.db disk/library.db
    set_size disk/ballast -1048576
    exits 2 spoor explore com.example.chat -s sim: --steps 100000 --library disk/library.db
    has err 'the disk is full'
    exits 0 spoor runs --library disk/library.db --json
    json '.[0] | .kind == "guided" and .steps > 0'
    cp out before
    rm disk/ballast
    exits 0 spoor runs --library disk/library.db --json
    cmp out before
    [[ ! -e disk/library.db-wal ]] || fail 'the log was not folded into the file'
}
mkdir disk
if unshare -rm mount -t tmpfs tmpfs disk 2>/dev/null; then
    unshare -rm bash -euo pipefail -c "$(declare -f); on_full_disk"
else
    echo 'not tried on a disk that is really full: this user may not mount one in a namespace'
fi

# Four processes create one library and fill it at once.
for seed in 1 2 3 4; do
    spoor explore "$app" --steps 200 --seed "$seed" "${phone[@]}" --library shared.db >"$seed.log" 2>&1 &
done
wait
exits 0 spoor runs --library shared.db --json
json 'map(.steps) == [200, 200, 200, 200]'
