/* What the edges of earlier runs teach the model. */
#pragma once

#include "explore/model.h"

void spoor_memory_add(SpoorModel *model, const SpoorEdge *edge);
