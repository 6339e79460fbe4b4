/* The texts that have left the library as files, or come into it from files. An export may replace those. */
#pragma once

#include "library/library.h"

/* A library that cannot be written forgets, which only costs a question. */
void spoor_library_note_file(SpoorLibrary *library, const char *text);
bool spoor_library_knows_file(SpoorLibrary *library, const char *text);
