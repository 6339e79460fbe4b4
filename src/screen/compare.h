#include "screen/identity.h"
