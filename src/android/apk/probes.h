/* The probes of an instrumented app, and which of them have run. Pure.
 *
 * Their list is text. A line "@com/example/Main.java" names a source file. Any other line is a method, with
 * the numbers of its source lines. The method, and then each of those, has the next probe's number, from 0.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The file in which the app notes each handler that runs, and each probe when it first runs. */
#define SPOOR_PROBE_LOG "spoor.log"
#define SPOOR_PROBE_LOG_FORMAT "/sdcard/Android/data/%s/files/" SPOOR_PROBE_LOG

typedef struct SpoorProbes SpoorProbes;

/* NULL if the list has no probe. */
SpoorProbes *spoor_probes_new(const char *list);
void spoor_probes_free(SpoorProbes *probes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorProbes, spoor_probes_free)

/* Takes in the lines of `log` that are a probe's number. Those that had not run before are appended to
 * `fresh`, which is nullable. */
void spoor_probes_read_log(SpoorProbes *probes, const char *log, GString *fresh);

/* `lines` is 0 where the build has no line numbers. */
typedef struct {
    int methods, methods_run;
    int lines, lines_run;
} SpoorCodeCounts;

SpoorCodeCounts spoor_probes_counts(const SpoorProbes *probes);

/* "31% of 5120 lines, 40% of 900 methods". Caller frees. */
char *spoor_code_counts_describe(SpoorCodeCounts counts);

typedef struct {
    const char *file; /* "com/example/Main.java"; one pointer for all of its lines */
    int number;
    bool ran;
} SpoorProbedLine;

/* Of SpoorProbedLine; borrowed. */
const GPtrArray *spoor_probes_lines(const SpoorProbes *probes);
