#pragma once

#include "screen/identity.h"
