/* Reads an app's manifest as `aapt dump xmltree` or `aapt2 dump xmltree` prints it. Pure. */
#pragma once

#include <glib.h>

/* Arrays that own their strings, each of which they hold once. Only the first 500 launchers and links are
 * kept. */
typedef struct {
    GPtrArray *activities; /* full class names, without aliases */
    GPtrArray *launchers;  /* aliases too */
    GPtrArray *links;      /* one URL for each scheme, host and path that a browser may open */
} SpoorManifest;

/* `tree` may be several manifests, one after another, as of an app's splits. */
SpoorManifest spoor_manifest_parse(const char *tree, const char *package);

void spoor_manifest_clear(SpoorManifest *manifest);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorManifest, spoor_manifest_clear)
