#include "policy/secrets.h"

#include <string.h>

#include "base/blank.h"
#include "base/error.h"
#include "screen/meaning.h"

#define VARIABLE_PREFIX "SPOOR_SECRET_"

struct SpoorSecrets {
    GHashTable *values;   /* by name in upper case */
    GHashTable *commands; /* likewise */
    GArray *known;
};

static void free_command(gpointer command)
{
    spoor_host_command_clear(command);
    g_free(command);
}

/* Longest first, so that a secret that holds another is blanked whole. */
static void remember(SpoorSecrets *secrets, const char *value)
{
    if (*value == '\0' || g_strv_contains(spoor_secrets_known(secrets), value))
        return;
    guint position = 0;
    while (position < secrets->known->len &&
           strlen(g_array_index(secrets->known, char *, position)) > strlen(value))
        position++;
    char *copy = g_strdup(value);
    g_array_insert_val(secrets->known, position, copy);
}

SpoorSecrets *spoor_secrets_new(void)
{
    SpoorSecrets *secrets = g_new0(SpoorSecrets, 1);
    secrets->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    secrets->commands = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_command);
    secrets->known = g_array_new(TRUE, FALSE, sizeof(char *));
    g_auto(GStrv) variables = g_listenv();
    for (char **variable = variables; *variable != NULL; variable++)
        if (g_str_has_prefix(*variable, VARIABLE_PREFIX))
            spoor_secrets_set(secrets, *variable + strlen(VARIABLE_PREFIX), g_getenv(*variable));
    return secrets;
}

void spoor_secrets_free(SpoorSecrets *secrets)
{
    g_hash_table_unref(secrets->values);
    g_hash_table_unref(secrets->commands);
    g_strfreev((char **)g_array_free(secrets->known, FALSE));
    g_free(secrets);
}

void spoor_secrets_set_plain(SpoorSecrets *secrets, const char *name, const char *value)
{
    char *key = g_ascii_strup(name, -1);
    g_hash_table_remove(secrets->commands, key);
    g_hash_table_replace(secrets->values, key, g_strdup(value));
}

void spoor_secrets_set(SpoorSecrets *secrets, const char *name, const char *value)
{
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    remember(secrets, valid);
    spoor_secrets_set_plain(secrets, name, valid);
}

void spoor_secrets_set_command(SpoorSecrets *secrets, const char *name, SpoorHostCommand *command)
{
    g_hash_table_replace(secrets->commands, g_ascii_strup(name, -1), g_memdup2(command, sizeof *command));
    command->argv = NULL;
}

void spoor_secrets_add_known(SpoorSecrets *secrets, const char *const *values)
{
    for (; *values != NULL; values++)
        remember(secrets, *values);
}

const char *spoor_secrets_name_of(const SpoorSecrets *secrets, const char *value)
{
    if (*value == '\0')
        return NULL;
    const char *first = NULL; /* in the alphabet, so that the table's order does not matter */
    GHashTableIter entries;
    gpointer name = NULL, held = NULL;
    g_hash_table_iter_init(&entries, secrets->values);
    while (g_hash_table_iter_next(&entries, &name, &held))
        if (strcmp(held, value) == 0 && (first == NULL || strcmp(name, first) < 0))
            first = name;
    return first;
}

static char *run_command(SpoorSecrets *secrets, const char *name, const SpoorHostCommand *command,
                         GCancellable *cancel, GError **error)
{
    g_autofree char *output = spoor_host_command_run(command, cancel, error);
    if (output != NULL && *output != '\0' && *output != '\n') {
        output[strcspn(output, "\n")] = '\0';
        remember(secrets, output);
        return g_steal_pointer(&output);
    }
    if (output != NULL)
        spoor_fail(error, SPOOR_ERROR_INPUT, "%s printed nothing on its first line", command->argv[0]);
    g_prefix_error(error, "cannot get $%s: ", name);
    return NULL;
}

char *spoor_secrets_adopt(SpoorSecrets *secrets, const char *value, GCancellable *cancel)
{
    const char *known_as = spoor_secrets_name_of(secrets, value);
    if (known_as != NULL)
        return g_strdup(known_as);
    for (int number = 1;; number++) {
        g_autofree char *name = number == 1 ? g_strdup("PASSWORD") : g_strdup_printf("PASSWORD_%d", number);
        const char *held = g_hash_table_lookup(secrets->values, name);
        const SpoorHostCommand *command = g_hash_table_lookup(secrets->commands, name);
        g_autofree char *printed = command != NULL ? run_command(secrets, name, command, cancel, NULL) : NULL;
        if (g_strcmp0(printed, value) == 0)
            return g_steal_pointer(&name);
        if (command == NULL && (held == NULL || strcmp(held, value) == 0)) {
            spoor_secrets_set(secrets, name, value);
            return g_steal_pointer(&name);
        }
    }
}

bool spoor_secrets_check(const SpoorSecrets *secrets, const char *name, GError **error)
{
    g_autofree char *key = g_ascii_strup(name, -1);
    return g_hash_table_contains(secrets->values, key) || g_hash_table_contains(secrets->commands, key) ||
           spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON,
                      "$%s is not set; export " VARIABLE_PREFIX
                      "%s, or give it a 'secret' line in the rc file",
                      name, key);
}

char *spoor_secrets_get(SpoorSecrets *secrets, const char *name, GCancellable *cancel, GError **error)
{
    if (!spoor_secrets_check(secrets, name, error))
        return NULL;
    g_autofree char *key = g_ascii_strup(name, -1);
    const SpoorHostCommand *command = g_hash_table_lookup(secrets->commands, key);
    if (command != NULL)
        return run_command(secrets, name, command, cancel, error);
    return g_strdup(g_hash_table_lookup(secrets->values, key));
}

void spoor_secrets_set_answer(SpoorSecrets *secrets, const char *name, const char *answer)
{
    if (spoor_text_meanings(name) & (SPOOR_MEANINGS(ONE_TIME_CODE) | SPOOR_MEANINGS(CODE)))
        remember(secrets, answer);
    else
        spoor_secrets_set(secrets, name, answer);
}

const char *const *spoor_secrets_known(const SpoorSecrets *secrets)
{
    return (const char *const *)secrets->known->data;
}

void spoor_secrets_blank(const SpoorSecrets *secrets, char **text)
{
    char *blanked = spoor_text_blank(*text, spoor_secrets_known(secrets));
    if (blanked != NULL) {
        g_free(*text);
        *text = blanked;
    }
}
