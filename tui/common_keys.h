/* The keys that work in every view. */
#pragma once

#include "tui/shell/view.h"

extern const SpoorKeyTable spoor_common_keys;
