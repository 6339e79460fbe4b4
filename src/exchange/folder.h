/* A library's paths and standing orders as a folder of text files, which suits git: PACKAGE/NAME.path and
 * PACKAGE/app.orders. Blocks. */
#pragma once

#include "library/paths.h"

typedef struct {
    int paths, orders;
} SpoorFolderCounts;

/* Writes those of `package`, or of every app if that is NULL. No file is deleted: `warnings` gets a string,
 * which it must own, for each that the library no longer has. */
bool spoor_folder_write(SpoorLibrary *library, const char *package, const char *folder,
                        SpoorFolderCounts *counts, GPtrArray *warnings, GError **error);

/* The files of those two kinds at any depth, sorted; an array that owns its strings. Hidden folders and links
 * to folders are passed over. */
GPtrArray *spoor_folder_list(const char *folder, GError **error);
