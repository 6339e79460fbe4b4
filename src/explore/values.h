/* What to type into a field. No value is a real person's: the addresses and numbers are those reserved for
 * examples. Pure. */
#pragma once

#include "screen/field.h"

/* A value that the field is likely to accept, judged by its id, hint, label, input type and content, and
 * first of all by the app's `complaint` (nullable) about it. Attempt 0 is the likeliest; others take turns.
 * Caller frees. */
char *spoor_value_fitting(const SpoorWidget *field, const char *complaint, guint attempt);

/* A value that apps often mishandle. */
const char *spoor_value_awkward(GRand *random, bool ascii_only);
