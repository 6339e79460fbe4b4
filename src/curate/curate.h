/* The table of curation commands, behind `spoor path ...`, `:path ...` and the Paths view. None needs a
 * device. */
#pragma once

#include "library/library.h"
#include "path/path.h"
#include "policy/secrets.h"

/* Runs one, such as {"trim", "login", "2-5", NULL}, and appends what it has to say to `out`. Blocks. */
bool spoor_curate(SpoorLibrary *library, const char *const *words, GString *out, GError **error);

/* The same. `secrets` are kept out of what is stored; NULL stands for those of the environment. */
bool spoor_curate_for(SpoorSecrets *secrets, SpoorLibrary *library, const char *const *words, GString *out,
                      GError **error);

/* The same for the commands on pages: rename, join and split. */
bool spoor_curate_pages(SpoorLibrary *library, const char *const *words, GString *out, GError **error);

typedef enum {
    SPOOR_WAY_UNTRIED,
    SPOOR_WAY_WORKS,
    SPOOR_WAY_FAILS,
} SpoorWayResult;

/* Tries a path on a device, and may leave it untried. It may correct the path's hints. */
typedef bool SpoorWayTest(SpoorPath *way, SpoorWayResult *result, void *data, GError **error);

/* `path extract`, which keeps no path that fails `test`. That and `package` are nullable. */
bool spoor_extract(SpoorLibrary *library, const char *package, SpoorWayTest *test, void *data, GString *out,
                   GError **error);

/* Whether `own` is just as `extract` made it, and `other` is an extracted path that starts and ends alike.
 * Pure. */
bool spoor_extracted_may_yield(const SpoorPath *own, const SpoorPath *other);

typedef struct {
    const char *name, *usage, *summary;
} SpoorCurationHelp;

/* The row at `position`, or NULL past the last. */
const SpoorCurationHelp *spoor_curate_help(guint position);
