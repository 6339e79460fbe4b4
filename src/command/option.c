#include "command/option.h"

#include <string.h>

#include "base/duration.h"
#include "base/error.h"
#include "path/verb.h"

bool spoor_option_switch(const SpoorOption *option, const char *text G_GNUC_UNUSED,
                         GError **error G_GNUC_UNUSED)
{
    *(bool *)option->field = true;
    return true;
}

bool spoor_option_text(const SpoorOption *option, const char *text, GError **error G_GNUC_UNUSED)
{
    *(const char **)option->field = g_intern_string(text != NULL ? text : "");
    return true;
}

bool spoor_option_texts(const SpoorOption *option, const char *text, GError **error G_GNUC_UNUSED)
{
    const char ***texts = option->field;
    guint count = *texts != NULL ? g_strv_length((char **)*texts) : 0;
    *texts = g_renew(const char *, *texts, count + 2);
    (*texts)[count] = g_intern_string(text);
    (*texts)[count + 1] = NULL;
    return true;
}

bool spoor_option_count(const SpoorOption *option, const char *text, GError **error)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, 0, G_MAXINT, &number, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--%s must be a whole number from 0 to %d, not '%s'",
                          option->name, G_MAXINT, text);
    *(int *)option->field = (int)number;
    return true;
}

bool spoor_option_positive(const SpoorOption *option, const char *text, GError **error)
{
    if (!spoor_option_count(option, text, error))
        return false;
    return *(int *)option->field > 0 ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "--%s must be 1 or more", option->name);
}

bool spoor_option_duration(const SpoorOption *option, const char *text, GError **error)
{
    return spoor_duration_parse(text, option->field, error);
}

bool spoor_choice_read(const char *what, const char *choices, const char *text, int *position, GError **error)
{
    *position = spoor_choice_index(choices, text);
    return *position >= 0 ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "%s must be %s, not '%s'", what, choices, text);
}

bool spoor_option_choice(const SpoorOption *option, const char *text, GError **error)
{
    g_autofree char *what = g_strconcat("--", option->name, NULL);
    return spoor_choice_read(what, option->value, text, option->field, error);
}

const SpoorOption *spoor_option_find(const SpoorOption *table, const char *written)
{
    for (const SpoorOption *option = table; option->name != NULL; option++) {
        bool is_long_form = written[1] == '-' && strcmp(written + 2, option->name) == 0;
        bool is_short_form = option->letter != 0 && written[1] == option->letter && written[2] == '\0';
        if (is_long_form || is_short_form)
            return option;
    }
    return NULL;
}

static gboolean on_option(const char *written, const char *text, gpointer table, GError **error)
{
    const SpoorOption *option = spoor_option_find(table, written);
    /* An unset variable in a script must not pick another device or file, or take the next option as a name.
     */
    bool has_value = text == NULL || (*text != '\0' && !g_str_has_prefix(text, "--"));
    if (!has_value)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s needs a value: %s", written, option->value);
    return option->read(option, text, error);
}

/* Every value is taken as a file name is, as bytes: converting by the locale would refuse UTF-8 in the C
 * locale.
 */
static int flags_of(const SpoorOption *option)
{
    int flags = option->help == NULL ? G_OPTION_FLAG_HIDDEN : 0;
    if (option->value == NULL)
        return flags | G_OPTION_FLAG_NO_ARG;
    if (*option->value == '[')
        flags |= G_OPTION_FLAG_OPTIONAL_ARG;
    return flags | G_OPTION_FLAG_FILENAME;
}

void spoor_strv_remove(char **word)
{
    g_free(*word);
    memmove(word, word + 1, (g_strv_length(word + 1) + 1) * sizeof *word);
}

/* GLib does not know that -pVALUE is -p VALUE, as it is to Monkey and to getopt. */
static char **split_short_options(const SpoorOption *table, char **words)
{
    g_autoptr(GStrvBuilder) split = g_strv_builder_new();
    bool is_value = false, is_past_options = false;
    for (char **word = words; *word != NULL; word++) {
        bool is_option = **word == '-' && (*word)[1] != '\0' && !is_value && !is_past_options;
        g_autofree char *name = is_option && (*word)[1] != '-' ? g_strndup(*word, 2) : g_strdup(*word);
        const SpoorOption *option = is_option ? spoor_option_find(table, name) : NULL;
        bool takes_value = option != NULL && option->value != NULL;
        is_value = takes_value && strcmp(name, *word) == 0;
        is_past_options |= strcmp(*word, "--") == 0;
        if (takes_value && !is_value)
            g_strv_builder_add(split, name);
        g_strv_builder_add(split, takes_value && !is_value ? *word + 2 : *word);
    }
    g_strfreev(words);
    return g_strv_builder_end(split);
}

bool spoor_option_parse(const SpoorOption *table, GOptionContext *context, char ***words, GError **error)
{
    GOptionGroup *group = g_option_group_new("", "", "", (gpointer)table, NULL);
    for (const SpoorOption *option = table; option->name != NULL; option++) {
        bool has_letter = spoor_option_find(table, (const char[]){'-', option->letter, '\0'}) == option;
        const GOptionEntry entries[] = {{.long_name = option->name,
                                         .short_name = (char)(has_letter ? option->letter : 0),
                                         .flags = flags_of(option),
                                         .arg = G_OPTION_ARG_CALLBACK,
                                         .arg_data = (gpointer)on_option,
                                         .description = option->help,
                                         .arg_description = option->value},
                                        G_OPTION_ENTRY_NULL};
        g_option_group_add_entries(group, entries);
    }
    g_option_context_set_main_group(context, group);
    *words = split_short_options(table, *words);
    if (!g_option_context_parse_strv(context, words, error))
        return false;
    /* GLib leaves the "--" in if an operand after it starts with a dash. */
    for (char **word = *words; *word != NULL; word++) {
        if (strcmp(*word, "--") == 0) {
            spoor_strv_remove(word);
            break;
        }
    }
    return true;
}
