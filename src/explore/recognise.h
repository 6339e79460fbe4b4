/* An event in the explorer's terms, whoever chose it. */
#pragma once

#include "explore/reading.h"

/* The position of the widget's offer of this gesture, or -1. */
int spoor_reading_offer_on(const SpoorReading *reading, const SpoorWidget *widget, SpoorGesture gesture);

/* The position of the offer that an event took up, or -1. `widget` is nullable. */
int spoor_reading_offer_of(const SpoorReading *reading, const SpoorEvent *event, const SpoorWidget *widget);

/* Keeps what a person, a rule or a path typed, for the explorer to type there too. Secrets are not kept. */
void spoor_action_keep_text(SpoorAction *action, const SpoorEvent *event);

/* Turns an action's key into its edge's, and back. A library keeps the latest event of each edge, so what
 * others typed gets an edge of its own, where the explorer's typing does not replace it. */
guint64 spoor_edge_key(guint64 key, const SpoorEvent *event);

/* The action of an event that took up no offer, or NULL. `before` is nullable. Unless it `moved` to another
 * view, only BACK and the explorer's own events are worth knowing. */
SpoorAction *spoor_action_of_event(SpoorModel *model, const SpoorEvent *event, const SpoorReading *before,
                                   bool moved);
