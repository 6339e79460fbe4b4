/* Standing orders: the controls that the library keeps for an app, and that every later run obeys. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "command/controls.h"
#include "drive/rules.h"
#include "library/knowledge.h"
#include "library/paths.h"
#include "library/runs.h"
#include "screen/activity.h"
#include "screen/field.h"
#include "screen/widget.h"

static bool store(SpoorInterpreter *interpreter, const char *line, GError **error)
{
    SpoorSession *session = interpreter->session;
    if (interpreter->configuring)
        return true;
    if (!spoor_library_add_order(spoor_session_library(session), spoor_session_app(session)->package, line,
                                 false, error))
        return false;
    spoor_session_say(session, "kept for every run of this app: %s", line);
    return true;
}

/* Only these four may come from a library, which may have come from anywhere. A secret is bound only by the
 * tester. */
static bool obey(SpoorInterpreter *interpreter, const SpoorOrder *order, GError **error)
{
    g_auto(SpoorCommand) command = {0};
    if (!spoor_command_parse(&command, order->line, error))
        return false;
    if (command.control == NULL || spoor_choice_index("rule|block|allow|bind", command.control->name) < 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "it is not a rule, block, allow or bind");
    interpreter->order_is_foreign = order->foreign;
    bool obeyed = command.control->run(interpreter, command.words, error);
    interpreter->order_is_foreign = false;
    return obeyed;
}

bool spoor_orders_obey(SpoorInterpreter *interpreter, GError **error)
{
    g_autoptr(GPtrArray) orders = spoor_library_orders(
        spoor_session_library(interpreter->session), spoor_session_app(interpreter->session)->package, error);
    for (guint i = 0; orders != NULL && i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        g_autoptr(GError) problem = NULL;
        if (!obey(interpreter, order, &problem))
            g_warning("passing over the library's '%s': %s", order->line, problem->message);
    }
    return orders != NULL;
}

static bool add_rule(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    g_autoptr(SpoorRule) rule = spoor_rule_parse(words, error);
    if (rule == NULL)
        return false;
    rule->foreign = interpreter->order_is_foreign;
    /* The rc file serves every app, so its rules may name paths that this library lacks. */
    g_autoptr(SpoorPath) path = spoor_library_target(spoor_session_library(interpreter->session), rule->path,
                                                     interpreter->configuring ? NULL : error);
    if ((path == NULL && !interpreter->configuring) || !store(interpreter, rule->line, error))
        return false;
    if (path != NULL && path->events->len > 0 &&
        g_ptr_array_find_with_equal_func(path->tags, SPOOR_TAKEOVER_TAG, g_str_equal, NULL))
        rule->first = spoor_event_copy(path->events->pdata[0]);
    GPtrArray *rules = interpreter->autopilot->rules;
    for (guint i = rules->len; i-- > 0;)
        if (strcmp(((SpoorRule *)rules->pdata[i])->line, rule->line) == 0)
            g_ptr_array_remove_index(rules, i);
    g_ptr_array_add(rules, g_steal_pointer(&rule));
    return true;
}

static bool make_rule_of_takeover(SpoorInterpreter *interpreter, GError **error)
{
    SpoorSession *session = interpreter->session;
    if (interpreter->configuring)
        return spoor_control_misused("rule", error);
    if (spoor_session_tally(session)->number > 0 && !spoor_interpreter_take_control(interpreter, error))
        return false;
    if (spoor_session_tally(session)->takeover_first == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "a rule is made of your own latest steps; take over first");
    g_autoptr(SpoorPath) path = spoor_library_cut(spoor_session_library(session), spoor_session_run(session),
                                                  spoor_session_tally(session)->takeover_first,
                                                  spoor_session_tally(session)->takeover_last, error);
    if (path == NULL)
        return false;
    const SpoorEvent *first = path->events->pdata[0];
    const char *activity = first->hints.before.activity != NULL ? first->hints.before.activity : "";
    g_ptr_array_add(path->tags, g_strdup(SPOOR_TAKEOVER_TAG));
    g_free(path->name);
    g_autofree char *wanted = g_strconcat("rule-", spoor_activity_short(activity), NULL);
    path->name = spoor_library_free_name(spoor_session_library(session), wanted);
    g_autofree char *selector = spoor_selector_format(&first->selector);
    g_autoptr(GString) line = g_string_new(selector);
    if (*activity != '\0')
        spoor_word_append(g_string_append(line, " activity="), activity, false);
    spoor_word_append(g_string_append_c(line, ' '), path->name, false);
    g_autoptr(GPtrArray) words = spoor_words_split(line->str, NULL, error);
    if (words == NULL || !spoor_library_save_path(spoor_session_library(session), path, false, error))
        return false;
    spoor_session_forget_takeover(session);
    return add_rule(interpreter, words, error);
}

bool spoor_control_rule(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    return words->len == 0 ? make_rule_of_takeover(interpreter, error) : add_rule(interpreter, words, error);
}

bool spoor_control_unrule(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    SpoorSession *session = interpreter->session;
    GPtrArray *rules = interpreter->autopilot->rules;
    guint known = rules->len;
    for (guint i = rules->len; i-- > 0;) {
        const SpoorRule *rule = rules->pdata[i];
        if (strcmp(rule->path, spoor_words_text(words, 0)) != 0)
            continue;
        if (!spoor_library_remove_order(spoor_session_library(session), spoor_session_app(session)->package,
                                        rule->line, error))
            return false;
        spoor_session_say(session, "removed: %s", rule->line);
        g_ptr_array_remove_index(rules, i);
    }
    return rules->len < known ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "no rule runs '%s'; 'orders' lists them",
                      spoor_words_text(words, 0));
}

