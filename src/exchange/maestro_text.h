/* How a Maestro flow writes texts, and names widgets. Pure. */
#pragma once

#include "path/event.h"

/* Appends a YAML scalar that Maestro takes literally, never as JavaScript. */
void spoor_maestro_append_text(GString *out, const char *text);

/* Appends an argument: such a text, or a secret's variable. */
void spoor_maestro_append_argument(GString *out, const SpoorEvent *event, guint position);

typedef enum {
    SPOOR_NAMED_NOT, /* nothing was appended */
    SPOOR_NAMED_WELL,
    SPOOR_NAMED_LOOSELY, /* a part of the selector is lost, so it may find another widget */
    SPOOR_NAMED_BY_PLACE,
} SpoorNamed;

/* Appends the keys of a selector for the event's widget, without braces. `screen` (nullable) is the one that
 * it was recorded on. */
SpoorNamed spoor_maestro_append_selector(GString *out, const SpoorEvent *event, const SpoorScreen *screen);
