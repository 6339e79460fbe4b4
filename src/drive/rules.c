#include "drive/rules.h"

#include <string.h>

#include "base/error.h"
#include "library/expand.h"
#include "library/paths.h"
#include "path/words.h"
#include "replay/walk.h"
#include "run/aim.h"
#include "screen/activity.h"
#include "screen/forms.h"

enum {
    /* A rule that leads away from its screen would keep the explorer off it for good, so one that has stopped
     * bringing anything new runs only now and then. */
    FRUITLESS_HITS = 3,
    REST_STEPS = 40,
    /* An error dialog hides the login form for a step or two. */
    RELAPSE_STEPS = 6,
};

void spoor_rule_free(SpoorRule *rule)
{
    g_free(rule->line);
    spoor_selector_clear(&rule->selector);
    g_free(rule->activity);
    g_free(rule->path);
    spoor_event_free(rule->first);
    g_free(rule->finished_on);
    g_free(rule);
}

GPtrArray *spoor_rules_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)spoor_rule_free);
}

static char *format_rule(const SpoorRule *rule)
{
    GString *line = g_string_new("rule");
    g_autofree char *selector = spoor_selector_format(&rule->selector);
    if (*selector != '\0')
        g_string_append_printf(line, " %s", selector);
    if (rule->activity != NULL)
        spoor_word_append(g_string_append(line, " activity="), rule->activity, false);
    spoor_word_append(g_string_append_c(line, ' '), rule->path, false);
    return g_string_free(line, FALSE);
}

SpoorRule *spoor_rule_parse(GPtrArray *words, GError **error)
{
    g_autoptr(SpoorRule) rule = g_new0(SpoorRule, 1);
    if (!spoor_selector_take(&rule->selector, words, error))
        return NULL;
    bool sound = true;
    for (guint i = 0; i < words->len; i++) {
        const SpoorWord *word = words->pdata[i];
        char **slot = g_strcmp0(word->key, "activity") == 0 ? &rule->activity : &rule->path;
        sound &= *slot == NULL && (word->key == NULL || slot == &rule->activity) && !word->reference;
        if (sound)
            *slot = g_strdup(word->text);
    }
    if (!sound || rule->path == NULL ||
        (rule->activity == NULL && spoor_selector_is_empty(&rule->selector))) {
        spoor_fail(error, SPOOR_ERROR_INPUT, "write 'rule SELECTOR PATH' or 'rule activity=NAME PATH'");
        return NULL;
    }
    rule->line = format_rule(rule);
    return g_steal_pointer(&rule);
}

static bool shows(const SpoorRule *rule, const SpoorScreen *screen)
{
    if (rule->activity != NULL && !spoor_activity_matches(rule->activity, screen->activity))
        return false;
    g_autoptr(GPtrArray) matches = spoor_selector_find(&rule->selector, screen);
    return matches->len > 0 || spoor_selector_is_empty(&rule->selector) ||
           (rule->first != NULL && rule->activity != NULL &&
            spoor_aim_locate(rule->first, screen).widget != NULL);
}

bool spoor_rules_cover(const GPtrArray *rules, const SpoorScreen *screen)
{
    for (guint i = 0; i < rules->len; i++)
        if (((const SpoorRule *)rules->pdata[i])->failures < SPOOR_RULE_MOST_FAILURES &&
            shows(rules->pdata[i], screen))
            return true;
    return false;
}

static void count_failure(SpoorRule *rule, const char *why)
{
    if (++rule->failures == SPOOR_RULE_MOST_FAILURES)
        g_warning("gave up '%s' for this run after %d failures in a row, the last because %s", rule->line,
                  SPOOR_RULE_MOST_FAILURES, why);
}

/* Settles whether the last try worked, if it ended where it began and only time could tell. */
static void judge_last_try(SpoorRule *rule, const SpoorSession *session, bool showing)
{
    if (rule->finished_on == NULL)
        return;
    if (showing)
        count_failure(rule, "its screen came straight back");
    else if (spoor_session_tally(session)->steps - rule->finished_at > RELAPSE_STEPS &&
             strcmp(rule->finished_on, spoor_session_screen(session)->activity) == 0)
        rule->failures = 0;
    else if (strcmp(rule->finished_on, spoor_session_screen(session)->activity) == 0)
        return;
    g_clear_pointer(&rule->finished_on, g_free);
}

static bool is_due(SpoorRule *rule, const SpoorSession *session)
{
    bool showing = shows(rule, spoor_session_screen(session));
    judge_last_try(rule, session, showing);
    rule->spent &= showing;
    if (!showing || rule->spent || rule->failures >= SPOOR_RULE_MOST_FAILURES)
        return false;
    if (rule->screens_seen != spoor_session_tally(session)->screens)
        rule->fruitless = 0;
    return rule->fruitless < FRUITLESS_HITS ||
           spoor_session_tally(session)->steps - rule->finished_at >= REST_STEPS;
}

