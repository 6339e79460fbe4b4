/* What a strategy is. To add one, write a file that defines a SpoorStrategyOps, and list it in strategies.c.
 */
#pragma once

#include "explore/strategies.h"
#include "explore/turn.h"

/* Only `name` and `choose` are needed. `state` is what `new` returned. It is made when the strategy is
 * selected, and nothing else sees it. */
typedef struct {
    const char *name;
    void *(*new)(void);

    /* Never NULL. It is called in the app only, and may be called again without a step in between, which must
     * change no later choice. */
    SpoorChoice *(*choose)(void *state, const SpoorTurn *turn);

    /* Called for every step, whoever chose it, once the model has learned from it. */
    void (*learn)(void *state, const SpoorResult *result);
    void (*free)(void *state);

    /* See spoor_explorer_choose_beside_form(). */
    SpoorChoice *(*choose_beside_form)(const SpoorTurn *turn, bool guessing);

    bool ignores_pages; /* its sets are those of the WeChat paper; see spoor_reading_set() */
} SpoorStrategyOps;

const SpoorStrategyOps *spoor_strategy_ops(SpoorStrategy strategy);
