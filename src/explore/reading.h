/* A screen in the model's terms: which page it is, and which action each of its offers is. */
#pragma once

#include "explore/model.h"

typedef struct {
    SpoorScreen *screen;
    SpoorPageNode *page;
    GArray *offers;        /* of SpoorOffer */
    SpoorAction **actions; /* of each offer; NULL where the model had no room */
    bool *allowed;         /* of each offer; the explorer fills it */
    SpoorAction *enter;    /* nullable */
    SpoorAction *last_row; /* of the main list; nullable */
} SpoorReading;

/* Adds what is new on `screen` to the model, and to its news. `step` (nullable) led there. */
SpoorReading *spoor_reading_new(SpoorModel *model, SpoorScreen *screen, const SpoorStep *step);
void spoor_reading_free(SpoorReading *reading);

/* The key of the screen's page. */
guint64 spoor_page_key(SpoorPages *catalogue, SpoorScreen *screen, const SpoorStep *step);

const SpoorOffer *spoor_reading_offer(const SpoorReading *reading, guint position);
const SpoorWidget *spoor_reading_widget(const SpoorReading *reading, guint position);

/* The position of an allowed offer of `action`, a random one if there are several; -1 if there is none. */
int spoor_reading_find(const SpoorReading *reading, const SpoorAction *action, GRand *random);

/* The position among a screen's `offers` of the one that an event took up, or -1. `widget` is nullable. */
int spoor_offer_of_event(const GArray *offers, const SpoorScreen *screen, const SpoorEvent *event,
                         const SpoorWidget *widget);

/* The set of a widget, given the position of its first offer. `next` gets the position after its last.
 * `by_activity` gives the WeChat paper's sets, which know no pages. */
SpoorSet spoor_reading_set(const SpoorReading *reading, bool by_activity, guint first, guint *next);
