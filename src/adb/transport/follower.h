/* Follows the output of a command that never ends, on a thread of its own, so that it is always drained. */
#pragma once

#include "adb/transport/client.h"

typedef struct SpoorFollower SpoorFollower;

/* Both are called on the follower's thread. */
typedef struct {
    /* The command to run: at first, and again whenever the stream has broken. The follower frees it. */
    char *(*command)(void *data);
    void (*line)(void *data, const char *line);
} SpoorFollowerOps;

/* `client`, `ops` and `data` must outlast it. */
SpoorFollower *spoor_follower_start(const SpoorAdbClient *client, const SpoorFollowerOps *ops, void *data);

/* Joins the thread, and frees it. */
void spoor_follower_stop(SpoorFollower *follower);
