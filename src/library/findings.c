#include "library/findings.h"

#include <string.h>

#include "base/text.h"
#include "library/stored.h"

enum {
    FIRST_UNASKED_ID = 1001
};

/* A finding's strings, as columns and as the fields that hold them. */
#define FINDING_COLUMNS \
    "kind, title, signature, family, activity, message, details, log, process, exception, root_cause, frame"
#define FINDING_FIELDS(each, finding) \
    each((finding)->kind), each((finding)->title), each((finding)->signature), each((finding)->family), \
        each((finding)->activity), each((finding)->message), each((finding)->details), each((finding)->log), \
        each((finding)->crash.process), each((finding)->crash.exception), each((finding)->crash.root_cause), \
        each((finding)->crash.frame)

#define SELECT_FINDINGS \
    "SELECT id, package, max(found, 1), replayed, first_build, last_build, first_seen, last_seen, run," \
    " number, coalesce(iif(verified, path_steps, run_steps), path_steps, -1), verified, attempts, matched," \
    " known, (SELECT w.name FROM steps s JOIN pages p ON p.id = iif(findings.fatal, s.from_page," \
    " coalesce(s.page, s.from_page)) JOIN pages w ON w.id = coalesce(p.joined, p.id)" \
    " WHERE (s.run, s.number) = (findings.run, findings.number)), fatal, " FINDING_COLUMNS " FROM findings "

void spoor_finding_record_free(SpoorFindingRecord *record)
{
    if (record == NULL)
        return;
    spoor_finding_free(record->finding);
    g_free(record);
}

static SpoorFinding *read_finding(SpoorRows *rows)
{
    SpoorFinding *finding = g_new0(SpoorFinding, 1);
    finding->fatal = spoor_rows_int(rows);
    char **fields[] = {FINDING_FIELDS(&, finding)};
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        spoor_finding_set(fields[i], spoor_rows_peek(rows));
    return finding;
}

static SpoorFindingRecord *read_record(SpoorRows *rows)
{
    static const SpoorField fields[] = {FIELD(SpoorFindingRecord, id),
                                        FIELD(SpoorFindingRecord, package),
                                        FIELD(SpoorFindingRecord, count),
                                        FIELD(SpoorFindingRecord, replayed),
                                        FIELD(SpoorFindingRecord, first_build),
                                        FIELD(SpoorFindingRecord, last_build),
                                        FIELD(SpoorFindingRecord, first_seen),
                                        FIELD(SpoorFindingRecord, last_seen),
                                        FIELD(SpoorFindingRecord, run),
                                        FIELD(SpoorFindingRecord, number),
                                        FIELD(SpoorFindingRecord, steps),
                                        FIELD(SpoorFindingRecord, verified),
                                        FIELD(SpoorFindingRecord, attempts),
                                        FIELD(SpoorFindingRecord, matched),
                                        FIELD(SpoorFindingRecord, known),
                                        FIELD(SpoorFindingRecord, page),
                                        {0}};
    SpoorFindingRecord *record = spoor_rows_record(rows, sizeof(SpoorFindingRecord), fields);
    record->finding = read_finding(rows);
    return record;
}

GPtrArray *spoor_library_findings(SpoorLibrary *library, const char *package, gint64 run, GError **error)
{
    GPtrArray *records = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_record_free);
    g_auto(SpoorRows) rows = spoor_db_query(
        library,
        SELECT_FINDINGS "WHERE (?1 IS NULL OR package = ?1)"
                        " AND (?2 IS NULL OR id IN (SELECT finding FROM occurrences WHERE run = ?2))"
                        " ORDER BY id",
        WITH(TEXT(package), ID(run)));
    while (spoor_rows_next(&rows))
        g_ptr_array_add(records, read_record(&rows));
    return spoor_db_checked(library, records, error);
}

static bool no_such_finding(gint64 id, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT,
                      "there is no crash or finding %" G_GINT64_FORMAT "; `spoor findings` lists them", id);
}

SpoorFindingRecord *spoor_library_finding(SpoorLibrary *library, gint64 id, GError **error)
{
    g_auto(SpoorRows) rows = spoor_db_query(library, SELECT_FINDINGS "WHERE id = ?", WITH(INT(id)));
    if (spoor_rows_next(&rows))
        return read_record(&rows);
    if (spoor_db_check(library, error))
        no_such_finding(id, error);
    return NULL;
}

gint64 spoor_library_finding_id(SpoorLibrary *library, const char *package, const char *signature)
{
    return spoor_db_look_up(library, "SELECT id FROM findings WHERE package = ? AND signature = ?",
                            WITH(TEXT(package), TEXT(signature)));
}

