#include "drive/rules.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "library/orders.h"
#include "library/paths.h"
#include "library/runs.h"
#include "library/target.h"
#include "replay/recovery.h"
#include "run/agent.h"
#include "run/aim.h"
#include "run/pipeline.h"
#include "screen/activity.h"
#include "screen/forms.h"
#include "screen/widget.h"

enum {
    MOST_FAILURES = 3,
    /* A rule that leads away from its screen would keep the explorer off it for good, so one that has stopped
     * bringing anything new runs only now and then. */
    FRUITLESS_HITS = 3,
    REST_STEPS = 40,
    /* An error dialog hides the login form for a step or two, so a login counts only after this many. */
    PROOF_STEPS = 6,
};

typedef struct {
    SpoorParsedOrder order;
    char *line;
    bool foreign;
    bool is_advice;
    /* These find the rule's screen in a new build: its widget as it was recorded, and the steps taken there.
     */
    GPtrArray *landmarks; /* of SpoorEvent */
    int fields;           /* on that screen, or -1 */

    bool logs_in;  /* known once it has run */
    bool survived; /* its last login brought no late crash */
    int hits;
    int failures;       /* in a row */
    int fruitless_hits; /* in a row, after which no new screen was seen */
    int screens_seen;   /* the run's counts when it last finished */
    int finished_at;
    char *unproven_on;  /* the activity where its last login ended, until that is known to have worked */
    bool widget_stayed; /* ever since it ran, so it does not run again */
} Rule;

struct SpoorRules {
    SpoorSession *session;
    GPtrArray *list; /* of Rule */
};

static void free_rule(gpointer data)
{
    Rule *rule = data;
    spoor_order_clear(&rule->order);
    g_free(rule->line);
    g_ptr_array_unref(rule->landmarks);
    g_free(rule->unproven_on);
    g_free(rule);
}

SpoorRules *spoor_rules_new(SpoorSession *session)
{
    SpoorRules *rules = g_new0(SpoorRules, 1);
    rules->session = session;
    rules->list = g_ptr_array_new_with_free_func(free_rule);
    return rules;
}

void spoor_rules_free(SpoorRules *rules)
{
    g_ptr_array_unref(rules->list);
    g_free(rules);
}

static Rule *rule_at(const SpoorRules *rules, guint position)
{
    return rules->list->pdata[position];
}

static int count_fields(const SpoorScreen *screen)
{
    int fields = 0;
    for (int i = 0; i < screen->count; i++)
        fields += spoor_widget_is_editable(&screen->widgets[i]);
    return fields;
}

/* How the rule's widget looked when this step was recorded; all zero if it did not show. */
static SpoorFingerprint recorded_widget(const Rule *rule, const SpoorEvent *step, const SpoorScreen *screen)
{
    const SpoorSelector *selector = &rule->order.selector;
    const SpoorFingerprint *target = &step->hints.widget;
    g_autoptr(GPtrArray) found = screen != NULL ? spoor_selector_find(selector, screen) : NULL;
    if (found != NULL && found->len > 0)
        return spoor_fingerprint_of(found->pdata[0]);
    const char *label = selector->text != NULL ? selector->text : selector->desc;
    bool is_target = selector->id != NULL ? g_strcmp0(selector->id, target->id) == 0
                                          : label != NULL && g_strcmp0(label, target->label) == 0;
    return is_target ? spoor_fingerprint_copy(target) : (SpoorFingerprint){0};
}

static void find_landmarks(Rule *rule, SpoorLibrary *library, const SpoorPath *path)
{
    const SpoorEvent *sign = NULL;
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *step = path->events->pdata[i];
        if (!spoor_event_presses_widget(step) || step->hints.before.activity == NULL)
            continue;
        if (sign == NULL) {
            g_autoptr(SpoorScreen) screen = spoor_library_screen(library, step->hints.before.digest);
            SpoorFingerprint widget = recorded_widget(rule, step, screen);
            if (widget.class_name == NULL)
                continue;
            SpoorEvent *event = spoor_event_new(SPOOR_VERB_TAP, NULL);
            event->selector = spoor_selector_copy(&rule->order.selector);
            event->hints.widget = widget;
            event->hints.before =
                (SpoorSighting){g_strdup(step->hints.before.activity), .shape = step->hints.before.shape};
            rule->fields = screen != NULL ? count_fields(screen) : -1;
            g_ptr_array_add(rule->landmarks, event);
            sign = event;
        }
        if (step->hints.before.shape == sign->hints.before.shape && !step->optional &&
            !spoor_selector_is_empty(&step->selector))
            g_ptr_array_add(rule->landmarks, spoor_event_copy(step));
    }
}