/* One spelling for each block, so that it is stored once and can be lifted however it is written. */
static char *block_from(const SpoorInterpreter *interpreter, GPtrArray *words, const char *control,
                        GError **error)
{
    g_auto(SpoorSelector) selector = {0};
    if (!spoor_selector_take(&selector, words, error))
        return NULL;
    const SpoorWord *rest = words->len > 0 ? words->pdata[0] : NULL;
    if (words->len > 1 || (rest != NULL && g_strcmp0(rest->key, "activity") != 0)) {
        spoor_control_misused(control, error);
        return NULL;
    }
    g_autofree char *widget = spoor_selector_format(&selector);
    GString *block = g_string_new(widget);
    if (rest != NULL) {
        g_autofree char *full =
            strchr(rest->text, '/') != NULL
                ? spoor_activity_expand(spoor_session_app(interpreter->session)->package, rest->text)
                : g_strdup(rest->text);
        spoor_word_append(g_string_append(block, block->len > 0 ? " activity=" : "activity="), full, false);
    }
    return g_string_free(block, FALSE);
}

bool spoor_control_block(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    g_autofree char *block = block_from(interpreter, words, "block", error);
    g_autofree char *line = g_strconcat("block ", block, NULL);
    return block != NULL && spoor_guard_add_block(spoor_session_guard(interpreter->session), block, error) &&
           store(interpreter, line, error);
}

bool spoor_control_unblock(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    SpoorSession *session = interpreter->session;
    g_autofree char *block = block_from(interpreter, words, "unblock", error);
    if (block == NULL)
        return false;
    if (!spoor_guard_remove_block(spoor_session_guard(session), block))
        return spoor_fail(
            error, SPOOR_ERROR_INPUT,
            "there is no block %s; 'orders' lists them, and 'set guard off' lifts the built-in ones", block);
    g_autofree char *line = g_strconcat("block ", block, NULL);
    if (!spoor_library_remove_order(spoor_session_library(session), spoor_session_app(session)->package, line,
                                    error))
        return false;
    spoor_session_say(session, "removed: %s", line);
    return true;
}

bool spoor_control_allow(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    g_autoptr(GString) line = g_string_new("allow ");
    spoor_word_append(line, spoor_words_text(words, 0), false);
    spoor_guard_allow(spoor_session_guard(interpreter->session), spoor_words_text(words, 0));
    return store(interpreter, line->str, error);
}

static bool finds_password(const SpoorSelector *selector, const SpoorScreen *screen)
{
    const SpoorWidget *field = screen != NULL ? spoor_locate(screen, selector, NULL).widget : NULL;
    return field != NULL ? (field->flags & SPOOR_WIDGET_PASSWORD) != 0
                         : selector->id != NULL && spoor_text_names_password(selector->id);
}

bool spoor_control_bind(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    SpoorSession *session = interpreter->session;
    g_auto(SpoorSelector) selector = {0};
    if (!spoor_selector_take(&selector, words, error))
        return false;
    if (words->len != 1 || spoor_selector_is_empty(&selector))
        return spoor_control_misused("bind", error);
    const SpoorWord *word = words->pdata[0];
    bool hidden = !word->reference && finds_password(&selector, spoor_session_screen(session));
    g_autofree char *text = hidden ? spoor_secrets_adopt(spoor_session_secrets(session), word->text,
                                                         spoor_session_cancellable(session))
                            : word->reference ? g_strdup(word->text)
                                              : spoor_word_literal(word);
    g_autofree char *target = spoor_selector_format(&selector);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "bind %s %s", target, hidden || word->reference ? "$" : "");
    spoor_word_append(line, text, !hidden && !word->reference);
    g_autofree char *question =
        g_strdup_printf("'%s' comes from elsewhere, and it uses your secret. Go on?", line->str);
    if (interpreter->order_is_foreign && word->reference && !spoor_session_confirm(session, question, error))
        return false;
    spoor_explorer_bind(spoor_session_explorer(session), &selector,
                        &(SpoorArgument){text, hidden || word->reference});
    return store(interpreter, line->str, error);
}

bool spoor_control_orders(SpoorInterpreter *interpreter, GPtrArray *words G_GNUC_UNUSED, GError **error)
{
    g_autoptr(GPtrArray) orders = spoor_library_orders(
        spoor_session_library(interpreter->session), spoor_session_app(interpreter->session)->package, error);
    if (orders == NULL)
        return false;
    g_autoptr(GString) text =
        g_string_new(orders->len > 0 ? "Kept for this app:" : "Nothing is kept for this app.");
    for (guint i = 0; i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        g_string_append_printf(text, "\n%3u  %s%s", i + 1, order->line,
                               order->foreign ? "  # from elsewhere" : "");
    }
    spoor_session_say(interpreter->session, "%s", text->str);
    return true;
}

bool spoor_control_forget(SpoorInterpreter *interpreter, GPtrArray *words, GError **error)
{
    SpoorSession *session = interpreter->session;
    int number = 0;
    if (!spoor_word_number(words->pdata[0], "N", &number, error))
        return false;
    g_autoptr(GPtrArray) orders =
        spoor_library_orders(spoor_session_library(session), spoor_session_app(session)->package, error);
    if (orders == NULL)
        return false;
    if (number < 1 || (guint)number > orders->len)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "there is no order %d; 'orders' lists them", number);
    const SpoorOrder *order = orders->pdata[number - 1];
    if (!spoor_library_remove_order(spoor_session_library(session), order->package, order->line, error))
        return false;
    spoor_session_say(session, "later runs will not obey: %s", order->line);
    return true;
}
