# shellcheck shell=bash
# Drives the UI in a tmux server of its own. Source it after lib.sh. Every check polls the terminal's content.

# A socket's path is short, and a scratch folder's may not be.
tm() { tmux -u -f /dev/null -S tmux.sock "$@"; }
ui_has_ended() { [[ ! -s pid || $(ps -o stat= -p "$(<pid)") == @(|Z*) ]]; }
close_terminal() {
    tm kill-server 2>/dev/null || true
    wait_for 'the UI to end' ui_has_ended
}
at_exit close_terminal

screen() { tm capture-pane -p; }
styled_screen() { tm capture-pane -p -e; }

# wait_for WHAT COMMAND...
wait_for() {
    local what=$1 deadline=$((SECONDS + ${PATIENCE:-60}))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for $what"$'\n'"$(screen)"
        sleep 0.05
    done
}

# Each keeps the screen that it judged in $seen. shows TEXT [ABSENT]
seen=
shows() { seen=$(screen) && [[ $seen == *"$1"* && ($# == 1 || $seen != *"$2"*) ]]; }
shows_like() { seen=$(screen) && grep -E -- "$1" <<<"$seen" >/dev/null; }

# see TEXT..., see_like REGEX
see() {
    local text
    for text; do wait_for "'$text'" shows "$text"; done
}
see_like() { wait_for "/$1/" shows_like "$1"; }

# A screen that is not drawn yet lacks any text, so a check for absence needs proof that the UI has caught up.
# see_without PROOF TEXT: one screen has the first and lacks the second.
see_without() { wait_for "'$1' without '$2'" shows "$1" "$2"; }

# see_go TEXT: the last check saw it, and now it leaves the UI's frame.
see_go() {
    [[ $seen == *"$1"* ]] || fail "'$1' cannot go, since the last check did not see it"$'\n'"$seen"
    see_without ' spoor  ' "$1"
}

# press KEY...: by tmux's names. write TEXT types it; enter TEXT also presses Enter.
press() { tm send-keys -- "$@"; }
write() { tm send-keys -l -- "$1"; }
enter() { write "$1" && press Enter; }
paste_text() { tm set-buffer -- "$1" && tm paste-buffer -p; }

# run_command LINE: at the UI's prompt.
run_command() { enter ":$1"; }

# select_row TEXT: moves the cursor to the next row that holds it.
select_row() { enter "/$1"; }

# click COLUMN ROW, counted from 1. wheel_down is the same for the wheel.
mouse() { tm send-keys -H 1b 5b 4d "$(printf %x $((32 + $1)))" "$(printf %x $((32 + $2)))" "$(printf %x $((32 + $3)))"; }
click() { mouse 0 "$@" && mouse 3 "$@"; }
wheel_down() { mouse 65 "$@"; }

# click_on TEXT: on its first letter, in the last row that holds it. All before it in that row must be narrow.
click_on() {
    local row
    see "$1"
    row=$(screen | grep -nF -- "$1" | tail -n 1)
    local before=${row#*:}
    before=${before%%"$1"*}
    click $((${#before} + 1)) "${row%%:*}"
}

resize() { tm resize-window -x "$1" -y "$2"; }

# open_terminal COLUMNS ROWS: with a shell in it.
open_terminal() {
    tm start-server \; set -g status off \; set -g default-terminal screen-256color \; \
        new-session -d -x "$1" -y "$2" 'PS1="ready> " exec bash --norc --noprofile'
    see 'ready>'
}

# start_ui COMMAND...: runs it in the terminal. Its process id goes to ./pid.
start_ui() {
    # The last shell may still be reading its script, so that file is replaced and not overwritten.
    rm -f pid status start.sh
    {
        echo 'trap : INT QUIT; ulimit -c 0; clear; stty -g >modes.before'
        echo "sh -c 'echo \$\$ >pid; exec env \"\$@\"' sh ${*@Q}"
        # shellcheck disable=SC2016
        echo 'code=$?; stty -g >modes.after; echo $code >status'
    } >start.sh
    enter 'bash start.sh'
}

# start_chat: the UI on the built-in messenger, from cleared data.
start_chat() {
    start_ui spoor com.example.chat -s sim: --reset clear --seed 1
    see PAUSED 'Log in'
}

terminal_is_plain() {
    [[ $(tm display -p '#{alternate_on}#{cursor_flag}#{mouse_any_flag}#{keypad_cursor_flag}') == 0100 ]]
}

# ui_exits CODE: and it must have left the terminal as it found it.
ui_exits() {
    wait_for 'the UI to exit' test -s status
    same "$(<status)" "$1"
    same "$(<modes.after)" "$(<modes.before)"
    wait_for 'the terminal to be restored' terminal_is_plain
}

# quit_ui CODE
quit_ui() {
    press Q
    ui_exits "$1"
}

# log_in_by_hand: from the messenger's first screen, by keys alone.
log_in_by_hand() {
    select_row '"Log in"'
    press Enter
    see LoginUI 'types into this field'
    press t
    see 'Type into id=user'
    enter alice
    see 'type id=user "alice"'
    select_row password
    press t
    see 'Only the name is recorded'
    enter wonderland
    # shellcheck disable=SC2016
    see 'type id=password $PASSWORD'
    select_row submit
    press Enter
    see_like '^ LauncherUI'
}
