/* What spoor learns from an app's APK before the first tap. It never changes once made. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Where `spoor instrument` leaves the list of its probes. */
#define SPOOR_PROBES_ENTRY "spoor-probes.txt"

typedef struct {
    const char *from, *to;
    const char **widgets; /* selectors; there may be none */
} SpoorApkEdge;

/* Its lists of strings end with NULL. All strings lie in `stored`. */
typedef struct {
    const char *package;
    const char **activities; /* full class names, without aliases */
    const char **launchers;  /* aliases too */
    const char **links;      /* one URL for each scheme, host and path that a browser may open */
    GArray *edges;           /* of SpoorApkEdge */
    GVariant *strings;       /* for screen/app_strings.h */
    const char *probes;      /* for probes.h; "" unless the app is instrumented */
    GVariant *stored;        /* all of it, as bytes that spoor_apk_load() reads */
} SpoorApk;

/* `filenames` are the APKs of one build, or a folder of them, and end with NULL. Blocks. */
SpoorApk *spoor_apk_read(const char *const *filenames, GError **error);

/* NULL if this release did not store these bytes. */
SpoorApk *spoor_apk_load(GBytes *stored);

void spoor_apk_free(SpoorApk *apk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorApk, spoor_apk_free)

/* "MainActivity (id=settings)", for the first few edges that lead to `activity`; NULL if none does. Caller
 * frees. */
char *spoor_apk_opens_from(const SpoorApk *apk, const char *activity);
