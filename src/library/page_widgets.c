/* What each page offers in each build, and which of that a step has tried. */
#include "base/hash.h"
#include "base/text.h"
#include "library/pages.h"
#include "library/stored.h"
#include "screen/widget.h"

enum {
    /* A family that reaches this size is data, such as the rows of a feed. No more of it are kept. */
    LONG_FAMILY = 24,
    MAX_NOTED = 20000,
};

static bool is_listed(const SpoorOffer *offer)
{
    bool acts = offer->gesture == SPOOR_GESTURE_TYPE ||
                (offer->gesture == SPOOR_GESTURE_TAP && offer->role != SPOOR_ROLE_FOCUS);
    return acts && spoor_offer_is_declared(offer) && !offer->minor;
}

/* A widget that its id tells apart is the same whatever it says. */
static guint64 key_of(const SpoorOffer *offer)
{
    return offer->landmark ? offer->name : offer->family;
}

/* What a field holds is not its name, and may be private. */
static char *label_of(const SpoorWidget *widget)
{
    bool is_field = spoor_widget_is_editable(widget);
    const char *choices[] = {
        is_field ? widget->hint : spoor_widget_label(widget), widget->desc, spoor_widget_stable_id(widget),
        is_field ? spoor_widget_neighbour_label(widget) : "", spoor_widget_short_class(widget)};
    gsize i = 0;
    while (i + 1 < G_N_ELEMENTS(choices) && *choices[i] == '\0')
        i++;
    return spoor_text_start(choices[i], MAX_LABEL_CHARS);
}

/* Most steps of a long run show what an earlier one did. */
static bool is_news(SpoorLibrary *library, const SpoorStep *step, const SpoorScreen *screen, int tried)
{
    guint64 key = spoor_hash_number(spoor_hash_number(screen->digest, step->run), tried);
    if (g_hash_table_size(library->noted) == MAX_NOTED)
        g_hash_table_remove_all(library->noted);
    return g_hash_table_add(library->noted, g_memdup2(&key, sizeof key));
}

enum {
    NOTHING_TRIED = -1,
    ARRIVING = -2,
    SETTLING = -3,
};

/* `tried` is a position on the screen, or one of those. */
static void note_screen(SpoorLibrary *library, const SpoorStep *step, gint64 page, const SpoorScreen *screen,
                        int tried)
{
    bool is_unseen = is_news(library, step, screen, MIN(tried, NOTHING_TRIED));
    if (!is_unseen && (tried < 0 || !is_news(library, step, screen, tried)))
        return;
    g_autofree char *build =
        spoor_db_text(library, "SELECT coalesce(build, '') FROM runs WHERE id = ?", WITH(INT(step->run)));
    g_autoptr(GArray) offers = spoor_screen_offers(screen);
    for (guint i = 0; i < offers->len; i++) {
        const SpoorOffer *offer = &g_array_index(offers, SpoorOffer, i);
        if (!is_listed(offer) || (!is_unseen && offer->widget != tried))
            continue;
        g_autofree char *label = label_of(&screen->widgets[offer->widget]);
        const SpoorValue *values =
            WITH(INT(page), TEXT(build), INT(offer->family), INT(key_of(offer)), TEXT(label),
                 INT(LONG_FAMILY), INT(tried == ARRIVING), INT(offer->role == SPOOR_ROLE_SUBMIT),
                 INT(step->page != 0 && step->page != step->from_page));
        spoor_db_run(library,
                     "INSERT INTO widgets SELECT ?1, ?2, ?3, ?4, false, ?7, ?8, false, ?5"
                     " WHERE (SELECT count(*) FROM widgets WHERE (page, build, family) = (?1, ?2, ?3)) < ?6"
                     " ON CONFLICT DO UPDATE SET at_first = true WHERE ?7 AND NOT at_first",
                     values);
        /* One that was not kept counts for its family. */
        if (offer->widget == tried)
            spoor_db_run(library,
                         "UPDATE widgets SET tried = true, leads = leads OR ?9"
                         " WHERE rowid = (SELECT rowid FROM widgets"
                         " WHERE (page, build, family) = (?1, ?2, ?3) ORDER BY key != ?4 LIMIT 1)",
                         values);
    }
}

