/* What a library shares with a folder besides paths and orders, and what it remembers of that folder. Call
 * these in a transaction, which also tells whether they failed. */
#pragma once

#include "library/library.h"

/* Its strings lie in its own block. */
typedef struct {
    char *package, *key, *text;
    char *detail; /* nullable */
} SpoorSharedRow;

/* Of SpoorSharedRow: what the library and the folder both had when they were last alike. `detail` is its
 * kind. A folder that has moved is known by its last name. */
GPtrArray *spoor_library_agreed(SpoorLibrary *library, const char *folder, GError **error);

/* A `text` of NULL forgets it. */
void spoor_library_agree(SpoorLibrary *library, const char *folder, const SpoorSharedRow *row);

/* Of SpoorSharedRow: the known marks, with titles for `text`. A mark has one key in every library, and waits
 * for its finding where that was not met yet. A plain signature will also do for a key. */
GPtrArray *spoor_library_marks(SpoorLibrary *library, GError **error);

/* A `title` of NULL takes the mark away. */
void spoor_library_set_mark(SpoorLibrary *library, const char *package, const char *key, const char *title);

/* A page that was named or has parts, or else a part of another. Its strings lie in its own block. */
typedef struct {
    char *package, *key; /* keys are 16 hex digits */
    bool is_part;
    char *value; /* its name, or the key of its whole */
    char *activity;
    char *first_name; /* what spoor called it; with the activity, that finds it in a library that has another
                         key for it */
} SpoorSharedPage;

/* Of SpoorSharedPage. */
GPtrArray *spoor_library_shared_pages(SpoorLibrary *library, GError **error);

/* Whether the page with this key has had a name that spoor did not give it here. */
bool spoor_library_page_was_renamed(SpoorLibrary *library, const char *package, const char *key);

/* Adds the page if no run has met it yet. A `value` of NULL takes the name or the join back. */
bool spoor_library_set_page(SpoorLibrary *library, const SpoorSharedPage *page, GError **error);

/* The paths and orders of a folder. */
typedef struct SpoorSuite {
    GPtrArray *paths;  /* of SpoorPath, each with a name */
    GPtrArray *orders; /* of SpoorOrder */
    GPtrArray *files;  /* the name of the file of each path */
} SpoorSuite;

/* From now on this handle has those in place of the library's own, and changes to them go when it is closed.
 * A name that several of them have means none. It needs no transaction, and borrows `suite`. */
bool spoor_library_use_suite(SpoorLibrary *library, const SpoorSuite *suite, GError **error);

/* The file of the suite's path that `target` names; any other target as it is. Not a copy. */
const char *spoor_library_suite_target(SpoorLibrary *library, const char *target);

/* Appends a string to `warnings` for each include or rule that has no path, and for two rules with one
 * trigger. */
void spoor_library_list_loose_ends(SpoorLibrary *library, GPtrArray *warnings);
