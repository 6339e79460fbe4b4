/* Whether pages are merged or split, once an app's activities are hidden. pages.sh describes it.
 * usage: pages RECORDING-OR-LIBRARY... */
#include <stdio.h>
#include <string.h>

#include "graph/page.h"
#include "library/runs.h"
#include "screen/activity.h"
#include "screen/identity.h"
#include "screen/permission.h"
#include "screen/widget.h"
#include "sim/droidbot.h"

/* A distinct screen. Its layout is its kinds of widget, without their text and their number. */
typedef struct {
    const char *activity; /* interned */
    guint64 layout;
    const SpoorPage *page;
    char *labels;
} Placed;

typedef struct {
    SpoorPages *pages;
    GHashTable *seen; /* digests */
    GArray *placed;
} Trial;

/* NULL for a screen that is not the app's. Caller unrefs. */
static SpoorScreen *disguise(const SpoorScreen *screen, const char *package)
{
    if (screen == NULL || screen->count == 0 || strcmp(screen->package, package) != 0 ||
        strcmp(screen->widgets->package, package) != 0 || spoor_activity_asks_permission(screen->activity))
        return NULL;
    return spoor_screen_with_context(
        screen, &(SpoorScreenContext){package, "app.Main", screen->width, screen->height, screen->bars});
}

static void place(Trial *trial, const char *package, const SpoorScreen *before, const SpoorEvent *event,
                  const SpoorScreen *after)
{
    g_autoptr(SpoorScreen) from = disguise(before, package);
    g_autoptr(SpoorScreen) to = disguise(after, package);
    if (to == NULL)
        return;
    Placed placed = {g_intern_string(spoor_activity_short(after->activity)), spoor_screen_state(to),
                     spoor_pages_place(trial->pages, to, from, event)};
    if (spoor_page_is_passing(placed.page->key, placed.page->activity) ||
        !g_hash_table_add(trial->seen, GSIZE_TO_POINTER(after->digest)))
        return;
    GString *labels = g_string_new(NULL);
    for (const SpoorWidget *widget = to->widgets; widget < to->widgets + to->count; widget++)
        if (*spoor_widget_own_label(widget) != '\0')
            g_string_append_printf(labels, "|%s", spoor_widget_own_label(widget));
    placed.labels = g_strdelimit(g_string_free(labels, FALSE), "\n\t", ' ');
    g_array_append_val(trial->placed, placed);
}

static SpoorScreen *screen_of(const SpoorDroidbotState *state)
{
    return state != NULL ? spoor_droidbot_state_screen(state, NULL) : NULL;
}

static SpoorEvent *event_of(const SpoorDroidbotEvent *recorded, const SpoorScreen *screen)
{
    if (recorded->kind == SPOOR_DROIDBOT_SCROLL)
        return spoor_event_new(SPOOR_VERB_SCROLL, recorded->text, NULL);
    if (recorded->kind == SPOOR_DROIDBOT_KEY)
        return spoor_event_new(SPOOR_VERB_BACK, NULL);
    if (recorded->kind > SPOOR_DROIDBOT_SET_TEXT || recorded->view < 0 || screen == NULL)
        return NULL;
    SpoorEvent *event =
        recorded->kind == SPOOR_DROIDBOT_SET_TEXT
            ? spoor_event_new(SPOOR_VERB_TYPE, recorded->text, NULL)
            : spoor_event_new(recorded->kind == SPOOR_DROIDBOT_TOUCH ? SPOOR_VERB_TAP : SPOOR_VERB_LONG_TAP,
                              NULL);
    const SpoorWidget *widget = &screen->widgets[recorded->view], *owner = spoor_widget_touch_owner(widget);
    spoor_event_aim(event, screen, owner != NULL ? owner : widget);
    return event;
}

static void follow_recording(Trial *trial, const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorDroidbotRun) run = spoor_droidbot_read(folder, &error);
    g_assert_no_error(error);
    for (guint i = 0; i < run->events->len; i++) {
        const SpoorDroidbotEvent *recorded = run->events->pdata[i];
        g_autoptr(SpoorScreen) before = screen_of(recorded->from);
        g_autoptr(SpoorScreen) after = screen_of(recorded->to);
        g_autoptr(SpoorEvent) event = event_of(recorded, before);
        place(trial, run->package, NULL, NULL, before);
        place(trial, run->package, before, event, after);
    }
    for (guint i = 0; i < run->states->len; i++) {
        g_autoptr(SpoorScreen) screen = screen_of(run->states->pdata[i]);
        place(trial, run->package, NULL, NULL, screen);
    }
}

static void follow_library(Trial *trial, const char *filename)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorLibrary) library = spoor_library_open_copy(filename, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GPtrArray) runs = spoor_library_runs(library, NULL, 0, NULL);
    for (guint i = runs->len; i-- > 0;) {
        const SpoorRun *run = runs->pdata[i];
        g_autoptr(GPtrArray) steps = spoor_library_steps(library, run->id, 1, G_MAXINT, NULL);
        for (guint j = 0; j < steps->len; j++) {
            const SpoorEvent *event = ((const SpoorStep *)steps->pdata[j])->event;
            g_autoptr(SpoorScreen) before = spoor_library_screen(library, event->hints.before.digest);
            g_autoptr(SpoorScreen) after = spoor_library_screen(library, event->hints.after.digest);
            place(trial, run->package, NULL, NULL, before);
            place(trial, run->package, before, event, after);
        }
    }
}

/* Adds the pair to `pairs`. True if it is new, and its first part was already paired with something else. */
static bool adds_another(GHashTable *pairs, const char *first, const char *second)
{
    bool is_new = g_hash_table_add(pairs, g_strconcat(first, "\n", second, NULL));
    return !g_hash_table_add(pairs, g_strdup(first)) && is_new;
}

static void report(const char *name, const GArray *all)
{
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) activities = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) merges = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) splits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int merged = 0, split = 0;
    for (guint i = 0; i < all->len; i++) {
        const Placed *one = &g_array_index(all, Placed, i);
        g_autofree char *layout = g_strdup_printf("%s %" G_GINT64_MODIFIER "x", one->activity, one->layout);
        bool is_new_page = g_hash_table_add(pages, (void *)one->page);
        g_hash_table_add(activities, (void *)one->activity);
        fprintf(stderr, "%s\t%s\t%04x\t%s\n", one->page->name, one->activity, (guint)one->layout & 0xffff,
                one->labels);
        g_free(one->labels);
        if (adds_another(merges, one->page->name, one->activity)) {
            merged++;
            fprintf(stderr, "merged\t%s\t%s\n", one->page->name, one->activity);
        }
        if (adds_another(splits, layout, one->page->name) && is_new_page) {
            split++;
            fprintf(stderr, "split\t%s\t%s\n", one->page->name, one->activity);
        }
    }
    printf("%s: %u screens, %u activities, %u pages, %d merged, %d split\n", name, all->len,
           g_hash_table_size(activities), g_hash_table_size(pages), merged, split);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        g_autoptr(SpoorPages) pages = spoor_pages_new();
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(Placed));
        Trial trial = {pages, seen, placed};
        if (g_file_test(argv[i], G_FILE_TEST_IS_DIR))
            follow_recording(&trial, argv[i]);
        else
            follow_library(&trial, argv[i]);
        g_autofree char *name = g_path_get_basename(argv[i]);
        report(name, placed);
    }
    return 0;
}
