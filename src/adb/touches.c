#include "adb/touches.h"

#include "adb/transport/follower.h"
#include "adb/transport/shell.h"
#include "android/getevent.h"

struct SpoorTouchWatch {
    SpoorFollower *follower;
    GMutex lock; /* over `reader` */
    SpoorGetevent *reader;
};

static char *command(G_GNUC_UNUSED void *data)
{
    return g_strdup("getevent -t");
}

static void feed_line(void *data, const char *line)
{
    SpoorTouchWatch *watch = data;
    g_mutex_lock(&watch->lock);
    spoor_getevent_feed(watch->reader, line, g_get_monotonic_time() / 1000);
    g_mutex_unlock(&watch->lock);
}

static const SpoorFollowerOps follower_ops = {.command = command, .line = feed_line};

void spoor_touch_watch_stop(SpoorTouchWatch *watch)
{
    spoor_follower_stop(watch->follower);
    spoor_getevent_free(watch->reader);
    g_mutex_clear(&watch->lock);
    g_free(watch);
}

SpoorTouchWatch *spoor_touch_watch_start(const SpoorAdbClient *client, GCancellable *cancel, GError **error)
{
    g_autofree char *inputs = spoor_shell_text(client, "getevent -p", cancel, error);
    if (inputs == NULL)
        return NULL;
    SpoorGetevent *reader = spoor_getevent_new(inputs);
    if (reader == NULL)
        return spoor_fail_null(error, SPOOR_ERROR_UNSUPPORTED, "%s lets no touch screen be read",
                               client->serial);
    SpoorTouchWatch *watch = g_new0(SpoorTouchWatch, 1);
    watch->reader = reader;
    g_mutex_init(&watch->lock);
    watch->follower = spoor_follower_start(client, &follower_ops, watch);
    return watch;
}

GArray *spoor_touch_watch_take(SpoorTouchWatch *watch, const SpoorScreen *screen)
{
    g_mutex_lock(&watch->lock);
    GArray *touches = spoor_getevent_take(watch->reader, screen->width, screen->height, screen->rotation);
    g_mutex_unlock(&watch->lock);
    return touches;
}
