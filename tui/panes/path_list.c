#include "tui/panes/path_list.h"

#include <string.h>

#include "base/text.h"
#include "library/runs.h"
#include "path/words.h"
#include "tui/dialogs/menu.h"
#include "tui/dialogs/prompt.h"
#include "tui/panes/track.h"
#include "tui/panes/wireframe.h"
#include "tui/shell/keymap.h"
#include "tui/shell/notices.h"

enum {
    WIDTH_FOR_COLUMNS = 170,
    ROOMY = 90,
};

typedef struct SpoorPathsView {
    GPtrArray *paths, *runs; /* nullable */
    SpoorPaneId source;
    char *filter;
    char *preferred; /* nullable */
} SpoorPathsView;

SpoorPaneId spoor_paths_view_source(const SpoorUi *ui)
{
    return ui->paths->source;
}

const SpoorPathInfo *spoor_paths_view_selected(SpoorUi *ui)
{
    return ui->paths->source == SPOOR_PANE_PATHS
               ? spoor_pane_item(&ui->panes[SPOOR_PANE_PATHS], ui->paths->paths)
               : NULL;
}

static void show_steps(SpoorUi *ui)
{
    SpoorPathsView *view = ui->paths;
    if (ui->focus[SPOOR_VIEW_PATHS] != SPOOR_PANE_STEPS)
        view->source = ui->focus[SPOOR_VIEW_PATHS];
    const SpoorPathInfo *path = spoor_paths_view_selected(ui);
    const SpoorRun *run = spoor_pane_item(&ui->panes[SPOOR_PANE_RUNS], view->runs);
    if (view->source == SPOOR_PANE_RUNS && run != NULL) {
        g_autofree char *target = g_strdup_printf("run:%" G_GINT64_FORMAT, run->id);
        spoor_track_show_run(ui, SPOOR_PANE_STEPS, target, run->id, run->last_number);
    } else {
        spoor_track_show_path(ui, SPOOR_PANE_STEPS, path != NULL ? path->name : NULL);
    }
}

static int count_paths(SpoorUi *ui)
{
    return ui->paths->paths != NULL ? (int)ui->paths->paths->len : 0;
}

static SpoorStyle health_style(const char *health)
{
    if (strcmp(health, "intact") == 0)
        return SPOOR_STYLE_GOOD;
    if (strcmp(health, "repaired") == 0)
        return SPOOR_STYLE_WARNING;
    return strcmp(health, "untried") == 0 ? SPOOR_STYLE_FAINT : SPOOR_STYLE_BAD;
}

static int name_width(const SpoorUi *ui)
{
    const SpoorPane *pane = &ui->panes[SPOOR_PANE_PATHS];
    return spoor_pane_cell(pane, CLAMP(pane->area.width / 3, 18, 32));
}

static int tags_width(const SpoorUi *ui)
{
    return spoor_pane_cell(&ui->panes[SPOOR_PANE_PATHS], 14);
}

static void write_path_heading(SpoorUi *ui, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%-*s  Steps  Health    %-*s", name_width(ui), "Name",
                   tags_width(ui), "Tags");
    if (ui->panes[SPOOR_PANE_PATHS].area.width >= ROOMY)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  Replayed     App");
}

static void write_path(SpoorUi *ui, int index, GString *line)
{
    const SpoorPathInfo *path = ui->paths->paths->pdata[index];
    g_autofree char *tags = g_strjoinv(" ", path->tags);
    spoor_line_add_cell(line, SPOOR_STYLE_STRONG, name_width(ui), path->name);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%5d  ", path->steps);
    spoor_line_add_cell(line, health_style(path->health), 8, path->health);
    spoor_line_add_cell(line, SPOOR_STYLE_ACCENT, tags_width(ui), tags);
    if (ui->panes[SPOOR_PANE_PATHS].area.width >= ROOMY) {
        spoor_line_add_date(line, SPOOR_STYLE_PLAIN, path->replayed);
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", path->package);
    }
}

static void write_filter(SpoorUi *ui, GString *line)
{
    if (*ui->paths->filter != '\0')
        spoor_line_add(line, SPOOR_STYLE_WARNING, "filter: %s", ui->paths->filter);
}

static int count_runs(SpoorUi *ui)
{
    return ui->paths->runs != NULL ? (int)ui->paths->runs->len : 0;
}

static void write_run_heading(SpoorUi *ui, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_PLAIN, " Run  Started      Kind          Steps  Crashes");
    if (ui->panes[SPOOR_PANE_RUNS].area.width >= ROOMY)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  Activities  App");
}

