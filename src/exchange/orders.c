#include "exchange/orders.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "library/orders.h"
#include "path/order.h"
#include "path/path.h"
#include "path/words.h"

#define HEADING "spoor-orders"
#define FORMAT "1"

char *spoor_orders_format(const GPtrArray *orders, const char *package)
{
    GString *out = g_string_new(HEADING " " FORMAT "\napp ");
    spoor_word_append(out, package, false);
    g_string_append(out, "\n\n");
    for (guint i = 0; i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        if (strcmp(order->package, package) == 0)
            g_string_append_printf(out, "%s\n", order->line);
    }
    return g_string_free(out, FALSE);
}

typedef struct {
    bool versioned;
    char *package;
    GPtrArray *orders;
} Reader;

static bool read_line(Reader *reader, const char *text, GError **error)
{
    g_autoptr(GPtrArray) words = spoor_words_split(text, NULL, error);
    if (words == NULL || words->len == 0)
        return words != NULL;
    const char *value = words->len == 2 ? ((SpoorWord *)words->pdata[1])->text : NULL;
    if (!reader->versioned) {
        reader->versioned = spoor_word_is(words->pdata[0], HEADING) && g_strcmp0(value, FORMAT) == 0;
        return reader->versioned ||
               spoor_fail(error, SPOOR_ERROR_INPUT,
                          "this spoor reads only '" HEADING " " FORMAT "'; upgrade spoor");
    }
    if (reader->package == NULL) {
        reader->package = spoor_word_is(words->pdata[0], "app") ? g_strdup(value) : NULL;
        if (reader->package == NULL)
            return spoor_fail(error, SPOOR_ERROR_INPUT, "put 'app PACKAGE' above the first order");
        return spoor_package_check_name(reader->package, error);
    }
    g_auto(SpoorParsedOrder) parsed = {0};
    if (!spoor_order_parse(&parsed, text, error))
        return false;
    SpoorOrder *order = g_new0(SpoorOrder, 1);
    *order = (SpoorOrder){
        .package = g_strdup(reader->package), .line = spoor_order_format(&parsed), .foreign = true};
    g_ptr_array_add(reader->orders, order);
    return true;
}

bool spoor_orders_parse(const char *text, const char *source, GPtrArray *orders, GError **error)
{
    Reader reader = {.orders = orders};
    g_autofree char *copy = g_strdup(text);
    char *cursor = copy;
    bool good = true;
    const char *line = NULL;
    for (int number = 1; good && (line = spoor_text_next_line(&cursor)) != NULL; number++) {
        good = read_line(&reader, line, error);
        if (!good)
            g_prefix_error(error, "%s:%d: ", source, number);
    }
    g_free(reader.package);
    return good;
}
