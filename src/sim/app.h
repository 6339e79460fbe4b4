/* An app on the built-in phone: a running model, or a recording being played. */
#pragma once

#include "sim/scene.h"
#include "sim/system.h"

typedef struct SpoorSimApp SpoorSimApp;

/* `touch`, `swipe`, `key` and `type` are called only while the app has a window. */
typedef struct {
    /* Opens the launcher activity, unless the app has a window already. */
    void (*start)(SpoorSimApp *app);
    void (*stop)(SpoorSimApp *app, bool wipe); /* `wipe` clears its data too */

    /* The front window, which the caller frees, or NULL when there is none. */
    SpoorSimScene *(*draw)(SpoorSimApp *app);

    /* `view` is from the last scene. It is NULL for a touch outside the window, or a swipe on what cannot
     * scroll. */
    void (*touch)(SpoorSimApp *app, const SpoorSimView *view, bool held);
    void (*swipe)(SpoorSimApp *app, const SpoorSimView *view, int dx, int dy);
    void (*key)(SpoorSimApp *app, int code);
    void (*type)(SpoorSimApp *app, const char *text);
    void (*release)(SpoorSimApp *app); /* frees what the implementation adds to SpoorSimApp */

    /* An app that reacts to no intervention, or has no timers, leaves these NULL. Each returns whether the
     * app did anything. */
    bool (*react)(SpoorSimApp *app, const SpoorInput *input);
    bool (*advance)(SpoorSimApp *app, gint64 until_ms); /* moves the clock to the timers due, and runs them */
} SpoorSimAppOps;

/* The first member of each implementation's own struct. */
struct SpoorSimApp {
    const SpoorSimAppOps *ops;
    SpoorSimSystem *system; /* borrowed */
    SpoorApp about;
    char *label;
    int width, height; /* of the display, upright */
    int layouts_reached;
};

/* `options` maps the names of the model's options to values. Both block while they load. */
SpoorSimApp *spoor_sim_model_open(SpoorSimSystem *system, const char *filename, GHashTable *options,
                                  GError **error);
SpoorSimApp *spoor_sim_recording_open(SpoorSimSystem *system, const char *folder, GError **error);

static inline void spoor_sim_app_free(SpoorSimApp *app)
{
    app->ops->release(app);
    spoor_app_clear(&app->about);
    g_free(app->label);
    g_free(app);
}
