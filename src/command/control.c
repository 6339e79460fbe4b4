#include "command/control.h"

#include "base/error.h"

bool spoor_control_misused(const SpoorControl *control, GError **error)
{
    return spoor_fail(error, SPOOR_ERROR_INPUT, "write '%s%s%s'", control->name,
                      *control->usage != '\0' ? " " : "", control->usage);
}

char **spoor_control_read_options(const SpoorControlCall *call, const SpoorOption *table, guint least,
                                  guint most, GError **error)
{
    g_auto(GStrv) words = g_new0(char *, call->words->len + 2);
    words[0] = g_strdup(call->control->name);
    for (guint i = 0; i < call->words->len; i++)
        words[i + 1] = spoor_word_literal(call->words->pdata[i]);

    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    if (!spoor_option_parse(table, context, &words, error)) {
        g_prefix_error(error, "%s: ", call->control->name);
        return NULL;
    }
    guint count = g_strv_length(words + 1);
    if (count >= least && count <= most)
        return g_strdupv(words + 1);
    spoor_control_misused(call->control, error);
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
