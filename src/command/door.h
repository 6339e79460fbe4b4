/* Lets agents join a worker's session, through a Unix socket that only its user can open. Each connection has
 * a thread of its own; the calls here belong to the worker's.
 *
 * All is a line of JSON. The door greets with `serial`, `spec` (the serial as it was given) and `package`. To
 * each request of call.h it sends any number of {"progress": STEP}, and then the answer. A line or a hang-up
 * before that cancels the request. */
#pragma once

#include "command/interpreter.h"

typedef struct SpoorDoor SpoorDoor;

/* `knock` is called from any thread when there is something for spoor_door_advance() to do or to show. */
SpoorDoor *spoor_door_open(SpoorInterpreter *interpreter, void (*knock)(void *data), void *data,
                           GError **error);

/* Ends every connection, and waits for its thread. */
void spoor_door_close(SpoorDoor *door);

/* Whether a request is waiting, or under way. */
bool spoor_door_has_visit(SpoorDoor *door);

/* Takes one step of the oldest request, which there must be. Blocks. */
void spoor_door_advance(SpoorDoor *door);

/* Whether a request has been begun and not yet answered. */
bool spoor_door_is_serving(const SpoorDoor *door);

/* Ends that request, if the tester has paused the agents. */
void spoor_door_obey_hold(SpoorDoor *door);

/* The name of the latest agent, or NULL if none is connected. Caller frees. */
char *spoor_door_agent(SpoorDoor *door);
