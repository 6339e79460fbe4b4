#include "command/option.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "path/verb.h"

bool spoor_option_switch(const SpoorOption *option G_GNUC_UNUSED, const char *text G_GNUC_UNUSED, void *field,
                         GError **error G_GNUC_UNUSED)
{
    *(bool *)field = true;
    return true;
}

bool spoor_option_text(const SpoorOption *option G_GNUC_UNUSED, const char *text, void *field,
                       GError **error G_GNUC_UNUSED)
{
    *(const char **)field = g_intern_string(text != NULL ? text : "");
    return true;
}

bool spoor_option_texts(const SpoorOption *option, const char *text, void *field, GError **error)
{
    const char ***texts = field;
    guint count = *texts != NULL ? g_strv_length((char **)*texts) : 0;
    *texts = g_renew(const char *, *texts, count + 2);
    (*texts)[count + 1] = NULL;
    return spoor_option_text(option, text, &(*texts)[count], error);
}

static bool read_number(const SpoorOption *option, const char *text, int least, int *field, GError **error)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, least, G_MAXINT, &number, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--%s must be a whole number from %d to %d, not '%s'",
                          option->name, least, G_MAXINT, text);
    *field = (int)number;
    return true;
}

bool spoor_option_count(const SpoorOption *option, const char *text, void *field, GError **error)
{
    return read_number(option, text, 0, field, error);
}

bool spoor_option_positive(const SpoorOption *option, const char *text, void *field, GError **error)
{
    return read_number(option, text, 1, field, error);
}

bool spoor_option_duration(const SpoorOption *option, const char *text, void *field, GError **error)
{
    if (spoor_duration_parse(text, field, error))
        return true;
    g_prefix_error(error, "--%s: ", option->name);
    return false;
}

bool spoor_choice_read(const char *what, const char *choices, const char *text, int *position, GError **error)
{
    *position = spoor_choice_index(choices, text);
    return *position >= 0 ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "%s must be %s, not '%s'", what, choices, text);
}

bool spoor_option_choice(const SpoorOption *option, const char *text, void *field, GError **error)
{
    g_autofree char *what = g_strconcat("--", option->name, NULL);
    return spoor_choice_read(what, option->value, text, field, error);
}

GArray *spoor_option_list_new(void)
{
    return g_array_new(TRUE, TRUE, sizeof(SpoorOption));
}

const SpoorOption *spoor_option_find(const GArray *list, const char *written)
{
    for (guint i = 0; i < list->len; i++) {
        const SpoorOption *option = &g_array_index(list, SpoorOption, i);
        bool is_long_form = written[1] == '-' && strcmp(written + 2, option->name) == 0;
        bool is_short_form = option->letter != 0 && written[1] == option->letter && written[2] == '\0';
        if (is_long_form || is_short_form)
            return option;
    }
    return NULL;
}

void spoor_option_add(GArray *list, const SpoorOption *option, void *values)
{
    SpoorOption added = *option;
    added.field = (char *)values + option->offset;
    if (spoor_option_find(list, (const char[]){'-', option->letter, '\0'}) != NULL)
        added.letter = 0;
    g_array_append_val(list, added);
}

void spoor_option_add_table(GArray *list, const SpoorOption *table, void *values)
{
    for (const SpoorOption *option = table; option != NULL && option->name != NULL; option++)
        spoor_option_add(list, option, values);
}

static gboolean on_option(const char *written, const char *text, gpointer list, GError **error)
{
    const SpoorOption *option = spoor_option_find(list, written);
    return option->read(option, text, option->field, error);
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

bool spoor_option_parse(GArray *list, GOptionContext *context, char ***words, GError **error)
{
    GOptionGroup *group = g_option_group_new("", "", "", list, NULL);
    for (guint i = 0; i < list->len; i++) {
        const SpoorOption *option = &g_array_index(list, SpoorOption, i);
        const GOptionEntry entries[] = {{.long_name = option->name,
                                         .short_name = option->letter,
                                         .flags = flags_of(option),
                                         .arg = G_OPTION_ARG_CALLBACK,
                                         .arg_data = (gpointer)on_option,
                                         .description = option->help,
                                         .arg_description = option->value},
                                        G_OPTION_ENTRY_NULL};
        g_option_group_add_entries(group, entries);
    }
    g_option_context_set_main_group(context, group);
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
