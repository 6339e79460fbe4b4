/* Line coverage, as JaCoCo's XML report or spoor's own probes give it. Pure. */
#pragma once

#include "android/apk/probes.h"

/* Of lines that hold code. A `total` of 0 means that nothing was measured. */
typedef struct {
    int covered, total;
} SpoorLineCount;

typedef struct {
    char *package;     /* "com/example/chat" */
    char *name;        /* "Main.java" */
    GHashTable *lines; /* the number of each line with code, to whether it ran; both by GINT_TO_POINTER */
    SpoorLineCount count;
} SpoorSourceFile;

typedef struct {
    SpoorLineCount count;
    GPtrArray *files; /* of SpoorSourceFile */
} SpoorLines;

/* A report without line numbers is an error, as it measures nothing. Errors start with `source`. */
SpoorLines *spoor_lines_parse(GBytes *xml, const char *source, GError **error);
SpoorLines *spoor_lines_of_probes(const SpoorProbes *probes);
void spoor_lines_free(SpoorLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorLines, spoor_lines_free)

typedef struct {
    char *name;    /* as the diff has it */
    bool measured; /* the report knows this file */
    SpoorLineCount count;
    char *missed; /* the changed lines that never ran: "12-14, 31" */
} SpoorChangedLines;

/* An array that owns a SpoorChangedLines for each source file of `changed` (of SpoorChangedFile) that gained
 * lines. `sum` gets their count. */
GPtrArray *spoor_lines_changed(const SpoorLines *lines, const GPtrArray *changed, SpoorLineCount *sum);
