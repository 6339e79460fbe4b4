#include "policy/secrets.h"

#include <string.h>

#include "base/blank.h"
#include "base/error.h"
#include "base/text.h"
#include "path/words.h"
#include "screen/field.h"
#include "screen/widget.h"

typedef struct {
    char *value;              /* of a command, what it last printed; nullable */
    SpoorHostCommand command; /* its argv is NULL if there is none */
    bool passing;             /* it comes from neither the rc file nor the environment */
} Secret;

struct SpoorSecrets {
    GHashTable *by_name;     /* of Secret, by name in upper case */
    GHashTable *given_codes; /* the words of the tester's own messages to the phone */
    GArray *known;           /* of strings: the forms of every value met so far */
};

static void free_secret(gpointer data)
{
    Secret *secret = data;
    g_free(secret->value);
    spoor_host_command_clear(&secret->command);
    g_free(secret);
}

static Secret *find(const SpoorSecrets *secrets, const char *name)
{
    g_autofree char *key = g_ascii_strup(name, -1);
    return g_hash_table_lookup(secrets->by_name, key);
}

static Secret *replace(SpoorSecrets *secrets, const char *name)
{
    Secret *secret = g_new0(Secret, 1);
    g_hash_table_replace(secrets->by_name, g_ascii_strup(name, -1), secret);
    return secret;
}

bool spoor_secret_is_one_time(const char *name)
{
    return spoor_text_meanings(name) & (SPOOR_MEANINGS(ONE_TIME_CODE) | SPOOR_MEANINGS(CODE));
}

static void add_forms(SpoorSecrets *secrets, const char *const *forms)
{
    for (; *forms != NULL; forms++) {
        if (!g_strv_contains(spoor_secrets_known(secrets), *forms)) {
            char *copy = g_strdup(*forms);
            g_array_append_val(secrets->known, copy);
        }
    }
}

static bool is_card(const char *text)
{
    return *text != '\0' && spoor_card_number_length(text) == strlen(text);
}

static void remember(SpoorSecrets *secrets, const char *value)
{
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_auto(GStrv) forms = spoor_secret_forms(valid);
    add_forms(secrets, (const char *const *)forms);
}

SpoorSecrets *spoor_secrets_new(void)
{
    SpoorSecrets *secrets = g_new0(SpoorSecrets, 1);
    secrets->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_secret);
    secrets->given_codes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    secrets->known = g_array_new(TRUE, FALSE, sizeof(char *));
    g_auto(GStrv) variables = g_listenv();
    for (char **variable = variables; *variable != NULL; variable++)
        if (g_str_has_prefix(*variable, SPOOR_SECRET_PREFIX))
            spoor_secrets_set(secrets, *variable + strlen(SPOOR_SECRET_PREFIX), g_getenv(*variable));
    return secrets;
}

void spoor_secrets_free(SpoorSecrets *secrets)
{
    g_hash_table_unref(secrets->by_name);
    g_hash_table_unref(secrets->given_codes);
    g_strfreev((char **)g_array_free(secrets->known, FALSE));
    g_free(secrets);
}

void spoor_secrets_set_plain(SpoorSecrets *secrets, const char *name, const char *value)
{
    replace(secrets, name)->value = g_utf8_make_valid(value, -1);
}

void spoor_secrets_set(SpoorSecrets *secrets, const char *name, const char *value)
{
    remember(secrets, value);
    spoor_secrets_set_plain(secrets, name, value);
}

static void set_passing(SpoorSecrets *secrets, const char *name, const char *value)
{
    spoor_secrets_set_plain(secrets, name, value);
    find(secrets, name)->passing = true;
}

void spoor_secrets_set_answer(SpoorSecrets *secrets, const char *name, const char *answer)
{
    remember(secrets, answer);
    if (!spoor_secret_is_one_time(name))
        set_passing(secrets, name, answer);
}

void spoor_secrets_set_command(SpoorSecrets *secrets, const char *name, SpoorHostCommand *command,
                               GCancellable *cancel)
{
    replace(secrets, name)->command = *command;
    command->argv = NULL;
    g_autoptr(GError) error = NULL;
    if (!spoor_secret_is_one_time(name) && !spoor_secrets_check(secrets, name, cancel, &error) &&
        error != NULL && !spoor_error_is_cancelled(error))
        g_warning("%s", error->message);
}

void spoor_secrets_add_known(SpoorSecrets *secrets, const SpoorSecrets *other)
{
    add_forms(secrets, spoor_secrets_known(other));
}

bool spoor_secrets_has(const SpoorSecrets *secrets, const char *name)
{
    return find(secrets, name) != NULL;
}

bool spoor_secrets_lasts(const SpoorSecrets *secrets, const char *name)
{
    return find(secrets, name) != NULL && !find(secrets, name)->passing;
}

