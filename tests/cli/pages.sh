#!/usr/bin/env bash
# Pages: listing, renaming and joining them, and what becomes of them in a merge, a prune and an upgrade.
# shellcheck source=../support/messenger.sh
source "$(dirname "$0")/../support/messenger.sh"

names() { spoor pages --json "$@" | jq -r 'map(select(.activity | endswith("LauncherUI")).name) | join(",")'; }
tabs=('tap text="Contacts"' 'tap text="Me"' 'tap text="Contacts"')

logged_in 0 "${tabs[@]}"
json '.pages == 5 and .activities == 3'
exits 0 spoor pages --json
json 'map(select(.activity | endswith("LauncherUI")) | [.name, .visits]) == [["Chats", 1], ["Contacts", 2], ["Me", 1]]'
json 'all(.id > 0 and .package == "com.example.chat") and .[-1].untried > 2'
exits 0 spoor pages show me --json
json '.from == [{page: "Contacts", event: "tap text=\"Me\""}]'
json '[.widgets[] | select(.tried) | .label] == ["Contacts"] and any(.widgets[]; .label == "Settings")'
cp "$SPOOR_LIBRARY" unnamed.db

# A name lasts through later runs and builds, and the former one still finds the page.
exits 0 spoor pages rename Me 'My "own" page'
exits 2 spoor pages rename Chats 'my "own" PAGE'
has err 'pages join'
exits 2 spoor pages rename Chats $'two\nlines'
exits 2 spoor pages rename Nowhere Else
# shellcheck disable=SC2016 # the reference is spoor's
ANDROID_SERIAL=sim:messenger,build=2 script 0 'tap text="Log in"' 'type id=account "alice"' 'type id=password $PASSWORD' \
    'tap id=login_button' "${tabs[@]}"
before=$(names)
same "$before" 'Chats,Contacts,My "own" page'
exits 0 spoor pages show Me
has out 'My "own" page'

exits 0 spoor pages join Chats Contacts
exits 0 spoor pages --json
json '.[3].name != "Contacts" and .[2].name == "Chats" and .[2].visits == 6'
logged_in 0 "${tabs[@]}"
json '.pages == 4'
exits 0 spoor pages split Chats
same "$(names)" "$before"
exits 2 spoor pages split Chats

# A merge matches the pages, takes a tester's names, and changes nothing the second time.
for _ in 1 2; do
    exits 0 spoor merge "$SPOOR_LIBRARY" --library unnamed.db
    same "$(names --library unnamed.db)" "$before"
    same "$(spoor pages --json --library unnamed.db | jq '.[4].visits')" 3
done

# Pages outlive their runs.
exits 0 spoor path prune keep=0 --yes
logged_in 0 "${tabs[@]}"
same "$(names)" "$before"

# page= stands wherever activity= does, under either name.
logged_in 0 'expect page=Chats' 'goto Me' 'expect page="My \"own\" page"' 'goto contacts' 'expect page=Contacts' 'save tabs'
has err 'reached Contacts'
same "$(steps_of tabs | tail -n 1)" 'expect page="Contacts"'
logged_in 4 'expect page=Me'
has err 'Chats shows, not Me'
printf '%s\n' 'spoor-path 1' "app $app" 'tap text="Discover"' >leave.path
logged_in 0 'rule page=Chats leave.path' 'explore --steps 1' 'expect page=Discover' 'unrule leave.path'
logged_in 4 'block page=Me' 'tap text=Me' 'tap text=Settings'
has err 'blocked by'
exits 0 spoor path forget "$app" 1
exits 4 spoor explore "$app" --steps 2 --min-pages 9
has err 'of the 9 pages'
exits 0 spoor explore "$app" --steps 2 --min-pages 1

exits 0 spoor path extract
exits 0 spoor replay to-Contacts to-My-own-page --yes
exits 0 spoor pages rename Contacts People
exits 0 spoor paths --page People --json
json 'any(.name == "to-Contacts") and any(.name == "tabs") and all(.name != "to-Chats")'
exits 0 spoor path extract
lacks out Saved

# In an app with one activity, a path expects its page.
cat >one.xml <<'XML'
<app package="com.example.one"><var name="tab" value="0"/><activity name=".Main">
  <tabs var="tab"><tab text="Inbox"><button text="Write"/></tab><tab text="Sent"><button text="Sort"/></tab></tabs>
</activity></app>
XML
exits 0 spoor run com.example.one - -s sim:one.xml <<<$'launch\ntap text=Sent\nsave sent\npath expect sent'
same "$(steps_of sent | tail -n 1)" 'expect page="Sent"'

# A row does not name the menu that every row opens, but it names a page that its activity is called after.
new_library
logged_in 0 'long-tap text=Bob' 'expect page="Chats > Menu"' back 'tap text=Me' 'tap text=Settings' 'tap text=General' \
    'expect page=General'

# A chat is the same page with another contact, in a build that renames some of its ids.
logged_in 0 'tap text=Bob'
# shellcheck disable=SC2016 # the reference is spoor's
ANDROID_SERIAL=sim:messenger,build=2 script 0 'tap text="Log in"' 'type id=account "alice"' 'type id=password $PASSWORD' \
    'tap id=login_button' 'tap text=Carol' 'expect page=Chatting'

# A name that was made unique travels with the path that expects it, to a library that would not need that.
new_library
logged_in 0 'tap text=Me' 'tap text=Settings' 'tap text=Chats' 'expect page="Settings > Chats"' 'save settings'
exits 0 spoor sync folder
has "folder/$app/app.pages" '"Settings › Chats"'
lacks "folder/$app/app.pages" '"Me"'
exits 0 spoor sync folder --json
json '.changes == []'

# No new page takes a name that another has had.
new_library
logged_in 0
exits 0 spoor pages rename Chats Inbox
logged_in 0 'tap text=Me' 'tap text=Settings' 'tap text=Chats' 'expect page="Settings > Chats"' back back 'tap text=Chats' \
    'expect page=Chats'
