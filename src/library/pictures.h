/* Small pictures, each of a subject in one build of an app. Together they keep to a budget. */
#pragma once

#include "library/library.h"

enum {
    SPOOR_PICTURE_BYTES = 16 << 10, /* the most for one */
    /* for one of a note, a bug or a failed replay, which must be legible */
    SPOOR_OWN_PICTURE_BYTES = 64 << 10,
    /* past that, those of earlier builds go, then old pages, then old findings */
    SPOOR_ALL_PICTURES_BYTES = 32 << 20,
};

/* A subject is alike in every library. Caller frees. */
char *spoor_subject_page(guint64 key);
char *spoor_subject_finding(const char *signature);
char *spoor_subject_note(const char *key);

/* What showed when the last replay of this target diverged, or with `expected` what should have. */
char *spoor_subject_divergence(const char *target, bool expected);

/* Replaces the one of that subject and build. `build` is nullable. A `png` of NULL removes those of all
 * builds. */
bool spoor_library_put_picture(SpoorLibrary *library, const char *package, const char *subject,
                               const char *build, GBytes *png, GError **error);

/* A PNG of this build, or with NULL the latest of any. NULL if there is none. */
GBytes *spoor_library_picture(SpoorLibrary *library, const char *package, const char *subject,
                              const char *build);

/* The latest of another build than this, or else this one's. */
GBytes *spoor_library_earlier_picture(SpoorLibrary *library, const char *package, const char *subject,
                                      const char *build);

/* Removes pictures until the rest have at most `budget` bytes. Those of notes and bugs go last. */
bool spoor_library_trim_pictures(SpoorLibrary *library, gint64 budget, GError **error);
