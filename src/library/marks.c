/* Which known mark is meant for which finding. */
#include <string.h>

#include "base/hash.h"
#include "library/stored.h"

/* A signature alone will not do: of two bugs in one method, each library gives it to the one that it met
 * first. So a key is FAMILY-WORDS-LINE, and fits a finding that agrees in either of the last two. */
char *spoor_db_mark_key(const SpoorFinding *finding)
{
    if (!spoor_finding_is(finding, SPOOR_FAILURE_JAVA) && !spoor_finding_is(finding, SPOOR_FAILURE_NATIVE))
        return g_strdup(finding->family);
    g_autofree char *variant = spoor_finding_variant(finding);
    const char *line = spoor_finding_is(finding, SPOOR_FAILURE_JAVA) ? finding->crash.frame : variant;
    return g_strdup_printf("%s-%.6s-%06x", finding->family, variant,
                           (unsigned)(spoor_hash_text(SPOOR_HASH_SEED, line) >> 40));
}

bool spoor_db_mark_fits(const char *key, const SpoorFinding *finding)
{
    g_autofree char *own_key = spoor_db_mark_key(finding);
    g_auto(GStrv) parts = g_strsplit(key, "-", 3), own = g_strsplit(own_key, "-", 3);
    if (g_strv_length(parts) < 3 || g_strv_length(own) < 3)
        return strcmp(key, own_key) == 0 || strcmp(key, finding->signature) == 0;
    return strcmp(parts[0], own[0]) == 0 && (strcmp(parts[1], own[1]) == 0 || strcmp(parts[2], own[2]) == 0);
}

char *spoor_db_mark_of(SpoorLibrary *library, const char *package, const SpoorFinding *finding)
{
    g_auto(SpoorRows) rows =
        spoor_db_query(library,
                       "SELECT key FROM marks WHERE key BETWEEN ?2 AND ?2 || '.' AND package = ?1"
                       " UNION ALL SELECT key FROM marks WHERE key = ?3 AND package = ?1",
                       WITH(TEXT(package), TEXT(finding->family), TEXT(finding->signature)));
    while (spoor_rows_next(&rows)) {
        g_autofree char *key = spoor_rows_copy(&rows);
        if (spoor_db_mark_fits(key, finding))
            return g_steal_pointer(&key);
    }
    return NULL;
}
