#!/usr/bin/env bash
# No output replaces a file of the tester's, and each replaces its own earlier self.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

echo '<app package="a.b"><activity name=".A"><button text="Boom"><crash/></button><button text="On"/></activity></app>' >app.xml
export ANDROID_SERIAL=sim:app.xml
for name in a b; do printf 'spoor-path 1\napp a.b\ntap   text=On # %s\n' $name >$name.path; done
spoor import a.path >/dev/null
echo 'tap text=Boom' | exits 1 spoor run a.b -

# spares FILE COMMAND...
spares() {
    cp "$1" before
    exits 2 spoor "${@:2}"
    has err "${1##*/}"
    cmp "$1" before
}

echo mine >notes.xml
ln -s notes.xml link.xml
spares b.path replay --junit b.path a.path
spares link.xml replay a --junit link.xml --yes
spares app.xml explore a.b --steps 1 --junit app.xml
for forgotten in a run:1 crash:1 new.path; do
    exits 2 spoor replay --junit $forgotten b.path
    [[ ! -e $forgotten ]] || fail "$forgotten became a report"
done
exits 2 spoor explore a.b --steps 1 --junit library.db
exits 2 spoor export a -o library.db --yes
for _ in 1 2; do exits 0 spoor replay a --junit junit.xml; done

# An export replaces what the library wrote or imported.
spares notes.xml export a -o notes.xml
spares b.path export run:1 -o b.path
exits 0 spoor export run:1 -o b.path --yes
exits 0 spoor export a -o b.path
exits 0 spoor export a -o a.path
exits 0 spoor export a -o flow.yaml
exits 0 spoor export run:1 -o flow.yaml
echo '- back' >>flow.yaml
spares flow.yaml export a -o flow.yaml

exits 0 spoor export --all -o paths
spoor path tag a smoke >/dev/null
exits 0 spoor export --all -o paths
has paths/a.b/a.path smoke
printf 'back\r\n' >>paths/a.b/a.path
spares paths/a.b/a.path export --all -o paths
spoor import paths --replace >/dev/null
spoor path tag a login >/dev/null
exits 0 spoor export --all -o paths
has paths/a.b/a.path back

for case in a.b:index.html a.b:runs.csv crash:1:log.txt crash:1:ticket.md; do
    file=site/${case##*:}
    rm -rf site && mkdir site
    echo mine >"$file"
    spares "$file" report "${case%:*}" -o site --yes
    same "$(ls -A site)" "${case##*:}"
    rm "$file"
    exits 0 spoor report "${case%:*}" -o site
    rm site/.spoor-*
    for _ in 1 2; do exits 0 spoor report "${case%:*}" -o site; done
    echo 'my note' >>"$file"
    spares "$file" report "${case%:*}" -o site
done
rm site/ticket.md
echo mine >site/recording.mp4
exits 0 spoor report crash:1 -o site
has site/recording.mp4 mine
exits 0 spoor report crash:1 -o ticket
exits 0 spoor report -o report
same "$(mode_of ticket{,/ticket.md,/trees,/trees/step-*1.xml} report{,/index.html})" '700 600 700 600 700 600'
