/* Filling in forms: which field comes next, what is typed there, and when guessing a password must stop. */
#pragma once

#include "explore/recent.h"

typedef enum {
    SPOOR_TYPING_FITTING,
    SPOOR_TYPING_VARIED, /* sometimes awkward */
} SpoorTyping;

typedef struct SpoorForms SpoorForms;

/* Borrows `recent`. */
SpoorForms *spoor_forms_new(const SpoorRecent *recent);
void spoor_forms_free(SpoorForms *forms);

/* As spoor_explorer_bind(). */
void spoor_forms_bind(SpoorForms *forms, const SpoorSelector *selector, const SpoorArgument *value);

/* The position of the next field to fill before the form's button is pressed, or -1. */
int spoor_forms_next_field(const SpoorForms *forms, const SpoorReading *reading);

/* The event that types into the field at `position`, not yet aimed at it. */
SpoorEvent *spoor_forms_type(const SpoorForms *forms, const SpoorReading *reading, guint position,
                             SpoorTyping typing, GRand *random);

/* Learns from a step that took up an offer, before it is added to the recent steps. Returns whether it seems
 * to have logged in. */
bool spoor_forms_learn(const SpoorForms *forms, const SpoorResult *result);

/* Once guesses have failed here, no secret is typed, and none that a field still holds is sent again. */
bool spoor_forms_risk_lockout(const SpoorReading *reading, guint position);
