/* Reads screens into the model, and marks what the guard and the tester's weights allow on them. */
#pragma once

#include "explore/reading.h"
#include "explore/weights.h"

typedef struct SpoorReader SpoorReader;

/* Borrows all three. */
SpoorReader *spoor_reader_new(SpoorModel *model, SpoorGuard *guard, const SpoorWeights *weights);
void spoor_reader_free(SpoorReader *reader);

/* The reading of `screen`, which lasts until two others have been asked for; NULL if spoor may not act there.
 */
SpoorReading *spoor_reader_read(SpoorReader *reader, SpoorScreen *screen);

/* The same, and takes it for where the app now is. */
SpoorReading *spoor_reader_arrive(SpoorReader *reader, SpoorScreen *screen);
