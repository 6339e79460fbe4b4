#include "android/windows.h"

#include <string.h>

#include "screen/widget.h"

#define SYSTEM "android"
#define SYSTEM_UI "com.android.systemui"

static bool is_toast(const SpoorWidget *root)
{
    return strcmp(root->class_name, "android.widget.Toast") == 0;
}

static const SpoorWidget *find_id(const SpoorWidget *root, const char *id)
{
    for (const SpoorWidget *widget = root; widget < root->end; widget++)
        if (strcmp(spoor_widget_short_id(widget), id) == 0 && !spoor_rect_is_empty(widget->bounds))
            return widget;
    return NULL;
}

/* From Android 15 the hint about full screen belongs to the system's UI. Autofill's list of suggestions is
 * the system's too, but no dialog. */
static bool is_system_dialog(const SpoorWidget *root)
{
    static const char *const buttons[] = {"button1",    "button2",   "ok",          "autofill_save_no",
                                          "aerr_close", "aerr_wait", "aerr_restart"};
    if (strcmp(root->package, SYSTEM_UI) == 0)
        return find_id(root, "immersive_cling_title") != NULL;
    for (guint i = 0; i < G_N_ELEMENTS(buttons) && strcmp(root->package, SYSTEM) == 0; i++)
        if (find_id(root, buttons[i]) != NULL)
            return true;
    return false;
}

/* The window to show in place of the app's, if any: a dialog of the system's, or else the largest one where
 * the app has none. */
static const SpoorWidget *find_cover(const SpoorScreen *all)
{
    const SpoorWidget *largest = NULL;
    int windows = 0;
    bool app_shows = false;
    for (const SpoorWidget *root = all->widgets; root < all->widgets + all->count; root = root->end) {
        if (is_toast(root))
            continue;
        if (is_system_dialog(root))
            return root;
        windows++;
        app_shows |= strcmp(root->package, all->package) == 0;
        if (largest == NULL || spoor_rect_area(root->bounds) > spoor_rect_area(largest->bounds))
            largest = root;
    }
    if (largest == NULL || (app_shows && all->overlay != SPOOR_OVERLAY_SYSTEM))
        return NULL;
    bool alone = windows == 1 && strcmp(largest->package, SYSTEM_UI) != 0;
    return alone || spoor_rect_area(largest->bounds) * 3 >= (gint64)all->width * all->height * 2 ? largest
                                                                                                 : NULL;
}

SpoorScreen *spoor_windows_in_front(SpoorScreen *all)
{
    const SpoorWidget *cover = find_cover(all);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    guint roots = 0, windows = 0;
    for (const SpoorWidget *root = all->widgets; root < all->widgets + all->count; root = root->end) {
        roots++;
        if (is_toast(root)) {
            g_ptr_array_add(kept, (void *)root);
        } else if (cover != NULL ? root == cover : strcmp(root->package, all->package) == 0) {
            g_ptr_array_insert(kept, 0, (void *)root);
            windows++;
        }
    }
    if (windows == 0)
        return NULL;
    return windows == 1 && kept->len == roots ? spoor_screen_ref(all) : spoor_screen_with_windows(all, kept);
}

const SpoorWidget *spoor_windows_system_button(const SpoorScreen *screen, const char *id)
{
    return screen->count > 0 && is_system_dialog(screen->widgets) ? find_id(screen->widgets, id) : NULL;
}

/* A chooser is the system's too, but is an activity of its own. */
bool spoor_windows_find_notice(const SpoorScreen *screen, const SpoorWidget **button)
{
    const SpoorWidget *root = screen->widgets;
    if (screen->count == 0 || screen->overlay != SPOOR_OVERLAY_NONE || !is_system_dialog(root) ||
        strcmp(screen->package, root->package) == 0)
        return false;
    if (find_id(root, "aerr_close") != NULL || find_id(root, "aerr_restart") != NULL)
        return false;
    *button = find_id(root, "autofill_save_no");
    if (*button == NULL && find_id(root, "button2") == NULL)
        *button = find_id(root, "ok") != NULL ? find_id(root, "ok") : find_id(root, "button1");
    return true;
}
