/* Runs, their steps and their screens. */
#pragma once

#include "library/library.h"
#include "path/path.h"
#include "path/step.h"

typedef struct {
    gint64 id;
    char *package, *build, *device, *driver;
    char *kind; /* "guided", "sets" or "monkey" when exploring; else "interactive", "script", "replay" or
                   "import" */
    guint32 seed;
    SpoorReset reset;
    gint64 started; /* Unix seconds */
    gint64 duration_ms;
    int steps; /* those that count; see spoor_event_counts() */
    int last_number;
    int pages, activities, screens;
    int crashes;  /* distinct fatal findings */
    char *ending; /* why it stopped; NULL while it runs, or if it was killed */
    char *key;    /* names it in every library: random, or for an import a checksum of what was read */
    bool foreign; /* imported or merged, and so is every path cut from it */
} SpoorRun;

/* One that was read holds its strings in its own block. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorRun, g_free)

/* Uses the fields from `package` to `reset` and, where they are set, `started`, `key` and `foreign`.
 * `declared` (nullable) lists the build's activities. The id, or 0. */
gint64 spoor_library_begin_run(SpoorLibrary *library, const SpoorRun *run, const char *const *declared,
                               GError **error);

/* Stores a step with its screens, the `edge` that it taught (nullable) and the `findings` that it caused
 * (nullable, of SpoorFinding), all or nothing, safe from a kill. Sets `step->crash` to the id of the first
 * fatal one. Each finding gets the signature that the library has for its bug. */
bool spoor_library_record_step(SpoorLibrary *library, SpoorStep *step, const SpoorEdge *edge,
                               const GPtrArray *findings, GError **error);

/* Stores a finding that came late, against a step that is already there. Its id, or 0. */
gint64 spoor_library_record_finding(SpoorLibrary *library, gint64 run, int number, SpoorFinding *finding,
                                    GError **error);

bool spoor_library_end_run(SpoorLibrary *library, gint64 run, const char *ending, GError **error);

/* Of SpoorRun, newest first. `package` is nullable; a `limit` of 0 is none. */
GPtrArray *spoor_library_runs(SpoorLibrary *library, const char *package, int limit, GError **error);
SpoorRun *spoor_library_run(SpoorLibrary *library, gint64 id, GError **error);

/* The id of the run with this key, or 0. */
gint64 spoor_library_find_run(SpoorLibrary *library, const char *key);

/* Stores only the step's screens. */
bool spoor_library_keep_screens(SpoorLibrary *library, const SpoorStep *step, GError **error);

/* Of SpoorStep, without their screens: those numbered `first` to `last`. */
GPtrArray *spoor_library_steps(SpoorLibrary *library, gint64 run, int first, int last, GError **error);

/* Whether a person or their rule chose it. */
bool spoor_step_is_by_person(const SpoorStep *step);

/* Of SpoorStep: those that reached something new, and those by a person. Quick in a long run. */
GPtrArray *spoor_library_notable_steps(SpoorLibrary *library, gint64 run, GError **error);

/* Steps `first` to `last` as a path. It has the reset of the launch that it starts with, which at step 1
 * is at least the run's, and else none. If its last step caused a fatal finding, it expects that. */
SpoorPath *spoor_library_cut(SpoorLibrary *library, gint64 run, int first, int last, GError **error);

/* The stored screen with this digest, or NULL if there is none. Where it is damaged, the first fails, and the
 * second, which is for what can do without it, warns. */
bool spoor_library_read_screen(SpoorLibrary *library, guint64 digest, SpoorScreen **screen, GError **error);
SpoorScreen *spoor_library_screen(SpoorLibrary *library, guint64 digest);

/* The lines of all events that hold a text for the app, of any run. It reads them all. Caller frees. */
char **spoor_library_lines_with_text(SpoorLibrary *library);

/* Whether a run on this device is in the library. */
bool spoor_library_knows_device(SpoorLibrary *library, const char *serial);

/* The names of the files that may belong to a run: JaCoCo's execution data, and the handler log. */
#define SPOOR_ATTACHED_JACOCO "jacoco"
#define SPOOR_ATTACHED_HANDLERS "handlers"
#define SPOOR_ATTACHED_PROBES "probes" /* their list, and the numbers of those that ran */
#define SPOOR_ATTACHED_PROBES_RUN "probes-run"
#define SPOOR_ATTACHED_ORIGINS "origins" /* lines of an activity, a tab, and where it opens from */

/* Replaces one of the same name. */
bool spoor_library_put_attachment(SpoorLibrary *library, gint64 run, const char *name, GBytes *data,
                                  GError **error);

/* NULL if there is none. */
GBytes *spoor_library_attachment(SpoorLibrary *library, gint64 run, const char *name);

/* The same two for text, where an empty one is not kept. Caller frees. */
bool spoor_library_attach_text(SpoorLibrary *library, gint64 run, const char *name, const char *text,
                               GError **error);
char *spoor_library_attached_text(SpoorLibrary *library, gint64 run, const char *name);

typedef enum {
    SPOOR_RUN_SPARE,         /* nothing needs it */
    SPOOR_RUN_HOLDS_FINDING, /* it has the fewest steps that met some finding */
    SPOOR_RUN_LIVE,          /* it has not ended, and took a step within the last day */
} SpoorRunNeed;

SpoorRunNeed spoor_library_run_need(SpoorLibrary *library, gint64 run);

/* Removes those of `runs` (of gint64) that are spare, for good, and gives their space back. Paths, findings
 * and the edges of the app's graph keep their steps and screens. Not to be called within a transaction. */
bool spoor_library_prune(SpoorLibrary *library, const GArray *runs, GError **error);
