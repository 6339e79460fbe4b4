/* The text of standing orders: the `rule`, `block`, `allow`, `bind` and `never` lines that a library keeps
 * for an app. Each has one spelling, so that it is stored once and found however it was written. Pure. */
#pragma once

#include "screen/selector.h"

typedef enum {
    SPOOR_ORDER_RULE,  /* a selector, an activity or both, then a path */
    SPOOR_ORDER_BLOCK, /* a selector, an activity or both */
    SPOOR_ORDER_ALLOW, /* as a block, or else a package */
    SPOOR_ORDER_BIND,  /* a selector, then a value */
    SPOOR_ORDER_NEVER, /* as a block */
} SpoorOrderKind;

/* Owns its parts. */
typedef struct {
    SpoorOrderKind kind;
    SpoorSelector selector; /* may be empty */
    char *activity;         /* a place (see screen/activity.h); nullable */
    char *value;            /* the path, package or value; NULL for a block */
    bool is_secret;         /* `value` is the name of a secret */
} SpoorParsedOrder;

void spoor_order_clear(SpoorParsedOrder *order);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorParsedOrder, spoor_order_clear)

/* Reads a whole line, and refuses any other command. The caller clears `order`, also after a failure. */
bool spoor_order_parse(SpoorParsedOrder *order, const char *line, GError **error);

/* The same from the words after the command's name. Takes the selector's words out of `words`. */
bool spoor_order_take(SpoorParsedOrder *order, SpoorOrderKind kind, GPtrArray *words, GError **error);

/* The line in its one spelling. Caller frees. */
char *spoor_order_format(const SpoorParsedOrder *order);

/* `line` in its one spelling, or unchanged if it is no order. A rule then runs `new_path`, unless that is
 * NULL. Caller frees. */
char *spoor_order_normalise(const char *line, const char *new_path);

/* The path that a `rule` line runs; NULL for any other line. Caller frees. */
char *spoor_order_rule_path(const char *line);
