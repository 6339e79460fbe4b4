/* Follows the tester's fingers. Injected events never pass through the kernel, so getevent shows none of
 * spoor's. */
#include "adb/phone.h"

#include "adb/follower.h"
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

static const SpoorFollowerOps follower_ops = {command, feed_line};

static void stop_watching(SpoorTouchWatch *watch)
{
    spoor_follower_stop(watch->follower);
    spoor_getevent_free(watch->reader);
    g_mutex_clear(&watch->lock);
    g_free(watch);
}

bool spoor_phone_watch_touches(SpoorDevice *device, bool watch, GCancellable *cancel, GError **error)
{
    SpoorPhone *phone = spoor_phone(device);
    if (!watch)
        g_clear_pointer(&phone->touches, stop_watching);
    if (!watch || phone->touches != NULL)
        return true;
    g_autofree char *inputs = spoor_shell_text(phone->client, "getevent -p", cancel, error);
    if (inputs == NULL)
        return false;
    SpoorGetevent *reader = spoor_getevent_new(inputs);
    if (reader == NULL)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "%s lets no touch screen be read",
                          phone->client->serial);
    phone->touches = g_new0(SpoorTouchWatch, 1);
    phone->touches->reader = reader;
    g_mutex_init(&phone->touches->lock);
    phone->touches->follower = spoor_follower_start(phone->client, &follower_ops, phone->touches);
    return true;
}

GArray *spoor_phone_take_touches(SpoorDevice *device)
{
    SpoorPhone *phone = spoor_phone(device);
    if (phone->touches == NULL || phone->screen == NULL)
        return g_array_new(false, false, sizeof(SpoorTouch));
    g_mutex_lock(&phone->touches->lock);
    GArray *touches = spoor_getevent_take(phone->touches->reader, phone->screen->width, phone->screen->height,
                                          phone->screen->rotation);
    g_mutex_unlock(&phone->touches->lock);
    return touches;
}
