/* A library's paths and standing orders as a folder of text files, which suits git: PACKAGE/NAME.path and
 * PACKAGE/app.orders. Blocks. */
#pragma once

#include "library/orders.h"
#include "library/paths.h"

typedef struct {
    int paths, orders;
} SpoorFolderCounts;

/* Writes those of `package`, or of every app if that is NULL. No file is deleted: `warnings` gets a string,
 * which it must own, for each that the library no longer has. `agreed` is as for spoor_export_check_file().
 */
bool spoor_folder_write(SpoorLibrary *library, const char *package, const char *folder, bool agreed,
                        SpoorFolderCounts *counts, GPtrArray *warnings, GError **error);

/* The files of those two kinds at any depth, sorted; an array that owns its strings. Hidden folders and links
 * to folders are passed over. */
GPtrArray *spoor_folder_list(const char *folder, GError **error);

#define SPOOR_ORDERS_SUFFIX ".orders"

/* The file for those of `orders` (of SpoorOrder) that belong to `package`. Caller frees. */
char *spoor_orders_format(const GPtrArray *orders, const char *package);

/* Appends a SpoorOrder for each line to `orders`, which must own them. Any command that is no standing order
 * is an error, so a file cannot bring in a sender or a secret. Errors start with "`source`:LINE: ". */
bool spoor_orders_parse(const char *text, const char *source, GPtrArray *orders, GError **error);
