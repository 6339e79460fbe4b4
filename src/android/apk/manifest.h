/* What an app's manifest declares. Pure. */
#pragma once

#include "android/apk/binary_xml.h"
#include "android/apk/resources.h"

/* It owns its strings, and each array holds a string once. Only 500 launchers and links are kept. */
typedef struct {
    char *package;
    guint bases;           /* how many of the manifests were no split's */
    GPtrArray *activities; /* full class names, without aliases */
    GPtrArray *launchers;  /* aliases too */
    GPtrArray *links;      /* one URL for each scheme, host and path that a browser may open */
    GHashTable *named; /* an activity, by its class name and by each of the app's own actions that open it */
} SpoorManifest;

SpoorManifest spoor_manifest_new(void);

/* Adds the manifest of one split. False if it names no package, or another than those before it. */
bool spoor_manifest_add(SpoorManifest *manifest, const SpoorBinaryXml *xml, const SpoorResources *resources);

void spoor_manifest_clear(SpoorManifest *manifest);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorManifest, spoor_manifest_clear)
