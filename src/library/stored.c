/* How events, steps and paths lie in rows. An event is split into what repeats (its line with its widget, and
 * each of its two screens) and its timing. */
#include "library/stored.h"

#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "path/event_text.h"

gint64 spoor_db_phrase(SpoorLibrary *library, const char *text)
{
    if (text == NULL)
        return 0;
    guint64 hash = spoor_hash_text(SPOOR_HASH_SEED, text);
    gint64 id = spoor_db_int(library, "SELECT id FROM phrases WHERE hash = ?", WITH(INT(hash)));
    if (id != 0)
        return id;
    return spoor_db_insert(library, "INSERT INTO phrases (hash, text) VALUES (?, ?)",
                           WITH(INT(hash), TEXT(text)));
}

static gint64 store_sighting(SpoorLibrary *library, const SpoorSighting *sighting)
{
    if (sighting->activity == NULL && (sighting->digest | sighting->shape | sighting->content) == 0)
        return 0;
    guint64 hash = spoor_hash_text(SPOOR_HASH_SEED, sighting->activity);
    hash = spoor_hash_number(hash, sighting->digest);
    hash = spoor_hash_number(hash, sighting->shape);
    hash = spoor_hash_number(hash, sighting->content);
    gint64 id = spoor_db_int(library, "SELECT id FROM sightings WHERE hash = ?", WITH(INT(hash)));
    if (id != 0)
        return id;
    return spoor_db_insert(
        library, "INSERT INTO sightings (hash, activity, digest, shape, content) VALUES (?, ?, ?, ?, ?)",
        WITH(INT(hash), TEXT(sighting->activity), INT(sighting->digest), INT(sighting->shape),
             INT(sighting->content)));
}

SpoorStoredEvent spoor_db_event(SpoorLibrary *library, const SpoorEvent *event)
{
    SpoorHints lasting = event->hints;
    lasting.before = lasting.after = (SpoorSighting){0};
    lasting.reaction_ms = lasting.delay_ms = 0;
    g_autofree char *line = spoor_event_format(event);
    g_autofree char *hints = spoor_hints_format(&lasting);
    g_autofree char *text = g_strjoin("\n", line, hints, NULL);

    SpoorStoredEvent stored = {.reaction_ms = event->hints.reaction_ms, .delay_ms = event->hints.delay_ms};
    stored.event = spoor_db_phrase(library, text);
    stored.before = store_sighting(library, &event->hints.before);
    stored.after = store_sighting(library, &event->hints.after);
    return stored;
}

static void read_sighting(SpoorRows *rows, SpoorSighting *sighting)
{
    spoor_text_take(&sighting->activity, spoor_rows_copy(rows));
    sighting->digest = spoor_rows_int(rows);
    sighting->shape = spoor_rows_int(rows);
    sighting->content = spoor_rows_int(rows);
}

SpoorEvent *spoor_rows_event(SpoorRows *rows)
{
    g_autofree char *line = spoor_rows_copy(rows);
    char *hints = line != NULL ? strchr(line, '\n') : NULL;
    if (hints != NULL)
        *hints++ = '\0';
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorEvent) event = line != NULL ? spoor_event_parse(line, &error) : NULL;
    if (event == NULL || (hints != NULL && !spoor_hints_parse(&event->hints, hints, &error))) {
        spoor_db_damaged(rows->library, error != NULL ? error->message : "an event is missing");
        return NULL;
    }
    read_sighting(rows, &event->hints.before);
    read_sighting(rows, &event->hints.after);
    event->hints.reaction_ms = (int)spoor_rows_int(rows);
    event->hints.delay_ms = (int)spoor_rows_int(rows);
    return g_steal_pointer(&event);
}

SpoorStep *spoor_rows_step(SpoorRows *rows)
{
    g_autoptr(SpoorStep) step = spoor_step_new(NULL);
    step->run = spoor_rows_int(rows);
    step->number = (int)spoor_rows_int(rows);
    step->reason = spoor_rows_copy(rows);
    step->started_ms = spoor_rows_int(rows);
    step->duration_ms = (int)spoor_rows_int(rows);
    step->new_activity = spoor_rows_int(rows);
    step->new_screen = spoor_rows_int(rows);
    step->ends_in_app = spoor_rows_int(rows);
    step->crash = spoor_rows_int(rows);
    step->from_page = spoor_rows_int(rows);
    step->page = spoor_rows_int(rows);
    step->page_name = spoor_rows_copy(rows);
    step->new_page = spoor_rows_int(rows);
    step->new_code = (int)spoor_rows_int(rows);
    step->event = spoor_rows_event(rows);
    return step->event != NULL ? g_steal_pointer(&step) : NULL;
}

