#include "tui/panes/path_list.h"

#include "base/duration.h"
#include "base/text.h"
#include "library/runs.h"
#include "path/words.h"
#include "tui/dialogs/path_picker.h"
#include "tui/dialogs/prompt.h"
#include "tui/panes/track.h"
#include "tui/shell/notices.h"
#include "tui/shell/view.h"

enum {
    ROOMY = 90,
    TAGS_WIDTH = 14,
};

typedef struct {
    bool shows_run; /* the steps come from the list of runs */
    char *filter;
    char *preferred; /* nullable */
} Lists;

static void init(Lists *lists)
{
    lists->filter = g_strdup("");
}

static void clear(Lists *lists)
{
    g_free(lists->filter);
    g_free(lists->preferred);
}

SPOOR_UI_STATE(Lists, lists_of, init, clear)

bool spoor_path_list_shows_run(SpoorUi *ui)
{
    return lists_of(ui)->shows_run;
}

const SpoorPathInfo *spoor_path_list_selected(SpoorUi *ui)
{
    return lists_of(ui)->shows_run ? NULL : spoor_pane_item(spoor_pane_of(ui, &spoor_paths_pane));
}

static const SpoorRun *selected_run(SpoorUi *ui)
{
    return lists_of(ui)->shows_run ? spoor_pane_item(spoor_pane_of(ui, &spoor_runs_pane)) : NULL;
}

static void show_steps(SpoorUi *ui)
{
    if (!spoor_view_has_focus(ui, &spoor_steps_pane))
        lists_of(ui)->shows_run = spoor_view_has_focus(ui, &spoor_runs_pane);
    const SpoorPathInfo *path = spoor_path_list_selected(ui);
    const SpoorRun *run = selected_run(ui);
    if (run != NULL) {
        g_autofree char *target = g_strdup_printf("run:%" G_GINT64_FORMAT, run->id);
        spoor_track_show_run(ui, target, run->id, run->last_number);
    } else {
        spoor_track_show_path(ui, path != NULL ? path->target : NULL);
    }
}

static int name_width(const SpoorPane *pane)
{
    return spoor_pane_cell(pane, CLAMP(pane->area.width / 3, 18, 32));
}

static void write_path_heading(const SpoorPane *pane, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%-*s  Steps  Health    %-*s", name_width(pane), "Name",
                   spoor_pane_cell(pane, TAGS_WIDTH), "Tags");
    if (pane->area.width >= ROOMY)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  Replayed     App");
}

static void write_path(const SpoorPane *pane, const void *item, GString *line)
{
    const SpoorPathInfo *path = item;
    g_autofree char *tags = g_strjoinv(" ", path->tags);
    spoor_line_add_cell(line, SPOOR_STYLE_STRONG, name_width(pane), path->target);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%5d  ", path->steps);
    spoor_path_picker_add_health(line, path->health);
    spoor_line_add_cell(line, SPOOR_STYLE_ACCENT, spoor_pane_cell(pane, TAGS_WIDTH), tags);
    if (pane->area.width >= ROOMY) {
        spoor_line_add_date(line, SPOOR_STYLE_PLAIN, path->replayed);
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", path->package);
    }
}

static void write_filter(SpoorUi *ui, GString *line)
{
    if (*lists_of(ui)->filter != '\0')
        spoor_line_add(line, SPOOR_STYLE_WARNING, "filter: %s", lists_of(ui)->filter);
}

static void write_run_heading(const SpoorPane *pane, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_PLAIN, " Run  Started      Kind          Steps  Crashes");
    if (pane->area.width >= ROOMY)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  Pages  App");
}

static void write_run(const SpoorPane *pane, const void *item, GString *line)
{
    const SpoorRun *run = item;
    spoor_line_add(line, SPOOR_STYLE_STRONG, "%4" G_GINT64_FORMAT "  ", run->id);
    spoor_line_add_date(line, SPOOR_STYLE_PLAIN, run->started);
    spoor_line_add_cell(line, SPOOR_STYLE_PLAIN, 11, run->kind);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%6d  ", run->steps);
    spoor_line_add(line, run->crashes > 0 ? SPOOR_STYLE_BAD : SPOOR_STYLE_PLAIN, "%7d", run->crashes);
    if (pane->area.width >= ROOMY) {
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  %5d  ", run->pages);
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", run->package);
    }
}

const SpoorPaneOps spoor_paths_pane = {
    .title = "Paths",
    .empty = "No path here. Save one while exploring, or cut one from a run: {next-pane} goes to the runs.",
    .item = write_path,
    .heading = write_path_heading,
    .caption = write_filter,
    .moved = show_steps,
};

const SpoorPaneOps spoor_runs_pane = {
    .title = "Runs",
    .empty = "No run here.",
    .item = write_run,
    .heading = write_run_heading,
    .moved = show_steps,
};

