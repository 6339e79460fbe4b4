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

/* Whether a second tap on `widget` can do no harm, as far as the screen tells: it has no hazard at any level,
 * and is no switch and no button of a form or a dialog. */
bool spoor_widget_is_harmless(const SpoorScreen *screen, const SpoorWidget *widget);
