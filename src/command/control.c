#include "command/control.h"

#include "base/error.h"

bool spoor_control_misused(const SpoorControl *control, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT, "write '%s%s%s'", control->name,
                      *control->usage != '\0' ? " " : "", control->usage);
}

char **spoor_control_read_options(const SpoorControlCall *call, void *values, const GArray *more,
                                  GError **error)
{
    g_autoptr(GArray) list = spoor_option_list_new();
    spoor_option_add_table(list, call->control->options, values);
    if (more != NULL)
        g_array_append_vals(list, more->data, more->len);
    g_auto(GStrv) words = g_new0(char *, call->words->len + 2);
    words[0] = g_strdup(call->control->name);
    for (guint i = 0; i < call->words->len; i++)
        words[i + 1] = spoor_word_literal(call->words->pdata[i]);

    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_autoptr(GError) problem = NULL;
    if (spoor_option_parse(list, context, &words, &problem))
        return g_strdupv(words + 1);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < list->len; i++)
        g_string_append_printf(names, " --%s", g_array_index(list, SpoorOption, i).name);
    spoor_fail(error, SPOOR_ERROR_INPUT, "%s; %s takes%s", problem->message, call->control->name, names->str);
    return NULL;
}

const char *spoor_words_text(const GPtrArray *words, guint position)
{
    return position < words->len ? ((const SpoorWord *)words->pdata[position])->text : NULL;
}

char **spoor_words_literals(const GPtrArray *words, guint first)
{
    char **literals = g_new0(char *, words->len + 1);
    for (guint i = first; i < words->len; i++)
        literals[i - first] = spoor_word_literal(words->pdata[i]);
    return literals;
}
