/* One request of an agent, from its start to its answer. It is taken a step at a time, so that a tester can
 * step in. The session's thread.
 *
 * A request has `agent`, its name, and may have `folder`. Then it has `commands`, lines of the language, or a
 * `query` of query.h. The answer has `ok`, `error` and `findings`, and then the screen of view.h or the
 * query's keys. */
#pragma once

#include <jansson.h>

#include "command/interpreter.h"

typedef struct SpoorCall SpoorCall;

/* What lasts from one of an agent's calls to the next. Start it as {0}. */
typedef struct {
    void (*progress)(const char *step, void *data); /* nullable */
    void *data;
    bool has_called;
    guint findings_told;
} SpoorCaller;

/* Borrows all. */
SpoorCall *spoor_call_new(SpoorInterpreter *interpreter, const json_t *request, SpoorCaller *caller);

/* Runs its next line, or takes that line's next step. Returns whether there is more to do. Blocks. */
bool spoor_call_advance(SpoorCall *call);

/* Frees it, and gives its answer, which the caller owns. `why` is the error if it is unfinished or was
 * cancelled. */
json_t *spoor_call_end(SpoorCall *call, const char *why);

/* As it will stand beside the steps. Caller frees. */
char *spoor_call_agent_name(const json_t *request);

/* Whether the request changes nothing. */
bool spoor_call_only_reads(const json_t *request);

/* The answer to a request that reached no session. */
json_t *spoor_call_refusal(const char *why);
