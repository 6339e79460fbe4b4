/* What a replay's operands and tags stand for. Main thread only; blocks. */
#pragma once

#include "cli/cli.h"
#include "library/shared.h"

typedef struct {
    char *target;
    SpoorPath *path;
    const SpoorSuite *suite; /* of the folder that it is in; nullable */
    bool serves_rule;        /* a rule of that folder runs it, and nobody has asked for it by name or tag */
} SpoorCase;

/* It starts all zero, and owns its parts. */
typedef struct {
    GPtrArray *cases;  /* of SpoorCase */
    GPtrArray *suites; /* of SpoorSuite */
} SpoorCases;

void spoor_cases_clear(SpoorCases *cases);

/* Reads them all, each once. Beside a folder, names, patterns and `tags` (nullable) choose among its paths.
 */
bool spoor_cases_load(SpoorCases *cases, const SpoorCli *cli, const char **tags, GError **error);

/* For each case in turn, which of `count` devices takes it, so that each has about as many steps. Caller
 * frees. */
int *spoor_cases_deal(const SpoorCases *cases, int count);
