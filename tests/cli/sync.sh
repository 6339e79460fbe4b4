#!/bin/bash
# Two testers, Ann and Ben, each with a library and a clone of one git repository.
# shellcheck source=../support/lib.sh
. "$SPOOR_SOURCE/tests/support/lib.sh"
command -v git >/dev/null || exit 77

app=com.example.chat
export SPOOR_SECRET_PASSWORD=wonderland GIT_CONFIG_NOSYSTEM=1
git config --global user.name Tester
git config --global user.email tester@example.invalid
git config --global init.defaultBranch main
git init -q --bare origin
for who in ann ben; do git clone -q origin $who 2>/dev/null; done
ann() { spoor "$@" --library ann.db; }
ben() { spoor "$@" --library ben.db; }

# share WHO: pulls, syncs and pushes. What the sync said is in ./said.
share() {
    git -C "$1" pull -q --rebase origin main 2>/dev/null || true
    exits 0 "$1" sync "$1/paths"
    cp out said
    exits 0 "$1" sync "$1/paths"
    has out 'are alike'
    git -C "$1" add -A
    git -C "$1" commit -qm sync >/dev/null || true
    git -C "$1" push -q origin main
}
names() { same "$("$1" paths --json | jq -r 'map(.name) | join(" ")')" "$2"; }
changed_lines() { git -C "$1" show --format= --numstat | awk '{ sum += $1 + $2 } END { print sum }'; }

cat >record <<'END'
tap id=login
type id=user alice
type id=password $PASSWORD
key enter
save login
mark
tap text=Discover
tap text=Games
save games
rule id=password login
block text="Log out"
tap id=galaxy
END
exits 1 ann run $app record -s sim: --reset clear
exits 0 ann path include games 0 login
exits 0 ann path cut login spare
exits 0 ann path tag '*' smoke
exits 0 ann findings known 1
exits 0 ann sync ann/paths --dry-run
[[ ! -e ann/paths ]] || fail 'a dry run wrote files'
share ann
files=ann/paths/$app
! grep -E '[0-9a-f]{15}|.{120}' $files/*.path || fail 'the hints are not short'
has $files/login.path '@ on=.WelcomeUI to=.LoginUI class=Button'

# Ben gets all of it. Ann's mark waits for the crash.
share ben
names ben 'games login spare'
printf '%s\n' 'include login' 'tap text=Discover' 'tap text=Games' 'tap id=galaxy' >crash
exits 1 ben run $app crash -s sim: --reset clear --yes
exits 0 ben crashes --json
json '.[0].known'

# A small change is a small diff, and both may change one path in different ways.
exits 0 ann path tag games nightly
share ann
same "$(changed_lines ann)" 2
exits 0 ben path insert games end back
exits 0 ben path untag games smoke
exits 0 ben findings new 1
share ben
share ann
exits 0 ann export games
has out 'tags nightly'
has out back
has out ' after='
exits 0 ann crashes --json
json '.[0].known | not'

# Page names and joins, also for a library that has yet to meet the page.
page_names() { "$@" pages --json | jq -c 'map(select(.visits > 0).name) | sort'; }
exits 0 ann pages --json
first=$(jq -r '.[0].name' out)
exits 0 ann pages rename "$first" 'Front door'
exits 0 ann pages join "$(ann pages --json | jq -r '.[1].name')" "$(ann pages --json | jq -r '.[2].name')"
share ann
share ben
same "$(page_names ben)" "$(page_names ann)"
exits 0 spoor sync ben/paths --library newcomer.db
exits 1 spoor run $app crash -s sim: --yes --library newcomer.db
same "$(SPOOR_LIBRARY=newcomer.db page_names spoor)" "$(page_names ann)"
exits 0 spoor sync ben/paths --library late.db --app $app
exits 0 spoor replay spare -s sim:messenger,build=2 --yes --library late.db --json
json '.repaired == 1'
same "$(SPOOR_LIBRARY=late.db page_names spoor)" '["Front door","Log in to Chat"]'
edit_file ben/paths/$app/app.pages '/Front door/d'
git -C ben commit -qam 'no names'
share ben
share ann
exits 0 ann pages --json
json ".[0].name == \"$first\""
same "$(page_names ben)" "$(page_names ann)"

# A rename takes its rule and includes along, and meets the other's edit.
exits 0 ann path rename login sign-in
share ann
has said 'renamed from login'
exits 0 ben path note login 'for alice'
share ben
share ann
names ben 'games sign-in spare'
exits 0 ben path orders
same "$(grep -c rule out)" 1
has $files/sign-in.path 'for alice'
git -C ann mv paths/$app/sign-in.path paths/$app/enter.path
exits 0 ann sync ann/paths
has $files/app.orders 'rule id=password enter'
has $files/games.path 'include enter'

# Deletions, from a folder and from a library. Comments stay.
rm $files/spare.path
echo '# ask first' >>$files/app.orders
exits 0 ann path forget $app 2
git -C ann add -A && git -C ann commit -qm tidy
share ann
share ben
names ben 'enter games'
exits 0 ben path orders
lacks out block
has $files/app.orders '# ask first'

# A conflict changes neither side, until it is settled.
exits 0 ann path insert games end home
share ann
exits 0 ben path insert games end shake
exits 0 ben path cut enter other
git -C ben pull -q origin main
for _ in 1 2; do exits 2 ben sync ben/paths; done
has err '--keep library NAME'
has ben/paths/$app/games.path home
has ben/paths/$app/other.path 'key enter'
exits 0 ben export games
has out shake
exits 0 ben sync ben/paths --keep library 'g*'
has ben/paths/$app/games.path shake
rm ben/paths/$app/enter.path
exits 2 ben sync ben/paths
has out 'needed in the library'
exits 0 ben sync ben/paths --keep library
has ben/paths/$app/enter.path 'key enter'
rm ben/paths/$app/other.path
exits 0 ben path note other mine
exits 2 ben sync ben/paths
exits 0 ben sync ben/paths --keep folder
names ben 'enter games'

# What cannot be read, or is gone as a whole, was not deleted.
printf '%s\n' '<<<<<<< HEAD' back ======= home '>>>>>>> theirs' >>ben/paths/$app/games.path
exits 2 ben sync ben/paths
has err 'git marked'
rm -r ben/paths
exits 0 ben sync ben/paths
names ben 'enter games'

# Files as another editor saved them are no change, and are not rewritten.
edit_file ben/paths/$app/games.path $'s/$/\r/'
exits 0 ben sync ben/paths
has out 'are alike'

# An import from a folder follows its deletions too, also into another checkout.
exits 0 ann export --all -o old/paths
exits 0 spoor import old/paths --replace
exits 0 spoor path cut games mine
mv old new
rm new/paths/$app/games.path
edit_file new/paths/$app/app.orders '/^rule/d'
exits 0 spoor import new/paths --replace
same "$(grep -c ^removed out)" 2
has err mine
names spoor 'enter mine'
exits 2 spoor path rm 'x*'
exits 0 spoor path rm '*e*'
names spoor ''
