#include "tui/shell/keymap.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "command/language.h"
#include "command/script.h"
#include "path/words.h"
#include "tui/shell/notices.h"
#include "tui/term/input.h"

#define BIND_PATTERN "^\\s*key-bind\\s+(\"(?:\\\\.|[^\"])+\"|\\S+)\\s+(\\S.*?)\\s*$"

typedef struct {
    GPtrArray *bindings;
    GHashTable *scopes; /* of each action */
} Keymap;

static void binding_free(void *data)
{
    SpoorKeyBinding *binding = data;
    g_free(binding->key);
    g_free(binding->line);
    g_free(binding);
}

static void init(Keymap *keymap)
{
    *keymap = (Keymap){.bindings = g_ptr_array_new_with_free_func(binding_free),
                       .scopes = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

static void clear(Keymap *keymap)
{
    g_ptr_array_unref(keymap->bindings);
    g_hash_table_unref(keymap->scopes);
}

SPOOR_UI_STATE(Keymap, keymap_of, init, clear)

static SpoorKeyBinding *binding_new(const char *key, const SpoorUiAction *action, const char *line)
{
    SpoorKeyBinding *binding = g_new(SpoorKeyBinding, 1);
    *binding = (SpoorKeyBinding){.key = g_strdup(key), .action = action, .line = g_strdup(line)};
    return binding;
}

void spoor_keymap_add_action(SpoorUi *ui, const SpoorUiAction *action, SpoorScope scope)
{
    Keymap *keymap = keymap_of(ui);
    SpoorScope *known = g_hash_table_lookup(keymap->scopes, action);
    if (known != NULL) {
        *known |= scope;
        return;
    }
    g_hash_table_insert(keymap->scopes, (void *)action, g_memdup2(&scope, sizeof scope));
    g_auto(GStrv) keys = g_strsplit(action->keys, " ", -1);
    for (char **key = keys; *key != NULL; key++)
        g_ptr_array_add(keymap->bindings, binding_new(*key, action, NULL));
}

const GPtrArray *spoor_keymap_bindings(SpoorUi *ui)
{
    return keymap_of(ui)->bindings;
}

const SpoorUiAction *spoor_keymap_find_action(SpoorUi *ui, const char *name)
{
    const GPtrArray *bindings = spoor_keymap_bindings(ui);
    for (guint i = 0; i < bindings->len; i++) {
        const SpoorUiAction *action = ((SpoorKeyBinding *)bindings->pdata[i])->action;
        if (action != NULL && g_ascii_strcasecmp(action->name, name) == 0)
            return action;
    }
    return NULL;
}

SpoorScope spoor_keymap_scope_of(SpoorUi *ui, const SpoorUiAction *action)
{
    return *(SpoorScope *)g_hash_table_lookup(keymap_of(ui)->scopes, action);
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
    const SpoorUiAction *action = words->len == 1 ? spoor_keymap_find_action(ui, first->text) : NULL;
    bool is_command = action == NULL && !spoor_word_is(first, "none");
    if (is_command && !spoor_language_find(first->text, &(SpoorCommandHelp){0}))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' is no action and no command; the help lists both",
                          first->text);
    g_ptr_array_insert(keymap_of(ui)->bindings, 0, binding_new(key, action, is_command ? meaning : NULL));
    return true;
}

void spoor_keymap_read_rc(SpoorUi *ui, const char *given)
{
    g_autofree char *filename = spoor_script_rc_filename(given);
    /* The worker reads the file too, and reports whatever is wrong with it as a whole. */
    g_autofree char *text = spoor_script_read_rc(given, NULL);
    if (text == NULL)
        return;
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

const SpoorKeyBinding *spoor_keymap_look_up(SpoorUi *ui, const char *key, SpoorScope scope)
{
    const GPtrArray *bindings = spoor_keymap_bindings(ui);
    for (guint i = 0; i < bindings->len; i++) {
        const SpoorKeyBinding *binding = bindings->pdata[i];
        if (strcmp(binding->key, key) != 0)
            continue;
        SpoorScope bound =
            binding->action != NULL ? spoor_keymap_scope_of(ui, binding->action) : SPOOR_SCOPE_VIEWS;
        if (bound & scope)
            return binding;
    }
    return NULL;
}

char *spoor_keymap_keys(SpoorUi *ui, const SpoorUiAction *action)
{
    const GPtrArray *bindings = spoor_keymap_bindings(ui);
    SpoorScope scope = spoor_keymap_scope_of(ui, action);
    GString *keys = g_string_new(NULL);
    for (guint i = 0; i < bindings->len; i++) {
        const SpoorKeyBinding *binding = bindings->pdata[i];
        if (binding->action == action && spoor_keymap_look_up(ui, binding->key, scope) == binding)
            g_string_append_printf(keys, "%s%s", keys->len > 0 ? " " : "", binding->key);
    }
    return g_string_free(keys, FALSE);
}

static void add_key_of(SpoorUi *ui, GString *line, const char *name)
{
    g_autofree char *keys = spoor_keymap_keys(ui, spoor_keymap_find_action(ui, name));
    if (*keys != '\0')
        spoor_line_add(line, SPOOR_STYLE_KEY, "%.*s", (int)strcspn(keys, " "), keys);
    else
        spoor_line_add(line, SPOOR_STYLE_KEY, ":%s", name);
}

void spoor_keymap_add_hint(SpoorUi *ui, GString *line, SpoorStyle style, const char *hint)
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