static void write_run(SpoorUi *ui, int index, GString *line)
{
    const SpoorRun *run = ui->paths->runs->pdata[index];
    spoor_line_add(line, SPOOR_STYLE_STRONG, "%4" G_GINT64_FORMAT "  ", run->id);
    spoor_line_add_date(line, SPOOR_STYLE_PLAIN, run->started);
    spoor_line_add_cell(line, SPOOR_STYLE_PLAIN, 11, run->kind);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%6d  ", run->steps);
    spoor_line_add(line, run->crashes > 0 ? SPOOR_STYLE_BAD : SPOOR_STYLE_PLAIN, "%7d", run->crashes);
    if (ui->panes[SPOOR_PANE_RUNS].area.width >= ROOMY) {
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  %10d  ", run->activities);
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", run->package);
    }
}

static void init(SpoorUi *ui)
{
    static const SpoorPaneOps paths = {
        "Paths",
        "No path here. Save one while exploring, or cut one from a run: {next-pane} goes to the runs.",
        .count = count_paths,
        .row = write_path,
        .heading = write_path_heading,
        .caption = write_filter,
        .moved = show_steps};
    static const SpoorPaneOps runs = {"Runs",
                                      "No run here.",
                                      .count = count_runs,
                                      .row = write_run,
                                      .heading = write_run_heading,
                                      .moved = show_steps};
    ui->paths = g_new(SpoorPathsView, 1);
    *ui->paths = (SpoorPathsView){.source = SPOOR_PANE_PATHS, .filter = g_strdup("")};
    spoor_pane_init(&ui->panes[SPOOR_PANE_PATHS], SPOOR_PANE_PATHS, &paths);
    spoor_pane_init(&ui->panes[SPOOR_PANE_RUNS], SPOOR_PANE_RUNS, &runs);
}

static void clear(SpoorUi *ui)
{
    g_clear_pointer(&ui->paths->paths, g_ptr_array_unref);
    g_clear_pointer(&ui->paths->runs, g_ptr_array_unref);
    g_free(ui->paths->filter);
    g_free(ui->paths->preferred);
    g_clear_pointer(&ui->paths, g_free);
}