void spoor_rules_add(SpoorRules *rules, SpoorParsedOrder *order, bool foreign)
{
    Rule *rule = g_new0(Rule, 1);
    *rule = (Rule){.order = *order, .line = spoor_order_format(order), .foreign = foreign};
    *order = (SpoorParsedOrder){0};
    g_autoptr(SpoorPath) path =
        spoor_library_target(spoor_session_library(rules->session), rule->order.value, NULL);
    g_autoptr(SpoorPath) whole =
        path != NULL ? spoor_expand_path(spoor_session_library(rules->session), path, NULL) : NULL;
    rule->landmarks = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_event_free);
    if (whole != NULL)
        find_landmarks(rule, spoor_session_library(rules->session), whole);
    rule->is_advice = path != NULL && spoor_path_find_tag(path, SPOOR_ADVICE_TAG) >= 0;
    for (guint i = rules->list->len; i-- > 0;)
        if (strcmp(rule_at(rules, i)->line, rule->line) == 0)
            g_ptr_array_remove_index(rules->list, i);
    g_ptr_array_add(rules->list, rule);
}

/* A step such as `qr` has no widget, and an app may have but one activity, so the screen's first label stands
 * in. */
static SpoorSelector trigger_of(const SpoorEvent *first, SpoorLibrary *library)
{
    bool lacks_widget = spoor_selector_is_empty(&first->selector) && first->hints.chooser == SPOOR_BY_AGENT;
    g_autoptr(SpoorScreen) screen =
        lacks_widget ? spoor_library_screen(library, first->hints.before.digest) : NULL;
    for (int i = 0; screen != NULL && i < screen->count; i++)
        if (*screen->widgets[i].text != '\0' && !spoor_widget_is_editable(&screen->widgets[i]))
            return (SpoorSelector){.text = g_strdup(screen->widgets[i].text)};
    return spoor_selector_copy(&first->selector);
}

bool spoor_rules_learn(SpoorRules *rules, SpoorPath *path, const char *stem, GError **error)
{
    SpoorLibrary *library = spoor_session_library(rules->session);
    const SpoorEvent *first = path->events->pdata[0];
    const char *activity = first->hints.before.activity != NULL ? first->hints.before.activity : "";
    g_auto(SpoorParsedOrder) order = {.kind = SPOOR_ORDER_RULE,
                                      .selector = trigger_of(first, library),
                                      .activity = *activity != '\0' ? g_strdup(activity) : NULL};
    if (order.activity == NULL && spoor_selector_is_empty(&order.selector))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "those steps start on no known screen; write 'rule SELECTOR PATH'");
    spoor_path_add_tag(path, SPOOR_TAKEOVER_TAG);
    g_autofree char *wanted = g_strconcat(stem, "-", spoor_activity_short(activity), NULL);
    spoor_text_take(&path->name, spoor_library_free_name(library, path->package, wanted));
    order.value = g_strdup(path->name);
    g_autofree char *line = spoor_order_format(&order);
    if (!spoor_library_save_path(library, path, false, error) ||
        !spoor_library_add_order(library, path->package, line, false, error))
        return false;
    spoor_session_say(rules->session, "kept for every run of this app: %s", line);
    spoor_rules_add(rules, &order, false);
    /* Advice has just run, so it is not to be listed as unused. */
    rule_at(rules, rules->list->len - 1)->hits = spoor_path_find_tag(path, SPOOR_ADVICE_TAG) >= 0;
    return true;
}

char *spoor_rules_remove(SpoorRules *rules, const char *path)
{
    for (guint i = rules->list->len; i-- > 0;) {
        if (strcmp(rule_at(rules, i)->order.value, path) == 0) {
            char *line = g_strdup(rule_at(rules, i)->line);
            g_ptr_array_remove_index(rules->list, i);
            return line;
        }
    }
    return NULL;
}

static bool is_given_up(const Rule *rule)
{
    return rule->failures >= MOST_FAILURES;
}

void spoor_rules_tell_unused(const SpoorRules *rules)
{
    for (guint i = 0; i < rules->list->len; i++) {
        const Rule *rule = rule_at(rules, i);
        if (rule->hits == 0)
            spoor_session_say(rules->session, "no hit in this run: %s", rule->line);
        else if (is_given_up(rule))
            spoor_session_say(rules->session, "given up in this run: %s", rule->line);
    }
}

/* A sign-up form resembles a login form, so one widget is not enough. */
static bool shows_landmarks(const Rule *rule, const SpoorScreen *screen)
{
    for (guint i = 0; i < rule->landmarks->len; i++) {
        const SpoorEvent *event = rule->landmarks->pdata[i];
        if (strcmp(event->hints.before.activity, screen->activity) != 0 ||
            spoor_aim_locate(event, screen).widget == NULL)
            return false;
    }
    return rule->landmarks->len > 0 && (rule->fields < 0 || rule->fields == count_fields(screen));
}

