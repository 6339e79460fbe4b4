/* A path: events that can be walked again, and its file format. No I/O. */
#pragma once

#include "path/event.h"
#include "path/finding.h"

enum {
    SPOOR_PATH_FORMAT = 1
};

typedef enum {
    SPOOR_RESET_RESTART, /* stop the app and keep its data */
    SPOOR_RESET_CLEAR,   /* wipe its data */
    SPOOR_RESET_NONE,    /* start from whatever is on the screen: a path cut from the middle of a run */
} SpoorReset;

const char *spoor_reset_name(SpoorReset reset);
bool spoor_reset_parse(const char *name, SpoorReset *reset);

typedef struct {
    char *name; /* nullable */
    char *package;
    SpoorReset reset;
    SpoorFinding *expected;              /* the kind, title and signature of what it ends in; nullable */
    SpoorFinding *known;                 /* the same, of a finding that makes it fail for now; nullable */
    GPtrArray *before, *after;           /* of strings: the hooks to run around each attempt */
    GPtrArray *tags;                     /* of strings */
    char *note;                          /* nullable */
    GPtrArray *events;                   /* of SpoorEvent, owned */
    char *comment_above, *comment_below; /* nullable */
    bool foreign; /* it came from elsewhere, so it needs consent; not part of the file */
    /* a checksum of the Monkey file that it came from; nullable, and not part of the file */
    char *import_key;
} SpoorPath;

SpoorPath *spoor_path_new(const char *package, SpoorReset reset);
SpoorPath *spoor_path_copy(const SpoorPath *path);

/* Gives `path` those hooks of `other` that it lacks. */
void spoor_path_add_hooks(SpoorPath *path, const SpoorPath *other);

/* A copy with no events. */
SpoorPath *spoor_path_copy_header(const SpoorPath *path);

/* The number of events that count; see spoor_event_counts(). */
int spoor_path_length(const SpoorPath *path);

/* The number of its `expect` steps. */
int spoor_path_expectations(const SpoorPath *path);

/* Whether one of its own steps uses a secret. */
bool spoor_path_uses_secret(const SpoorPath *path);

/* Whether `name` is UNIQUE or one of its steps reads it, so that it is no secret. */
bool spoor_path_gives_name(const SpoorPath *path, const char *name);

/* The names of its secrets, each once. Caller unrefs. */
GPtrArray *spoor_path_secrets(const SpoorPath *path);

/* Makes `path` expect to end in `finding`, or in none if that is NULL. */
void spoor_path_expect(SpoorPath *path, const SpoorFinding *finding);

/* The finding that a walk can meet, or NULL. That leaves out a bug, whose path only has to reach its page. */
const SpoorFinding *spoor_path_sought(const SpoorPath *path);

/* Tags ignore case. Finding gives a position or -1. Adding splits at commas, and says whether any was new. */
int spoor_path_find_tag(const SpoorPath *path, const char *tag);
bool spoor_path_add_tag(SpoorPath *path, const char *tag);

/* Whether a path may be called this: not empty, printable, and not mistakable for run:ID, crash:ID or a file.
 */
bool spoor_path_check_name(const char *name, GError **error);

/* Whether a path of this app and name is meant by NAME or PACKAGE/NAME, in which * and ? are wildcards. */
bool spoor_path_name_fits(const char *pattern, const char *package, const char *name);

bool spoor_package_check_name(const char *name, GError **error);

/* Errors start with "`source`:LINE: ". */
SpoorPath *spoor_path_parse(const char *text, const char *source, GError **error);

/* The file's text, which parses back to the same path. Caller frees. */
char *spoor_path_format(const SpoorPath *path, bool with_hints);

/* The same with only the hints that a person can review, and that stay alike from one recording to the next.
 */
char *spoor_path_format_for_review(const SpoorPath *path);

void spoor_path_free(SpoorPath *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorPath, spoor_path_free)
