/* What a label says that its widget will do to the tester's account. Pure. */
#pragma once

#include "policy/guard.h"

typedef struct {
    SpoorGuardLevel level; /* the lowest that blocks it */
    const char *reason;
} SpoorHazard;

/* The most serious hazard that a label or id names, or NULL. Running text names none. */
const SpoorHazard *spoor_hazard_of_label(const char *label);

/* Whether even the basic guard would block it. */
bool spoor_label_is_grave(const char *label);

/* The most serious hazard in a dialog's question, which may be a few sentences long. */
const SpoorHazard *spoor_hazard_of_question(const char *question);

/* Whether the label says yes to a question. */
bool spoor_label_agrees(const char *label);