static bool matches(SpoorSession *session, const Rule *rule, const SpoorScreen *screen)
{
    const SpoorParsedOrder *order = &rule->order;
    if (order->activity != NULL && !spoor_session_is_at(session, screen, order->activity))
        return false;
    if (spoor_selector_is_empty(&order->selector))
        return true;
    g_autoptr(GPtrArray) widgets = spoor_selector_find(&order->selector, screen);
    return widgets->len > 0 || shows_landmarks(rule, screen);
}

bool spoor_rules_cover(const SpoorRules *rules, const SpoorScreen *screen)
{
    for (guint i = 0; i < rules->list->len; i++)
        if (!is_given_up(rule_at(rules, i)) && matches(rules->session, rule_at(rules, i), screen))
            return true;
    return false;
}

/* Takes `why`. */
static void give_up(Rule *rule, SpoorSession *session, bool spoils_run, char *why)
{
    rule->failures = MOST_FAILURES;
    g_warning("%s", why);
    if (spoils_run)
        spoor_session_set_untested(session, why);
    g_free(why);
}

static void count_failure(Rule *rule, SpoorSession *session, const char *why)
{
    rule->survived = false;
    if (++rule->failures == MOST_FAILURES)
        give_up(rule, session, rule->logs_in,
                g_strdup_printf("gave up '%s' for this run after %d failures in a row, the last because %s",
                                rule->line, MOST_FAILURES, why));
}

static void judge_unproven_login(Rule *rule, SpoorSession *session, bool showing)
{
    if (showing) {
        count_failure(rule, session, "its screen came straight back");
    } else if (strcmp(rule->unproven_on, spoor_session_screen(session)->activity) == 0) {
        if (spoor_session_tally(session)->steps - rule->finished_at <= PROOF_STEPS)
            return;
        rule->failures = 0;
    }
    g_clear_pointer(&rule->unproven_on, g_free);
}

static bool is_ready(const Rule *rule, const SpoorTally *tally)
{
    bool rests = rule->fruitless_hits >= FRUITLESS_HITS && rule->screens_seen == tally->screens &&
                 tally->steps - rule->finished_at < REST_STEPS;
    return !rule->widget_stayed && !is_given_up(rule) && !rests;
}

/* Brings the rule's state up to date with the session's screen, and returns whether it is to run. */
static bool update(Rule *rule, SpoorSession *session)
{
    const SpoorTally *tally = spoor_session_tally(session);
    bool showing = matches(session, rule, spoor_session_screen(session));
    if (rule->unproven_on != NULL)
        judge_unproven_login(rule, session, showing);
    rule->widget_stayed &= showing;
    if (showing && rule->screens_seen != tally->screens)
        rule->fruitless_hits = 0;
    return showing && is_ready(rule, tally);
}

/* The form of a login that has failed may still hold the account's name, so the explorer must not submit it
 * either. */
static void block_submit_button(SpoorSession *session, const SpoorPath *path)
{
    for (guint i = 1; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        bool submits = spoor_event_uses_secret(path->events->pdata[i - 1]) && spoor_event_is_tap(event);
        if (submits && !spoor_selector_is_empty(&event->selector))
            spoor_guard_block(spoor_session_guard(session), &event->selector, event->hints.before.activity);
    }
}

static void judge_walk(Rule *rule, SpoorSession *session, const SpoorScreen *before)
{
    const SpoorScreen *after = spoor_session_screen(session);
    bool logs_in = rule->logs_in;
    bool stayed = matches(session, rule, after);
    bool same_activity = strcmp(before->activity, after->activity) == 0;
    rule->widget_stayed = stayed && !logs_in;
    rule->fruitless_hits += !logs_in && (!same_activity || rule->is_advice);
    if (logs_in && stayed)
        count_failure(rule, session, "its screen still shows");
    else if (logs_in && (same_activity || spoor_screen_need(after) != NULL))
        rule->unproven_on = g_strdup(after->activity);
    else
        rule->failures = 0;
}

static bool walk_path(Rule *rule, SpoorSession *session, const SpoorPath *path, const SpoorWalkStyle *style,
                      GError **error)
{
    g_autoptr(SpoorScreen) before = spoor_screen_ref(spoor_session_screen(session));
    guint cursor = spoor_session_finding_count(session);
    rule->logs_in = spoor_path_uses_secret(path);
    g_autoptr(SpoorWalk) walk = spoor_walk_new(session, path, &spoor_policy_patient, style, error);
    if (walk == NULL || spoor_walk_finish_aloud(walk, error) == NULL)
        return false;
    /* A crash that comes with the server's answer would else be blamed on the explorer's next step. */
    if (rule->logs_in && !rule->survived && !spoor_pipeline_linger(session, error))
        return false;
    for (const SpoorFinding *finding = NULL;
         (finding = spoor_session_next_finding(session, &cursor)) != NULL;)
        if (finding->fatal)
            return spoor_fail(error, SPOOR_ERROR_DIVERGED, "the app failed: %s", finding->title);
    rule->survived = true;
    judge_walk(rule, session, before);
    return true;
}

