#include "tui/panes/path_list.h"

#include <string.h>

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
    ROOMY = 90
};

typedef struct {
    GPtrArray *paths, *runs; /* nullable */
    bool shows_run;          /* the steps come from the list of runs */
    char *filter;
    char *preferred; /* nullable */
} Lists;

static void init(void *state)
{
    ((Lists *)state)->filter = g_strdup("");
}

static void clear(void *state)
{
    Lists *lists = state;
    g_clear_pointer(&lists->paths, g_ptr_array_unref);
    g_clear_pointer(&lists->runs, g_ptr_array_unref);
    g_free(lists->filter);
    g_free(lists->preferred);
}

static Lists *lists_of(SpoorUi *ui)
{
    static const SpoorUiStateOps ops = {.size = sizeof(Lists), .init = init, .clear = clear};
    return spoor_ui_state(ui, &ops);
}

bool spoor_path_list_shows_run(SpoorUi *ui)
{
    return lists_of(ui)->shows_run;
}

const SpoorPathInfo *spoor_path_list_selected(SpoorUi *ui)
{
    const Lists *lists = lists_of(ui);
    return lists->shows_run ? NULL : spoor_pane_item(spoor_pane_of(ui, &spoor_paths_pane), lists->paths);
}

static const SpoorRun *selected_run(SpoorUi *ui)
{
    const Lists *lists = lists_of(ui);
    return lists->shows_run ? spoor_pane_item(spoor_pane_of(ui, &spoor_runs_pane), lists->runs) : NULL;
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
        spoor_track_show_path(ui, path != NULL ? path->name : NULL);
    }
}

static int count_paths(SpoorUi *ui)
{
    return lists_of(ui)->paths != NULL ? (int)lists_of(ui)->paths->len : 0;
}

static int name_width(SpoorUi *ui)
{
    const SpoorPane *pane = spoor_pane_of(ui, &spoor_paths_pane);
    return spoor_pane_cell(pane, CLAMP(pane->area.width / 3, 18, 32));
}

static int tags_width(SpoorUi *ui)
{
    return spoor_pane_cell(spoor_pane_of(ui, &spoor_paths_pane), 14);
}

static void write_path_heading(SpoorUi *ui, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%-*s  Steps  Health    %-*s", name_width(ui), "Name",
                   tags_width(ui), "Tags");
    if (spoor_pane_of(ui, &spoor_paths_pane)->area.width >= ROOMY)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  Replayed     App");
}

static void write_path(SpoorUi *ui, int index, GString *line)
{
    const SpoorPathInfo *path = lists_of(ui)->paths->pdata[index];
    g_autofree char *tags = g_strjoinv(" ", path->tags);
    spoor_line_add_cell(line, SPOOR_STYLE_STRONG, name_width(ui), path->name);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%5d  ", path->steps);
    spoor_path_picker_add_health(line, path->health);
    spoor_line_add_cell(line, SPOOR_STYLE_ACCENT, tags_width(ui), tags);
    if (spoor_pane_of(ui, &spoor_paths_pane)->area.width >= ROOMY) {
        spoor_line_add_date(line, SPOOR_STYLE_PLAIN, path->replayed);
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", path->package);
    }
}

static void write_filter(SpoorUi *ui, GString *line)
{
    if (*lists_of(ui)->filter != '\0')
        spoor_line_add(line, SPOOR_STYLE_WARNING, "filter: %s", lists_of(ui)->filter);
}

static int count_runs(SpoorUi *ui)
{
    return lists_of(ui)->runs != NULL ? (int)lists_of(ui)->runs->len : 0;
}

static void write_run_heading(SpoorUi *ui, GString *line)
{
    spoor_line_add(line, SPOOR_STYLE_PLAIN, " Run  Started      Kind          Steps  Crashes");
    if (spoor_pane_of(ui, &spoor_runs_pane)->area.width >= ROOMY)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  Activities  App");
}

