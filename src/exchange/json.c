#include "exchange/json.h"

#include "base/text.h"

json_t *spoor_json_text(const char *text)
{
    if (text == NULL)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *spoor_json_texts(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(list, spoor_json_text(texts->pdata[i]));
    return list;
}

json_t *spoor_json_strings(const char *const *texts)
{
    json_t *list = json_array();
    for (; *texts != NULL; texts++)
        json_array_append_new(list, spoor_json_text(*texts));
    return list;
}

const char *spoor_json_text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

json_t *spoor_json_number(bool known, gint64 number)
{
    return known ? json_integer(number) : json_null();
}

json_t *spoor_json_object(const SpoorJsonField *fields)
{
    json_t *object = json_object();
    for (const SpoorJsonField *field = fields; field->key != NULL; field++)
        json_object_set_new(object, field->key, field->value);
    return object;
}

static char *format(const json_t *value, size_t layout)
{
    g_autofree char *text = json_dumps(value, layout | JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    GString *safe = g_string_new(NULL);
    for (const char *at = text; at != NULL && *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool not_yaml = c == 0xfffe || c == 0xffff;
        if (c != '\n' && (spoor_unichar_is_unsafe(c) || not_yaml))
            g_string_append_printf(safe, "\\u%04x", c);
        else
            g_string_append_unichar(safe, c);
    }
    return g_string_free(safe, FALSE);
}

char *spoor_json_format(const json_t *value)
{
    return format(value, JSON_INDENT(2));
}

char *spoor_json_line(const json_t *value)
{
    return format(value, JSON_COMPACT);
}
