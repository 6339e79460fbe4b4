/* The tester's weights: for each event on each type of widget, and for Monkey's kinds of event. */
#pragma once

#include "screen/offer.h"

/* In the order of Monkey's log. */
typedef enum {
    SPOOR_MONKEY_TOUCH,
    SPOOR_MONKEY_MOTION,
    SPOOR_MONKEY_PINCHZOOM,
    SPOOR_MONKEY_TRACKBALL,
    SPOOR_MONKEY_ROTATION,
    SPOOR_MONKEY_PERMISSION,
    SPOOR_MONKEY_NAV,
    SPOOR_MONKEY_MAJORNAV,
    SPOOR_MONKEY_SYSKEYS,
    SPOOR_MONKEY_APPSWITCH,
    SPOOR_MONKEY_FLIP,
    SPOOR_MONKEY_ANYEVENT,
    SPOOR_MONKEY_COUNT,
} SpoorMonkeyKind;

typedef struct SpoorWeights SpoorWeights;

SpoorWeights *spoor_weights_new(void);
void spoor_weights_free(SpoorWeights *weights);

/* As spoor_explorer_set_weight(). */
bool spoor_weights_set(SpoorWeights *weights, const char *type, const char *event, double weight,
                       GError **error);

double spoor_weights_get(const SpoorWeights *weights, const SpoorWidget *widget, SpoorGesture gesture);
double spoor_weights_default(SpoorGesture gesture);

/* A percentage. The kinds that were not set share what the others leave, in Monkey's proportions. */
double spoor_weights_monkey(const SpoorWeights *weights, SpoorMonkeyKind kind);
const char *spoor_monkey_kind_name(SpoorMonkeyKind kind);

/* A position in `weights`, drawn in proportion to them; -1 if all are 0. */
int spoor_draw_weighted(GRand *random, const double *weights, int count);
