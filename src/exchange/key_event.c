#include "exchange/key_event.h"

#include "path/keys.h"

SpoorEvent *spoor_event_new_key(int code)
{
    if (code == SPOOR_KEY_BACK || code == SPOOR_KEY_HOME)
        return spoor_event_new(code == SPOOR_KEY_BACK ? SPOOR_VERB_BACK : SPOOR_VERB_HOME, NULL);
    g_autofree char *name = spoor_key_name(code);
    return spoor_event_new(SPOOR_VERB_KEY, name, NULL);
}
