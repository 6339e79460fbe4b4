/* Every step that the library and a path know, as a graph of screens. It finds the way to one widget, where
 * the explorer's graph finds the way to an activity. One thread; the calls block. */
#pragma once

#include "library/library.h"
#include "path/path.h"

typedef struct SpoorAtlas SpoorAtlas;

SpoorAtlas *spoor_atlas_new(SpoorLibrary *library, const SpoorPath *path, GError **error);
void spoor_atlas_free(SpoorAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorAtlas, spoor_atlas_free)

/* Up to `most` ways, shortest first, from the screen that `from` led to, to a screen on which `to` can be
 * taken. An array that owns its arrays, whose SpoorEvent items belong to the atlas. */
GPtrArray *spoor_atlas_ways(const SpoorAtlas *atlas, const SpoorEvent *from, const SpoorEvent *to,
                            guint most);
