/* Lets extracted paths include the steps that they share, so that a repair there is made once. Blocks. */
#pragma once

#include "library/library.h"
#include "path/path.h"

typedef struct SpoorBeginnings SpoorBeginnings;

/* It knows the tester's stored logins from the start: the paths that use a secret and lack `extracted_tag`.
 */
SpoorBeginnings *spoor_beginnings_new(SpoorLibrary *library, const char *extracted_tag, GError **error);
void spoor_beginnings_free(SpoorBeginnings *beginnings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorBeginnings, spoor_beginnings_free)

/* `whole` has no includes, and does what the stored path of its name does. Later ways may begin with it. */
void spoor_beginnings_add(SpoorBeginnings *beginnings, const SpoorPath *whole);

/* Puts includes in place of the longest known beginning of `way`, and of a login in what is left. */
void spoor_beginnings_share(const SpoorBeginnings *beginnings, SpoorPath *way);
