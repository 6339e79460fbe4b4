/* What the subcommands that list the library's contents share. */
#pragma once

#include "cli/cli.h"

typedef struct {
    const char *const *headings;
    char **(*row)(gconstpointer item); /* a cell for each heading */
    json_t *(*json)(gconstpointer item);
    const char *none; /* said in place of an empty table */
} SpoorListing;

/* Prints `items` as a table or as JSON. NULL is a query that failed, and prints nothing. */
bool spoor_listing_print(const SpoorCli *cli, const SpoorListing *listing, const GPtrArray *items);

/* Cells, which the row takes. NULL and a time of 0 show as "-". */
char *spoor_cell_text(const char *text);
char *spoor_cell_number(gint64 number);
char *spoor_cell_time(gint64 unix_seconds);

/* ISO 8601 in UTC, or null for 0. */
json_t *spoor_json_time(gint64 unix_seconds);

/* A row of the cells given, ended by NULL. */
#define SPOOR_ROW(...) g_memdup2((char *[]){__VA_ARGS__, NULL}, sizeof((char *[]){__VA_ARGS__, NULL}))
