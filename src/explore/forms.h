/* Filling in forms: which field comes next, what is typed there, what the app's complaints ask for, and when
 * guessing a password must stop. */
#pragma once

#include "explore/recent.h"

typedef struct {
    bool varied; /* sometimes awkward */
    bool ascii_only;
} SpoorTyping;

typedef struct SpoorForms SpoorForms;

SpoorForms *spoor_forms_new(void);
void spoor_forms_free(SpoorForms *forms);

/* As spoor_explorer_bind(). */
void spoor_forms_bind(SpoorForms *forms, const SpoorSelector *selector, const SpoorArgument *value);

/* Keeps what a person, a rule or a path typed, for the explorer to type there too. Secrets are not kept. */
void spoor_forms_keep_text(SpoorForms *forms, const SpoorAction *action, const SpoorEvent *event);

/* The position of the next field to fill before `submit` sends the form, or -1. `anew` includes those that
 * still hold what was sent before. The Enter key needs a field in focus. */
int spoor_forms_next_field(const SpoorForms *forms, const SpoorReading *reading, const SpoorAction *submit,
                           bool anew);

/* The event that types into the field at `position`, not yet aimed at it. */
SpoorEvent *spoor_forms_type(const SpoorForms *forms, const SpoorReading *reading, guint position,
                             SpoorTyping typing, GRand *random);

/* What the app has said against a field's present value, or NULL. */
const char *spoor_forms_complaint(const SpoorForms *forms, const SpoorAction *action);

/* Learns from a step in the app that took an action. */
void spoor_forms_learn(SpoorForms *forms, const SpoorResult *result);

/* No secret is guessed for a real account, or once guesses have failed here; nor is one that a field still
 * holds sent again. `widget` is the action's, if it has one. */
bool spoor_forms_risk_lockout(const SpoorForms *forms, const SpoorReading *reading, const SpoorAction *action,
                              const SpoorWidget *widget);
