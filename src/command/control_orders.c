/* Standing orders: the controls that the library keeps for an app, and that every later run obeys. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "command/control.h"
#include "curate/curate.h"
#include "drive/rules.h"
#include "library/orders.h"
#include "library/runs.h"
#include "library/target.h"
#include "path/order.h"
#include "run/pipeline.h"
#include "screen/widget.h"

/* Screens are blanked, so a selector that holds a secret matches only in that form. */
static bool take_order(const SpoorControlCall *call, SpoorParsedOrder *order, SpoorOrderKind kind,
                       GError **error)
{
    if (!spoor_order_take(order, kind, call->words, error))
        return false;
    spoor_secrets_conceal_order(call->secrets, order, NULL);
    return true;
}

static bool remove_stored(const SpoorControlCall *call, const char *line, GError **error)
{
    if (!spoor_library_remove_order(call->library, call->package, line, error))
        return false;
    spoor_session_say(call->session, "removed: %s", line);
    return true;
}

/* Only what the tester has just said is stored. */
static bool store_order(const SpoorControlCall *call, const SpoorParsedOrder *order, GError **error)
{
    if (call->origin != SPOOR_FROM_TESTER)
        return true;
    g_autofree char *line = spoor_order_format(order);
    if (!spoor_library_add_order(call->library, call->package, line, false, error))
        return false;
    spoor_session_say(call->session, "kept for every run of this app: %s", line);
    return true;
}

static bool add_rule(const SpoorControlCall *call, SpoorParsedOrder *order, GError **error)
{
    /* The rc file serves every app, so its rules may name paths that this library lacks. */
    if (call->origin == SPOOR_FROM_TESTER) {
        g_autoptr(SpoorPath) path = spoor_library_target(call->library, order->value, error);
        if (path == NULL || !store_order(call, order, error))
            return false;
    }
    spoor_rules_add(spoor_interpreter_rules(call->interpreter), order, call->origin == SPOOR_FROM_ELSEWHERE);
    return true;
}

static bool make_rule_of_takeover(const SpoorControlCall *call, GError **error)
{
    if (!spoor_interpreter_ask_about_touches(call->interpreter, error))
        return false;
    const SpoorTally *tally = spoor_session_tally(call->session);
    if (tally->takeover_first == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "a rule is made of your own latest steps; take over first");
    g_autoptr(SpoorPath) path = spoor_library_cut(call->library, spoor_session_run(call->session),
                                                  tally->takeover_first, tally->takeover_last, error);
    if (path == NULL || !spoor_rules_learn(spoor_interpreter_rules(call->interpreter), path, "rule", error))
        return false;
    spoor_session_forget_takeover(call->session);
    return true;
}

static bool run_rule(const SpoorControlCall *call, GError **error)
{
    if (call->words->len == 0 && call->origin == SPOOR_FROM_TESTER)
        return make_rule_of_takeover(call, error);
    g_auto(SpoorParsedOrder) order = {0};
    return take_order(call, &order, SPOOR_ORDER_RULE, error) && add_rule(call, &order, error);
}

static bool run_unrule(const SpoorControlCall *call, GError **error)
{
    const char *path = spoor_words_text(call->words, 0);
    for (bool removed = false;; removed = true) {
        g_autofree char *line = spoor_rules_remove(spoor_interpreter_rules(call->interpreter), path);
        if (line == NULL)
            return removed ||
                   spoor_fail(error, SPOOR_ERROR_INPUT, "no rule runs '%s'; 'orders' lists them", path);
        if (!remove_stored(call, line, error))
            return false;
    }
}

static bool run_block(const SpoorControlCall *call, GError **error)
{
    g_auto(SpoorParsedOrder) order = {0};
    if (!take_order(call, &order, SPOOR_ORDER_BLOCK, error))
        return false;
    spoor_guard_block(spoor_session_guard(call->session), &order.selector, order.activity);
    return store_order(call, &order, error);
}

static bool run_unblock(const SpoorControlCall *call, GError **error)
{
    g_auto(SpoorParsedOrder) order = {0};
    if (!take_order(call, &order, SPOOR_ORDER_BLOCK, NULL))
        return spoor_control_misused(call->control, error);
    g_autofree char *line = spoor_order_format(&order);
    if (!spoor_guard_unblock(spoor_session_guard(call->session), &order.selector, order.activity))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "there is no %s; 'orders' lists them, and 'set guard off' lifts the built-in ones",
                          line);
    return remove_stored(call, line, error);
}

/* An order from another library needs the tester's consent where it could do harm. */
static bool confirm(const SpoorControlCall *call, const SpoorParsedOrder *order, const char *harm,
                    GError **error)
{
    g_autofree char *line = spoor_order_format(order);
    g_autofree char *question = g_strdup_printf("'%s' comes from elsewhere, and it %s. Go on?", line, harm);
    return call->origin != SPOOR_FROM_ELSEWHERE || spoor_session_confirm(call->session, question, error);
}

