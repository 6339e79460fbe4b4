/* A screen belongs to the help under which a run first saw it, and whatever the explorer first reaches from a
 * screen belongs to that screen's owner, so each find counts for the nearest help that it lies behind. */
#include "report/gains.h"

#include <string.h>

#include "base/hash.h"
#include "library/runs.h"
#include "path/event_text.h"

typedef struct {
    SpoorGain gain; /* first, so that the result's array can hold these */
    bool intervention, by_rule;
    guint64 ignored_on; /* a screen that, if it is still there, shows that the intervention did nothing */
} Help;

typedef struct {
    GPtrArray *helps;
    GHashTable *by_shape, *by_page; /* to a Help, or to NULL for what the explorer found alone */
    Help *open;                     /* the latest step's, if a person chose it */
    int open_number;
} Ledger;

static void free_help(gpointer data)
{
    Help *help = data;
    if (help == NULL)
        return;
    g_free(help->gain.event);
    g_free(help);
}

static Help *help_for(Ledger *ledger, const SpoorStep *step, gint64 earlier_ms)
{
    const SpoorEvent *event = step->event;
    const SpoorVerbSpec *spec = spoor_verb_spec(event->verb);
    bool by_rule = event->hints.chooser == SPOOR_BY_RULE;
    bool intervention = !by_rule && spec->intervention;
    /* What the tester does next, such as opening the message, is part of the same help, unless the app
     * ignored that. */
    Help *open = ledger->open;
    if (open != NULL && open->by_rule == by_rule && !intervention) {
        bool was_ignored = open->ignored_on != 0 && open->ignored_on == event->hints.before.digest;
        if (!was_ignored)
            return open;
    }
    Help *help = g_new0(Help, 1);
    help->intervention = intervention;
    help->by_rule = by_rule;
    if (intervention && !spec->lingers)
        help->ignored_on = event->hints.before.digest;
    g_autofree char *line = spoor_event_format(event);
    const char *prefix = by_rule ? "rule: " : "takeover: ";
    help->gain = (SpoorGain){.run = step->run,
                             .number = step->number,
                             .at_ms = earlier_ms + step->started_ms,
                             .event = g_strconcat(intervention ? "" : prefix, line, NULL)};
    g_ptr_array_add(ledger->helps, help);
    return help;
}

/* Two pages of an app without ids may have one shape. */
static guint64 key_of(const SpoorSighting *screen, gint64 page)
{
    return spoor_hash_number(screen->shape, page);
}

static Help *owner_of(const Ledger *ledger, const SpoorSighting *screen, gint64 page)
{
    guint64 key = key_of(screen, page);
    gpointer owner = NULL;
    if (g_hash_table_lookup_extended(ledger->by_shape, &key, NULL, &owner))
        return owner;
    /* No step ended on it, so it came by itself: right after some help, as that help's late effect. */
    if (ledger->open != NULL)
        return ledger->open;
    return g_hash_table_lookup(ledger->by_page, GSIZE_TO_POINTER(page));
}

static void claim(Ledger *ledger, const SpoorSighting *screen, gint64 page, Help *owner)
{
    guint64 key = key_of(screen, page);
    if (!g_hash_table_contains(ledger->by_shape, &key))
        g_hash_table_insert(ledger->by_shape, g_memdup2(&key, sizeof key), owner);
    if (page != 0 && !g_hash_table_contains(ledger->by_page, GSIZE_TO_POINTER(page)))
        g_hash_table_insert(ledger->by_page, GSIZE_TO_POINTER(page), owner);
}

static void enter(Ledger *ledger, const SpoorStep *step, gint64 earlier_ms)
{
    const SpoorHints *hints = &step->event->hints;
    bool launches = step->event->verb == SPOOR_VERB_LAUNCH;
    if (step->number != ledger->open_number + 1 || (launches && hints->chooser != SPOOR_BY_RULE))
        ledger->open = NULL;
    bool by_person =
        spoor_step_is_by_person(step) && (ledger->open != NULL || spoor_event_counts(step->event));
    Help *owner = by_person ? help_for(ledger, step, earlier_ms)
                            : owner_of(ledger, launches ? &hints->after : &hints->before,
                                       launches ? step->page : step->from_page);
    if (!by_person && !launches)
        claim(ledger, &hints->before, step->from_page, owner);
    claim(ledger, &hints->after, step->page, owner);
    if (owner != NULL) {
        owner->gain.pages += step->new_page;
        owner->gain.activities += step->new_activity;
        owner->gain.screens += step->new_screen;
        owner->gain.code += step->new_code;
    }
    ledger->open = by_person ? owner : NULL;
    ledger->open_number = step->number;
}

static bool add_run(SpoorLibrary *library, gint64 run, gint64 earlier_ms, GPtrArray *helps, GError **error)
{
    g_autoptr(GPtrArray) steps = spoor_library_notable_steps(library, run, error);
    if (steps == NULL)
        return false;
    g_autoptr(GHashTable) by_shape = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) by_page = g_hash_table_new(NULL, NULL);
    Ledger ledger = {.helps = helps, .by_shape = by_shape, .by_page = by_page};
    for (guint i = 0; i < steps->len; i++)
        enter(&ledger, steps->pdata[i], earlier_ms);
    return true;
}

static int earliest_first(gconstpointer a, gconstpointer b)
{
    const SpoorRun *first = *(SpoorRun *const *)a, *second = *(SpoorRun *const *)b;
    gint64 difference =
        first->started != second->started ? first->started - second->started : first->id - second->id;
    return (difference > 0) - (difference < 0);
}

GPtrArray *spoor_gains_read(SpoorLibrary *library, const char *package, gint64 run, GError **error)
{
    g_autoptr(GPtrArray) runs = spoor_library_runs(library, package, 0, error);
    if (runs == NULL)
        return NULL;
    g_ptr_array_sort(runs, earliest_first);
    g_autoptr(GPtrArray) helps = g_ptr_array_new_with_free_func(free_help);
    gint64 earlier_ms = 0;
    for (guint i = 0; i < runs->len; i++) {
        const SpoorRun *each = runs->pdata[i];
        if (strcmp(each->kind, "replay") == 0 || (run != 0 && each->id != run))
            continue;
        if (!add_run(library, each->id, earlier_ms, helps, error))
            return NULL;
        earlier_ms += each->duration_ms;
    }
    /* That an intervention opened nothing is news; that a rule logged in for the hundredth time is not. */
    GPtrArray *gains = g_ptr_array_new_with_free_func(free_help);
    for (guint i = 0; i < helps->len; i++) {
        const Help *help = helps->pdata[i];
        if (help->intervention || help->gain.pages + help->gain.screens + help->gain.code > 0)
            g_ptr_array_add(gains, g_steal_pointer(&helps->pdata[i]));
    }
    return gains;
}
