#include "tests/support/recorder.h"

#include <glib/gstdio.h>

#include "android/crash_report.h"
#include "base/hash.h"
#include "library/pages.h"
#include "library/paths.h"
#include "library/target.h"
#include "path/event_text.h"
#include "tests/support/check.h"
#include "tests/support/screens.h"

SpoorLibrary *test_shelf_open(const TestShelf *shelf, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *filename = g_build_filename(shelf->folder, name, NULL);
    SpoorLibrary *library = spoor_library_open(filename, &error);
    assert_no_error(error);
    return library;
}

int test_shelf_setup(void **state)
{
    TestShelf *shelf = g_new0(TestShelf, 1);
    shelf->folder = g_dir_make_tmp("spoor-test-XXXXXX", NULL);
    shelf->filename = g_build_filename(shelf->folder, "library.db", NULL);
    shelf->library = test_shelf_open(shelf, "library.db");
    *state = shelf;
    return 0;
}

static int remove_tree(const char *name)
{
    g_autoptr(GDir) folder = g_dir_open(name, 0, NULL);
    for (const char *entry = NULL; folder != NULL && (entry = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *inner = g_build_filename(name, entry, NULL);
        remove_tree(inner);
    }
    return g_remove(name);
}

int test_shelf_teardown(void **state)
{
    TestShelf *shelf = *state;
    spoor_library_close(shelf->library);
    int result = remove_tree(shelf->folder);
    g_free(shelf->folder);
    g_free(shelf->filename);
    g_free(shelf);
    return result;
}

static gint64 begin_run(SpoorLibrary *library, const char *kind, const char *build, SpoorReset reset)
{
    static const char *const declared[] = {TEST_PACKAGE ".Main", TEST_PACKAGE ".Chat", TEST_PACKAGE ".Never",
                                           NULL};
    SpoorRun run = {.package = (char *)TEST_PACKAGE,
                    .build = (char *)build,
                    .device = (char *)"test-phone",
                    .kind = (char *)kind,
                    .reset = reset};
    g_autoptr(GError) error = NULL;
    gint64 id = spoor_library_begin_run(library, &run, declared, &error);
    assert_no_error(error);
    return id;
}

gint64 test_begin_run(SpoorLibrary *library, const char *kind, const char *build)
{
    return begin_run(library, kind, build, SPOOR_RESET_CLEAR);
}

gint64 test_begin_run_on_old_data(SpoorLibrary *library)
{
    return begin_run(library, "guided", "1.0", SPOOR_RESET_RESTART);
}

SpoorFinding *test_failure(const char *exception)
{
    g_autofree char *report =
        g_strdup_printf("java.lang.%s: boom\n\tat " TEST_PACKAGE ".Chat.send(Chat.java:42)\n", exception);
    return spoor_failure_new(SPOOR_FAILURE_JAVA, TEST_PACKAGE, TEST_PACKAGE ".Chat", report);
}

/* Ends `text` at `separator`, and returns what followed; NULL if there is none. */
static char *split_off(char *text, const char *separator)
{
    char *rest = strstr(text, separator);
    if (rest == NULL)
        return NULL;
    *rest = '\0';
    return rest + strlen(separator);
}

static SpoorScreen *screen_called(char *name)
{
    const char *layout = split_off(name, "/");
    g_autofree char *activity = g_strconcat(TEST_PACKAGE ".", name, NULL);
    g_autofree char *notation =
        g_strdup_printf("LinearLayout\n  Button #%s \"%s\" clickable", layout != NULL ? layout : "go", name);
    return test_screen(activity, notation);
}

static void place_after(SpoorStep *step, const GPtrArray *earlier, SpoorLibrary *library)
{
    SpoorHints *hints = &step->event->hints;
    step->number = (int)earlier->len + 1;
    step->started_ms = 1000 * (gint64)earlier->len;
    step->duration_ms = 1000;
    step->ends_in_app = step->new_activity = step->new_screen = true;
    for (guint i = 0; i < earlier->len; i++) {
        const SpoorSighting *seen = &((const SpoorStep *)earlier->pdata[i])->event->hints.after;
        step->new_activity &= strcmp(seen->activity, step->after->activity) != 0;
        step->new_screen &= seen->digest != step->after->digest;
        if (i + 1 == earlier->len)
            step->before = spoor_library_screen(library, seen->digest);
    }
    spoor_sighting_set(&hints->before, step->before);
    spoor_sighting_set(&hints->after, step->after);
}

static void record_line(SpoorLibrary *library, gint64 run, char *line)
{
    g_autoptr(GError) error = NULL;
    const char *exception = split_off(line, " ! ");
    char *screen = split_off(line, " -> ");
    const char *event = split_off(line, ": ");
    g_autoptr(SpoorStep) step = spoor_step_new(spoor_event_parse(event != NULL ? event : line, &error));
    assert_no_error(error);
    assert_non_null(screen);
    step->run = run;
    step->event->hints.chooser = event != NULL ? spoor_chooser_parse(line) : SPOOR_BY_EXPLORER;
    step->after = screen_called(screen);
    g_autoptr(GPtrArray) earlier = spoor_library_steps(library, run, 1, G_MAXINT, NULL);
    place_after(step, earlier, library);

    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    if (exception != NULL)
        g_ptr_array_add(failures, test_failure(exception));
    const SpoorHints *hints = &step->event->hints;
    g_autofree char *action = spoor_event_format(step->event);
    SpoorEdge edge = {.from_state = hints->before.shape,
                      .action = spoor_hash_text(SPOOR_HASH_SEED, action),
                      .to_state = hints->after.shape,
                      .from_activity = hints->before.activity,
                      .to_activity = hints->after.activity,
                      .event = step->event};
    g_autoptr(SpoorPages) pages = spoor_pages_new();
    assert_true(spoor_page_book_place_step(
        &(SpoorPageBook){.library = library, .package = TEST_PACKAGE, .pages = pages}, step, NULL));
    step->new_page = true;
    for (guint i = 0; i < earlier->len; i++)
        step->new_page &= ((const SpoorStep *)earlier->pdata[i])->page != step->page;
    spoor_library_record_step(library, step, &edge, failures, &error);
    assert_no_error(error);
}

void test_record(SpoorLibrary *library, gint64 run, const char *steps)
{
    g_auto(GStrv) lines = g_strsplit(steps, "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        record_line(library, run, *line);
}

void test_save_path(SpoorLibrary *library, const char *name, const char *lines)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strdup_printf("spoor-path 1\napp " TEST_PACKAGE "\nname %s\n%s\n", name, lines);
    g_autoptr(SpoorPath) path = spoor_path_parse(text, name, &error);
    assert_no_error(error);
    spoor_library_save_path(library, path, true, &error);
    assert_no_error(error);
}

char *test_target_lines(SpoorLibrary *library, const char *target)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorPath) path = spoor_library_target(library, target, &error);
    assert_no_error(error);
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < path->events->len; i++) {
        g_autofree char *line = spoor_event_format(path->events->pdata[i]);
        g_string_append_printf(lines, "%s%s", i > 0 ? "; " : "", line);
    }
    return g_string_free(lines, false);
}
