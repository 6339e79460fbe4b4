#include "cli/warnings.h"

#include "cli/cli.h"

void spoor_cli_warn_all(const GPtrArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++)
        g_warning("%s", (char *)warnings->pdata[i]);
}

json_t *spoor_cli_warnings_json(const GPtrArray *warnings)
{
    json_t *list = json_array();
    for (guint i = 0; i < warnings->len; i++)
        json_array_append_new(list, spoor_json_text(warnings->pdata[i]));
    return list;
}
