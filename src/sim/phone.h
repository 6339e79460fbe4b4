/* The built-in phone's display and input: which window is in front, and where a touch lands. */
#pragma once

#include "sim/app.h"
#include "sim/faults.h"

typedef struct {
    SpoorSimSystem system;
    SpoorSimFaults faults;
    SpoorSimApp *app;
    bool app_in_front;
    SpoorSimScene *scene;
    bool scene_is_app;
    GString *xml;
    SpoorScreen *screen; /* parsed from `xml` */
    bool screen_is_current;
    GHashTable *activities_reached;
} SpoorSimPhone;

/* The caller then sets up the faults and the app, both of which the phone comes to own. */
void spoor_sim_phone_init(SpoorSimPhone *phone);
void spoor_sim_phone_clear(SpoorSimPhone *phone);

/* Moves the clock on. */
void spoor_sim_phone_pass(SpoorSimPhone *phone, gint64 ms);

/* Caller unrefs. */
SpoorScreen *spoor_sim_phone_screen(SpoorSimPhone *phone, GError **error);

bool spoor_sim_phone_handles(SpoorVerb verb);

/* Delivers the input now; with `faulty`, it may be dropped or mistaken. False if no app takes that intent. */
bool spoor_sim_phone_deliver(SpoorSimPhone *phone, const SpoorInput *input, bool faulty);

void spoor_sim_phone_clear_data(SpoorSimPhone *phone);
