/* The `login` intervention, which becomes ordinary steps. */
#pragma once

#include "run/session.h"

typedef struct {
    SpoorArgument user; /* its text is NULL if it must be asked for */
    char *password;     /* the name of the secret */
} SpoorAccount;

void spoor_account_free(SpoorAccount *account);

/* Shows its guess at the widgets, fills them and submits. Where the password has a screen of its own, it goes
 * on there. Blocks. */
bool spoor_login(SpoorSession *session, const SpoorAccount *account, GError **error);