/* Half a login would leave a real user name in the form. */
static bool check_secrets(SpoorSession *session, const SpoorPath *path, GError **error)
{
    for (guint i = 0; i < path->events->len && !spoor_session_can_ask(session); i++) {
        const GArray *arguments = ((const SpoorEvent *)path->events->pdata[i])->arguments;
        for (guint j = 0; j < arguments->len; j++) {
            const SpoorArgument *argument = &g_array_index(arguments, SpoorArgument, j);
            if (argument->reference &&
                !spoor_secrets_check(spoor_session_secrets(session), argument->text, error))
                return false;
        }
    }
    return true;
}

/* The form of a login that has failed may still hold the account's name, so the explorer must not submit it
 * either. */
static void keep_explorer_from_submitting(SpoorSession *session, const SpoorPath *path)
{
    for (guint i = 1; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        if (!spoor_event_uses_secret(path->events->pdata[i - 1]) || !spoor_event_is_tap(event))
            continue;
        g_autofree char *selector = spoor_selector_format(&event->selector);
        g_autoptr(GString) block = g_string_new(selector);
        if (event->hints.before.activity != NULL)
            spoor_word_append(g_string_append(block, " activity="), event->hints.before.activity, false);
        spoor_guard_add_block(spoor_session_guard(session), block->str, NULL);
    }
}

static void judge_try(SpoorRule *rule, SpoorSession *session, const SpoorPath *path,
                      const SpoorScreen *began_on)
{
    bool logs_in = spoor_path_uses_secret(path), stayed = shows(rule, spoor_session_screen(session));
    bool same_activity = strcmp(began_on->activity, spoor_session_screen(session)->activity) == 0;
    rule->spent = stayed && !logs_in;
    rule->fruitless += !logs_in && !same_activity;
    if (logs_in && stayed)
        count_failure(rule, "its screen still shows");
    else if (logs_in && (same_activity || spoor_screen_need(spoor_session_screen(session)) != NULL))
        rule->finished_on = g_strdup(spoor_session_screen(session)->activity);
    else
        rule->failures = 0;
}

/* With its includes laid out. A file that the tester's own rule names is not from elsewhere. */
static SpoorPath *path_of(const SpoorRule *rule, SpoorLibrary *library, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_target(library, rule->path, error);
    if (path == NULL)
        return NULL;
    path->foreign = rule->foreign || (path->foreign && spoor_library_has_path(library, rule->path));
    return spoor_expand_path(library, path, error);
}

static bool run_rule(SpoorRule *rule, SpoorSession *session, int last_step, bool guarded, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(SpoorScreen) began_on = spoor_screen_ref(spoor_session_screen(session));
    g_autoptr(SpoorPath) path = path_of(rule, spoor_session_library(session), &problem);
    SpoorWalkStyle style = {SPOOR_BY_RULE, rule->line, .joins = true, .last_step = last_step,
                            .guarded = guarded};
    rule->hits++;
    if (path != NULL && check_secrets(session, path, &problem) &&
        spoor_walk_path(session, path, &style, &problem))
        judge_try(rule, session, path, began_on);
    rule->finished_at = spoor_session_tally(session)->steps;
    rule->screens_seen = spoor_session_tally(session)->screens;
    if (spoor_error_is(problem, SPOOR_ERROR_DIVERGED)) {
        count_failure(rule, problem->message);
    } else if (spoor_error_is(problem, SPOOR_ERROR_INPUT) ||
               spoor_error_is(problem, SPOOR_ERROR_NEEDS_PERSON) ||
               spoor_error_is(problem, SPOOR_ERROR_UNSUPPORTED)) {
        g_warning("gave up '%s' for this run: %s", rule->line, problem->message);
        rule->failures = SPOOR_RULE_MOST_FAILURES;
    } else if (problem != NULL) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    if (path != NULL && rule->failures + (rule->finished_on != NULL) >= SPOOR_RULE_MOST_FAILURES &&
        rule->hits > 1)
        keep_explorer_from_submitting(session, path);
    return true;
}

bool spoor_rules_apply(const GPtrArray *rules, SpoorSession *session, int last_step, bool guarded,
                       bool *applied, GError **error)
{
    SpoorRule *due = NULL;
    for (guint i = 0; i < rules->len; i++)
        if (is_due(rules->pdata[i], session) && due == NULL)
            due = rules->pdata[i];
    *applied = due != NULL;
    return due == NULL || run_rule(due, session, last_step, guarded, error);
}
