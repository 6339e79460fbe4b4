/* The screen as a program reads it: small, and with a selector for all that can be acted on. */
#pragma once

#include "exchange/json.h"
#include "run/session.h"

/* Adds `texts` and `widgets` to `into`. `sets` (nullable) has the set of each widget. Pure. */
void spoor_view_add_screen(json_t *into, const SpoorScreen *screen, const SpoorSet *sets);

/* The same for the session's screen, after `page` and `activity`. Secrets are blanked, and an app that an
 * agent may not see gives only its name, as `other_app`. The session's thread. */
void spoor_view_add(json_t *into, SpoorSession *session);

/* Such an object as lines for a person. Caller frees. */
char *spoor_view_format(const json_t *view);
