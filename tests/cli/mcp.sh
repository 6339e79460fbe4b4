#!/usr/bin/env bash
# spoor mcp, message by message. tests/reference/mcp.sh uses the protocol's own client.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

echo '<app package="a.b"><activity name=".Main" title="Start"><button text="On" go=".Next"/><button text="Boom"><crash/></button></activity>
    <activity name=".Next" title="Next"/></app>' >app.xml
coproc spoor mcp -s sim:app.xml 2>err
send() { printf '%s\n' "$1" >&"${COPROC[1]}"; }
receive() { read -r answer <&"${COPROC[0]}" && echo "$answer" >out; }
message() { echo "{\"jsonrpc\":\"2.0\",\"id\":$1,\"method\":\"$2\",\"params\":${3:-null}}"; }
ask() { send "$(message 1 "$@")" && receive; }
# tool NAME ARGUMENTS: leaves the JSON of its first content in ./out.
tool() {
    ask tools/call "{\"name\":\"$1\",\"arguments\":${2:-null}}"
    json '.result.isError == (.result.content[0].text | fromjson | .ok | not)'
    jq -r '.result.content[0].text' out >text && mv text out
}

for case in 2025-03-26:2025-03-26 1999-01-01:2025-11-25; do
    ask initialize "{\"protocolVersion\":\"${case%:*}\",\"capabilities\":{},\"clientInfo\":{\"name\":\"robot\",\"version\":\"1\"}}"
    json ".id == 1 and .result.protocolVersion == \"${case#*:}\" and .result.capabilities.tools == {}"
done
send '{"jsonrpc":"2.0","method":"notifications/initialized"}'
ask tools/list
json '.result.tools | all(.inputSchema.type == "object") and (.[1].description | contains("\nlong-tap SELECTOR") and (contains("\nsender") | not))'
[[ ! -e $SPOOR_LIBRARY ]] || fail 'a session began before the first tool call'

ask server/discover '{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28"}}'
json '.result | .resultType == "complete" and .supportedVersions[0] == "2026-07-28" and .ttlMs > 0'
ask tools/list '{"_meta":{"io.modelcontextprotocol/protocolVersion":"2099-01-01"}}'
json '.error | .code == -32022 and .data.requested == "2099-01-01"'
ask resources/list
json '.error.code == -32601'
ask tools/call '{"name":"fly"}'
json '.error.code == -32602'
for case in '{"id:-32700' '[]:-32600' '7:-32600' '{"id":1,"method":"ping"}:-32600'; do
    send "${case%:*}" && receive
    json ".error.code == ${case##*:}"
done
send "[$(message 1 tools/call '{"name":"look"}'),$(message '"b"' ping)]" && receive
json 'map(.id) | sort == [1, "b"]'

tool act '{"commands":"tap text=On\nexpect activity=.Next\nsave on"}'
json '.ok and .page == "Next"'
tool act '{"commands":["back","fly"]}'
json '(.error | startswith("line 2: ")) and .page == "Next"'
tool act '{"commands":"back\ntap text=Boom"}'
json '.findings == [1]'
for bad in 'act {}' 'act {"commands":7}' 'explore {}' 'look {"x":1}' 'ticket {"id":9}' 'replay {"target":"on\nsave x"}'; do
    tool "${bad%% *}" "${bad#* }"
    json '.ok | not'
done
tool pages
json '.pages | map(.name) == ["Start", "Next"] and .[1].untried_labels == ["Back"]'
tool paths
json '.paths | map(.name) == ["on"]'
tool findings
json '.findings[0] | .id == 1 and .kind == "java"'
tool shrink '{"target":"finding:1"}'
json .ok
tool ticket '{"id":1}'
json '.ticket | contains("Boom")'
tool replay '{"target":"on","times":2}'
json '.ok and (.output | contains("2 of 2"))'

# A long call reports progress and leaves ping free. Once cancelled it gets no answer, and the session goes on.
send "$(message 7 tools/call '{"name":"explore","arguments":{"time":"9000d"},"_meta":{"progressToken":"t"}}')"
receive
json '.method == "notifications/progress" and .params.progressToken == "t"'
first=$(jq .params.progress out)
receive
json ".params.progress > $first"
send "$(message 8 ping)"
until receive && [[ $answer == *'"id":8'* ]]; do :; done
send '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":7}}'
send "$(message 9 tools/call '{"name":"act","arguments":{"commands":"launch"}}')"
until receive && [[ $answer == *'"id"'* ]]; do :; done
json '.id == 9 and (.result.isError | not)'
pid=$COPROC_PID
kill "$pid"
exits 143 wait "$pid"
exits 0 spoor runs --json
json 'length == 1 and .[0].ending == "interrupted"'

# Trouble with the device is the tool's error, and what was asked before the input ended is answered.
message 1 tools/call '{"name":"look"}' | exits 0 spoor mcp a.b -s sim:missing.xml
json '.result | .isError and (.content[0].text | contains("missing.xml"))'
