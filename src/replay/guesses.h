/* Shorter paths that are likely to end the same way, worked out without a device. The arrays here hold
 * SpoorEvent pointers, which they borrow. */
#pragma once

#include "library/library.h"
#include "path/path.h"

/* The events from the last launch on. */
GPtrArray *spoor_guess_since_launch(const GPtrArray *events);

/* Without the steps that did nothing. */
GPtrArray *spoor_guess_without_idle(const GPtrArray *events);

/* Without each stretch that came back to a screen of the shape, or with `exact` the content, that it left. */
GPtrArray *spoor_guess_without_loops(const GPtrArray *events, bool exact);

/* Every step that the library and a path know, as a graph of screens. */
typedef struct SpoorAtlas SpoorAtlas;

/* Blocks. */
SpoorAtlas *spoor_atlas_new(SpoorLibrary *library, const SpoorPath *path, GError **error);
void spoor_atlas_free(SpoorAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorAtlas, spoor_atlas_free)

/* Up to `most` ways, shortest first, from the screen that `from` led to, to a screen on which `to` can be
 * taken. An array that owns its arrays, whose events belong to the atlas. Blocks. */
GPtrArray *spoor_atlas_ways(const SpoorAtlas *atlas, const SpoorEvent *from, const SpoorEvent *to,
                            guint most);
