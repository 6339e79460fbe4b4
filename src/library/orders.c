/* Standing orders. Each is stored in one spelling, so that it is found however it was written. */
#include <string.h>

#include "library/knowledge.h"
#include "library/stored.h"
#include "path/words.h"
#include "screen/activity.h"

void spoor_order_free(SpoorOrder *order)
{
    g_free(order->package);
    g_free(order->line);
    g_free(order);
}

/* The word of a `rule` line that names its path: the last without a key. NULL for any other line. */
static const SpoorWord *path_word(const GPtrArray *words)
{
    if (words == NULL || words->len == 0 || !spoor_word_is(words->pdata[0], "rule"))
        return NULL;
    for (guint i = words->len - 1; i > 0; i--) {
        const SpoorWord *word = words->pdata[i];
        if (word->key == NULL)
            return word;
    }
    return NULL;
}

char *spoor_rule_path_name(const char *line)
{
    g_autoptr(GPtrArray) words = spoor_words_split(line, NULL, NULL);
    const SpoorWord *word = path_word(words);
    return word != NULL ? g_strdup(word->text) : NULL;
}

static void append_activity(GString *out, const char *package, const SpoorWord *word, bool in_full)
{
    g_autofree char *name = in_full && strchr(word->text, '/') != NULL
                                ? spoor_activity_expand(package, word->text)
                                : g_strdup(word->text);
    spoor_word_append(g_string_append(out, " activity="), name, false);
}

char *spoor_order_respell(const char *package, const char *line, const char *path)
{
    g_autoptr(GPtrArray) words = spoor_words_split(line, NULL, NULL);
    g_auto(SpoorSelector) selector = {0};
    if (words == NULL || !spoor_selector_take(&selector, words, NULL) || words->len == 0)
        return g_strdup(line);
    const SpoorWord *command = words->pdata[0], *named = path != NULL ? path_word(words) : NULL;
    GString *out = g_string_ascii_down(g_string_new(command->text));
    g_autofree char *widget = spoor_selector_format(&selector);
    g_string_append_printf(out, "%s%s", *widget != '\0' ? " " : "", widget);
    g_autoptr(GString) rest = g_string_new(NULL);
    for (guint i = 1; i < words->len; i++) {
        const SpoorWord *word = words->pdata[i];
        g_autofree char *literal = spoor_word_literal(word);
        if (g_strcmp0(word->key, "activity") == 0)
            append_activity(out, package, word, spoor_word_is(command, "block"));
        else if (word->reference && word != named)
            g_string_append_printf(rest, " %s", literal);
        else
            spoor_word_append(g_string_append_c(rest, ' '), word == named ? path : literal,
                              spoor_word_is(command, "bind"));
    }
    return g_string_free(g_string_append(out, rest->str), false);
}

static void insert_order(SpoorLibrary *library, const char *package, const char *line, bool foreign)
{
    /* Once the tester has given it themselves, it is theirs. */
    spoor_db_run(
        library,
        "INSERT INTO orders VALUES (NULL, ?, ?, ?) ON CONFLICT DO UPDATE SET is_foreign = is_foreign AND ?3",
        WITH(TEXT(package), TEXT(line), INT(foreign)));
}

static void delete_order(SpoorLibrary *library, const char *package, const char *line)
{
    spoor_db_run(library, "DELETE FROM orders WHERE package = ? AND line = ?",
                 WITH(TEXT(package), TEXT(line)));
}

void spoor_db_respell_orders(SpoorLibrary *library)
{
    g_autoptr(GPtrArray) orders = spoor_library_orders(library, NULL, NULL);
    for (guint i = 0; orders != NULL && i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        g_autofree char *line = spoor_order_respell(order->package, order->line, NULL);
        if (strcmp(line, order->line) == 0 ||
            spoor_db_run(library, "UPDATE OR IGNORE orders SET line = ? WHERE package = ? AND line = ?",
                         WITH(TEXT(line), TEXT(order->package), TEXT(order->line))) > 0)
            continue;
        insert_order(library, order->package, line, order->foreign);
        delete_order(library, order->package, order->line);
    }
}

bool spoor_library_add_order(SpoorLibrary *library, const char *package, const char *line, bool foreign,
                             GError **error)
{
    g_autofree char *spelling = spoor_order_respell(package, line, NULL);
    spoor_library_begin(library);
    spoor_db_respell_orders(library);
    insert_order(library, package, spelling, foreign);
    return spoor_library_finish(library, true, error);
}

bool spoor_library_remove_order(SpoorLibrary *library, const char *package, const char *line, GError **error)
{
    g_autofree char *spelling = spoor_order_respell(package, line, NULL);
    spoor_library_begin(library);
    spoor_db_respell_orders(library);
    delete_order(library, package, spelling);
    return spoor_library_finish(library, true, error);
}

GPtrArray *spoor_library_orders(SpoorLibrary *library, const char *package, GError **error)
{
    GPtrArray *orders = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_order_free);
    g_auto(SpoorRows) rows = spoor_db_query(
        library,
        "SELECT package, line, is_foreign, id FROM orders WHERE ?1 IS NULL OR package = ?1 ORDER BY id",
        WITH(TEXT(package)));
    while (spoor_rows_next(&rows)) {
        SpoorOrder *order = g_new0(SpoorOrder, 1);
        order->package = spoor_rows_copy(&rows);
        order->line = spoor_rows_copy(&rows);
        order->foreign = spoor_rows_int(&rows);
        order->id = spoor_rows_int(&rows);
        g_ptr_array_add(orders, order);
    }
    return spoor_db_checked(library, orders, error);
}
