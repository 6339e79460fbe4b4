/* How long to watch a tap that seems to do nothing. Most such taps really do nothing, so waiting out each
 * would slow a run several times over. Every step earns a little waiting time, which goes to the likeliest
 * slow buttons first; the others get a second look when there is time to spare. */
#pragma once

#include "explore/strategy.h"

enum {
    SPOOR_PATIENCE_MS = 1900,
    SPOOR_PATIENCE_AT_START_MS = 3 * SPOOR_PATIENCE_MS,
};

int spoor_patience_for(const SpoorExplorer *explorer, const SpoorAction *action, const SpoorWidget *widget);

/* Books a finished step, which waited `spent_ms` in vain. */
void spoor_patience_book(SpoorExplorer *explorer, int spent_ms);

void spoor_patience_note_reaction(SpoorExplorer *explorer, SpoorAction *action, int reaction_ms);

/* The position of an offer whose tap was taken for dead without being watched, if there is time to watch it
 * now; else -1. */
int spoor_patience_second_look(const SpoorExplorer *explorer, const SpoorReading *reading);
