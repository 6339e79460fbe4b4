#!/usr/bin/env bash
# spoor mcp with the protocol's own client, which is in $SPOOR_NODE_MODULES.
: "${SPOOR_NODE_MODULES:?name the node_modules folder that holds @modelcontextprotocol/sdk}"
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

client() { node "$SPOOR_SOURCE/tests/reference/mcp_client.mjs" "$@"; }

client protocol com.example.chat -s sim: --seed 1

# An agent adds a transaction to a real app. The path then does it again from wiped data, with no agent.
add_and_replay() {
    echo 'set timeout 2m' >rc
    client budget "$PHONE_PACKAGE" --reset clear --rc rc
    exits 0 spoor replay add-transaction --rc rc -v
    cat err out
}
with_phone "$SPOOR_REFERENCE/apps/budget.serve" --server -- add_and_replay
