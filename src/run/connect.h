/* The one place that picks an implementation of SpoorDevice. */
#pragma once

#include "run/options.h"

/* Blocks. Caller closes the device. */
SpoorDevice *spoor_connect(const SpoorOptions *options, GCancellable *cancel, GError **error);