SpoorPath *spoor_rows_path(SpoorRows *rows)
{
    g_autofree char *text = spoor_rows_copy(rows);
    g_autoptr(GError) error = NULL;
    SpoorPath *path = spoor_path_parse(text != NULL ? text : "", "a stored path", &error);
    if (path == NULL) {
        spoor_db_damaged(rows->library, error->message);
        return NULL;
    }
    path->foreign = spoor_rows_int(rows);
    path->import_key = spoor_rows_copy(rows);
    return path;
}

guint64 spoor_db_content_hash(const SpoorPath *path)
{
    guint64 hash = spoor_hash_text(SPOOR_HASH_SEED, path->package);
    hash = spoor_hash_text(hash, spoor_reset_name(path->reset));
    hash = spoor_hash_text(hash, path->expected != NULL ? path->expected->signature : NULL);
    for (guint i = 0; i < path->events->len; i++) {
        g_autofree char *line = spoor_event_format(path->events->pdata[i]);
        hash = spoor_hash_text(hash, line);
    }
    return hash;
}

/* A list is stored with a line end after each item, and holds each once. */
static void add_item(GString *list, const char *item)
{
    if (item == NULL || *item == '\0')
        return;
    gsize length = strlen(item);
    for (const char *at = list->str; *at != '\0'; at = strchr(at, '\n') + 1)
        if (strncmp(at, item, length) == 0 && at[length] == '\n')
            return;
    g_string_append_printf(list, "%s\n", item);
}

gint64 spoor_db_put_path(SpoorLibrary *library, const SpoorPath *path)
{
    g_autoptr(GString) tags = g_string_new(NULL);
    g_autoptr(GString) activities = g_string_new(NULL);
    for (guint i = 0; i < path->tags->len; i++)
        add_item(tags, path->tags->pdata[i]);
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        if (event->verb != SPOOR_VERB_LAUNCH)
            add_item(activities, event->hints.before.activity);
        add_item(activities, event->hints.after.activity);
        if (event->verb == SPOOR_VERB_EXPECT && !event->negated)
            add_item(activities, spoor_event_argument(event, 0));
    }
    g_autofree char *text = spoor_path_format(path, true);
    const SpoorValue *values =
        WITH(TEXT(path->package), TEXT(path->name), INT(spoor_db_content_hash(path)), INT(path->foreign),
             TEXT(path->import_key), INT(spoor_db_now()), INT(spoor_path_length(path)), TEXT(path->note),
             TEXT(tags->str), TEXT(activities->str), TEXT(text));
    spoor_db_run(library,
                 "UPDATE paths SET replayed = NULL, build = NULL, health = 'untried'"
                 " WHERE package = ? AND name = ? AND content_hash != ?",
                 values);
    gint64 id = spoor_db_int(
        library,
        "INSERT INTO paths (package, name, content_hash, is_foreign, import_key, changed, steps, note, tags,"
        " activities, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
        " content_hash = ?3, is_foreign = ?4, import_key = ?5, changed = ?6, steps = ?7, note = ?8, tags = "
        "?9,"
        " activities = ?10, text = ?11 RETURNING id",
        values);
    spoor_db_run(library, "DELETE FROM includes WHERE path = ?", WITH(INT(id)));
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        if (event->verb == SPOOR_VERB_INCLUDE)
            spoor_db_run(library, "INSERT OR IGNORE INTO includes VALUES (?, ?)",
                         WITH(INT(id), TEXT(spoor_event_argument(event, 0))));
    }
    return id;
}

/* A path that came as `login` may be `login-2` here, so a number at the end of its name does not count. */
guint64 spoor_db_path_key(const SpoorPath *path)
{
    g_autofree char *name = g_strdup(path->name);
    char *dash = strrchr(name, '-');
    if (dash != NULL && dash[1 + strspn(dash + 1, G_CSET_DIGITS)] == '\0')
        *dash = '\0';
    return spoor_hash_text(spoor_db_content_hash(path), name);
}

guint64 spoor_db_tag_key(const SpoorPath *path, const char *tag)
{
    g_autofree char *folded = g_utf8_casefold(tag, -1);
    return spoor_hash_text(spoor_db_path_key(path), folded);
}

guint64 spoor_db_order_key(const char *package, const char *line)
{
    return spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, package), line);
}

guint64 spoor_db_run_key(const char *key)
{
    return spoor_hash_text(SPOOR_HASH_SEED, key);
}

void spoor_db_note_removal(SpoorLibrary *library, guint64 key)
{
    spoor_db_run(library, "INSERT OR IGNORE INTO removals VALUES (?)", WITH(INT(key)));
}

bool spoor_db_was_removed(SpoorLibrary *library, guint64 key)
{
    return spoor_db_int(library, "SELECT true FROM removals WHERE key = ?", WITH(INT(key)));
}