static int pressed_by(const SpoorStep *step)
{
    const SpoorEvent *event = step->event;
    if (!spoor_event_presses_widget(event) || event->verb == SPOOR_VERB_LONG_TAP)
        return NOTHING_TRIED;
    const SpoorWidget *widget = NULL;
    if (event->hints.has_touch)
        widget = spoor_screen_receiver_at(step->before, event->hints.touch);
    if (widget == NULL && !spoor_selector_is_empty(&event->selector))
        widget = spoor_locate(step->before, &event->selector, &event->hints.widget).widget;
    widget = widget != NULL ? spoor_widget_touch_owner(widget) : NULL;
    return widget != NULL ? (int)(widget - step->before->widgets) : NOTHING_TRIED;
}

/* A widget that goes while its page stays, as an Undo button does, tells of the app's state and not of its
 * build. A scroll or the keyboard only hides it. */
static void note_fickle(SpoorLibrary *library, const SpoorStep *step)
{
    if (step->before->digest == step->after->digest || spoor_screen_focused_field(step->after) != NULL ||
        !(spoor_event_is_tap(step->event) || step->event->verb == SPOOR_VERB_WAIT) ||
        !is_news(library, step, step->after, SETTLING))
        return;
    g_autoptr(GArray) before = spoor_screen_offers(step->before), after = spoor_screen_offers(step->after);
    g_autoptr(GHashTable) staying = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < after->len; i++)
        g_hash_table_add(staying, GSIZE_TO_POINTER(key_of(&g_array_index(after, SpoorOffer, i))));
    for (guint i = 0; i < before->len; i++) {
        const SpoorOffer *offer = &g_array_index(before, SpoorOffer, i);
        if (is_listed(offer) && !g_hash_table_contains(staying, GSIZE_TO_POINTER(key_of(offer))))
            spoor_db_run(library,
                         "UPDATE widgets SET at_first = -1 WHERE (page, family, key) = (?, ?, ?)"
                         " AND build = (SELECT coalesce(build, '') FROM runs WHERE id = ?)",
                         WITH(INT(step->page), INT(offer->family), INT(key_of(offer)), INT(step->run)));
    }
}

void spoor_db_note_widgets(SpoorLibrary *library, const SpoorStep *step)
{
    if (step->from_page != 0 && step->before != NULL)
        note_screen(library, step, step->from_page, step->before, pressed_by(step));
    if (step->page != 0 && step->after != NULL)
        note_screen(library, step, step->page, step->after, step->new_page ? ARRIVING : NOTHING_TRIED);
    if (step->page != 0 && step->page == step->from_page && step->before != NULL && step->after != NULL)
        note_fickle(library, step);
}

GPtrArray *spoor_library_page_widgets(SpoorLibrary *library, gint64 id, const char *build, GError **error)
{
    static const SpoorField fields[] = FIELDS(
        FIELD(SpoorPageWidget, key), FIELD(SpoorPageWidget, label), FIELD(SpoorPageWidget, tried),
        FIELD(SpoorPageWidget, at_first), FIELD(SpoorPageWidget, submits), FIELD(SpoorPageWidget, leads),
        FIELD(SpoorPageWidget, family), FIELD(SpoorPageWidget, is_data), FIELD(SpoorPageWidget, is_fickle));
    return spoor_db_records(
        library,
        "WITH own AS (SELECT widgets.rowid AS rank, * FROM widgets"
        " WHERE page IN (SELECT ?1 UNION SELECT id FROM pages WHERE joined = ?1)),"
        " sized AS (SELECT *, count(*) OVER (PARTITION BY page, family) >= ?3 AS is_data FROM own"
        " WHERE build = coalesce(?2, (SELECT build FROM own ORDER BY rank DESC LIMIT 1))),"
        " grouped AS (SELECT iif(is_data, family, key) AS whole, label, sum(tried) > 0 AS tried,"
        " sum(at_first < 0) > 0 AS is_fickle, sum(at_first > 0) > 0 AS at_first,"
        " submits, sum(leads) > 0 AS leads, family, is_data, min(rank) AS rank"
        " FROM sized GROUP BY whole)"
        " SELECT whole, label || iif(is_data, ', and its like', ''),"
        " tried, at_first, submits, leads, family, is_data, is_fickle"
        " FROM grouped ORDER BY rank",
        WITH(INT(id), TEXT(build), INT(LONG_FAMILY)), sizeof(SpoorPageWidget), fields, error);
}