/* The result borrows from `words` and `search`, which collects the words that have no known key. */
static SpoorPathFilter read_filter(const GPtrArray *words, GString *search)
{
    static const char *const keys[] = {"tag", "app", "activity", "health", "build"};
    SpoorPathFilter filter = {0};
    const char **fields[] = {&filter.tag, &filter.package, &filter.activity, &filter.health, &filter.build};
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

static bool select_path(SpoorUi *ui, const char *name)
{
    for (int i = 0; name != NULL && i < count_paths(ui); i++) {
        if (strcmp(((SpoorPathInfo *)ui->paths->paths->pdata[i])->name, name) == 0) {
            ui->panes[SPOOR_PANE_PATHS].cursor = i;
            return true;
        }
    }
    return false;
}

static void select_run(SpoorUi *ui, const SpoorRun *old)
{
    for (int i = 0; old != NULL && i < count_runs(ui); i++) {
        if (((SpoorRun *)ui->paths->runs->pdata[i])->id == old->id)
            ui->panes[SPOOR_PANE_RUNS].cursor = i;
    }
}

static void load(SpoorUi *ui)
{
    SpoorPathsView *view = ui->paths;
    g_autoptr(GPtrArray) old_paths = view->paths;
    g_autoptr(GPtrArray) old_runs = view->runs;
    g_autoptr(GPtrArray) words = spoor_words_split(view->filter, NULL, NULL);
    g_autoptr(GString) search = g_string_new(NULL);
    SpoorPathFilter filter = read_filter(words, search);
    g_autoptr(GError) error = NULL;
    view->paths = spoor_library_paths(ui->library, &filter, &error);
    view->runs = view->paths != NULL ? spoor_library_runs(ui->library, filter.package, 0, &error) : NULL;
    spoor_notify_error(ui, error);

    const SpoorPathInfo *old = spoor_pane_item(&ui->panes[SPOOR_PANE_PATHS], old_paths);
    select_run(ui, spoor_pane_item(&ui->panes[SPOOR_PANE_RUNS], old_runs));
    select_path(ui, old != NULL ? old->name : NULL);
    if (select_path(ui, view->preferred)) {
        g_clear_pointer(&view->preferred, g_free);
        view->source = SPOOR_PANE_PATHS;
        if (ui->focus[SPOOR_VIEW_PATHS] == SPOOR_PANE_RUNS)
            ui->focus[SPOOR_VIEW_PATHS] = SPOOR_PANE_PATHS;
    }
    show_steps(ui);
}

void spoor_paths_view_prefer(SpoorUi *ui, const char *name)
{
    g_free(ui->paths->preferred);
    ui->paths->preferred = g_strdup(name);
}

static void set_filter(SpoorUi *ui, const char *text, G_GNUC_UNUSED const char *context)
{
    g_free(ui->paths->filter);
    ui->paths->filter = g_strdup(text);
    spoor_ui_reload(ui);
}

static void drop_filter(SpoorUi *ui)
{
    set_filter(ui, "", NULL);
}

void spoor_paths_view_filter(SpoorUi *ui)
{
    spoor_prompt_open(
        ui,
        &(SpoorUiRequest){
            "Filter: ", "Part of a name, tag or note; tag= app= activity= health= build=. Esc clears.",
            set_filter, .cancelled = drop_filter},
        &(SpoorPromptOptions){ui->paths->filter, .changed = set_filter});
}

void spoor_paths_view_pick(SpoorUi *ui, const GPtrArray *paths, const SpoorUiRequest *request)
{
    SpoorMenu *menu = spoor_menu_open(ui, request);
    g_autoptr(GString) line = g_string_new(NULL);
    gint64 newest = 0;
    for (guint i = 0; i < paths->len; i++) {
        const SpoorPathInfo *path = paths->pdata[i];
        spoor_line_add_cell(line, SPOOR_STYLE_STRONG, 32, path->name);
        spoor_line_add_cell(line, health_style(path->health), 8, path->health);
        spoor_line_add_count(line, SPOOR_STYLE_PLAIN, path->steps, "step", NULL);
        spoor_menu_add(menu, path->name, line, NULL);
        if (path->changed >= newest)
            spoor_menu_prefer_last(menu);
        newest = MAX(newest, path->changed);
    }
}

char *spoor_paths_view_check_name(const char *const *values, G_GNUC_UNUSED const char *context,
                                  GError **error)
{
    g_autofree char *name = g_strstrip(g_strdup(values[0]));
    return spoor_path_check_name(name, error) ? g_steal_pointer(&name) : NULL;
}

static void arrange(SpoorUi *ui, SpoorArea area)
{
    bool in_columns = area.width >= WIDTH_FOR_COLUMNS;
    int lists_height = (spoor_area_of_terminal().height - 4) * 11 / 20;
    ui->panes[SPOOR_PANE_RECORDED].area = spoor_area_cut_right(&area, spoor_wireframe_width(area));
    ui->panes[SPOOR_PANE_STEPS].area =
        in_columns ? spoor_area_cut_right(&area, area.width * 9 / 20)
                   : spoor_area_cut_bottom(&area, MAX(area.height - lists_height + 1, 3));
    ui->panes[SPOOR_PANE_RUNS].area = spoor_area_cut_bottom(&area, (area.height + 1) / 2);
    ui->panes[SPOOR_PANE_PATHS].area = area;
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
    spoor_line_add_count(line, SPOOR_STYLE_FAINT, run->activities, "activity", "activities");
    if (run->ending != NULL)
        spoor_line_add(line, SPOOR_STYLE_FAINT, "; %s", run->ending);
}

static void guide(SpoorUi *ui, GString *line)
{
    const SpoorPathInfo *path = spoor_paths_view_selected(ui);
    const SpoorRun *run = spoor_pane_item(&ui->panes[SPOOR_PANE_RUNS], ui->paths->runs);
    SpoorPaneId focus = ui->focus[SPOOR_VIEW_PATHS];
    if (focus == SPOOR_PANE_STEPS && path != NULL)
        spoor_keymap_add_hint(
            ui, line, SPOOR_STYLE_FAINT,
            "{range} starts a range; {trim} keeps only that, {drop} drops it. {undo} undoes any change.");
    else if (focus == SPOOR_PANE_STEPS)
        spoor_keymap_add_hint(ui, line, SPOOR_STYLE_FAINT,
                              "{cut} cuts a path: up to the cursor, or the range that {range} starts.");
    else if (path != NULL)
        describe_path(path, line);
    else if (focus == SPOOR_PANE_RUNS && run != NULL)
        describe_run(run, line);
}

const SpoorUiView spoor_paths_view = {"Paths", "view-paths", SPOOR_PANE_PATHS, init, clear, load, arrange,
                                      NULL,    guide};
