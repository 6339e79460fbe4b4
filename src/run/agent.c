#include "run/agent.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "library/paths.h"
#include "library/runs.h"
#include "path/words.h"
#include "run/session_private.h"
#include "run/values.h"
#include "screen/field.h"
#include "screen/permission.h"

/* A control that is not named here is the tester's alone. An agent's orders last for the session. */
static const struct {
    const char *names;
    const char *words; /* the first words that it may have; NULL for any */
} controls[] = {
    {"look|refresh|step|explore|pause|goto|login|resume|skip|abandon"},
    {"mark|save|replay|shrink|report|note|bug|orders|block|never|weight"},
    {"set", "strategy|timeout"},
    {"path", "show|duplicates"},
};

/* The kinds of message whose content a sender reads from the host. */
#define MEDIA_KINDS "image|voice|video"

const SpoorAgent *spoor_session_agent(const SpoorSession *session)
{
    return session->agent;
}

static int find_control(const char *name)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(controls); i++)
        if (spoor_choice_index(controls[i].names, name) >= 0)
            return i;
    return -1;
}

bool spoor_agent_has_control(const char *name)
{
    return find_control(name) >= 0;
}

bool spoor_agent_check_control(const SpoorSession *session, const char *name, const char *word,
                               GError **error)
{
    int row = find_control(name);
    if (session->agent == NULL)
        return true;
    if (row < 0)
        return spoor_fail(error, SPOOR_ERROR_BLOCKED, "only the tester may use '%s'", name);
    const char *words = controls[row].words;
    return words == NULL || (word != NULL && spoor_choice_index(words, word) >= 0) ||
           spoor_fail(error, SPOOR_ERROR_BLOCKED, "only the tester may use '%s', except for %s", name, words);
}

/* With all links followed, as far as it exists. NULL for a link that leads nowhere, or for .. after a missing
 * folder. */
static char *real_name(const char *filename)
{
    char *real = realpath(filename, NULL);
    g_autofree char *folder = g_path_get_dirname(filename);
    g_autofree char *name = g_path_get_basename(filename);
    if (real != NULL || g_file_test(filename, G_FILE_TEST_IS_SYMLINK) || strcmp(name, "..") == 0 ||
        strcmp(folder, filename) == 0)
        return real;
    g_autofree char *real_folder = real_name(folder);
    return real_folder != NULL ? g_build_filename(real_folder, name, NULL) : NULL;
}

bool spoor_agent_check_file(const SpoorSession *session, const char *filename, GError **error)
{
    if (session->agent == NULL)
        return true;
    const char *folder = session->agent->folder;
    if (folder == NULL)
        return spoor_fail(
            error, SPOOR_ERROR_BLOCKED,
            "an agent may use no file, such as %s, until the tester names a folder with --files", filename);
    g_autofree char *real_folder = real_name(folder);
    g_autofree char *real =
        strlen(filename) < PATH_MAX && strcmp(filename, "-") != 0 ? real_name(filename) : NULL;
    g_autoptr(GFile) outer = real_folder != NULL ? g_file_new_for_path(real_folder) : NULL;
    g_autoptr(GFile) inner = real != NULL ? g_file_new_for_path(real) : NULL;
    bool is_inside =
        outer != NULL && inner != NULL && (g_file_has_prefix(inner, outer) || g_file_equal(inner, outer));
    return is_inside ||
           spoor_fail(error, SPOOR_ERROR_BLOCKED, "an agent may use only files in %s, and %s is not there",
                      folder, filename);
}

static bool check_target_file(const char *filename, void *session, GError **error)
{
    return spoor_agent_check_file(session, filename, error);
}

/* The tester's paths are their checks, and their rules run unguarded. */
static bool check_replacing(const SpoorPath *old, void *session G_GNUC_UNUSED, GError **error)
{
    bool by_agent = false, by_person = false;
    for (guint i = 0; i < old->events->len; i++) {
        const SpoorEvent *event = old->events->pdata[i];
        by_agent |= event->hints.chooser == SPOOR_BY_AGENT;
        by_person |= spoor_event_counts(event) &&
                     (event->hints.chooser == SPOOR_BY_TESTER || event->hints.chooser == SPOOR_BY_HAND);
    }
    return (by_agent && !by_person) ||
           spoor_fail(error, SPOOR_ERROR_BLOCKED,
                      "only the tester may replace their path '%s'; choose another name", old->name);
}

/* A path from a file names only the activity. */
static bool may_show(const SpoorSighting *sighting, void *data)
{
    const SpoorSession *session = data;
    g_autoptr(SpoorScreen) screen = spoor_library_screen(session->library, sighting->digest);
    if (screen != NULL)
        return spoor_agent_may_see(session, screen);
    const char *activity = sighting->activity;
    const char *const *own = (const char *const *)session->app->activities;
    return activity == NULL || g_str_has_prefix(activity, session->app->package) ||
           (own != NULL && g_strv_contains(own, activity)) || spoor_activity_asks_permission(activity);
}