bool spoor_secrets_check(SpoorSecrets *secrets, const char *name, GCancellable *cancel, GError **error)
{
    const Secret *secret = find(secrets, name);
    if (secret != NULL && secret->value != NULL)
        return true;
    /* Getting a one-time code may use it up, or wait for one to be sent. */
    if (secret != NULL && spoor_secret_is_one_time(name))
        return spoor_host_command_check(&secret->command, error);
    g_autofree char *value = spoor_secrets_get(secrets, name, cancel, error);
    return value != NULL;
}

bool spoor_secrets_check_text(const SpoorSecrets *secrets, const char *text, const SpoorSelector *selector,
                              const SpoorWidget *field, GError **error)
{
    if (*text != '$')
        return true;
    g_autofree char *name = g_strstrip(g_strdelimit(g_strdup(text + 1), "{}", ' '));
    bool is_name = g_ascii_isupper(*name) && name[strspn(name, G_CSET_A_2_Z G_CSET_DIGITS "_")] == '\0';
    if (!spoor_secrets_has(secrets, name) &&
        !(is_name && spoor_field_secret_kind(selector, field) != SPOOR_MEANING_TEXT))
        return true;
    return spoor_fail(error, SPOOR_ERROR_INPUT,
                      "in quotes, a $NAME is plain text; leave the quotes out to use the secret, or give "
                      "such a text a 'secret' line");
}

bool spoor_secrets_check_event(const SpoorSecrets *secrets, const SpoorEvent *event, const SpoorWidget *field,
                               GError **error)
{
    for (guint i = 0; i < event->arguments->len; i++)
        if (!spoor_secrets_check_text(secrets, spoor_event_argument(event, i), &event->selector, field,
                                      error))
            return false;
    return true;
}

static char *first_line_of(const SpoorHostCommand *command, GCancellable *cancel, GError **error)
{
    g_autofree char *output = spoor_host_command_run(command, cancel, error);
    if (output == NULL)
        return NULL;
    gsize length = strcspn(output, "\n");
    if (length == 0)
        spoor_fail(error, SPOOR_ERROR_INPUT, "%s printed nothing on its first line", command->argv[0]);
    return length > 0 ? g_strndup(output, length) : NULL;
}

char *spoor_secrets_get(SpoorSecrets *secrets, const char *name, GCancellable *cancel, GError **error)
{
    Secret *secret = find(secrets, name);
    if (secret == NULL) {
        g_autofree char *key = g_ascii_strup(name, -1);
        return spoor_fail_null(error, SPOOR_ERROR_NEEDS_PERSON,
                               "$%s is not set; export " SPOOR_SECRET_PREFIX
                               "%s, or give it a 'secret' line in the rc file",
                               name, key);
    }
    if (secret->command.argv != NULL) {
        spoor_text_take(&secret->value, first_line_of(&secret->command, cancel, error));
        if (secret->value != NULL)
            remember(secrets, secret->value);
        else
            g_prefix_error(error, "cannot get $%s: ", name);
    }
    return g_strdup(secret->value);
}

const char *const *spoor_secrets_known(const SpoorSecrets *secrets)
{
    return (const char *const *)secrets->known->data;
}

void spoor_secrets_blank(const SpoorSecrets *secrets, char **text)
{
    char *blanked = *text != NULL ? spoor_text_blank(*text, spoor_secrets_known(secrets)) : NULL;
    if (blanked != NULL)
        spoor_text_take(text, blanked);
}

void spoor_secrets_blank_finding(const SpoorSecrets *secrets, SpoorFinding *finding)
{
    char **texts[] = {&finding->title, &finding->message, &finding->details, &finding->log};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        spoor_secrets_blank(secrets, texts[i]);
}

static void blank_selector(const SpoorSecrets *secrets, SpoorSelector *selector)
{
    char **labels[] = {&selector->text, &selector->desc, &selector->near, &selector->in};
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++)
        spoor_secrets_blank(secrets, labels[i]);
}

void spoor_secrets_blank_labels(const SpoorSecrets *secrets, SpoorEvent *event)
{
    char **texts[] = {&event->hints.widget.label, &event->hints.widget.near, &event->comment_above,
                      &event->comment_after};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        spoor_secrets_blank(secrets, texts[i]);
    blank_selector(secrets, &event->selector);
}

/* The first in the alphabet, so that the table's order does not matter. NULL if no secret has this value. */
static const char *name_of(const SpoorSecrets *secrets, const char *value)
{
    const char *first = NULL;
    GHashTableIter entries;
    gpointer name = NULL, secret = NULL;
    g_hash_table_iter_init(&entries, secrets->by_name);
    while (g_hash_table_iter_next(&entries, &name, &secret))
        if (g_strcmp0(((Secret *)secret)->value, value) == 0 && (first == NULL || strcmp(name, first) < 0))
            first = name;
    return first;
}

