#!/bin/bash
# A sender is set up from the menu of interventions, and offered for the rc file.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
# shellcheck source=../support/tmux.sh
source "$SPOOR_SOURCE/tests/support/tmux.sh"

mkdir -p .config/spoor
printf '# mine' >.config/spoor/rc
printf '#!/bin/sh\necho "$@" >%s/sent\n' "$PWD" >send.sh
chmod +x send.sh
open_terminal 100 30
start_chat
press i
see Intervene
enter sender
see FRIEND
enter bob
press Enter
enter './send.sh {friend} "says {content}"'
see 'Keep this in'
press y
see 'added to'
same "$(<.config/spoor/rc)" "# mine"$'\n'"sender bob run $PWD/send.sh \"{friend}\" \"says {content}\""

press :
enter 'sender carol run ./nothing.sh'
see 'there is no program'
press :
enter 'sender carol run ./send.sh'
see 'Keep this in'
press n
see 'only for this session'
lacks .config/spoor/rc carol

# A later run has it.
echo 'message bob text hi' | spoor run com.example.chat - -s sim: --library later.db >out 2>err || fail "$(<err)"
same "$(<sent)" 'bob says hi'
