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

/* The files at any depth with one of `endings`, such as "path|orders", sorted; an array that owns its
 * strings. Hidden folders and links to folders are passed over. */
GPtrArray *spoor_folder_list(const char *folder, const char *endings, GError **error);

/* FOLDER/PACKAGE/NAME and `suffix`, and the name of the path in a file that gives none. Caller frees. */
char *spoor_folder_filename(const char *folder, const char *package, const char *name, const char *suffix);
char *spoor_folder_name_of(const char *file);

/* The path in one of its files, which is foreign and has a name. */
SpoorPath *spoor_folder_parse_path(const char *text, const char *file, GError **error);

/* A list is a file that starts with "spoor-KIND 1" and "app PACKAGE". This gives those lines. Caller frees.
 */
char *spoor_list_heading(const char *kind, const char *package);

/* `package` is NULL for a heading, a comment or an empty line. */
typedef bool (*SpoorListFunc)(const char *package, const char *line, void *data, GError **error);

/* Calls `func` for every line. The caller frees `*package`. Errors start with "`source`:LINE: ". */
bool spoor_list_parse(const char *text, const char *source, const char *kind, char **package,
                      SpoorListFunc func, void *data, GError **error);

#define SPOOR_ORDERS_SUFFIX ".orders"

/* The file for those of `orders` (of SpoorOrder) that belong to `package`. Caller frees. */
char *spoor_orders_format(const GPtrArray *orders, const char *package);

/* Appends a SpoorOrder for each line to `orders`, which must own them. Any command that is no standing order
 * is an error, so a file cannot bring in a sender or a secret. Errors start with "`source`:LINE: ". */
bool spoor_orders_parse(const char *text, const char *source, GPtrArray *orders, GError **error);
