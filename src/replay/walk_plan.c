/* Setting a walk up: its steps, where it starts, and the consent that it needs. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "library/paths.h"
#include "library/target.h"
#include "replay/walk_private.h"
#include "run/hook.h"
#include "run/pipeline.h"
#include "run/values.h"

static void clear_leg(gpointer data)
{
    SpoorLeg *leg = data;
    spoor_event_free(leg->event);
    spoor_event_free(leg->sent);
}

static void free_note(gpointer data)
{
    SpoorNote *note = data;
    g_free(note->text);
    g_free(note);
}

bool spoor_walk_end(SpoorWalk *walk, GError **error)
{
    bool owed = walk->owes_hooks;
    walk->owes_hooks = false;
    /* They clean up, so Ctrl-C does not keep them from running. */
    return !owed || spoor_hooks_run(walk->session, walk->header->after, NULL, error);
}

void spoor_walk_free(SpoorWalk *walk)
{
    g_autoptr(GError) problem = NULL;
    if (!spoor_walk_end(walk, &problem))
        g_warning("%s", problem->message);
    spoor_path_free(walk->header);
    g_array_unref(walk->legs);
    g_clear_pointer(&walk->expected, spoor_finding_free);
    g_ptr_array_unref(walk->result.notes);
    g_free(walk->result.problem);
    g_free(walk);
}

/* A repair in an included path is made, and told of, once in a session. Takes `event`. */
static SpoorEvent *as_repaired(const SpoorWalk *walk, SpoorEvent *event)
{
    g_autofree char *key = event->source != NULL ? spoor_walk_repair_key(event) : NULL;
    const SpoorEvent *repaired =
        key != NULL ? g_hash_table_lookup(spoor_session_repairs(walk->session), key) : NULL;
    if (repaired == NULL)
        return event;
    spoor_event_free(event);
    return spoor_event_copy(repaired);
}

static bool add_legs(SpoorWalk *walk, const SpoorPath *path, GError **error)
{
    walk->header = spoor_expand_path(spoor_session_library(walk->session), path, error);
    if (walk->header == NULL)
        return false;
    g_ptr_array_set_size(walk->header->events, 0);
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_event_free);
        if (!spoor_expand_event(spoor_session_library(walk->session), path->package, event, events,
                                &walk->foreign, error))
            return false;
        for (guint j = 0; j < events->len; j++) {
            SpoorLeg leg = {
                .event = as_repaired(walk, g_steal_pointer(&events->pdata[j])),
                .number = (int)walk->legs->len + 1,
                .origin = event->verb == SPOOR_VERB_INCLUDE ? -1 : (int)i,
            };
            g_array_append_val(walk->legs, leg);
        }
    }
    return true;
}

static bool may_go_without_reset(const SpoorWalk *walk)
{
    if (walk->style.start == SPOOR_START_RESET || spoor_session_options(walk->session)->has_reset)
        return false;
    const SpoorLeg *first = spoor_walk_leg(walk, 0);
    return first != NULL && spoor_session_is_in_app(walk->session, screen_of(walk)) &&
           spoor_walk_can_take(walk, first->event, NULL);
}

static bool add_reset(SpoorWalk *walk, const SpoorPath *path, GError **error)
{
    bool launches = walk->legs->len > 0 && spoor_event_restarts(spoor_walk_leg(walk, 0)->event);
    if (path->reset == SPOOR_RESET_NONE && !launches) {
        if (!spoor_pipeline_catch_up(walk->session, false, error))
            return false;
        if (may_go_without_reset(walk))
            return true;
        walk->needs_lead_in = walk->style.pace != SPOOR_PACE_BLIND;
    }
    if (!launches) {
        SpoorLeg added = {.event = spoor_event_new(SPOOR_VERB_LAUNCH, NULL), .origin = -1};
        g_array_prepend_val(walk->legs, added);
    }
    const SpoorOptions *options = spoor_session_options(walk->session);
    SpoorReset wanted = options->has_reset ? options->reset : path->reset;
    SpoorEvent *launch = spoor_walk_leg(walk, 0)->event;
    if (wanted == SPOOR_RESET_CLEAR && !spoor_event_clears_data(launch))
        spoor_event_add_argument(launch, "fresh", false);
    walk->result.reset = spoor_event_clears_data(launch) ? SPOOR_RESET_CLEAR : SPOOR_RESET_RESTART;
    return true;
}

static bool drop_legs_before_first_fit(SpoorWalk *walk, GError **error)
{
    for (guint position = 0; position < walk->legs->len; position++) {
        const SpoorEvent *event = spoor_walk_leg(walk, position)->event;
        if (spoor_event_counts(event) && spoor_walk_can_take(walk, event, NULL)) {
            g_array_remove_range(walk->legs, 0, position);
            return true;
        }
    }
    return spoor_fail(error, SPOOR_ERROR_DIVERGED, "none of its steps fits this screen");
}

static bool set_start(SpoorWalk *walk, const SpoorPath *path, GError **error)
{
    if (walk->style.start == SPOOR_START_FIRST_FIT)
        return drop_legs_before_first_fit(walk, error);
    return walk->style.start == SPOOR_START_HERE || add_reset(walk, path, error);
}