/* What the checks find unasked is numbered apart, so that a library's first crash is crash:1. */
static gint64 next_id(SpoorLibrary *library, const SpoorFinding *finding)
{
    bool is_unasked = !spoor_finding_is_crash(finding) && !spoor_finding_is_bug(finding) &&
                      strcmp(finding->kind, "never") != 0;
    gint64 low =
        spoor_db_int(library, "SELECT max(id) FROM findings WHERE id < ?", WITH(INT(FIRST_UNASKED_ID))) + 1;
    if (!is_unasked && low < FIRST_UNASKED_ID)
        return low;
    gint64 high = spoor_db_int(library, "SELECT max(id) FROM findings", NULL) + 1;
    return MAX(high, FIRST_UNASKED_ID);
}

gint64 spoor_db_keep_finding(SpoorLibrary *library, const char *package, SpoorFinding *finding)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        library,
        SELECT_FINDINGS
        "INDEXED BY findings_by_family WHERE family = ? AND package = ? ORDER BY frame != ?, id",
        WITH(TEXT(finding->family), TEXT(package), TEXT(finding->crash.frame)));
    while (spoor_rows_next(&rows)) {
        g_autoptr(SpoorFindingRecord) record = read_record(&rows);
        if (spoor_finding_is_same_bug(finding, record->finding)) {
            spoor_finding_set(&finding->signature, record->finding->signature);
            return record->id;
        }
    }
    if (spoor_library_finding_id(library, package, finding->signature) != 0)
        spoor_text_take(&finding->signature, spoor_finding_variant(finding));
    g_autofree char *mark = spoor_db_mark_of(library, package, finding);
    gint64 id = next_id(library, finding);
    return spoor_db_insert(
        library,
        "INSERT INTO findings (id, package, known, fatal, " FINDING_COLUMNS
        ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        WITH(INT(id), TEXT(package), INT(mark != NULL), INT(finding->fatal), FINDING_FIELDS(TEXT, finding)));
}

SpoorPath *spoor_db_finding_path(SpoorLibrary *library, gint64 id)
{
    g_auto(SpoorRows) rows = spoor_db_query(
        library, "SELECT path, path_is_foreign, NULL FROM findings WHERE id = ? AND path IS NOT NULL",
        WITH(INT(id)));
    return spoor_rows_next(&rows) ? spoor_rows_path(&rows) : NULL;
}

static bool is_better_path(SpoorLibrary *library, gint64 id, const SpoorPath *path, bool verified)
{
    g_auto(SpoorRows) rows = spoor_db_query(library,
                                            "SELECT verified, path_steps, attempts > 0 AND matched = 0"
                                            " FROM findings WHERE id = ? AND path IS NOT NULL",
                                            WITH(INT(id)));
    if (!spoor_rows_next(&rows))
        return true;
    bool old_verified = spoor_rows_int(&rows);
    int old_length = (int)spoor_rows_int(&rows);
    bool old_has_stopped_working = spoor_rows_int(&rows);
    if (verified != old_verified)
        return verified;
    /* It starts on whatever the screen shows, so its length says nothing. */
    if (path->reset == SPOOR_RESET_NONE)
        return false;
    if (verified && old_has_stopped_working)
        return true;
    int length = spoor_path_length(path);
    return length < old_length || (length == old_length && !path->foreign);
}

void spoor_db_offer_finding_path(SpoorLibrary *library, gint64 id, const SpoorPath *path, bool verified)
{
    if (!is_better_path(library, id, path, verified))
        return;
    g_autofree char *text = spoor_path_format(path, true);
    const SpoorValue *values =
        WITH(INT(id), INT(spoor_path_length(path)), TEXT(text), INT(path->foreign), INT(verified));
    /* A rate belongs to the path that it was measured on. */
    spoor_db_run(library, "UPDATE findings SET attempts = 0, matched = 0 WHERE id = ? AND path_steps != ?",
                 values);
    spoor_db_run(library,
                 "UPDATE findings SET path_steps = ?2, path = ?3, path_is_foreign = ?4, verified = ?5"
                 " WHERE id = ?1",
                 values);
}

bool spoor_library_mark_known(SpoorLibrary *library, gint64 id, bool known, GError **error)
{
    int changed = spoor_db_run(library, "UPDATE findings SET known = ?, marked_here = true WHERE id = ?",
                               WITH(INT(known), INT(id)));
    return spoor_db_check(library, error) && (changed > 0 || no_such_finding(id, error));
}
