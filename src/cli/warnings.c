#include "cli/warnings.h"

void spoor_cli_warn_all(const GPtrArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++)
        g_warning("%s", (char *)warnings->pdata[i]);
}

json_t *spoor_cli_warnings_json(const GPtrArray *warnings)
{
    json_t *list = json_array();
    for (guint i = 0; i < warnings->len; i++) {
        g_autofree char *valid = g_utf8_make_valid(warnings->pdata[i], -1);
        json_array_append_new(list, json_string(valid));
    }
    return list;
}
