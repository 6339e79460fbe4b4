/* An event is split into what repeats (its line, its widget, each of its two screens) and its timing. */
#include "library/stored.h"

#include <string.h>

#include "base/hash.h"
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
    g_free(sighting->activity);
    sighting->activity = spoor_rows_copy(rows);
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
    gint64 flags = spoor_rows_int(rows);
    step->new_activity = (flags & SPOOR_STEP_NEW_ACTIVITY) != 0;
    step->new_screen = (flags & SPOOR_STEP_NEW_SCREEN) != 0;
    step->ends_in_app = (flags & SPOOR_STEP_ENDS_IN_APP) != 0;
    step->crash = spoor_rows_int(rows);
    step->event = spoor_rows_event(rows);
    return step->event != NULL ? g_steal_pointer(&step) : NULL;
}

SpoorPath *spoor_rows_path(SpoorRows *rows)
{
    g_autofree char *text = spoor_rows_copy(rows);
    g_autoptr(GError) error = NULL;
    SpoorPath *path = spoor_path_parse(text != NULL ? text : "", "a stored path", &error);
    if (path == NULL)
        spoor_db_damaged(rows->library, error->message);
    else
        path->foreign = spoor_rows_int(rows);
    return path;
}