static void write_run(SpoorUi *ui, int index, GString *line)
{
    const SpoorRun *run = lists_of(ui)->runs->pdata[index];
    spoor_line_add(line, SPOOR_STYLE_STRONG, "%4" G_GINT64_FORMAT "  ", run->id);
    spoor_line_add_date(line, SPOOR_STYLE_PLAIN, run->started);
    spoor_line_add_cell(line, SPOOR_STYLE_PLAIN, 11, run->kind);
    spoor_line_add(line, SPOOR_STYLE_PLAIN, "%6d  ", run->steps);
    spoor_line_add(line, run->crashes > 0 ? SPOOR_STYLE_BAD : SPOOR_STYLE_PLAIN, "%7d", run->crashes);
    if (spoor_pane_of(ui, &spoor_runs_pane)->area.width >= ROOMY) {
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  %10d  ", run->activities);
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", run->package);
    }
}

const SpoorPaneOps spoor_paths_pane = {
    .title = "Paths",
    .empty = "No path here. Save one while exploring, or cut one from a run: {next-pane} goes to the runs.",
    .count = count_paths,
    .row = write_path,
    .heading = write_path_heading,
    .caption = write_filter,
    .moved = show_steps,
};

const SpoorPaneOps spoor_runs_pane = {
    .title = "Runs",
    .empty = "No run here.",
    .count = count_runs,
    .row = write_run,
    .heading = write_run_heading,
    .moved = show_steps,
};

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
        if (strcmp(((SpoorPathInfo *)lists_of(ui)->paths->pdata[i])->name, name) == 0) {
            spoor_pane_of(ui, &spoor_paths_pane)->cursor = i;
            return true;
        }
    }
    return false;
}

static void select_run(SpoorUi *ui, const SpoorRun *old)
{
    for (int i = 0; old != NULL && i < count_runs(ui); i++) {
        if (((SpoorRun *)lists_of(ui)->runs->pdata[i])->id == old->id)
            spoor_pane_of(ui, &spoor_runs_pane)->cursor = i;
    }
}

void spoor_path_list_load(SpoorUi *ui)
{
    Lists *lists = lists_of(ui);
    g_autoptr(GPtrArray) old_paths = lists->paths;
    g_autoptr(GPtrArray) old_runs = lists->runs;
    g_autoptr(GPtrArray) words = spoor_words_split(lists->filter, NULL, NULL);
    g_autoptr(GString) search = g_string_new(NULL);
    SpoorPathFilter filter = read_filter(words, search);
    g_autoptr(GError) error = NULL;
    lists->paths = spoor_library_paths(spoor_ui_library(ui), &filter, &error);
    lists->runs =
        lists->paths != NULL ? spoor_library_runs(spoor_ui_library(ui), filter.package, 0, &error) : NULL;
    spoor_notify_error(ui, error);

    const SpoorPathInfo *old = spoor_pane_item(spoor_pane_of(ui, &spoor_paths_pane), old_paths);
    select_run(ui, spoor_pane_item(spoor_pane_of(ui, &spoor_runs_pane), old_runs));
    select_path(ui, old != NULL ? old->name : NULL);
    if (select_path(ui, lists->preferred)) {
        g_clear_pointer(&lists->preferred, g_free);
        lists->shows_run = false;
        if (spoor_view_has_focus(ui, &spoor_runs_pane))
            spoor_view_set_focus(ui, &spoor_paths_pane);
    }
    show_steps(ui);
}

void spoor_path_list_prefer(SpoorUi *ui, const char *name)
{
    g_free(lists_of(ui)->preferred);
    lists_of(ui)->preferred = g_strdup(name);
}

static void set_filter(SpoorUi *ui, const char *text, G_GNUC_UNUSED const char *context)
{
    g_free(lists_of(ui)->filter);
    lists_of(ui)->filter = g_strdup(text);
    spoor_view_reload(ui);
}

static void drop_filter(SpoorUi *ui)
{
    set_filter(ui, "", NULL);
}

void spoor_path_list_filter(SpoorUi *ui)
{
    spoor_prompt_open(
        ui,
        &(SpoorUiRequest){.title = "Filter: ",
                          .text =
                              "Part of a name, tag or note; tag= app= activity= health= build=. Esc clears.",
                          .reply = set_filter,
                          .cancelled = drop_filter},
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
    spoor_line_add_count(line, SPOOR_STYLE_FAINT, run->activities, "activity", "activities");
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
