#include "path/order.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "path/words.h"
#include "screen/activity.h"

typedef struct {
    const char *name, *usage;
    bool takes_activity, takes_value;
} Grammar;

static const Grammar grammars[] = {
    [SPOOR_ORDER_RULE] = {"rule", "'rule SELECTOR PATH' or 'rule page=NAME|activity=NAME PATH'",
                          .takes_activity = true, .takes_value = true},
    [SPOOR_ORDER_BLOCK] = {"block",
                           "'block SELECTOR|page=NAME|activity=NAME', such as: block text=\"Log out\"",
                           .takes_activity = true},
    [SPOOR_ORDER_ALLOW] = {"allow", "'allow SELECTOR|page=NAME|activity=NAME' or 'allow PACKAGE'",
                           .takes_activity = true},
    [SPOOR_ORDER_BIND] = {"bind", "'bind SELECTOR VALUE'", .takes_value = true},
    [SPOOR_ORDER_NEVER] = {"never",
                           "'never SELECTOR|activity=NAME', such as: never text=\"Something went wrong\"",
                           .takes_activity = true},
};

void spoor_order_clear(SpoorParsedOrder *order)
{
    spoor_selector_clear(&order->selector);
    g_clear_pointer(&order->activity, g_free);
    g_clear_pointer(&order->value, g_free);
}

/* Only the value of a bind may be a secret, or hold a =. A rule's $NAME is the path NAME. */
static bool take_value(SpoorParsedOrder *order, const SpoorWord *word)
{
    bool is_bind = order->kind == SPOOR_ORDER_BIND;
    bool is_plain = word->key == NULL && (!word->reference || order->kind == SPOOR_ORDER_RULE);
    if (order->value != NULL || (!is_plain && !is_bind))
        return false;
    order->is_secret = is_bind && word->reference && word->key == NULL;
    order->value = word->key == NULL ? g_strdup(word->text) : spoor_word_literal(word);
    return true;
}

static bool take_other_words(SpoorParsedOrder *order, const GPtrArray *words)
{
    const Grammar *grammar = &grammars[order->kind];
    for (guint i = 0; i < words->len; i++) {
        const SpoorWord *word = words->pdata[i];
        char *place = grammar->takes_activity && order->activity == NULL ? spoor_word_place(word) : NULL;
        if (place != NULL)
            order->activity = place;
        else if (!take_value(order, word))
            return false;
    }
    bool has_target = order->activity != NULL || !spoor_selector_is_empty(&order->selector);
    bool has_value = order->value != NULL;
    if (order->kind == SPOOR_ORDER_ALLOW)
        return has_target != has_value;
    return has_target && has_value == grammar->takes_value;
}

bool spoor_order_take(SpoorParsedOrder *order, SpoorOrderKind kind, GPtrArray *words, GError **error)
{
    *order = (SpoorParsedOrder){.kind = kind};
    if (!spoor_selector_take(&order->selector, words, error))
        return false;
    for (int part = 0; part < SPOOR_PART_COUNT; part++)
        if (order->selector.references[part] != NULL)
            return spoor_fail(error, SPOOR_ERROR_INPUT,
                              "this selector cannot hold a $NAME; put a text that starts with $ in quotes");
    if (!take_other_words(order, words))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "write %s", grammars[kind].usage);
    return true;
}

bool spoor_order_parse(SpoorParsedOrder *order, const char *line, GError **error)
{
    *order = (SpoorParsedOrder){0};
    g_autoptr(GPtrArray) words = spoor_words_split(line, NULL, error);
    if (words == NULL)
        return false;
    for (SpoorOrderKind kind = 0; kind < G_N_ELEMENTS(grammars) && words->len > 0; kind++) {
        if (spoor_word_is(words->pdata[0], grammars[kind].name)) {
            g_ptr_array_remove_index(words, 0);
            return spoor_order_take(order, kind, words, error);
        }
    }
    return spoor_fail(
        error, SPOOR_ERROR_INPUT,
        "only 'rule SELECTOR PATH', 'block SELECTOR', 'never SELECTOR', 'bind SELECTOR VALUE' and 'allow "
        "PACKAGE' may stand here");
}

char *spoor_order_format(const SpoorParsedOrder *order)
{
    GString *line = g_string_new(grammars[order->kind].name);
    if (!spoor_selector_is_empty(&order->selector)) {
        g_autofree char *selector = spoor_selector_format(&order->selector);
        g_string_append_printf(line, " %s", selector);
    }
    if (order->activity != NULL) {
        /* Libraries hold a block's PACKAGE/.Name as a class name, and a rule's as it was written. */
        bool expands = order->kind == SPOOR_ORDER_BLOCK && spoor_place_page(order->activity) == NULL &&
                       strchr(order->activity, '/') != NULL;
        g_autofree char *class_name = expands ? spoor_activity_expand("", order->activity) : NULL;
        spoor_word_append_place(g_string_append_c(line, ' '), expands ? class_name : order->activity);
    }
    if (order->is_secret)
        g_string_append_printf(line, " %s%s", spoor_reference_sign(order->value), order->value);
    else if (order->value != NULL)
        spoor_word_append(g_string_append_c(line, ' '), order->value, order->kind == SPOOR_ORDER_BIND);
    return g_string_free(line, FALSE);
}

char *spoor_order_normalise(const char *line, const char *new_path)
{
    g_auto(SpoorParsedOrder) order = {0};
    if (!spoor_order_parse(&order, line, NULL))
        return g_strdup(line);
    if (order.kind == SPOOR_ORDER_RULE && new_path != NULL)
        spoor_text_set(&order.value, new_path);
    return spoor_order_format(&order);
}

char *spoor_order_rule_path(const char *line)
{
    g_auto(SpoorParsedOrder) order = {0};
    if (!spoor_order_parse(&order, line, NULL) || order.kind != SPOOR_ORDER_RULE)
        return NULL;
    return g_steal_pointer(&order.value);
}
