#!/bin/sh
# A sender: spoor runs it for `message FRIEND KIND CONTENT`, and takes a failure as a message that was not sent.
# This one posts to a test hook of the app's backend, whose address is in $CHAT_TEST_HOOK.
set -eu
: "${CHAT_TEST_HOOK:?set it to the address that makes a test account send a message}"
exec curl --silent --show-error --fail --max-time 20 \
    --data-urlencode "from=$1" --data-urlencode "kind=$2" --data-urlencode "content=${3:-}" "$CHAT_TEST_HOOK"
