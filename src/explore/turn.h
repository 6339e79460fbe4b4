/* What a choice is made from, and how an offer of the screen becomes a choice. */
#pragma once

#include "explore/forms.h"
#include "explore/weights.h"

/* It borrows all, for one choice. */
typedef struct {
    const SpoorReading *reading; /* of the screen that shows */
    const SpoorModel *model;
    const SpoorRecent *recent;
    const SpoorWeights *weights;
    const SpoorForms *forms;
    SpoorGuard *guard;
    guint32 seed;  /* the run's */
    GRand *random; /* seeded anew for each step */
} SpoorTurn;

/* Takes `event`. */
SpoorChoice *spoor_choice_new(SpoorEvent *event, const char *reason_format, ...) G_GNUC_PRINTF(2, 3);

/* The choice that takes up the offer at `position`. `varied` typing is sometimes awkward. */
SpoorChoice *spoor_turn_take_offer(const SpoorTurn *turn, guint position, bool varied, const char *reason);

/* Whether a touch at `point` would land on something that the explorer keeps off. */
bool spoor_turn_avoids_point(const SpoorTurn *turn, SpoorPoint point);
