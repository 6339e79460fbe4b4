#!/usr/bin/env bash
# An agent joins the UI's session, and the tester takes over.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

open_terminal 100 30
echo 'set pause-on-need off' >rc
start_ui spoor com.example.chat -s sim: --seed 1 --rc rc
see PAUSED 'Log in'
sockets=(.local/state/spoor/sessions/*.sock)
[[ ! -S ${sockets[0]} ]] || same "$(mode_of "${sockets[0]}" "${sockets[0]%/*}")" '600 700'

# Its own options lift nothing.
coproc spoor run com.example.chat - --stream -s sim: --name coding-robot --guard off --reset clear 2>err
send() { printf '%s\n' "$1" >&"${COPROC[1]}"; }
receive() { read -r answer <&"${COPROC[0]}" && echo "$answer" >out; }
ask() { send "$1" && receive; }
ask 'tap text="Log in"'
json '.ok and (.activity | endswith("LoginUI"))'
see 'coding-robot joined: P pauses'
see_like '2  coding-robot +tap text="Log in"'

send 'launch fresh'
see "coding-robot wants to wipe the app's data"
press n
receive
json '.ok | not'

press P
see 'coding-robot paused: P hands back'
ask back
json '(.error | contains("paused you")) and (.activity | endswith("LoginUI"))'
press BSpace
see_like 'you +back'
ask look
json '.ok and (.widgets | any(.label == "Log in"))'
press P
see 'P pauses'

# A key that acts ends the agent's long call, and so does the agent's leaving.
send 'explore 9000d'
see EXPLORING
run_command 'launch'
receive
see 'P hands back' PAUSED
json '.error | contains("paused you")'
press P
see 'P pauses'
send 'explore 9000d'
see EXPLORING
kill "$COPROC_PID"
see_without PAUSED 'P pauses'

printf '%s\n' '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"act","arguments":{"commands":"launch\ntap text=\"Log in\"\nsave mine"}}}' |
    exits 0 spoor mcp
json '.result.isError | not'
see_like 'agent +tap text="Log in"'
same "$(spoor runs --json | jq length)" 1

# Another device gets a session of its own.
echo look | exits 0 spoor run com.example.chat - --stream -s sim:messenger,build=2
same "$(spoor runs --json | jq length)" 2

coproc spoor run com.example.chat - --stream 2>err
pid=$COPROC_PID
ask look
quit_ui 0
for _ in 1 2; do
    ask back
    json '.error | contains("closed the UI")'
done
input=${COPROC[1]}
exec {input}>&-
exits 4 wait "$pid"
[[ ! -e ${sockets[0]} ]] || fail 'the socket was left'
