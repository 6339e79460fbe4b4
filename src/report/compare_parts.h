/* What the files that make a comparison share. For them only. */
#pragma once

#include "report/compare.h"

/* The result belongs to the comparison. */
SpoorChange *spoor_change_add(SpoorComparison *comparison, SpoorChangeKind kind, const char *name,
                              const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Takes `subject`; see library/pictures.h. */
void spoor_change_set_pictures(SpoorChange *change, const SpoorComparison *comparison, SpoorLibrary *library,
                               char *subject);
void spoor_change_free(SpoorChange *change);

bool spoor_compare_pages(SpoorComparison *comparison, SpoorLibrary *library, GError **error);