static bool run_allow(const SpoorControlCall *call, GError **error)
{
    g_auto(SpoorParsedOrder) order = {0};
    if (!take_order(call, &order, SPOOR_ORDER_ALLOW, error))
        return false;
    if (order.value != NULL)
        spoor_guard_allow(spoor_session_guard(call->session), order.value);
    else if (confirm(call, &order, "lifts the guard", error))
        spoor_guard_allow_widget(spoor_session_guard(call->session), &order.selector, order.activity);
    else
        return false;
    return store_order(call, &order, error);
}

static bool run_bind(const SpoorControlCall *call, GError **error)
{
    SpoorSession *session = call->session;
    g_auto(SpoorParsedOrder) order = {0};
    if (!spoor_order_take(&order, SPOOR_ORDER_BIND, call->words, error))
        return false;
    if (order.is_secret && !confirm(call, &order, "uses your secret", error))
        return false;
    const SpoorScreen *screen = spoor_session_screen(session);
    const SpoorWidget *field = screen != NULL ? spoor_locate(screen, &order.selector, NULL).widget : NULL;
    if (!spoor_secrets_check_text(call->secrets, order.value, &order.selector, field, error))
        return false;
    spoor_secrets_conceal_order(spoor_session_secrets(session), &order, field);
    spoor_explorer_bind(spoor_session_explorer(session), &order.selector,
                        &(SpoorArgument){.text = order.value, .reference = order.is_secret});
    return store_order(call, &order, error);
}

static bool run_never(const SpoorControlCall *call, GError **error)
{
    g_auto(SpoorParsedOrder) order = {0};
    if (!take_order(call, &order, SPOOR_ORDER_NEVER, error))
        return false;
    g_autofree char *line = spoor_order_format(&order);
    if (!spoor_watch_add_never(spoor_session_watch(call->session), line, error) ||
        !store_order(call, &order, error))
        return false;
    if (spoor_session_last_step(call->session) == NULL)
        return true;
    g_autoptr(GPtrArray) findings = spoor_pipeline_inspect(call->session);
    return spoor_pipeline_take_in(call->session, findings, error);
}

/* `orders` and `forget` are the curation commands of those names, for this app. */
static bool run_curation(const SpoorControlCall *call, GError **error)
{
    const char *words[] = {call->control->name, call->package, spoor_words_text(call->words, 0), NULL};
    g_autoptr(GString) out = g_string_new(NULL);
    if (!spoor_curate(call->library, words, out, error))
        return false;
    spoor_session_say(call->session, "%s", g_strchomp(out->str));
    return true;
}

/* clang-format off */
const SpoorControl spoor_order_controls[] = {
    {"rule", "[SELECTOR|page=NAME|activity=NAME PATH]",
     "Run a path whenever a widget shows; alone, make a rule of your last takeover",
     run_rule, .max_words = -1, .configures = true, .is_order = true,
     .completes = SPOOR_COMPLETES_SELECTOR | SPOOR_COMPLETES_PATH},
    {"unrule", "PATH", "Remove the rules that run a path",
     run_unrule, .min_words = 1, .max_words = 1, .completes = SPOOR_COMPLETES_PATH},
    {"block", "SELECTOR|page=NAME|activity=NAME", "Keep spoor off a widget, a page or an activity",
     run_block, .min_words = 1, .max_words = -1, .configures = true, .is_order = true,
     .completes = SPOOR_COMPLETES_SELECTOR | SPOOR_COMPLETES_ACTIVITY},
    {"unblock", "SELECTOR|page=NAME|activity=NAME", "Lift a block",
     run_unblock, .min_words = 1, .max_words = -1,
     .completes = SPOOR_COMPLETES_SELECTOR | SPOOR_COMPLETES_ACTIVITY},
    {"allow", "SELECTOR|page=NAME|activity=NAME|PACKAGE",
     "Lift the guard from a widget, a page or an activity, or let spoor stay in another app",
     run_allow, .min_words = 1, .max_words = -1, .configures = true, .is_order = true,
     .completes = SPOOR_COMPLETES_SELECTOR | SPOOR_COMPLETES_ACTIVITY},
    {"bind", "SELECTOR VALUE", "Have the explorer type this value into that field",
     run_bind, .min_words = 2, .max_words = -1, .configures = true, .is_order = true,
     .completes = SPOOR_COMPLETES_SELECTOR},
    {"never", "SELECTOR|activity=NAME", "Make a finding of every screen that shows this, and fail the run",
     run_never, .min_words = 1, .max_words = -1, .configures = true, .is_order = true,
     .completes = SPOOR_COMPLETES_SELECTOR | SPOOR_COMPLETES_ACTIVITY},
    {"orders", "", "List the rule, block, allow, bind and never lines that the library keeps for this app",
     run_curation},
    {"forget", "N", "Remove order N of that list from the library, for later runs",
     run_curation, .min_words = 1, .max_words = 1},
    {0},
};
/* clang-format on */
