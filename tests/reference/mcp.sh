#!/usr/bin/env bash
# spoor mcp with the protocol's own client, which is in $SPOOR_NODE_MODULES.
: "${SPOOR_NODE_MODULES:?name the node_modules folder that holds @modelcontextprotocol/sdk}"
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

client() { node "$SPOOR_SOURCE/tests/reference/mcp_client.mjs" "$@"; }

client protocol com.example.chat -s sim: --seed 1
