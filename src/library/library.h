/* The SQLite store. A handle belongs to one thread; threads and processes share a file through handles of
 * their own. Every call in this folder blocks: one that writes waits up to two minutes for another writer.
 * Arrays that are returned own their items, and NULL or false sets `error`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "path/path.h"

typedef struct SpoorLibrary SpoorLibrary;

/* What is asked before a target is read from a file, before a stored path is replaced, and before a recorded
 * screen is shown. All zero asks nothing. */
typedef struct {
    bool (*check_file)(const char *filename, void *data, GError **error);
    bool (*check_replacing)(const SpoorPath *old, void *data, GError **error);
    bool (*may_show)(const SpoorSighting *screen, void *data);
    const char *package; /* the only app whose paths and findings may be read */
    void *data;
} SpoorLibraryGate;

void spoor_library_set_gate(SpoorLibrary *library, SpoorLibraryGate gate);

/* The gate's answers. */
bool spoor_library_check_app(const SpoorLibrary *library, const char *package, GError **error);
bool spoor_library_may_show(const SpoorLibrary *library, const SpoorSighting *screen);

/* A copy of `event`, or a manual step in its place if it tells of a screen that may not be shown. Caller
 * frees. */
SpoorEvent *spoor_library_show_event(const SpoorLibrary *library, const SpoorEvent *event);

/* The line of that. Caller frees. */
char *spoor_library_show_line(const SpoorLibrary *library, const SpoorEvent *event);

/* A `filename` of NULL stands for $SPOOR_LIBRARY, or else the file under the XDG data folder. Creates the
 * file, private to its owner, if there is none. One that is damaged, is no library, or comes from a newer
 * release is left untouched. On a full disk, it can still be read. */
SpoorLibrary *spoor_library_open(const char *filename, GError **error);

/* The file that a `filename` of NULL stands for. Caller frees. */
char *spoor_library_default_filename(void);

const char *spoor_library_filename(const SpoorLibrary *library);
void spoor_library_close(SpoorLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorLibrary, spoor_library_close)

/* For the handle of a session: where several apps have a path of one name, this app's is meant. */
void spoor_library_set_app(SpoorLibrary *library, const char *package);

/* For a thread that must not wait as long for another writer. */
void spoor_library_set_patience(SpoorLibrary *library, int ms);

/* Says that the program was told to end: from now on, no handle waits more than two seconds. Any thread. */
void spoor_library_stop_waiting(void);

/* A private copy of a library that must exist. The file is only read, and the copy goes when it is closed.
 * Damage is an error if `losses` is NULL; otherwise that gets a string, which it must own, for each thing
 * that is missing. */
SpoorLibrary *spoor_library_open_copy(const char *filename, GPtrArray *losses, GError **error);

/* Makes the calls between these two all or nothing, and one step for undo. Other writers wait meanwhile, so
 * do slow work first. Pairs may nest; the outermost decides. Pass `keep` as false if any call failed: `error`
 * then stays as that call set it, and the result is false. */
void spoor_library_begin(SpoorLibrary *library);
bool spoor_library_finish(SpoorLibrary *library, bool keep, GError **error);

/* Whether every call of the open transaction went well so far. */
bool spoor_library_is_well(SpoorLibrary *library, GError **error);
