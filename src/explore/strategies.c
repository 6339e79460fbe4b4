#include "explore/strategies.h"

#include "explore/strategy.h"

extern const SpoorStrategyOps spoor_strategy_guided, spoor_strategy_sets, spoor_strategy_monkey;

static const SpoorStrategyOps *const strategies[] = {
    &spoor_strategy_guided,
    &spoor_strategy_sets,
    &spoor_strategy_monkey,
};

const SpoorStrategyOps *spoor_strategy_ops(SpoorStrategy strategy)
{
    return strategies[strategy];
}

SpoorStrategy spoor_strategy_find(const char *name)
{
    return name != NULL ? spoor_choice_index(spoor_strategy_choices(), name) : -1;
}

const char *spoor_strategy_name(SpoorStrategy strategy)
{
    return (gsize)strategy < G_N_ELEMENTS(strategies) ? strategies[strategy]->name : NULL;
}

const char *spoor_strategy_choices(void)
{
    const char *names[G_N_ELEMENTS(strategies) + 1] = {NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(strategies); i++)
        names[i] = strategies[i]->name;
    g_autofree char *choices = g_strjoinv("|", (char **)names);
    return g_intern_string(choices);
}
