/* What spoor and an advisor say to each other. Private to this folder. */
#pragma once

#include <jansson.h>

#include "run/session.h"

/* `question` with the app, the latest steps and the commands that may be used. Takes it. Caller frees. */
char *spoor_advice_question(json_t *question, SpoorSession *session);

typedef struct {
    GPtrArray *lines; /* of strings, each an event or `login` */
    bool done;        /* it says that the goal is reached after them */
} SpoorAdvice;

/* Fails, with no line kept, if any cannot be used. The caller clears `advice` either way. Pure. */
bool spoor_advice_parse(SpoorAdvice *advice, const char *answer, GError **error);
void spoor_advice_clear(SpoorAdvice *advice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorAdvice, spoor_advice_clear)
