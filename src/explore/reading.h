/* A screen in the graph's terms: which view it is, and which action each of its offers is. */
#pragma once

#include "explore/graph.h"

typedef struct {
    SpoorScreen *screen;
    SpoorView *view;
    GArray *offers;        /* of SpoorOffer */
    SpoorAction **actions; /* of each offer; NULL where the graph had no room */
    bool *allowed;         /* of each offer; the explorer fills it */
    SpoorAction *back, *menu;
    double news; /* how much the run had not seen before, as a gain */
} SpoorReading;

/* Adds what is new on `screen` to the graph. */
SpoorReading *spoor_reading_new(SpoorGraph *graph, SpoorScreen *screen);
void spoor_reading_free(SpoorReading *reading);

const SpoorOffer *spoor_reading_offer(const SpoorReading *reading, guint position);
const SpoorWidget *spoor_reading_widget(const SpoorReading *reading, guint position);

/* The position of an allowed offer of `action`, a random one if there are several; -1 if there is none. */
int spoor_reading_find(const SpoorReading *reading, const SpoorAction *action, GRand *random);

/* Makes the view's open options those of this screen. */
void spoor_reading_open_options(const SpoorReading *reading, SpoorGraph *graph);

/* The key under which an action is found again after a new build has renamed its widget's id. */
guint64 spoor_namesake_key(const SpoorActivity *activity, SpoorGesture gesture, const char *label);
