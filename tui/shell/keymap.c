#include "tui/shell/keymap.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "command/script.h"
#include "path/words.h"
#include "tui/shell/notices.h"
#include "tui/shell/run.h"

#define BIND_PATTERN "^\\s*key-bind\\s+(\"(?:\\\\.|[^\"])+\"|\\S+)\\s+(\\S.*?)\\s*$"

static void binding_free(void *data)
{
    SpoorKeyBinding *binding = data;
    g_free(binding->key);
    g_free(binding->line);
    g_free(binding);
}

/* The first binding that fits wins, so the tester's go in front. */
static void add_binding(SpoorUi *ui, bool in_front, const char *key, const SpoorUiAction *action,
                        const char *line)
{
    SpoorKeyBinding *binding = g_new(SpoorKeyBinding, 1);
    *binding = (SpoorKeyBinding){g_strdup(key), action, g_strdup(line),
                                 action != NULL ? action->scope : SPOOR_IN_VIEWS};
    g_ptr_array_insert(ui->bindings, in_front ? 0 : -1, binding);
}

void spoor_keymap_init(SpoorUi *ui)
{
    ui->bindings = g_ptr_array_new_with_free_func(binding_free);
    const SpoorUiAction *action = NULL;
    for (guint i = 0; (action = spoor_ui_action_at(i)) != NULL; i++) {
        g_auto(GStrv) keys = g_strsplit(action->keys, " ", -1);
        for (char **key = keys; *key != NULL; key++)
            add_binding(ui, false, *key, action, NULL);
    }
}

static char *read_key(const char *written, GError **error)
{
    g_autoptr(GPtrArray) words = written[0] == '"' ? spoor_words_split(written, NULL, NULL) : NULL;
    char *key = spoor_input_key_name(words != NULL ? ((SpoorWord *)words->pdata[0])->text : written);
    if (key == NULL)
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "%s is no key that can be bound; write one like x, F5, Space, Ctrl-t or Alt-t", written);
    return key;
}

bool spoor_keymap_bind(SpoorUi *ui, const char *line, GError **error)
{
    g_autoptr(GRegex) pattern = g_regex_new(BIND_PATTERN, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *written = g_regex_match(pattern, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    g_autofree char *meaning = written != NULL ? g_match_info_fetch(match, 2) : g_strdup("");
    g_autoptr(GPtrArray) words = spoor_words_split(meaning, NULL, error);
    if (words == NULL)
        return false;
    if (written == NULL || words->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "write key-bind KEY ACTION, or key-bind KEY COMMAND");
    g_autofree char *key = read_key(written, error);
    if (key == NULL)
        return false;

    const SpoorWord *first = words->pdata[0];
    const SpoorUiAction *action = words->len == 1 ? spoor_ui_action_find(first->text) : NULL;
    bool is_command = action == NULL && !spoor_word_is(first, "none");
    if (is_command && !spoor_command_line_knows(first->text))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' is no action and no command; the help lists both",
                          first->text);
    add_binding(ui, true, key, action, is_command ? meaning : NULL);
    return true;
}

void spoor_keymap_read_rc(SpoorUi *ui, const char *given)
{
    g_autofree char *filename = spoor_script_rc_filename(given);
    /* The worker reads the file too, and reports whatever is wrong with it as a whole. */
    g_autoptr(GBytes) bytes = g_file_test(filename, G_FILE_TEST_IS_REGULAR)
                                  ? spoor_read_bytes(filename, SPOOR_MAX_SCRIPT_BYTES, NULL)
                                  : NULL;
    if (bytes == NULL)
        return;
    g_autofree char *text = spoor_text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
    char *cursor = text;
    int number = 0;
    for (const char *line; (line = spoor_text_next_line(&cursor)) != NULL;) {
        g_autoptr(GError) error = NULL;
        number++;
        if (g_regex_match_simple("^\\s*key-bind(\\s|$)", line, G_REGEX_CASELESS, 0) &&
            !spoor_keymap_bind(ui, line, &error))
            spoor_notify(ui, SPOOR_STYLE_BAD, "%s:%d: %s", filename, number, error->message);
    }
}

static const SpoorKeyBinding *look_up(const SpoorUi *ui, const char *key, unsigned scope)
{
    for (guint i = 0; i < ui->bindings->len; i++) {
        const SpoorKeyBinding *binding = ui->bindings->pdata[i];
        if (binding->scope & scope && strcmp(binding->key, key) == 0)
            return binding;
    }
    return NULL;
}

bool spoor_keymap_press(SpoorUi *ui, const char *key)
{
    const SpoorKeyBinding *binding = look_up(ui, key, SPOOR_IN(spoor_ui_focus(ui)->id));
    if (binding != NULL && binding->action != NULL)
        spoor_ui_action_run(ui, binding->action);
    else if (binding != NULL && binding->line != NULL)
        spoor_command_line_run(ui, binding->line);
    return binding != NULL;
}

char *spoor_keymap_keys(const SpoorUi *ui, const SpoorUiAction *action)
{
    GString *keys = g_string_new(NULL);
    for (guint i = 0; i < ui->bindings->len; i++) {
        const SpoorKeyBinding *binding = ui->bindings->pdata[i];
        if (binding->action == action && look_up(ui, binding->key, action->scope) == binding)
            g_string_append_printf(keys, "%s%s", keys->len > 0 ? " " : "", binding->key);
    }
    return g_string_free(keys, FALSE);
}

static void add_key_of(const SpoorUi *ui, GString *line, const char *name)
{
    g_autofree char *keys = spoor_keymap_keys(ui, spoor_ui_action_find(name));
    if (*keys != '\0')
        spoor_line_add(line, SPOOR_STYLE_KEY, "%.*s", (int)strcspn(keys, " "), keys);
    else
        spoor_line_add(line, SPOOR_STYLE_KEY, ":%s", name);
}

void spoor_keymap_add_hint(const SpoorUi *ui, GString *line, SpoorStyle style, const char *hint)
{
    while (*hint != '\0') {
        int length = (int)strcspn(hint, "{[");
        spoor_line_add(line, style, "%.*s", length, hint);
        hint += length;
        if (*hint == '\0')
            return;
        g_autofree char *name = g_strndup(hint + 1, strcspn(hint + 1, "}]"));
        if (*hint == '{')
            add_key_of(ui, line, name);
        else
            spoor_line_add(line, SPOOR_STYLE_KEY, "%s", name);
        hint += strlen(name) + 2;
    }
}
