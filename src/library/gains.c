/* What people's help was worth. A screen belongs to the help under which a run first saw it, and whatever the
 * explorer first reaches from a screen belongs to that screen's owner, so each find counts for the nearest
 * gate that it lies behind. */
#include "library/coverage.h"
#include "library/schema.h"
#include "library/stored.h"
#include "path/event_text.h"

typedef struct {
    SpoorGain gain; /* first, so that the result's array can hold these */
    bool intervention, by_rule;
    guint64 ignored_on; /* a screen that, if it is still there, shows that the intervention did nothing */
} Help;

typedef struct {
    GPtrArray *helps;
    GHashTable *by_shape, *by_activity; /* to a Help, or to NULL for what the explorer found alone */
    Help *open;                         /* the latest step's, if a person chose it */
    int open_number;
} Ledger;

static void free_help(gpointer data)
{
    Help *help = data;
    g_free(help->gain.event);
    g_free(help);
}

static Help *help_for(Ledger *ledger, const SpoorStep *step, gint64 earlier_ms)
{
    bool by_rule = step->event->hints.chooser == SPOOR_BY_RULE;
    bool intervention = !by_rule && spoor_verb_spec(step->event->verb)->intervention;
    /* What the tester does next, such as opening the message, is part of the same help, unless the app
     * ignored that. */
    if (ledger->open != NULL && ledger->open->by_rule == by_rule && !intervention &&
        (ledger->open->ignored_on == 0 || ledger->open->ignored_on != step->event->hints.before.digest))
        return ledger->open;
    Help *help = g_new0(Help, 1);
    help->intervention = intervention;
    help->by_rule = by_rule;
    if (intervention && !spoor_verb_spec(step->event->verb)->lingers)
        help->ignored_on = step->event->hints.before.digest;
    help->gain =
        (SpoorGain){.run = step->run, .number = step->number, .at_ms = earlier_ms + step->started_ms};
    g_autofree char *line = spoor_event_format(step->event);
    help->gain.event = g_strconcat(intervention ? "" : by_rule ? "rule: " : "takeover: ", line, NULL);
    g_ptr_array_add(ledger->helps, help);
    return help;
}

static Help *owner_of(const Ledger *ledger, const SpoorSighting *screen)
{
    gpointer owner = NULL;
    if (g_hash_table_lookup_extended(ledger->by_shape, &screen->shape, NULL, &owner))
        return owner;
    /* No step ended on it, so it came by itself: right after some help, as that help's late effect. */
    if (ledger->open != NULL)
        return ledger->open;
    return screen->activity != NULL ? g_hash_table_lookup(ledger->by_activity, screen->activity) : NULL;
}

static void claim(Ledger *ledger, const SpoorSighting *screen, Help *owner)
{
    if (!g_hash_table_contains(ledger->by_shape, &screen->shape))
        g_hash_table_insert(ledger->by_shape, g_memdup2(&screen->shape, sizeof screen->shape), owner);
    if (screen->activity != NULL && !g_hash_table_contains(ledger->by_activity, screen->activity))
        g_hash_table_insert(ledger->by_activity, g_strdup(screen->activity), owner);
}

static void enter(Ledger *ledger, const SpoorStep *step, bool by_person, gint64 earlier_ms)
{
    const SpoorHints *hints = &step->event->hints;
    bool launches = step->event->verb == SPOOR_VERB_LAUNCH;
    if (step->number != ledger->open_number + 1 || (launches && hints->chooser != SPOOR_BY_RULE))
        ledger->open = NULL;
    by_person = by_person && (ledger->open != NULL || spoor_event_counts(step->event));
    Help *owner = by_person ? help_for(ledger, step, earlier_ms)
                            : owner_of(ledger, launches ? &hints->after : &hints->before);
    if (!by_person && !launches)
        claim(ledger, &hints->before, owner);
    claim(ledger, &hints->after, owner);
    if (owner != NULL) {
        owner->gain.activities += step->new_activity;
        owner->gain.screens += step->new_screen;
    }
    ledger->open = by_person ? owner : NULL;
    ledger->open_number = step->number;
}

static void add_run(SpoorLibrary *library, gint64 run, gint64 earlier_ms, GPtrArray *helps)
{
    g_autoptr(GHashTable) by_shape = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) by_activity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Ledger ledger = {.helps = helps, .by_shape = by_shape, .by_activity = by_activity};
    g_auto(SpoorRows) rows =
        spoor_db_query(library,
                       "SELECT by_person," STEP_COLUMNS "FROM steps t INDEXED BY notable_steps" STEP_JOINS
                       "WHERE t.run = ? AND " NOTABLE_STEP " ORDER BY t.number",
                       WITH(INT(run)));
    while (spoor_rows_next(&rows)) {
        bool by_person = spoor_rows_int(&rows);
        g_autoptr(SpoorStep) step = spoor_rows_step(&rows);
        if (step != NULL)
            enter(&ledger, step, by_person, earlier_ms);
    }
}

GPtrArray *spoor_library_gains(SpoorLibrary *library, const char *package, gint64 run, GError **error)
{
    g_autoptr(GPtrArray) helps = g_ptr_array_new();
    g_auto(SpoorRows) rows = spoor_db_query(library,
                                            "SELECT id, duration_ms FROM runs WHERE kind != 'replay'"
                                            " AND iif(?2 = 0, package = ?1, id = ?2) ORDER BY started, id",
                                            WITH(TEXT(package), INT(run)));
    for (gint64 earlier_ms = 0; spoor_rows_next(&rows); earlier_ms += spoor_rows_int(&rows))
        add_run(library, spoor_rows_int(&rows), earlier_ms, helps);
    /* That an intervention opened nothing is news; that a rule logged in for the hundredth time is not. */
    GPtrArray *gains = g_ptr_array_new_with_free_func(free_help);
    for (guint i = 0; i < helps->len; i++) {
        Help *help = helps->pdata[i];
        if (help->intervention || help->gain.activities + help->gain.screens > 0)
            g_ptr_array_add(gains, help);
        else
            free_help(help);
    }
    return spoor_db_checked(library, gains, error);
}
