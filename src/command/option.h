/* Options such as `--times 5`, as tables that the command line and the prompt both read. Any thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SpoorOption SpoorOption;

/* Checks `text`, and stores it in the option's field. `text` is NULL where the option has no value. */
typedef bool SpoorOptionReader(const SpoorOption *option, const char *text, GError **error);

/* A table of options ends with a row that has no name. */
struct SpoorOption {
    const char *name;
    const char *value; /* as help shows it: "N", "[DIR]" if it may be left out, or NULL for a switch */
    const char *help;  /* NULL hides the option */
    SpoorOptionReader *read;
    void *field;
    char letter; /* of its short form, or 0; the first row that has a letter keeps it */
};

SpoorOptionReader spoor_option_switch;   /* bool */
SpoorOptionReader spoor_option_text;     /* const char *, never freed */
SpoorOptionReader spoor_option_texts;    /* const char **, never freed; the option may be repeated */
SpoorOptionReader spoor_option_count;    /* int, 0 or more */
SpoorOptionReader spoor_option_positive; /* int, 1 or more */
SpoorOptionReader spoor_option_duration; /* gint64, in milliseconds */
SpoorOptionReader spoor_option_choice;   /* int: the position in `value`, such as "any|new" */

/* Finds `text` among `choices`, which are separated by |. `what` names the setting in the error. */
bool spoor_choice_read(const char *what, const char *choices, const char *text, int *position,
                       GError **error);

/* `written` is "--name" or "-n". NULL if the table has no such option. */
const SpoorOption *spoor_option_find(const SpoorOption *table, const char *written);

/* Reads the options in `*words` (the first of which is the command's name), and leaves only the operands
 * after that name. An unknown option or a missing value is a G_OPTION_ERROR. */
bool spoor_option_parse(const SpoorOption *table, GOptionContext *context, char ***words, GError **error);

/* Frees a word, and closes the gap in its vector. */
void spoor_strv_remove(char **word);
