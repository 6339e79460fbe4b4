/* The values behind $NAME, and the one place that takes them out of what is stored or shown. They live in
 * memory only. One thread. */
#pragma once

#include "path/order.h"
#include "path/path.h"
#include "policy/host_command.h"

typedef struct SpoorSecrets SpoorSecrets;

/* Every SPOOR_SECRET_ variable is known from the start, so that it is blanked before its first use too. */
SpoorSecrets *spoor_secrets_new(void);
void spoor_secrets_free(SpoorSecrets *secrets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorSecrets, spoor_secrets_free)

void spoor_secrets_set(SpoorSecrets *secrets, const char *name, const char *value);

/* A value that is passed by name but is no secret, so it is not blanked. */
void spoor_secrets_set_plain(SpoorSecrets *secrets, const char *name, const char *value);

/* Whether the name is that of a one-time code. */
bool spoor_secret_is_one_time(const char *name);

/* What a person gave when asked. A one-time code is blanked, but not kept for the next use. */
void spoor_secrets_set_answer(SpoorSecrets *secrets, const char *name, const char *answer);

/* The command runs at every use, since it may give a one-time code. Unless its name says so, it also runs
 * now: an app that is logged in already may show the value. Takes its argv. Blocks. */
void spoor_secrets_set_command(SpoorSecrets *secrets, const char *name, SpoorHostCommand *command,
                               GCancellable *cancel);

/* Has the values of `other` blanked too. */
void spoor_secrets_add_known(SpoorSecrets *secrets, const SpoorSecrets *other);

/* Whether it has a value or a command. */
bool spoor_secrets_has(const SpoorSecrets *secrets, const char *name);

/* Whether a later run will have it too: it was not just typed, or given when asked. */
bool spoor_secrets_lasts(const SpoorSecrets *secrets, const char *name);

/* Whether getting it can be expected to work. Blocks, since a command that has failed is tried again. */
bool spoor_secrets_check(SpoorSecrets *secrets, const char *name, GCancellable *cancel, GError **error);

/* These refuse a "$NAME" in quotes where the secret must be meant: one has that name, or the field (nullable)
 * takes one. */
bool spoor_secrets_check_text(const SpoorSecrets *secrets, const char *text, const SpoorSelector *selector,
                              const SpoorWidget *field, GError **error);
bool spoor_secrets_check_event(const SpoorSecrets *secrets, const SpoorEvent *event, const SpoorWidget *field,
                               GError **error);

/* From a `secret` line, else the environment. Blocks. Caller frees. */
char *spoor_secrets_get(SpoorSecrets *secrets, const char *name, GCancellable *cancel, GError **error);

/* What spoor_text_blank() must look for. Valid until the next call of another function here. */
const char *const *spoor_secrets_known(const SpoorSecrets *secrets);

/* `*text` is nullable, and belongs to the caller. */
void spoor_secrets_blank(const SpoorSecrets *secrets, char **text);
void spoor_secrets_blank_finding(const SpoorSecrets *secrets, SpoorFinding *finding);

/* Its selector, hints and comments. Screens are blanked, so a label must be looked for in the same form. */
void spoor_secrets_blank_labels(const SpoorSecrets *secrets, SpoorEvent *event);

/* These blank the labels, and turn each secret in an argument into a reference. So too whatever is typed into
 * `field`, if that takes a secret; where it is NULL, the selector tells. A value with no name gets one, which
 * is told through g_message(). */
void spoor_secrets_conceal_event(SpoorSecrets *secrets, SpoorEvent *event, const SpoorWidget *field);
void spoor_secrets_conceal_order(SpoorSecrets *secrets, SpoorParsedOrder *order, const SpoorWidget *field);
void spoor_secrets_conceal_path(SpoorSecrets *secrets, SpoorPath *path);
