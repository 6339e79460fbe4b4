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

# The app writes its log once a second, yet each step gets its own handlers, and none that ran between two steps.
echo '<app package="com.e"><activity name=".M"><button text="A" go=".N"/><button text="Idle"/></activity>
  <activity name=".N"><button text="B" go=".M"/></activity></app>' >m.xml
printf '%s\n' 'tap text=A' 'tap text=B' 'tap text=A gap=10' 'tap text=B' 'tap text=A' 'save own' >script
exits 0 spoor run com.e script -s sim:m.xml "${logged[@]}"
same "$(spoor export own | grep -o 'handlers=[A-Z][^ ]*' | tail -n 2 | xargs)" 'handlers=N.onClick handlers=M.onClick'
