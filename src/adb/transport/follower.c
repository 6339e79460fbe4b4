#include "adb/transport/follower.h"

#include "base/limits.h"

enum {
    RETRY_MS = 500
};

struct SpoorFollower {
    const SpoorAdbClient *client;
    const SpoorFollowerOps *ops;
    void *data;
    GCancellable *stop;
    GThread *thread;
};

static void follow_once(SpoorFollower *follower)
{
    /* This service has a terminal on every version, so the command does not hold its output back. */
    g_autofree char *command = follower->ops->command(follower->data);
    g_autofree char *service = g_strconcat("shell:", command, NULL);
    g_autoptr(SpoorWire) wire =
        spoor_adb_service(follower->client, service, SPOOR_NO_DEADLINE, follower->stop, NULL);
    g_autoptr(GString) buffer = g_string_new("");
    while (wire != NULL && spoor_wire_receive(wire, buffer, NULL) > 0) {
        for (char *line = NULL; (line = spoor_take_line(buffer)) != NULL; g_free(line))
            follower->ops->line(follower->data, line);
        if (buffer->len > SPOOR_MAX_LINE_BYTES)
            g_string_truncate(buffer, 0);
    }
}

static void *follow(void *data)
{
    SpoorFollower *follower = data;
    do
        follow_once(follower);
    while (spoor_pause(RETRY_MS, follower->stop, NULL));
    return NULL;
}

SpoorFollower *spoor_follower_start(const SpoorAdbClient *client, const SpoorFollowerOps *ops, void *data)
{
    SpoorFollower *follower = g_new(SpoorFollower, 1);
    *follower = (SpoorFollower){.client = client, .ops = ops, .data = data, .stop = g_cancellable_new()};
    follower->thread = g_thread_new("adb-follower", follow, follower);
    return follower;
}

void spoor_follower_stop(SpoorFollower *follower)
{
    g_cancellable_cancel(follower->stop);
    g_thread_join(follower->thread);
    g_object_unref(follower->stop);
    g_free(follower);
}
