/* An agent's way to a session: that of the UI, if it is open on the device, or else one of its own. Main
 * thread only, but any thread may cancel `cancel`. The calls block. */
#pragma once

#include "cli/headless.h"
#include "command/call.h"

/* Set the first three fields, and start the rest as 0. */
typedef struct {
    SpoorHeadless own;   /* its `cancel` ends the call that is under way, and the owner resets it */
    const char *package; /* NULL is the UI's app, or else the device's only one */
    SpoorCaller caller;  /* for its `progress` */
    GIOStream *ui;       /* NULL unless it has joined one */
    GBufferedInputStream *from_ui;
    bool has_lost_ui, app_failed, diverged;
} SpoorLink;

/* Does nothing if it is open. */
bool spoor_link_open(SpoorLink *link, GError **error);

/* Opens it if need be, and gives the answer to a request of call.h. Takes `request`; caller owns the result.
 */
json_t *spoor_link_call(SpoorLink *link, const char *agent, json_t *request);

/* Ends a session of its own, or leaves the UI's, and sets the exit code. */
bool spoor_link_close(SpoorLink *link, SpoorCli *cli, GError **error);
