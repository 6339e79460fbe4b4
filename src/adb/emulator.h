/* The interventions that go through an emulator's console. */
#pragma once

#include "adb/act.h"

typedef struct SpoorEmulator SpoorEmulator;

/* Whether the device has a console, and the console a handler for this verb. */
bool spoor_emulator_can_do(const SpoorHandset *handset, SpoorVerb verb);

SpoorEmulator *spoor_emulator_new(void);

/* Only where spoor_emulator_can_do(). Blocks. */
bool spoor_emulator_perform(SpoorEmulator *emulator, const SpoorAct *act, GError **error);

/* Removes the file that the camera showed. */
void spoor_emulator_free(SpoorEmulator *emulator);
