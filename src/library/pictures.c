#include "library/pictures.h"

#include "library/paths.h"
#include "library/stored.h"

char *spoor_subject_page(guint64 key)
{
    return g_strdup_printf("page:%016" G_GINT64_MODIFIER "x", key);
}

char *spoor_subject_finding(const char *signature)
{
    return g_strconcat("finding:", signature, NULL);
}

char *spoor_subject_note(const char *key)
{
    return g_strconcat("note:", key, NULL);
}

char *spoor_subject_divergence(const char *target, bool expected)
{
    /* NAME and PACKAGE/NAME are one path. */
    const char *name = spoor_path_bare_name(target);
    return g_strconcat(expected ? "expected:" : "actual:", spoor_path_check_name(name, NULL) ? name : target,
                       NULL);
}

bool spoor_library_trim_pictures(SpoorLibrary *library, gint64 budget, GError **error)
{
    if (spoor_db_int(library, "SELECT sum(length(png)) FROM pictures", NULL) > budget)
        spoor_db_run(
            library,
            "DELETE FROM pictures WHERE id IN (SELECT id FROM (SELECT id, sum(length(png)) OVER (ORDER BY"
            " EXISTS (SELECT * FROM pictures l WHERE l.package = p.package AND l.subject = p.subject"
            " AND (l.taken, l.id) > (p.taken, p.id)),"
            " subject NOT LIKE 'note:%' AND subject NOT IN (SELECT 'finding:' || signature"
            " FROM findings WHERE kind = 'bug'),"
            " subject NOT LIKE 'finding:%', taken DESC, id DESC) AS so_far FROM pictures p)"
            " WHERE so_far > ?)",
            WITH(INT(budget)));
    return spoor_db_check(library, error);
}

bool spoor_library_put_picture(SpoorLibrary *library, const char *package, const char *subject,
                               const char *build, GBytes *png, GError **error)
{
    if (png == NULL)
        return spoor_db_write(library, "DELETE FROM pictures WHERE package = ? AND subject = ?",
                              WITH(TEXT(package), TEXT(subject)), error);
    spoor_library_begin(library);
    spoor_db_run(library, "INSERT OR REPLACE INTO pictures VALUES (NULL, ?, ?, coalesce(?, ''), ?, ?)",
                 WITH(TEXT(package), TEXT(subject), TEXT(build), INT(spoor_db_now()), BLOB(png)));
    return spoor_library_finish(library,
                                spoor_library_trim_pictures(library, SPOOR_ALL_PICTURES_BYTES, error), error);
}

GBytes *spoor_library_picture(SpoorLibrary *library, const char *package, const char *subject,
                              const char *build)
{
    g_autoptr(GBytes) png =
        spoor_db_bytes(library,
                       "SELECT png FROM pictures WHERE package = ? AND subject = ?"
                       " AND (?3 IS NULL OR build = ?3) ORDER BY taken DESC, id DESC LIMIT 1",
                       WITH(TEXT(package), TEXT(subject), TEXT(build)));
    return spoor_db_check(library, NULL) ? g_steal_pointer(&png) : NULL;
}

GBytes *spoor_library_earlier_picture(SpoorLibrary *library, const char *package, const char *subject,
                                      const char *build)
{
    g_autofree char *earlier = spoor_db_text(
        library,
        "SELECT build FROM pictures WHERE package = ? AND subject = ? ORDER BY build = ?, taken DESC LIMIT 1",
        WITH(TEXT(package), TEXT(subject), TEXT(build)));
    return spoor_library_picture(library, package, subject, earlier);
}
