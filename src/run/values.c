#include "run/values.h"

#include "base/error.h"
#include "base/text.h"
#include "path/words.h"
#include "run/session_private.h"
#include "screen/widget.h"

enum {
    UNIQUE_LETTERS = 10
};

static void set(SpoorSession *session, const char *name, const char *value)
{
    g_hash_table_replace(session->values, g_ascii_strup(name, -1), g_strdup(value));
}

void spoor_values_reset(SpoorSession *session)
{
    /* Small letters suit a name, an address and a search. They do not follow the seed, since the server
     * remembers earlier runs. */
    char unique[UNIQUE_LETTERS + 1] = "";
    for (int i = 0; i < UNIQUE_LETTERS; i++)
        unique[i] = (char)g_random_int_range('a', 'z' + 1);
    g_hash_table_remove_all(session->values);
    set(session, SPOOR_UNIQUE, unique);
}

const char *spoor_values_get(SpoorSession *session, const char *name)
{
    g_autofree char *key = g_ascii_strup(name, -1);
    return g_hash_table_lookup(session->values, key);
}

bool spoor_values_has(SpoorSession *session, const char *name)
{
    g_autofree char *key = g_ascii_strup(name, -1);
    return g_hash_table_contains(session->values, key);
}

bool spoor_values_check(SpoorSession *session, const SpoorEvent *event, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    spoor_event_list_names(event, true, names);
    for (guint i = 0; i < names->len; i++)
        if (!spoor_values_has(session, names->pdata[i]))
            return spoor_fail(
                error, SPOOR_ERROR_INPUT,
                "no step reads $%s before it is used, and a selector cannot hold a secret; write 'read "
                "SELECTOR as %s' first, or put the text in quotes",
                (char *)names->pdata[i], (char *)names->pdata[i]);
    const char *name = event->verb == SPOOR_VERB_READ ? spoor_event_argument(event, 1) : NULL;
    if (name != NULL && spoor_secrets_has(session->secrets, name))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "$%s is one of your secrets; read into another name",
                          name);
    if (name != NULL && !spoor_values_has(session, name))
        set(session, name, NULL);
    return true;
}

void spoor_values_read(SpoorSession *session, const SpoorEvent *event, const SpoorWidget *widget)
{
    const SpoorWidget *anchor = spoor_selector_anchor(&event->selector, widget);
    set(session, spoor_event_argument(event, 1), spoor_widget_label(anchor));
}

bool spoor_values_bind(SpoorSession *session, SpoorSelector *selector, GError **error)
{
    for (int part = 0; part < SPOOR_PART_COUNT; part++) {
        if (selector->references[part] == NULL && selector->parts[part] != NULL)
            selector->references[part] = spoor_reference_around(
                selector->parts[part], spoor_values_get(session, SPOOR_UNIQUE), SPOOR_UNIQUE);
        if (selector->references[part] == NULL)
            continue;
        g_autoptr(GPtrArray) words = spoor_reference_parts(selector->references[part]);
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint i = 0; i < words->len; i++) {
            const SpoorWord *word = words->pdata[i];
            const char *value = word->reference ? spoor_values_get(session, word->text) : word->text;
            if (value == NULL)
                return spoor_fail(error, SPOOR_ERROR_DIVERGED, "$%s has not been read", word->text);
            bool is_quoted = word->reference && (selector->patterns & 1U << part);
            g_autofree char *piece = is_quoted ? g_regex_escape_string(value, -1) : g_strdup(value);
            g_string_append(text, piece);
        }
        g_autoptr(GRegex) regex = g_regex_new(selector->patterns & 1U << part ? text->str : "", 0, 0, NULL);
        if (regex == NULL)
            return spoor_fail(error, SPOOR_ERROR_INPUT, "~ takes a regular expression, and '%s' is none",
                              text->str);
        spoor_text_set(&selector->parts[part], text->str);
    }
    return true;
}
