#include "library/notes.h"

#include "library/stored.h"

bool spoor_library_add_remark(SpoorLibrary *library, const SpoorRemark *remark, GError **error)
{
    return spoor_db_write(library, "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                          WITH(TEXT(remark->key), INT(remark->run), INT(remark->number), INT(remark->at_ms),
                               ID(remark->bug), TEXT(remark->place), TEXT(remark->text)),
                          error);
}

GPtrArray *spoor_library_remarks(SpoorLibrary *library, const char *package, gint64 run, GError **error)
{
    static const SpoorField fields[] =
        FIELDS(FIELD(SpoorRemark, key), FIELD(SpoorRemark, run), FIELD(SpoorRemark, number),
               FIELD(SpoorRemark, at_ms), FIELD(SpoorRemark, place), FIELD(SpoorRemark, text),
               FIELD(SpoorRemark, bug));
    return spoor_db_records(
        library,
        "SELECT n.key, run, number, at_ms, place, text, bug FROM notes n JOIN runs r ON r.id = run"
        " WHERE package = ?1 AND (?2 IS NULL OR run = ?2) ORDER BY started, run, n.id",
        WITH(TEXT(package), ID(run)), sizeof(SpoorRemark), fields, error);
}
