#include "tui/panes/steps.h"

#include "library/runs.h"
#include "path/event_text.h"
#include "tui/term/line.h"

enum {
    PAGE = 64,
    MAX_CACHED = 2048,
    ROOMY = 70,
};

typedef struct {
    gint64 run;
    GHashTable *by_number;
} Cache;

static void init(Cache *cache)
{
    cache->by_number = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)spoor_step_unref);
}

static void clear(Cache *cache)
{
    g_hash_table_unref(cache->by_number);
}

SPOOR_UI_STATE(Cache, cache_of, init, clear)

void spoor_steps_forget(SpoorUi *ui)
{
    g_hash_table_remove_all(cache_of(ui)->by_number);
}

const SpoorStep *spoor_steps_get(SpoorUi *ui, gint64 run, int number)
{
    Cache *cache = cache_of(ui);
    if (run != cache->run || g_hash_table_size(cache->by_number) > MAX_CACHED)
        spoor_steps_forget(ui);
    cache->run = run;
    if (!g_hash_table_contains(cache->by_number, GINT_TO_POINTER(number))) {
        bool reads_on = g_hash_table_contains(cache->by_number, GINT_TO_POINTER(number - 1));
        g_autoptr(GPtrArray) page = spoor_library_steps(
            spoor_ui_library(ui), run, reads_on ? number : MAX(number - PAGE, 1), number + PAGE, NULL);
        for (guint i = 0; page != NULL && i < page->len; i++) {
            SpoorStep *step = page->pdata[i];
            g_hash_table_insert(cache->by_number, GINT_TO_POINTER(step->number), spoor_step_ref(step));
        }
    }
    return g_hash_table_lookup(cache->by_number, GINT_TO_POINTER(number));
}

void spoor_steps_add_event(GString *line, const SpoorEvent *event, int width)
{
    g_autofree char *text = spoor_event_format(event);
    spoor_line_add_cell(line, spoor_event_counts(event) ? SPOOR_STYLE_PLAIN : SPOOR_STYLE_ACCENT, width,
                        text);
}

static SpoorStyle result_style(const SpoorStep *step)
{
    if (step->crash != 0)
        return SPOOR_STYLE_BAD;
    if (step->new_page || step->new_screen)
        return SPOOR_STYLE_GOOD;
    return step->event->hints.effect == SPOOR_EFFECT_NONE ? SPOOR_STYLE_FAINT : SPOOR_STYLE_PLAIN;
}

void spoor_steps_add_row(SpoorUi *ui, GString *line, gint64 run, int number, const SpoorPane *pane)
{
    int width = pane->area.width;
    const SpoorStep *step = spoor_steps_get(ui, run, number);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%4d  ", number);
    if (step == NULL) {
        spoor_line_add(line, SPOOR_STYLE_FAINT, "no longer in the library");
        return;
    }
    SpoorChooser chooser = step->event->hints.chooser;
    const char *who = chooser == SPOOR_BY_TESTER ? "you" : spoor_chooser_name(chooser);
    bool is_named = chooser == SPOOR_BY_AGENT && step->reason != NULL;
    if (is_named)
        who = step->reason;
    if (width >= ROOMY || pane->searching)
        spoor_line_add_cell(line, chooser == SPOOR_BY_EXPLORER ? SPOOR_STYLE_FAINT : SPOOR_STYLE_STRONG,
                            MAX(8, spoor_line_width(who)), who);
    spoor_steps_add_event(line, step->event, spoor_pane_cell(pane, CLAMP(width * 2 / 5, 28, 56)));
    g_autofree char *result = spoor_step_describe_result(step);
    spoor_line_add(line, result_style(step), "→ %s", result);
    if (step->reason != NULL && !is_named && width >= 2 * ROOMY)
        spoor_line_add(line, SPOOR_STYLE_FAINT, "  (%s)", step->reason);
}
