#include "replay/guesses.h"

GPtrArray *spoor_guess_since_launch(const GPtrArray *events)
{
    GPtrArray *guess = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++) {
        if (spoor_event_restarts(events->pdata[i]))
            g_ptr_array_set_size(guess, 0);
        g_ptr_array_add(guess, events->pdata[i]);
    }
    return guess;
}

GPtrArray *spoor_guess_without_idle(const GPtrArray *events)
{
    GPtrArray *guess = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++) {
        const SpoorEvent *event = events->pdata[i];
        if (event->hints.effect != SPOOR_EFFECT_NONE || i + 1 == events->len ||
            event->verb == SPOOR_VERB_EXPECT)
            g_ptr_array_add(guess, events->pdata[i]);
    }
    return guess;
}

static const guint64 *node_of(const SpoorSighting *sighting, bool exact)
{
    return exact ? &sighting->content : &sighting->shape;
}

/* Typing and ticking leave the shape as it was, and yet what follows depends on them. */
static bool fills_in(const SpoorEvent *event)
{
    return event->verb == SPOOR_VERB_TYPE || event->verb == SPOOR_VERB_EXPECT ||
           event->verb == SPOOR_VERB_LAUNCH;
}

GPtrArray *spoor_guess_without_loops(const GPtrArray *events, bool exact)
{
    g_autoptr(GHashTable) last_visit = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < events->len; i++) {
        const SpoorEvent *event = events->pdata[i];
        if (*node_of(&event->hints.before, exact) != 0)
            g_hash_table_insert(last_visit, (gpointer)node_of(&event->hints.before, exact),
                                GUINT_TO_POINTER(i));
    }
    GPtrArray *guess = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++) {
        const SpoorEvent *event = events->pdata[i];
        const guint64 *node = node_of(&event->hints.before, exact);
        guint last = i > 0 && !fills_in(event) ? GPOINTER_TO_UINT(g_hash_table_lookup(last_visit, node)) : 0;
        while (last > i && fills_in(events->pdata[last - 1]) &&
               *node_of(&((SpoorEvent *)events->pdata[last - 1])->hints.before, exact) == *node)
            last--;
        i = MAX(i, last);
        g_ptr_array_add(guess, events->pdata[i]);
    }
    return guess;
}
