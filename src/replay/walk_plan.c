/* Setting a walk up: its steps, its reset, and the consent that it needs. */
#include <string.h>

#include "base/error.h"
#include "library/expand.h"
#include "library/paths.h"
#include "replay/walk_private.h"

static void clear_leg(gpointer data)
{
    SpoorLeg *leg = data;
    spoor_event_free(leg->event);
    spoor_event_free(leg->recorded);
}

static void free_note(gpointer note)
{
    g_free(((SpoorNote *)note)->text);
    g_free(note);
}

void spoor_walk_free(SpoorWalk *walk)
{
    g_array_unref(walk->legs);
    g_ptr_array_unref(walk->notes);
    g_free(walk->problem);
    g_free(walk->crash_signature);
    g_free(walk);
}

SpoorLeg *spoor_walk_leg(const SpoorWalk *walk, guint position)
{
    return position < walk->legs->len ? &g_array_index(walk->legs, SpoorLeg, position) : NULL;
}

SpoorLeg *spoor_walk_current_leg(const SpoorWalk *walk)
{
    return spoor_walk_leg(walk, MIN(walk->next, walk->legs->len - 1));
}

static bool lay_out(SpoorWalk *walk, const SpoorPath *path, GError **error)
{
    SpoorLibrary *library = spoor_session_library(walk->session);
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        bool includes = event->verb == SPOOR_VERB_INCLUDE;
        g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_event_free);
        if (!spoor_expand_event(library, event, events, &walk->foreign, error))
            return false;
        for (guint j = 0; j < events->len; j++) {
            SpoorLeg leg = {g_steal_pointer(&events->pdata[j]), (int)walk->legs->len + 1,
                            includes ? -1 : (int)i};
            g_array_append_val(walk->legs, leg);
        }
    }
    return true;
}

/* A path from the middle of a run goes on from the screen as it is, where that fits. */
static bool starts_here(SpoorWalk *walk, bool *here, GError **error)
{
    if (!spoor_pipeline_catch_up(walk->session, false, error))
        return false;
    SpoorLocation location = {0};
    const SpoorLeg *first = spoor_walk_leg(walk, 0);
    *here = first != NULL && spoor_session_is_in_app(walk->session, spoor_session_screen(walk->session)) &&
            spoor_walk_can_take(walk, first->event, &location);
    return true;
}

static bool add_reset(SpoorWalk *walk, const SpoorPath *path, GError **error)
{
    const SpoorOptions *options = spoor_session_options(walk->session);
    SpoorLeg *first = spoor_walk_leg(walk, 0);
    bool launches = first != NULL && spoor_event_restarts(first->event), here = false;
    if (path->reset == SPOOR_RESET_NONE && !launches && !starts_here(walk, &here, error))
        return false;
    if (here && !options->has_reset && !walk->style.afresh)
        return true;
    bool clears = (options->has_reset ? options->reset : path->reset) == SPOOR_RESET_CLEAR;
    if (!launches) {
        SpoorLeg launch = {spoor_event_new(SPOOR_VERB_LAUNCH, NULL), 0, -1};
        first = &g_array_index(g_array_prepend_val(walk->legs, launch), SpoorLeg, 0);
        walk->needs_lead_in = path->reset == SPOOR_RESET_NONE;
    }
    if (clears && !spoor_event_clears_data(first->event))
        spoor_event_add_argument(first->event, "fresh", false);
    walk->reset = spoor_event_clears_data(first->event) ? SPOOR_RESET_CLEAR : SPOOR_RESET_RESTART;
    return true;
}

/* What the event does that the tester must have agreed to, or NULL. Caller frees. */
static char *liberty_taken(const SpoorSession *session, const SpoorEvent *event)
{
    for (guint i = 0; i < event->arguments->len; i++)
        if (g_array_index(event->arguments, SpoorArgument, i).reference)
            return g_strdup_printf("uses your secret $%s", spoor_event_argument(event, i));
    if (spoor_event_clears_data(event) && !(spoor_session_options(session)->has_reset &&
                                            spoor_session_options(session)->reset == SPOOR_RESET_CLEAR))
        return g_strdup("wipes the app's data");
    if (event->verb == SPOOR_VERB_MESSAGE &&
        spoor_session_describe_sender(session, spoor_event_argument(event, 0)))
        return g_strdup_printf("runs your sender for %s", spoor_event_argument(event, 0));
    if (event->switches & SPOOR_SWITCH_IMAGE)
        return g_strdup_printf("reads the file %s", spoor_event_argument(event, 0));
    return NULL;
}

