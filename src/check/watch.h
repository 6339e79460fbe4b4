/* What the checks remember between steps. Belongs to the session's thread. */
#pragma once

#include "path/order.h"
#include "path/step.h"

typedef struct SpoorWatch SpoorWatch;

/* Gives the lines of the events that brought text in earlier runs, or NULL. Caller frees. It is called once,
 * and only if a suspect text shows. */
typedef char **SpoorTextSource(void *data);

/* `earlier` is nullable. */
SpoorWatch *spoor_watch_new(SpoorTextSource *earlier, void *data);
void spoor_watch_free(SpoorWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorWatch, spoor_watch_free)

/* Adds a `never` order, if it is new. The line is a whole order, or the title of a finding of that kind. */
bool spoor_watch_add_never(SpoorWatch *watch, const char *line, GError **error);

/* Of SpoorParsedOrder. */
const GArray *spoor_watch_nevers(const SpoorWatch *watch);

void spoor_watch_add_step(SpoorWatch *watch, const SpoorStep *step);

/* False if it is the screen that was added last. */
bool spoor_watch_add_screen(SpoorWatch *watch, const SpoorScreen *screen);

/* False if it has been added since the app was launched, or a replay began. */
bool spoor_watch_add_signature(SpoorWatch *watch, const char *signature);

/* Nullable. */
const SpoorStep *spoor_watch_last_step(const SpoorWatch *watch);

/* The set of all that was typed, or sent to the app as a message. */
GHashTable *spoor_watch_typed(SpoorWatch *watch);

/* What the `state` check knows. Only state.c writes it. */
typedef struct {
    GHashTable *entered; /* the keys of the widgets that a step has changed */
    SpoorScreen *before; /* the app, before it was rotated or left; nullable */
    bool was_left;
} SpoorFormState;

SpoorFormState *spoor_watch_form(SpoorWatch *watch);
