/* The library's tables and their versions. For this folder only. */
#pragma once

#include "library/db.h"

enum {
    SPOOR_LIBRARY_APPLICATION_ID = 0x53706f72, /* "Spor" */
};

/* The version that this release writes. */
int spoor_schema_version(void);

/* Brings an empty or older database to that version, all or nothing. */
bool spoor_schema_upgrade(SpoorLibrary *library, GError **error);
