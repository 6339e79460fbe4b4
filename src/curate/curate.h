/* The table of curation commands, behind `spoor path ...`, `:path ...` and the Paths view. None needs a
 * device. */
#pragma once

#include "library/library.h"
#include "path/path.h"

/* Runs one, such as {"trim", "login", "2-5", NULL}, and appends what it has to say to `out`. Blocks. */
bool spoor_curate(SpoorLibrary *library, const char *const *words, GString *out, GError **error);

/* The same for a reader who is shown only the screens that pass `may_see`, which is nullable. */
typedef bool SpoorScreenTest(const SpoorScreen *screen, void *data);
bool spoor_curate_for(SpoorLibrary *library, const char *const *words, SpoorScreenTest *may_see, void *reader,
                      GString *out, GError **error);

/* The same for the commands on pages: rename, join and split. */
bool spoor_curate_pages(SpoorLibrary *library, const char *const *words, GString *out, GError **error);

typedef enum {
    SPOOR_WAY_UNTRIED,
    SPOOR_WAY_WORKS,
    SPOOR_WAY_FAILS,
} SpoorWayResult;

/* Tries a path on a device, and may leave it untried. */
typedef bool SpoorWayTest(const SpoorPath *way, SpoorWayResult *result, void *data, GError **error);

/* `path extract`, which keeps no path that fails `test`. That and `package` are nullable. */
bool spoor_extract(SpoorLibrary *library, const char *package, SpoorWayTest *test, void *data, GString *out,
                   GError **error);

typedef struct {
    const char *name, *usage, *summary;
} SpoorCurationHelp;

/* The row at `position`, or NULL past the last. */
const SpoorCurationHelp *spoor_curate_help(guint position);
