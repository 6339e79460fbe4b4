/* The values behind $NAME. They live in memory only. One thread. */
#pragma once

#include <stdbool.h>

#include "policy/host_command.h"

typedef struct SpoorSecrets SpoorSecrets;

/* Every SPOOR_SECRET_ variable is known from the start, so that it is blanked before its first use too. */
SpoorSecrets *spoor_secrets_new(void);
void spoor_secrets_free(SpoorSecrets *secrets);

void spoor_secrets_set(SpoorSecrets *secrets, const char *name, const char *value);

/* A value that is passed by name but is no secret, so it is not blanked. */
void spoor_secrets_set_plain(SpoorSecrets *secrets, const char *name, const char *value);

/* The command runs at every use, since it may give a one-time code. Takes its argv. */
void spoor_secrets_set_command(SpoorSecrets *secrets, const char *name, SpoorHostCommand *command);

/* Has these values (NULL-terminated) blanked too. */
void spoor_secrets_add_known(SpoorSecrets *secrets, const char *const *values);

/* The name of the secret that has this value, or NULL. */
const char *spoor_secrets_name_of(const SpoorSecrets *secrets, const char *value);

/* A name for a value that was typed in the clear: the one it has, or else a free one. Blocks, since a command
 * may have to say what it prints. Caller frees. */
char *spoor_secrets_adopt(SpoorSecrets *secrets, const char *value, GCancellable *cancel);

/* Whether it has a value or a command; if not, the error says how to give it one. */
bool spoor_secrets_check(const SpoorSecrets *secrets, const char *name, GError **error);

/* From a `secret` line, else the environment. Blocks. Caller frees. */
char *spoor_secrets_get(SpoorSecrets *secrets, const char *name, GCancellable *cancel, GError **error);

/* What a person gave when asked. A one-time code is blanked, but not kept for the next use. */
void spoor_secrets_set_answer(SpoorSecrets *secrets, const char *name, const char *answer);

/* Every value met so far, longest first, NULL-terminated. Valid until the next call of another function here.
 */
const char *const *spoor_secrets_known(const SpoorSecrets *secrets);

/* Blanks them in a string that the caller owns. */
void spoor_secrets_blank(const SpoorSecrets *secrets, char **text);
