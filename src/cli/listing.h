/* A list of JSON objects, printed as JSON or as a table. Main thread only. */
#pragma once

#include "cli/cli.h"

/* A table of columns ends with one that has no heading. */
typedef struct {
    const char *heading, *key;
    char *(*format)(const json_t *item, const json_t *value); /* nullable; the caller frees its result */
} SpoorColumn;

void spoor_listing_print_table(const SpoorColumn *columns, const json_t *items);

/* `none` is said in place of an empty table. NULL `items` are a query that failed, and give false. */
bool spoor_listing_print(const SpoorCli *cli, const GPtrArray *items, json_t *(*to_json)(const void *item),
                         const SpoorColumn *columns, const char *none);

/* ISO 8601 in UTC, or null for 0. */
json_t *spoor_json_time(gint64 unix_seconds);

/* Such a value in local time, or "-". */
char *spoor_column_time(const json_t *item, const json_t *value);
