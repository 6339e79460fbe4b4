/* A screen in the model's terms: which view it is, and which action each of its offers is. */
#pragma once

#include "explore/model.h"

typedef struct {
    SpoorScreen *screen;
    SpoorView *view;
    GArray *offers;        /* of SpoorOffer */
    SpoorAction **actions; /* of each offer; NULL where the model had no room */
    bool *allowed;         /* of each offer; the reader fills it */
    SpoorAction *back, *menu;
    double gain; /* how much the run had not seen before */
} SpoorReading;

typedef guint64 (*SpoorScreenHash)(const SpoorScreen *screen);

/* Adds what is new on `screen` to the model. */
SpoorReading *spoor_reading_new(SpoorModel *model, SpoorScreen *screen);
void spoor_reading_free(SpoorReading *reading);

const SpoorOffer *spoor_reading_offer(const SpoorReading *reading, guint position);
const SpoorWidget *spoor_reading_widget(const SpoorReading *reading, guint position);

/* The position of an allowed offer of `action`, a random one if there are several; -1 if there is none. */
int spoor_reading_find(const SpoorReading *reading, const SpoorAction *action, GRand *random);

/* The set of a widget, given the position of its first offer. `next` gets the position after its last. */
SpoorSet spoor_reading_set(const SpoorReading *reading, guint first, guint *next);

/* Makes the view's open options those of this screen. */
void spoor_reading_open_options(const SpoorReading *reading, SpoorModel *model);

/* The key under which an action is found again after a new build has renamed its widget's id. */
guint64 spoor_namesake_key(const SpoorActivity *activity, SpoorGesture gesture, const char *label);
