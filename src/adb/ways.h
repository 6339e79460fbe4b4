/* The table of how each verb is carried out on a device that adb reaches. */
#pragma once

#include "adb/act.h"

typedef enum {
    SPOOR_DOER_SHELL,   /* the row's handler */
    SPOOR_DOER_CONSOLE, /* the emulator's */
    SPOOR_DOER_DRIVER,
    SPOOR_DOER_DISPLAY,
    SPOOR_DOER_LAUNCHER,
    SPOOR_DOER_STOPPER,
    SPOOR_DOER_PERSON,
    SPOOR_DOER_NOBODY,
} SpoorDoer;

typedef struct {
    SpoorVerb verb;
    bool (*applies)(const SpoorAct *act); /* NULL for always */
    SpoorDoer doer;
    const char *how; /* as in SpoorPlan; NULL for the driver, which has its own words */
    bool (*handler)(const SpoorAct *act, GError **error);
} SpoorAdbWay;

/* Static. The input's arguments may be NULL, to ask about the verb in general. Does not block. */
const SpoorAdbWay *spoor_adb_way_for(const SpoorAct *act);