/* With the steps of the paths that it includes. A file that the tester's own rule names is not foreign. */
static SpoorPath *path_of(const Rule *rule, SpoorSession *session, GError **error)
{
    SpoorLibrary *library = spoor_session_library(session);
    const SpoorAgent *agent = spoor_session_set_agent(session, NULL); /* the rule is not its doing */
    g_autoptr(SpoorPath) path = spoor_library_target(library, rule->order.value, error);
    if (path != NULL)
        path->foreign = rule->foreign ||
                        (path->foreign && spoor_target_origin(library, rule->order.value) == SPOOR_FROM_NAME);
    SpoorPath *whole = path != NULL ? spoor_expand_path(library, path, error) : NULL;
    spoor_session_set_agent(session, agent);
    if (whole != NULL)
        spoor_secrets_conceal_path(spoor_session_secrets(session), whole);
    return whole;
}

static bool check_rule(const Rule *rule, SpoorSession *session, GError **error)
{
    g_autoptr(SpoorPath) path = path_of(rule, session, error);
    if (path == NULL)
        return false;
    /* The rc file serves every app. */
    if (strcmp(path->package, spoor_session_app(session)->package) != 0)
        return true;
    for (guint i = 0; i < path->events->len; i++)
        if (!spoor_pipeline_check_ready(session, path->events->pdata[i], error))
            return false;
    return true;
}

bool spoor_rules_check(const SpoorRules *rules, GError **error)
{
    for (guint i = 0; i < rules->list->len; i++) {
        if (!check_rule(rule_at(rules, i), rules->session, error)) {
            g_prefix_error(error, "'%s' cannot run: ", rule_at(rules, i)->line);
            return false;
        }
    }
    return true;
}

static bool would_recur(const GError *error)
{
    return spoor_error_is(error, SPOOR_ERROR_INPUT) || spoor_error_is(error, SPOOR_ERROR_NEEDS_PERSON) ||
           spoor_error_is(error, SPOOR_ERROR_UNSUPPORTED);
}

static bool run(Rule *rule, SpoorSession *session, const SpoorWalkStyle *style, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(SpoorPath) path = path_of(rule, session, &problem);
    bool walked = path != NULL && walk_path(rule, session, path, style, &problem);
    rule->hits++;
    rule->finished_at = spoor_session_tally(session)->steps;
    rule->screens_seen = spoor_session_tally(session)->screens;
    if (spoor_error_is(problem, SPOOR_ERROR_DIVERGED)) {
        count_failure(rule, session, problem->message);
    } else if (would_recur(problem)) {
        give_up(rule, session, true,
                g_strdup_printf("gave up '%s' for this run: %s", rule->line, problem->message));
    } else if (!walked) {
        return spoor_fail_with(error, problem);
    }
    int failures_at_worst = rule->failures + (rule->unproven_on != NULL);
    if (path != NULL && rule->hits > 1 && failures_at_worst >= MOST_FAILURES)
        block_submit_button(session, path);
    return true;
}

SpoorChoice *spoor_rules_announce(const SpoorRules *rules)
{
    SpoorSession *session = rules->session;
    for (guint i = 0; i < rules->list->len; i++) {
        const Rule *rule = rule_at(rules, i);
        bool fails_at_last = rule->unproven_on != NULL && rule->failures + 1 >= MOST_FAILURES;
        if (fails_at_last || !is_ready(rule, spoor_session_tally(session)) ||
            !matches(session, rule, spoor_session_screen(session)))
            continue;
        SpoorChoice *choice = g_new0(SpoorChoice, 1);
        choice->event = spoor_event_new(SPOOR_VERB_INCLUDE, rule->order.value, NULL);
        choice->reason = g_strdup(rule->line);
        return choice;
    }
    return NULL;
}

bool spoor_rules_apply(SpoorRules *rules, int last_step, bool guarded, bool *applied, GError **error)
{
    Rule *due = NULL;
    for (guint i = 0; i < rules->list->len; i++)
        if (update(rule_at(rules, i), rules->session) && due == NULL)
            due = rule_at(rules, i);
    *applied = due != NULL;
    if (due == NULL)
        return true;
    SpoorWalkStyle style = {
        .chooser = SPOOR_BY_RULE,
        .reason = due->line,
        .start = SPOOR_START_FIRST_FIT,
        .guarded = guarded,
        .last_step = last_step,
    };
    return run(due, rules->session, &style, error);
}
