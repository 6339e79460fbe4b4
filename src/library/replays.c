#include "library/replays.h"

#include "library/findings.h"
#include "library/paths.h"
#include "library/stored.h"
#include "library/target.h"

static void store_causes(SpoorLibrary *library, gint64 replay, GHashTable *causes)
{
    GHashTableIter iter;
    gpointer cause = NULL, count = NULL;
    g_hash_table_iter_init(&iter, causes);
    while (g_hash_table_iter_next(&iter, &cause, &count))
        spoor_db_run(library, "INSERT INTO causes VALUES (?, ?, ?)",
                     WITH(INT(replay), TEXT(cause), INT(GPOINTER_TO_INT(count))));
}

bool spoor_library_record_replay(SpoorLibrary *library, const SpoorReplayRecord *record, GError **error)
{
    g_autofree char *key = g_uuid_string_random();
    gint64 now = spoor_db_now();
    spoor_library_begin(library);
    gint64 id = spoor_db_insert(
        library, "INSERT INTO replays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        WITH(TEXT(key), INT(now), TEXT(record->target), TEXT(record->package), TEXT(record->build),
             TEXT(record->signature), TEXT(record->mode), TEXT(record->health), INT(record->attempts),
             INT(record->matched), INT(record->steps), INT(record->clean)));
    if (record->causes != NULL)
        store_causes(library, id, record->causes);
    /* A blind replay measures Monkey, and says nothing of the path. */
    bool counts = g_strcmp0(record->mode, "coordinates") != 0;
    if (counts)
        spoor_db_run(library,
                     "UPDATE paths SET replayed = ?, build = ?, health = coalesce(?, health) WHERE id = ?",
                     WITH(INT(now), TEXT(record->build), TEXT(record->health),
                          INT(spoor_db_find_path(library, record->package, record->target))));
    if (counts && record->attempts > 0)
        spoor_db_run(
            library,
            "UPDATE findings SET attempts = ?, matched = ?, measured = ? WHERE package = ? AND signature = ?"
            " AND (path IS NULL OR path_steps = ?)",
            WITH(INT(record->attempts), INT(record->matched), INT(now), TEXT(record->package),
                 TEXT(record->signature), INT(record->steps)));
    return spoor_library_finish(library, true, error);
}

GPtrArray *spoor_library_replay_causes(SpoorLibrary *library, const char *package, GError **error)
{
    static const SpoorField fields[] = FIELDS(FIELD(SpoorCauseCount, name), FIELD(SpoorCauseCount, count));
    return spoor_db_records(library,
                            "SELECT cause, sum(count) AS total FROM causes JOIN replays ON id = replay"
                            " WHERE ?1 IS NULL OR package = ?1 GROUP BY cause ORDER BY total DESC, cause",
                            WITH(TEXT(package)), sizeof(SpoorCauseCount), fields, error);
}

bool spoor_library_verify_finding(SpoorLibrary *library, gint64 id, const SpoorPath *path, GError **error)
{
    /* The copy must mean the same whatever becomes of the paths that it includes. */
    g_autoptr(SpoorPath) whole = spoor_expand_path(library, path, error);
    if (whole == NULL)
        return false;
    g_clear_pointer(&whole->name, g_free);
    spoor_library_begin(library);
    spoor_db_offer_finding_path(library, id, whole, true);
    return spoor_library_finish(library, true, error);
}