const SpoorAgent *spoor_session_set_agent(SpoorSession *session, const SpoorAgent *agent)
{
    const SpoorAgent *before = session->agent;
    session->agent = agent;
    SpoorLibraryGate gate = {check_target_file, check_replacing, may_show, session->app->package, session};
    spoor_library_set_gate(session->library, agent != NULL ? gate : (SpoorLibraryGate){0});
    return before;
}

bool spoor_agent_may_see(const SpoorSession *session, const SpoorScreen *screen)
{
    return session->agent == NULL || screen == NULL || spoor_guard_may_stay(session->guard, screen);
}

bool spoor_agent_check_screen(const SpoorSession *session, GError **error)
{
    const SpoorScreen *screen = session->observer.screen;
    return spoor_agent_may_see(session, screen) ||
           spoor_fail(error, SPOOR_ERROR_BLOCKED,
                      "%s is in front, and the tester has not allowed that app; go back, or launch",
                      screen->package);
}

bool spoor_agent_answers_for(const SpoorSession *session, const SpoorRequest *request)
{
    return session->agent != NULL && request->chooser != SPOOR_BY_RULE;
}

/* --yes agrees to the tester's own paths, and not to whatever a program may think of. */
static bool check_wipe(SpoorSession *session, GError **error)
{
    if (session->options.reset == SPOOR_RESET_CLEAR)
        return true;
    g_autofree char *question =
        g_strdup_printf("%s wants to wipe the app's data. Go on?", session->agent->name);
    g_autofree char *answer =
        spoor_session_ask(session, &(SpoorQuestion){.kind = SPOOR_ASK_CONFIRM, .text = question});
    return answer != NULL ||
           spoor_fail(error, SPOOR_ERROR_BLOCKED,
                      "an agent may wipe the app's data only if the tester agrees, or gave --reset clear");
}

/* Anywhere else it could be sent off, or shown with one letter changed, which no blanking knows. */
static bool keeps_hidden(const SpoorEvent *event, const char *name, const SpoorWidget *field)
{
    if (event->verb != SPOOR_VERB_TYPE || field == NULL)
        return false;
    return spoor_widget_is_password(field) ||
           (spoor_field_is_secret(field) && spoor_secret_is_one_time(name));
}

static bool check_argument(SpoorSession *session, const SpoorEvent *event, const SpoorArgument *argument,
                           const SpoorWidget *field, GError **error)
{
    g_autoptr(GPtrArray) parts = argument->reference ? spoor_reference_parts(argument->text) : NULL;
    for (guint i = 0; parts != NULL && i < parts->len; i++) {
        const SpoorWord *part = parts->pdata[i];
        if (part->reference && !spoor_values_has(session, part->text) &&
            !keeps_hidden(event, part->text, field))
            return spoor_fail(
                error, SPOOR_ERROR_BLOCKED,
                "an agent may only type $%s into a field that is made for it, such as a password's",
                part->text);
    }
    return true;
}

static bool names_file(const SpoorEvent *event, guint position)
{
    if (event->verb == SPOOR_VERB_MESSAGE)
        return position > 1 && spoor_choice_index(MEDIA_KINDS, spoor_event_argument(event, 1)) >= 0;
    return spoor_event_host_file(event) != NULL;
}

static bool names_other_app(const SpoorSession *session, const SpoorEvent *event, const char *argument)
{
    g_autofree char *own = g_strconcat("component=", session->app->package, "/", NULL);
    g_autofree char *key = g_ascii_strdown(argument, (gssize)strcspn(argument, "="));
    return event->verb == SPOOR_VERB_INTENT && strcmp(key, "component") == 0 &&
           strchr(argument, '/') != NULL && !g_str_has_prefix(argument, own);
}

bool spoor_agent_check_step(SpoorSession *session, const SpoorRequest *request, const SpoorWidget *widget,
                            GError **error)
{
    const SpoorEvent *event = request->event;
    if (!spoor_agent_answers_for(session, request))
        return true;
    bool leaves = event->verb == SPOOR_VERB_BACK || event->verb == SPOOR_VERB_HOME;
    bool uses_screen = (spoor_verb_spec(event->verb)->motion != SPOOR_MOTION_NONE && !leaves) ||
                       !spoor_selector_is_empty(&event->selector);
    if (uses_screen && request->chooser != SPOOR_BY_EXPLORER && !spoor_agent_check_screen(session, error))
        return false;
    /* Where the tester's own path or account puts a secret is the tester's choice. */
    bool is_own = event->hints.chooser == SPOOR_BY_AGENT;
    for (guint i = 0; i < event->arguments->len; i++) {
        const SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, i);
        if (is_own && !check_argument(session, event, argument, widget, error))
            return false;
        if (names_other_app(session, event, argument->text))
            return spoor_fail(error, SPOOR_ERROR_BLOCKED, "an agent may send intents only to %s",
                              session->app->package);
        if (names_file(event, i) &&
            !spoor_agent_check_file(session, argument->reference ? "-" : argument->text, error))
            return false;
    }
    return !spoor_event_clears_data(event) || check_wipe(session, error);
}
