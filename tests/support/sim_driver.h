/* Drives the built-in phone by lines of the command language, with no pipeline in between. */
#pragma once

#include "sim/sim.h"

/* Opens the phone and launches its app. Fails the test if it cannot. */
SpoorDevice *test_sim_launch(const char *spec);

/* Sends one event a line, each once and at once. `expect` checks the screen as it is, and `wait` passes time.
 */
void test_sim_play(SpoorDevice *device, const char *script);

/* How many widgets on the screen the selector finds. */
int test_sim_count(SpoorDevice *device, const char *selector);
