#include "library/builds.h"

#include <string.h>

#include "library/db.h"
#include "path/words.h"

char **spoor_library_builds(SpoorLibrary *library, const char *package, GError **error)
{
    g_auto(GStrv) builds = spoor_db_texts(library,
                                          "SELECT build FROM runs WHERE package = ? AND build != ''"
                                          " GROUP BY build ORDER BY min(started), min(id)",
                                          WITH(TEXT(package)));
    return spoor_db_check(library, error) ? g_steal_pointer(&builds) : NULL;
}

bool spoor_build_is_called(const char *build, const char *name)
{
    const char *code = g_str_has_suffix(build, ")") ? g_strrstr(build, " (") : NULL;
    if (code == NULL || strcmp(build, name) == 0)
        return strcmp(build, name) == 0;
    g_autofree char *version = g_strndup(build, code - build);
    g_autofree char *as_code = g_strdup_printf(" (%s)", name);
    return strcmp(version, name) == 0 || strcmp(code, as_code) == 0;
}

bool spoor_library_build_lacks(SpoorLibrary *library, const char *package, const char *build,
                               const char *activity)
{
    /* A page of a library's activity, or of an alias, may be declared by no build. */
    return spoor_db_look_up(
        library,
        "SELECT max(build = ?2 AND NOT has) AND max(has) FROM (SELECT build,"
        " instr(char(10) || activities || char(10), char(10) || ?3 || char(10)) > 0 AS has"
        " FROM builds WHERE package = ?1)",
        WITH(TEXT(package), TEXT(build), TEXT(activity)));
}

bool spoor_library_has_typed(SpoorLibrary *library, const char *text)
{
    g_autoptr(GString) word = g_string_new(" ");
    spoor_word_append(word, text, true);
    return spoor_db_look_up(library,
                            "SELECT true FROM phrases WHERE text GLOB 'type *' AND instr(text, ?) LIMIT 1",
                            WITH(TEXT(word->str)));
}

GPtrArray *spoor_library_build_pages(SpoorLibrary *library, const char *package, const char *build,
                                     GError **error)
{
    static const SpoorField fields[] = FIELDS(FIELD(SpoorBuildPage, id), FIELD(SpoorBuildPage, scrolls));
    return spoor_db_records(library,
                            "SELECT coalesce(joined, page) AS whole, sum(scrolls) FROM runs r"
                            " JOIN page_visits ON run = r.id JOIN pages p ON p.id = page"
                            " WHERE r.package = ? AND build = ? GROUP BY whole ORDER BY whole",
                            WITH(TEXT(package), TEXT(build)), sizeof(SpoorBuildPage), fields, error);
}

SpoorBuildFinding spoor_library_build_finding(SpoorLibrary *library, gint64 finding, const char *build)
{
    g_auto(SpoorRows) rows =
        spoor_db_query(library,
                       "SELECT (SELECT count(*) FROM occurrences WHERE finding = ?1 AND build = ?2),"
                       " sum(r.attempts), sum(r.matched), sum(clean) FROM findings f JOIN replays r"
                       " USING (package, signature) WHERE f.id = ?1 AND build = ?2 AND mode != 'coordinates'",
                       WITH(INT(finding), TEXT(build)));
    SpoorBuildFinding result = {0};
    if (spoor_rows_next(&rows)) {
        result.met = (int)spoor_rows_int(&rows);
        result.attempts = (int)spoor_rows_int(&rows);
        result.matched = (int)spoor_rows_int(&rows);
        result.clean = (int)spoor_rows_int(&rows);
    }
    return spoor_db_check(library, NULL) ? result : (SpoorBuildFinding){0};
}

GPtrArray *spoor_library_build_paths(SpoorLibrary *library, const char *package, const char *build,
                                     GError **error)
{
    static const SpoorField fields[] = FIELDS(FIELD(SpoorBuildPath, target), FIELD(SpoorBuildPath, health));
    /* Beside max(), the bare columns come from the row that has the most. A merge gives old replays new ids.
     */
    return spoor_db_records(library,
                            "SELECT target, health, max((at << 24) + id % (1 << 24)) FROM replays"
                            " WHERE package = ? AND build = ? AND signature IS NULL AND mode != 'coordinates'"
                            " AND health IS NOT NULL AND target NOT IN (SELECT name FROM former_paths"
                            " WHERE package = ?1 EXCEPT SELECT name FROM main.paths WHERE package = ?1)"
                            " AND target IS NOT NULL GROUP BY target ORDER BY target",
                            WITH(TEXT(package), TEXT(build)), sizeof(SpoorBuildPath), fields, error);
}

GPtrArray *spoor_library_slow_steps(SpoorLibrary *library, const char *package, const char *old_build,
                                    const char *new_build, GError **error)
{
    static const SpoorField fields[] = FIELDS(FIELD(SpoorSlowStep, page), FIELD(SpoorSlowStep, event),
                                              FIELD(SpoorSlowStep, old_ms), FIELD(SpoorSlowStep, new_ms));
    /* A step between two pages is known by them, since its widget may have been renamed. One that changed
     * nothing, and one that is not a touch, a key or a launch, takes as long as spoor or the tester wait. A
     * single slow step may be a busy machine's, so it must be slower still. */
    return spoor_db_records(
        library,
        "WITH taken AS (SELECT build, driver, s.duration_ms AS ms, coalesce(f.joined, f.id) AS here,"
        " coalesce(t.joined, t.id) AS there, substr(text, 1, instr(text || char(10), char(10)) - 1) AS line"
        " FROM runs r JOIN steps s ON run = r.id JOIN phrases e ON e.id = event JOIN pages t ON t.id = s.page"
        " LEFT JOIN pages f ON f.id = from_page"
        " WHERE r.package = ?1 AND build IN (?2, ?3) AND reaction_ms > 0 AND crash IS NULL"
        " AND (restarts OR f.id IS NOT NULL"
        " AND (line GLOB 'tap *' OR line GLOB 'scroll*' OR line = 'back'))),"
        " timed AS (SELECT coalesce(here, there) AS place, max(iif(build = ?3, line, '')) AS line,"
        " count(*) FILTER (WHERE build = ?3) AS times, max(ms) FILTER (WHERE build = ?2) AS old_ms, min(ms) "
        "FILTER (WHERE build = ?3) AS new_ms"
        " FROM taken GROUP BY driver, here, there, iif(here = there, taken.line, ''))"
        " SELECT name, line, CAST(old_ms AS INTEGER), new_ms FROM timed JOIN pages ON id = place"
        " WHERE new_ms >= iif(times > 1, max(2 * old_ms, old_ms + 1000), max(4 * old_ms, old_ms + 1500)) "
        "ORDER BY new_ms - old_ms DESC",
        WITH(TEXT(package), TEXT(old_build), TEXT(new_build)), sizeof(SpoorSlowStep), fields, error);
}
