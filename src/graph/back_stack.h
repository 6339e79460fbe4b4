/* What BACK will show, as far as the places that were seen tell. A place is any pointer that stands for it,
 * such as an interned name. A stack is a plain value that owns nothing, and is empty when all zero. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    SPOOR_BACK_STACK_SIZE = 32 /* a deeper one forgets its bottom */
};

typedef struct {
    const void *places[SPOOR_BACK_STACK_SIZE]; /* the one in front last */
    guint length;
} SpoorBackStack;

/* Puts `place` in front. If it lay below, all that lay above it has closed, and the result is true. */
bool spoor_back_stack_enter(SpoorBackStack *stack, const void *place);

/* The place `depth` under the one in front; NULL if there is none. */
const void *spoor_back_stack_peek(const SpoorBackStack *stack, guint depth);