/* The result borrows from `words` and `search`, which collects the words that have no known key. */
static SpoorPathFilter read_filter(const GPtrArray *words, GString *search)
{
    static const char *const keys[] = {"tag", "app", "activity", "health", "build", "page"};
    SpoorPathFilter filter = {0};
    const char **fields[] = {&filter.tag,    &filter.package, &filter.activity,
                             &filter.health, &filter.build,   &filter.page};
    for (guint i = 0; words != NULL && i < words->len; i++) {
        const SpoorWord *word = words->pdata[i];
        int field = word->key != NULL ? spoor_name_index(keys, G_N_ELEMENTS(keys), word->key) : -1;
        g_autofree char *literal = spoor_word_literal(word);
        if (field >= 0)
            *fields[field] = *word->text != '\0' ? word->text : NULL;
        else
            g_string_append_printf(search, "%s%s", search->len > 0 ? " " : "", literal);
    }
    filter.search = search->len > 0 ? search->str : NULL;
    return filter;
}

static bool select_path(SpoorPane *pane, const char *name)
{
    for (guint i = 0; i < pane->items->len; i++) {
        if (g_strcmp0(((SpoorPathInfo *)pane->items->pdata[i])->target, name) == 0) {
            pane->cursor = (int)i;
            return true;
        }
    }
    return false;
}

/* The cursor stays on its path, unless the preferred one has come. */
static void set_paths(SpoorUi *ui, GPtrArray *paths)
{
    Lists *lists = lists_of(ui);
    SpoorPane *pane = spoor_pane_of(ui, &spoor_paths_pane);
    const SpoorPathInfo *old = spoor_pane_item(pane);
    g_autofree char *old_name = old != NULL ? g_strdup(old->target) : NULL;
    spoor_pane_set_items(ui, &spoor_paths_pane, paths);
    select_path(pane, old_name);
    if (select_path(pane, lists->preferred)) {
        g_clear_pointer(&lists->preferred, g_free);
        lists->shows_run = false;
        if (spoor_view_has_focus(ui, &spoor_runs_pane))
            spoor_view_set_focus(ui, &spoor_paths_pane);
    }
}

/* The cursor stays on its run. */
static void set_runs(SpoorUi *ui, GPtrArray *runs)
{
    SpoorPane *pane = spoor_pane_of(ui, &spoor_runs_pane);
    const SpoorRun *old = spoor_pane_item(pane);
    gint64 old_id = old != NULL ? old->id : 0;
    spoor_pane_set_items(ui, &spoor_runs_pane, runs);
    for (guint i = 0; i < pane->items->len; i++) {
        if (((SpoorRun *)pane->items->pdata[i])->id == old_id)
            pane->cursor = (int)i;
    }
}

void spoor_path_list_load(SpoorUi *ui)
{
    g_autoptr(GPtrArray) words = spoor_words_split(lists_of(ui)->filter, NULL, NULL);
    g_autoptr(GString) search = g_string_new(NULL);
    SpoorPathFilter filter = read_filter(words, search);
    g_autoptr(GError) error = NULL;
    set_paths(ui, spoor_library_paths(spoor_ui_library(ui), &filter, &error));
    set_runs(ui, error == NULL ? spoor_library_runs(spoor_ui_library(ui), filter.package, 0, &error) : NULL);
    spoor_notify_error(ui, error);
    show_steps(ui);
}

void spoor_path_list_prefer(SpoorUi *ui, const char *name)
{
    spoor_text_set(&lists_of(ui)->preferred, name);
}

static void set_filter(SpoorUi *ui, const char *text, G_GNUC_UNUSED const char *context)
{
    spoor_text_set(&lists_of(ui)->filter, text);
    spoor_view_reload(ui);
}

static void drop_filter(SpoorUi *ui)
{
    set_filter(ui, "", NULL);
}

void spoor_path_list_filter(SpoorUi *ui)
{
    const char *text = "Part of a name, tag or note; tag= app= page= activity= health= build=. Esc clears.";
    SpoorUiRequest request = {
        .title = "Filter: ", .text = text, .reply = set_filter, .cancelled = drop_filter};
    spoor_prompt_open(ui, &request,
                      &(SpoorPromptOptions){.initial = lists_of(ui)->filter, .changed = set_filter});
}

static void describe_path(const SpoorPathInfo *path, GString *line)
{
    if (path->note != NULL && *path->note != '\0')
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s  ", path->note);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%s, %s ", path->package,
                   path->replayed != 0 ? "replayed" : "never replayed");
    if (path->build != NULL)
        spoor_line_add(line, SPOOR_STYLE_FAINT, "on build %s ", path->build);
    if (path->replayed != 0)
        spoor_line_add_date(line, SPOOR_STYLE_FAINT, path->replayed);
}

static void describe_run(const SpoorRun *run, GString *line)
{
    g_autofree char *duration = spoor_duration_format(run->duration_ms);
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%s on %s, %s, ", run->package, run->device, duration);
    spoor_line_add_count(line, SPOOR_STYLE_FAINT, run->pages, "page", NULL);
    if (run->ending != NULL)
        spoor_line_add(line, SPOOR_STYLE_FAINT, "; %s", run->ending);
}

void spoor_path_list_describe(SpoorUi *ui, GString *line)
{
    if (spoor_path_list_selected(ui) != NULL)
        describe_path(spoor_path_list_selected(ui), line);
    else if (selected_run(ui) != NULL)
        describe_run(selected_run(ui), line);
}
