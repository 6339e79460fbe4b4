/* Puts probes into the smali of a class. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int methods, handlers, lines; /* that got a probe */
    int skipped;                  /* methods and lines where none is safe */
} SpoorProbeCounts;

typedef struct {
    const char *package;  /* of the app; borrowed */
    GHashTable *handlers; /* the names of such methods; borrowed */
    const char *unit;     /* the type of Kotlin's Unit; borrowed */
    GString *list;        /* as android/apk/probes.h reads it; borrowed */
    SpoorProbeCounts counts;
} SpoorProber;

/* Handlers are probed in every class; methods and lines only in the app's own. Caller frees. */
char *spoor_probe_class(SpoorProber *prober, const char *smali);
