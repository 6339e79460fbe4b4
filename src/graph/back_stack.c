#include "graph/back_stack.h"

#include <string.h>

bool spoor_back_stack_enter(SpoorBackStack *stack, const void *place)
{
    for (guint i = 0; i < stack->length; i++) {
        if (stack->places[i] == place) {
            bool lay_below = i + 1 < stack->length;
            stack->length = i + 1;
            return lay_below;
        }
    }
    if (stack->length == SPOOR_BACK_STACK_SIZE)
        memmove(stack->places, stack->places + 1, --stack->length * sizeof place);
    stack->places[stack->length++] = place;
    return false;
}

const void *spoor_back_stack_peek(const SpoorBackStack *stack, guint depth)
{
    return depth < stack->length ? stack->places[stack->length - 1 - depth] : NULL;
}
