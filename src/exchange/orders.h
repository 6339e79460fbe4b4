/* The file that holds an app's rules, blocks and other standing orders. Pure. */
#pragma once

#include "library/orders.h"

#define SPOOR_ORDERS_SUFFIX ".orders"

/* The file for those of `orders` (of SpoorOrder) that belong to `package`. Caller frees. */
char *spoor_orders_format(const GPtrArray *orders, const char *package);

/* Appends a SpoorOrder for each line to `orders`, which must own them. Any command that is no standing order
 * is an error, so a file cannot bring in a sender or a secret. Errors start with "`source`:LINE: ". */
bool spoor_orders_parse(const char *text, const char *source, GPtrArray *orders, GError **error);
