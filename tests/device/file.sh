#!/bin/bash
# `file` finds its file through the picker's search, and takes it off the phone again.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../fake-adb/lib.sh
source "$SPOOR_SOURCE/tests/fake-adb/lib.sh"

# "Next" opens a picker that lists a file only once it has been searched for.
customise "$(
    cat <<'END'
before focus; before widgets; before label; before press; before hierarchy
picking() { [[ $(state activity) == Second ]]; }
focus() { if picking; then old_focus | sed "s|$app/|com.android.documentsui/|"; else old_focus; fi; }
hierarchy() { if picking; then old_hierarchy | sed "s/$app/com.android.documentsui/g; s|id/field|id/search_src_text|"; else old_hierarchy; fi; }
widgets() {
    picking || { old_widgets; return; }
    if [[ ! -f focused ]]; then echo option_menu_search
    elif [[ -s field && -f root/sdcard/Download/spoor-files/$(<field) ]]; then echo field title
    else echo field; fi
}
label() { if [[ $1 == title ]]; then state field; else old_label "$1"; fi; }
press() {
    case $1 in
    option_menu_search) touch focused ;;
    title) cp "root/sdcard/Download/spoor-files/$(<field)" picked; echo Main >activity; rm focused field ;;
    *) old_press "$1" ;;
    esac
}
END
)"
name="it's a \$(receipt).pdf"
echo content >"$name"
steps 0 -- launch 'tap id=next' "file \"$name\"" 'expect activity=.Main'
same "$(<"$phone/picked")" content
same "$(ls -A "$phone/root/sdcard/Download")" ''

# One of the tester's own files could be taken for it.
echo private >"$phone/root/sdcard/Download/$name"
printf '%s\n' launch 'tap id=next' "file \"$name\"" >steps.txt
spoor run "$app" steps.txt 2>err && fail "it passed"
has err 'give yours another name'
same "$(<"$phone/root/sdcard/Download/$name")" private
