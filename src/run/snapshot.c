#include "run/snapshot.h"

SpoorSnapshot *spoor_snapshot_new(void)
{
    return g_atomic_rc_box_new0(SpoorSnapshot);
}

SpoorSnapshot *spoor_snapshot_ref(SpoorSnapshot *snapshot)
{
    return g_atomic_rc_box_acquire(snapshot);
}

static void clear_snapshot(gpointer data)
{
    SpoorSnapshot *snapshot = data;
    g_free(snapshot->package);
    g_free(snapshot->build);
    g_free(snapshot->serial);
    g_free(snapshot->driver);
    g_free(snapshot->status);
    g_clear_pointer(&snapshot->screen, spoor_screen_unref);
    g_clear_pointer(&snapshot->previous, spoor_screen_unref);
    g_free(snapshot->sets);
    g_strfreev(snapshot->trail);
    g_clear_pointer(&snapshot->next, spoor_choice_free);
    g_free(snapshot->need);
    g_free(snapshot->need_command);
    g_strfreev(snapshot->hand_lines);
}

void spoor_snapshot_unref(SpoorSnapshot *snapshot)
{
    g_atomic_rc_box_release_full(snapshot, clear_snapshot);
}