/* The name that `value` has, or else a free one made from `stem`. One-time codes all take the same name,
 * since a replay needs a new code anyway. Caller frees. */
static char *adopt(SpoorSecrets *secrets, const char *value, const char *stem)
{
    char *name = g_strdup(name_of(secrets, value));
    if (name != NULL)
        return name;
    name = g_strdup(stem);
    for (int number = 2; !spoor_secret_is_one_time(stem) && spoor_secrets_has(secrets, name); number++)
        spoor_text_take(&name, g_strdup_printf("%s_%d", stem, number));
    const Secret *taken = find(secrets, name);
    remember(secrets, value);
    if (taken == NULL || taken->command.argv == NULL)
        set_passing(secrets, name, value);
    if (taken == NULL)
        g_message(
            "a secret is never stored, so it is recorded as $%s; to replay it later, set " SPOOR_SECRET_PREFIX
            "%s",
            name, name);
    return name;
}

/* What to call the text that is typed there; NULL if it is no secret. */
static const char *stem_for(const SpoorSecrets *secrets, const char *text, const SpoorSelector *selector,
                            const SpoorWidget *field)
{
    SpoorMeaning kind = spoor_field_secret_kind(selector, field);
    if (kind == SPOOR_MEANING_PASSWORD)
        return "PASSWORD";
    if (is_card(text))
        return "CARD";
    /* A code that the tester made up and sent is part of the test. */
    if (kind == SPOOR_MEANING_TEXT || g_hash_table_contains(secrets->given_codes, text))
        return NULL;
    return kind == SPOOR_MEANING_PIN ? "PIN" : "OTP";
}

static void note_given_codes(SpoorSecrets *secrets, const char *text)
{
    g_auto(GStrv) words = g_regex_split_simple("[^0-9A-Za-z]+", text, 0, 0);
    for (char **word = words; *word != NULL; word++)
        g_hash_table_add(secrets->given_codes, g_strdup(*word));
}

/* With a `stem` (nullable), all of the text is a secret. */
static void conceal(SpoorSecrets *secrets, char **text, bool *reference, const char *stem)
{
    if (*reference || **text == '\0')
        return;
    g_autofree char *clear = *text;
    *reference = true;
    if (stem != NULL || name_of(secrets, clear) != NULL) {
        *text = adopt(secrets, clear, stem);
        return;
    }
    g_auto(GStrv) pieces = spoor_text_split_at_secrets(clear, spoor_secrets_known(secrets));
    *reference = pieces != NULL;
    if (pieces == NULL) {
        *text = g_steal_pointer(&clear);
        return;
    }
    for (gsize i = 1; i < g_strv_length(pieces); i += 2) {
        g_autofree char *value = pieces[i];
        pieces[i] = adopt(secrets, value, is_card(value) ? "CARD" : "SECRET");
    }
    *text = spoor_reference_join(pieces);
}

void spoor_secrets_conceal_event(SpoorSecrets *secrets, SpoorEvent *event, const SpoorWidget *field)
{
    const char *stem = event->verb == SPOOR_VERB_TYPE
                           ? stem_for(secrets, spoor_event_argument(event, 0), &event->selector, field)
                           : NULL;
    const SpoorArgumentSpec *spec = spoor_verb_spec(event->verb)->arguments;
    for (guint i = 0; i < event->arguments->len; i++, spec += spec->name != NULL && !spec->repeats) {
        SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, i);
        if (!spoor_argument_may_be_secret(spec))
            continue;
        conceal(secrets, &argument->text, &argument->reference, stem);
        if (spoor_verb_spec(event->verb)->intervention)
            note_given_codes(secrets, argument->text);
    }
    spoor_secrets_blank_labels(secrets, event);
}

void spoor_secrets_conceal_order(SpoorSecrets *secrets, SpoorParsedOrder *order, const SpoorWidget *field)
{
    if (order->kind == SPOOR_ORDER_BIND)
        conceal(secrets, &order->value, &order->is_secret,
                stem_for(secrets, order->value, &order->selector, field));
    blank_selector(secrets, &order->selector);
}

void spoor_secrets_conceal_path(SpoorSecrets *secrets, SpoorPath *path)
{
    /* The first pass learns the passwords that the path types, which an earlier step may hold too. */
    for (int pass = 0; pass < 2; pass++)
        for (guint i = 0; i < path->events->len; i++)
            spoor_secrets_conceal_event(secrets, path->events->pdata[i], NULL);
    char **texts[] = {&path->note, &path->comment_above, &path->comment_below};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        spoor_secrets_blank(secrets, texts[i]);
    if (path->expected != NULL)
        spoor_secrets_blank_finding(secrets, path->expected);
}
