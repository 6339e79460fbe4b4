#!/usr/bin/env bash
# --handler-log: the handlers that each step ran are recorded, explain a divergence, and go into a ticket.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"

logged=(--handler-log /sdcard/handlers.log --reset clear)
printf '%s\n' 'tap text="Log in"' 'expect id=password' 'save form' 'tap id=forgot' 'tap id=unfreeze' >script
exits 1 spoor run com.example.chat script -s sim: "${logged[@]}"
exits 0 spoor export form
has out 'handlers=WelcomeUI.onClick'

exits 0 spoor replay form -s sim: "${logged[@]}"
exits 4 spoor replay form -s sim:,drop=1 "${logged[@]}"
has out 'no handler ran'
has out 'cause: Injection Failure'
exits 4 spoor replay form -s sim:,drop=1
lacks out handler

exits 0 spoor report crash:1 -o ticket
has ticket/handlers.txt RecoverAccountUI
exits 0 spoor report crash:1 -o replayed -s sim: "${logged[@]}"
has replayed/handlers.txt RecoverAccountUI
has replayed/ticket.md '(handlers.txt)'
