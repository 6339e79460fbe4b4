#!/bin/bash
# Each app has path names of its own, and a merge brings back nothing that the tester has taken away.
# shellcheck source=../support/lib.sh
. "$SPOOR_SOURCE/tests/support/lib.sh"

# path APP NAME LINE...: writes APP/NAME.path
path() {
    mkdir -p "$1"
    printf '%s\n' 'spoor-path 1' "app $1" "${@:3}" >"$1/$2.path"
}
names() {
    exits 0 spoor paths --json
    same "$(jq -r 'map(.package + "/" + .name) | join(" ")' out)" "$1"
}

for app in a b; do
    echo "<app package='com.$app'><activity name='.M'><button text='$app' go='.N'/></activity>
          <activity name='.N'/></app>" >$app.xml
    path com.$app login 'tags smoke' launch "tap text=$app"
    path com.$app tour 'include login' 'expect activity=.N'
done
exits 0 spoor import com.a com.b
names 'com.a/login com.b/login com.a/tour com.b/tour'
exits 0 spoor import --replace com.b/login.path
exits 2 spoor path show login
has err 'com.a/login or com.b/login'
exits 0 spoor replay com.b/tour -s sim:b.xml
exits 0 spoor paths --health intact --json
json 'map([.package, .name]) == [["com.b", "tour"]]'

# In a session, a name is that of its app.
printf '%s\n' 'include login' 'expect activity=.N' back 'rule text=a login' | exits 0 spoor run com.a - -s sim:a.xml
printf '%s\n' 'tap text=b' 'save login' | exits 0 spoor run com.b - -s sim:b.xml
exits 0 spoor export com.a/login
has out 'tap text="a"'

# A rename, a refusal and an undo stay within one app.
exits 0 spoor path rename com.b/login enter
exits 0 spoor export com.a/tour
has out 'include login'
exits 0 spoor path orders
has out 'rule text="a" login'
exits 0 spoor path rm com.b/tour enter
exits 2 spoor path rm login
has err "included by 'tour'"
exits 0 spoor path undo
exits 0 spoor path undo
names 'com.a/login com.b/login com.a/tour com.b/tour'

# Whatever is removed, renamed, rewritten, untagged, forgotten or marked new stays so.
export SPOOR_LIBRARY=$PWD/mine.db
path com.a spare shake
path com.a old home
path com.a edited back back
printf '%s\n' 'spoor-orders 1' 'app com.a' 'block text=Pay' >com.a/app.orders
printf '%s\n' 'FATAL EXCEPTION: main' 'Process: com.a, PID: 1' 'a.Boom' ' at com.a.M.go(M.java:1)' >crash.txt
exits 0 spoor import com.a crash.txt
cp mine.db theirs.db
exits 0 spoor crashes known 1 --library theirs.db
exits 0 spoor merge theirs.db
has out 'marks 1 as known'
exits 0 spoor crashes new 1
for command in 'rm spare' 'rename old new' 'drop edited 1' 'untag login smoke' 'forget com.a 1'; do
    read -ra words <<<"$command"
    exits 0 spoor path "${words[@]}"
done
exits 0 spoor merge theirs.db
has out '3 of its paths and rules stay out'
names 'com.a/edited com.a/login com.a/new com.a/tour'
json 'all(.tags == [])'
exits 0 spoor path orders
has out 'No rules'
exits 0 spoor crashes --json
json '.[0].known == false'

# But a new path gets what it includes, and an import brings back what it names.
path com.a longer 'include spare' home
exits 0 spoor import com.a/longer.path --library theirs.db
exits 0 spoor merge theirs.db
exits 0 spoor import com.a/old.path
names 'com.a/edited com.a/login com.a/longer com.a/new com.a/old com.a/spare com.a/tour'