/* What the event does that the tester must agree to, or NULL. Caller frees. */
static char *act_needing_consent(SpoorSession *session, const SpoorEvent *event)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    spoor_event_list_secrets(event, names);
    for (guint i = names->len; i-- > 0;)
        if (spoor_values_has(session, names->pdata[i]))
            g_ptr_array_remove_index(names, i);
    if (names->len > 0) {
        g_ptr_array_add(names, NULL);
        g_autofree char *list = g_strjoinv(" and $", (char **)names->pdata);
        return g_strdup_printf("uses your secret $%s", list);
    }
    const SpoorOptions *options = spoor_session_options(session);
    bool asked_to_clear = options->has_reset && options->reset == SPOOR_RESET_CLEAR;
    if (spoor_event_clears_data(event) && !asked_to_clear)
        return g_strdup("wipes the app's data");
    const char *argument = spoor_event_argument(event, 0);
    if (event->verb == SPOOR_VERB_MESSAGE && spoor_session_describe_sender(session, argument) != NULL)
        return g_strdup_printf("runs your sender for %s", argument);
    if (spoor_event_host_file(event) != NULL)
        return g_strdup_printf("reads the file %s", argument);
    return NULL;
}

/* The path's text, with the steps of those that it includes; NULL if one is missing. Caller frees. */
static char *whole_text(SpoorLibrary *library, const SpoorPath *path)
{
    g_autoptr(SpoorPath) whole = spoor_expand_path(library, path, NULL);
    return whole != NULL ? spoor_path_format(whole, false) : NULL;
}

/* The name is no proof: a file may have the name of a stored path that the tester has never seen. */
static bool is_stored(SpoorLibrary *library, const SpoorPath *path)
{
    g_autoptr(SpoorPath) stored = path->name != NULL ? spoor_library_path(library, path->name, NULL) : NULL;
    if (stored == NULL)
        return false;
    g_autofree char *stored_text = whole_text(library, stored);
    g_autofree char *text = whole_text(library, path);
    return text != NULL && g_strcmp0(stored_text, text) == 0;
}

static bool is_attempt(const SpoorWalk *walk)
{
    return walk->style.start == SPOOR_START_AS_PATH || walk->style.start == SPOOR_START_RESET;
}

static bool run_hooks_before(SpoorWalk *walk, GError **error)
{
    SpoorSession *session = walk->session;
    if (!spoor_hooks_check(session, walk->header->before, error) ||
        !spoor_hooks_check(session, walk->header->after, error))
        return false;
    walk->owes_hooks = true;
    return spoor_hooks_run(session, walk->header->before, spoor_session_cancellable(session), error);
}

static bool get_consent(SpoorWalk *walk, const SpoorPath *path, GError **error)
{
    g_autoptr(GPtrArray) acts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < walk->legs->len; i++) {
        g_autofree char *act = act_needing_consent(walk->session, spoor_walk_leg(walk, i)->event);
        if (act != NULL && !spoor_texts_have(acts, act))
            g_ptr_array_add(acts, g_steal_pointer(&act));
    }
    const GPtrArray *hooks[] = {walk->header->before, walk->header->after};
    for (gsize i = 0; i < G_N_ELEMENTS(hooks) && is_attempt(walk); i++)
        for (guint j = 0; j < hooks[i]->len; j++)
            g_ptr_array_add(acts, g_strconcat("runs your hook ", hooks[i]->pdata[j], NULL));
    if (acts->len == 0)
        return true;
    g_ptr_array_add(acts, NULL);
    g_autofree char *list = g_strjoinv(", and ", (char **)acts->pdata);
    g_autofree char *question = g_strdup_printf("%s comes from elsewhere, and it %s. Go on?",
                                                path->name != NULL ? path->name : "This path", list);
    if (spoor_session_has_consent(walk->session, question))
        return true;
    if (!spoor_session_confirm(walk->session, question, error))
        return false;
    SpoorLibrary *library = spoor_session_library(walk->session);
    return !is_stored(library, path) || spoor_library_trust_path(library, path->name, error);
}

SpoorWalk *spoor_walk_new(SpoorSession *session, const SpoorPath *path, const SpoorWalkPolicy *policy,
                          const SpoorWalkStyle *style, GError **error)
{
    const char *package = spoor_session_app(session)->package;
    if (strcmp(path->package, package) != 0)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "that path is for %s, and the app under test is %s",
                               path->package, package);
    /* Without its order, such a finding would seem to be fixed. */
    bool expects_never = path->expected != NULL && strcmp(path->expected->kind, "never") == 0;
    if (expects_never && !spoor_watch_add_never(spoor_session_watch(session), path->expected->title, error)) {
        g_prefix_error(error, "the title of the path's finding must start with its order: ");
        return NULL;
    }
    g_autoptr(SpoorWalk) walk = g_new0(SpoorWalk, 1);
    *walk = (SpoorWalk){
        .session = session,
        .policy = policy,
        .style = *style,
        .expected = spoor_finding_copy_identity(spoor_path_sought(path)),
        .ends_at_bug = spoor_finding_is_bug(path->expected),
        .foreign = path->foreign,
        .legs = g_array_new(FALSE, FALSE, sizeof(SpoorLeg)),
        .result = {.reset = SPOOR_RESET_NONE, .notes = g_ptr_array_new_with_free_func(free_note)},
    };
    g_array_set_clear_func(walk->legs, clear_leg);
    if (style->wait_limit_ms == 0)
        walk->style.wait_limit_ms = spoor_session_wait_limit(session);
    if (!add_legs(walk, path, error) || !set_start(walk, path, error))
        return NULL;
    if (is_attempt(walk))
        spoor_values_reset(session);
    for (guint i = 0; i < walk->legs->len; i++)
        if (!spoor_values_check(session, spoor_walk_leg(walk, i)->event, error))
            return NULL;
    if (walk->foreign && !get_consent(walk, path, error))
        return NULL;
    for (guint i = 0; i < walk->legs->len; i++)
        if (!spoor_pipeline_check_ready(session, spoor_walk_leg(walk, i)->event, error))
            return NULL;
    return !is_attempt(walk) || run_hooks_before(walk, error) ? g_steal_pointer(&walk) : NULL;
}
