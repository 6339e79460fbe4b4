/* The library's tables and their formats. For this folder only. */
#pragma once

#include "library/db.h"

enum {
    SPOOR_LIBRARY_APPLICATION_ID = 0x53706f72, /* "Spor" */
    SPOOR_LIBRARY_FORMAT = 2,                  /* the one that this release writes */
};

/* A query must hold exactly these to use the indexes of such rows. */
#define IS_RULE "line GLOB 'rule *'"
#define NOTABLE_STEP "(new_page OR new_activity OR new_screen OR new_code OR by_person)"

/* Brings an empty or older database to the current format, all or nothing. Foreign keys must be off. */
bool spoor_schema_upgrade(SpoorLibrary *library, GError **error);

/* The two halves of an upgrade from format 1. The first renames the tables that have changed, and the second
 * moves their rows into the new ones. */
void spoor_format_1_set_aside(SpoorLibrary *library);
void spoor_format_1_convert(SpoorLibrary *library);

/* Fills the empty `copy` with all that can be read of `source`, and upgrades it. `losses` gets a string,
 * which it must own, for each kind of thing that could not be read. */
bool spoor_salvage(SpoorLibrary *source, SpoorLibrary *copy, GPtrArray *losses, GError **error);

/* Gives the handle empty tables of paths and orders, which hide those of the file. */
void spoor_schema_shadow_paths(SpoorLibrary *library);
