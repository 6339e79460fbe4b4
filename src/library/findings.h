/* Findings, merged by package and signature across runs and builds. */
#pragma once

#include "library/library.h"
#include "path/path.h"

typedef struct {
    gint64 id;
    char *package;
    SpoorFinding *finding;          /* of the first occurrence */
    int count;                      /* how often it was met, replays apart; at least 1 */
    int replayed;                   /* how often replays met it */
    char *first_build, *last_build; /* nullable */
    gint64 first_seen, last_seen;   /* Unix seconds */
    gint64 run;                     /* the occurrence with the fewest steps before it; 0 if it was imported */
    int number;
    char *page; /* the name of that occurrence's page, which for a crash is where its step began; nullable */
    int steps;  /* the length of its path; -1 if it has none */
    bool verified;         /* that path has reproduced it */
    int attempts, matched; /* the latest measurement; 0 if there is none */
    bool known;            /* the tester has marked it, so it does not fail CI */
} SpoorFindingRecord;

void spoor_finding_record_free(SpoorFindingRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorFindingRecord, spoor_finding_record_free)

/* Of SpoorFindingRecord, by id. `package` is nullable; a `run` other than 0 keeps those that occurred in it.
 */
GPtrArray *spoor_library_findings(SpoorLibrary *library, const char *package, gint64 run, GError **error);

SpoorFindingRecord *spoor_library_finding(SpoorLibrary *library, gint64 id, GError **error);

/* The same for ID, finding:ID or crash:ID as a person writes it. The last must name a crash. */
SpoorFindingRecord *spoor_library_named_finding(SpoorLibrary *library, const char *word, GError **error);

/* The id, or 0 if the library has no such finding. */
gint64 spoor_library_finding_id(SpoorLibrary *library, const char *package, const char *signature);

/* Stores a finding that belongs to no run. `key` names this occurrence, as a checksum of its lines in a log
 * would; `added` (nullable) is false if the library had it already. `build` is nullable, and so is `path`,
 * which stands for the finding until a run meets it. Its id, or 0. */
gint64 spoor_library_import_finding(SpoorLibrary *library, const char *package, const char *build,
                                    SpoorFinding *finding, const SpoorPath *path, const char *key,
                                    bool *added, GError **error);

bool spoor_library_mark_known(SpoorLibrary *library, gint64 id, bool known, GError **error);
