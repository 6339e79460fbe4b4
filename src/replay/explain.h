/* Why an attempt did not go as recorded, in the terms of the Monkey reproducibility paper. One thread. */
#pragma once

#include "replay/walk.h"

typedef enum {
    SPOOR_CAUSE_INJECTION_FAILURE,
    SPOOR_CAUSE_EVENT_AMBIGUITY,
    SPOOR_CAUSE_DATA_LOADING,
    SPOOR_CAUSE_WIDGET_LOADING,
    SPOOR_CAUSE_DYNAMIC_CONTENT,
    SPOOR_CAUSE_UNKNOWN,
    SPOOR_CAUSE_COUNT,
} SpoorCause;

const char *spoor_cause_name(SpoorCause cause);

typedef struct {
    int number; /* of the first step that diverged */
    char *line;
    SpoorCause cause;
    char *detail;
    char *diff;       /* of the expected and the actual tree; NULL if the library lacks the expected one */
    guint64 expected; /* the digest of that one, or 0 */
} SpoorDivergence;

void spoor_divergence_free(SpoorDivergence *divergence);

typedef struct SpoorExplainer SpoorExplainer;

/* A `blind` walk mends nothing, so the first step that goes wrong stays to blame; otherwise only the latest
 * can be. */
SpoorExplainer *spoor_explainer_new(SpoorSession *session, bool blind);
void spoor_explainer_free(SpoorExplainer *explainer);

/* For SpoorWalkStyle.observe, with the explainer as `data`. */
void spoor_explainer_observe(const SpoorEvent *recorded, int number, const SpoorStep *actual, void *data);

/* The walk has ended on `screen`. NULL if every step went as recorded. Caller frees. */
SpoorDivergence *spoor_explainer_conclude(SpoorExplainer *explainer, SpoorScreen *screen,
                                          const SpoorWalk *walk);
