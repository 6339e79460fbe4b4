/* The archives of one app, its splits included, with their manifest and resources. Blocks; one thread. */
#pragma once

#include "android/apk/archive.h"
#include "android/apk/dex.h"
#include "android/apk/manifest.h"

typedef struct {
    GPtrArray *archives; /* of SpoorArchive; the base is the first */
    SpoorResources *resources;
    SpoorManifest manifest;
} SpoorApkContents;

/* `filenames` ends with NULL. A folder stands for the APKs in it. */
SpoorApkContents *spoor_apk_contents_open(const char *const *filenames, GError **error);
void spoor_apk_contents_free(SpoorApkContents *contents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorApkContents, spoor_apk_contents_free)

/* `number` counts from 1. Caller frees. */
SpoorDex *spoor_apk_read_dex(SpoorArchive *archive, int number, GError **error);

/* A file of the resources, such as a layout. NULL if it is missing, or is no binary XML. */
SpoorBinaryXml *spoor_apk_contents_xml(const SpoorApkContents *contents, const char *entry);

/* Whether a class, given as "Landroidx/core/A;", is of a well-known library and not the app's own. */
bool spoor_class_is_library(const char *descriptor, const char *package);
