#!/bin/bash
# A library that is damaged, read-only or locked.
# shellcheck source=../support/lib.sh
. "$SPOOR_SOURCE/tests/support/lib.sh"

spoor explore com.example.chat -s sim: --steps 400 --seed 1 >explored 2>&1 || has explored crash
for last in 20 30 40 50 60 70; do spoor path cut "run:1:1-$last" "first-$last" >/dev/null; done
count() { sqlite3 "$1" "SELECT count(*) FROM $2"; }

# wipe TABLE TYPE NTH...: makes damaged.db, with zeros in those pages of the table.
wipe() {
    cp library.db damaged.db
    rm -f new.db
    local nth page
    for nth in "${@:3}"; do
        page=$(sqlite3 library.db "SELECT pageno FROM dbstat WHERE name = '$1' AND pagetype = '$2' LIMIT 1 OFFSET $nth")
        dd if=/dev/zero of=damaged.db bs=4096 seek=$((page - 1)) count=1 conv=notrunc 2>/dev/null
    done
}

# Only the rows on the damaged pages are lost, and a path is never cut across the hole.
wipe steps leaf 1 3
exits 2 spoor merge damaged.db --library new.db
has err 'not some steps'
same "$(count new.db steps)" "$(sqlite3 library.db "SELECT (SELECT count(*) FROM steps) - sum(ncell) FROM
    (SELECT ncell, row_number() OVER () n FROM dbstat WHERE name = 'steps' AND pagetype = 'leaf') WHERE n IN (2, 4)")"
same "$(count new.db paths)" 6
exits 2 spoor export run:1 --library new.db
has err 'lacks some of those steps'

wipe paths overflow 0
exits 2 spoor merge damaged.db --library new.db --json
json ".[0] | .paths == 5 and .steps == 400 and any(.lost[]; startswith(\"the path 'first-\"))"
exits 0 spoor merge library.db --library new.db --json
json '.[0] | .paths == 1 and .steps == 0 and .lost == []'

wipe sqlite_schema leaf 0
exits 2 spoor merge damaged.db --library new.db
has err 'where it lists its tables'

wipe sqlite_autoindex_screens_1 leaf 0
exits 0 spoor merge damaged.db --library new.db
same "$(count new.db screens)" "$(count library.db screens)"

head -c $(($(wc -c <library.db) - 6000)) library.db >short.db
exits 2 spoor merge short.db --library new.db
has out 'added 0 runs'

cp library.db damaged.db
sqlite3 damaged.db 'UPDATE screens SET zlib_xml = zeroblob(100)'
exits 2 spoor path show first-20 --screens --library damaged.db
has err 'a screen cannot be read'

# Read-only, in either format, and with steps that are still in the log.
mkdir shelf
cp library.db shelf
sqlite3 shelf/old.db <"$SPOOR_SOURCE/tests/fixtures/format-1/gathered.sql" >/dev/null
sqlite3 shelf/old.db 'PRAGMA journal_mode = WAL' >/dev/null
sqlite3 library.db "UPDATE runs SET ending = 'in the log'" '.shell cp library.db shelf/live.db; cp library.db-wal shelf/live.db-wal'
read_only() {
    for file in shelf/{library,old,live}.db; do
        exits 0 spoor export run:1 --library "$file"
        exits 0 spoor report -o "report-${file##*/}" --library "$file"
        exits 2 spoor path cut run:1 more --library "$file"
        has err 'read-only'
        exits 0 spoor merge "$file" --library all.db
    done
    exits 0 spoor runs --library shelf/live.db --json
    json '.[0].ending == "in the log"'
    same "$(echo shelf/*)" 'shelf/library.db shelf/live.db shelf/live.db-wal shelf/old.db'
}
if unshare -rm mount --bind -o ro shelf shelf 2>/dev/null; then
    unshare -rm bash -euo pipefail -c "$(declare -f); mount --bind -o ro shelf shelf; read_only"
fi
if ((EUID != 0)); then
    chmod a-w shelf/*
    read_only
fi

# A signal ends the wait for a lock, which is held until spoor has ended.
mkfifo commands
sqlite3 library.db <commands &
exec 3>commands
echo 'BEGIN IMMEDIATE;' >&3
echo '.shell touch locked' >&3
until [[ -e locked ]]; do sleep 0.05; done
spoor explore com.example.chat -s sim: 2>waiting 3>&- &
explorer=$!
until grep -q 'waiting for another program' waiting; do
    kill -0 "$explorer"
    sleep 0.05
done
kill -TERM "$explorer"
exits 143 wait "$explorer"
exec 3>&-
wait