/* With its includes laid out; NULL if they cannot be. Caller frees. */
static char *whole_text(SpoorLibrary *library, const SpoorPath *path)
{
    g_autoptr(SpoorPath) whole = path != NULL ? spoor_expand_path(library, path, NULL) : NULL;
    return whole != NULL ? spoor_path_format(whole, false) : NULL;
}

/* A file may bear the name of a stored path that the tester has never seen. */
static bool is_stored(SpoorLibrary *library, const SpoorPath *path)
{
    g_autoptr(SpoorPath) namesake = path->name != NULL ? spoor_library_path(library, path->name, NULL) : NULL;
    g_autofree char *stored = whole_text(library, namesake);
    g_autofree char *walked = stored != NULL ? whole_text(library, path) : NULL;
    return walked != NULL && strcmp(stored, walked) == 0;
}

static bool get_consent(SpoorWalk *walk, const SpoorPath *path, GError **error)
{
    SpoorSession *session = walk->session;
    const char *name = path->name != NULL ? path->name : "This path";
    g_autoptr(GPtrArray) liberties = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < walk->legs->len; i++) {
        g_autofree char *liberty = liberty_taken(session, spoor_walk_leg(walk, i)->event);
        if (liberty != NULL && !g_ptr_array_find_with_equal_func(liberties, liberty, g_str_equal, NULL))
            g_ptr_array_add(liberties, g_steal_pointer(&liberty));
    }
    if (liberties->len == 0)
        return true;
    g_ptr_array_add(liberties, NULL);
    g_autofree char *list = g_strjoinv(", and ", (char **)liberties->pdata);
    g_autofree char *question = g_strdup_printf("%s comes from elsewhere, and it %s. Go on?", name, list);
    if (spoor_session_has_consent(session, question))
        return true;
    if (!spoor_session_confirm(session, question, error))
        return false;
    return !is_stored(spoor_session_library(session), path) ||
           spoor_library_trust_path(spoor_session_library(session), path->name, error);
}

static bool join(SpoorWalk *walk, GError **error)
{
    for (; walk->next < walk->legs->len; walk->next++) {
        const SpoorEvent *event = spoor_walk_leg(walk, walk->next)->event;
        SpoorLocation location = {0};
        if (event->verb != SPOOR_VERB_LAUNCH && event->verb != SPOOR_VERB_EXPECT &&
            spoor_walk_can_take(walk, event, &location)) {
            g_array_remove_range(walk->legs, 0, walk->next);
            walk->next = 0;
            return true;
        }
    }
    return spoor_fail(error, SPOOR_ERROR_DIVERGED, "none of its steps fits this screen");
}

SpoorWalk *spoor_walk_new(SpoorSession *session, const SpoorPath *path, const SpoorWalkStyle *style,
                          GError **error)
{
    if (strcmp(path->package, spoor_session_app(session)->package) != 0) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "that path is for %s, and the app under test is %s",
                   path->package, spoor_session_app(session)->package);
        return NULL;
    }
    g_autoptr(SpoorWalk) walk = g_new0(SpoorWalk, 1);
    *walk = (SpoorWalk){session, *style, path->expected != NULL, path->foreign, .reset = SPOOR_RESET_NONE};
    if (style->wait_limit_ms == 0)
        walk->style.wait_limit_ms = spoor_session_wait_limit(session);
    walk->findings_read = spoor_session_finding_count(session);
    walk->crash_signature = path->expected != NULL ? g_strdup(path->expected->signature) : NULL;
    walk->awaits_anr = walk->seeks_crash && spoor_finding_is(path->expected, SPOOR_FAILURE_ANR);
    walk->legs = g_array_new(FALSE, FALSE, sizeof(SpoorLeg));
    g_array_set_clear_func(walk->legs, clear_leg);
    walk->notes = g_ptr_array_new_with_free_func(free_note);
    if (!lay_out(walk, path, error) || (style->resets && !add_reset(walk, path, error)) ||
        (style->joins && !join(walk, error)) || (walk->foreign && !get_consent(walk, path, error)))
        return NULL;
    return g_steal_pointer(&walk);
}
