/* A kind of finding that is only one function and one row goes all the way that a crash goes. */
#include "command/command.h"
#include "library/findings.h"
#include "library/merge.h"
#include "library/target.h"
#include "report/evidence.h"
#include "report/junit.h"
#include "report/page.h"
#include "screen/outline.h"
#include "tests/support/check.h"
#include "tests/support/recorder.h"

static const char model[] =
    "<app package='" TEST_PACKAGE "'><option name='fixed' value='0'/>"
    "<activity name='.Menu'><button text='Help' go='.Help'/><button text='Sum' go='.Sum'/></activity>"
    "<activity name='.Help'><text text='Ask us'/></activity>"
    "<activity name='.Sum'><text text=\"{fixed == 1 ? '12' : 'NaN'}\"/><button text='More' go='.Help'/>"
    "</activity></app>";

static void check_numbers(const SpoorInspection *inspection, GPtrArray *findings)
{
    g_autofree char *outline = inspection->screen != NULL ? spoor_screen_outline(inspection->screen) : NULL;
    if (outline == NULL || strstr(outline, "NaN") == NULL)
        return;
    spoor_check_add(inspection, findings, "number", "NaN", inspection->screen->widgets, "NaN is shown");
}

static const SpoorCheck checks[] = {
    {.name = "crash", .inspect = spoor_check_crashes, .fatal = true},
    {.name = "number", .inspect = check_numbers},
    {.name = NULL},
};

/* Runs the lines in a run of their own, and says whether a replay among them diverged. */
static bool run_lines(const TestShelf *shelf, const char *device_options, const char *text)
{
    g_autofree char *filename = g_build_filename(shelf->folder, "app.xml", NULL);
    assert_true(g_file_set_contents(filename, model, -1, NULL));
    g_autofree char *serial = g_strconcat("sim:", filename, device_options, NULL);
    SpoorOptions options = {
        .device.serial = serial, .package = TEST_PACKAGE, .library = shelf->filename, .checks = checks};
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorInterpreter) interpreter =
        spoor_interpreter_new(&options, "script", &(SpoorFrontEnd){0}, NULL, &error);
    assert_no_error(error);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (spoor_command_run_line(interpreter, *line, &error))
            spoor_interpreter_finish(interpreter, &error);
        assert_no_error(error);
    }
    assert_true(spoor_interpreter_end(interpreter, "done", &error));
    return spoor_interpreter_take_divergence(interpreter);
}

static SpoorFindingRecord *the_finding(SpoorLibrary *library)
{
    g_autoptr(GPtrArray) records = spoor_library_findings(library, TEST_PACKAGE, 0, NULL);
    assert_int_equal(records->len, 1);
    return g_ptr_array_steal_index(records, 0);
}

static int find_it(void **state)
{
    test_shelf_setup(state);
    run_lines(*state, "", "tap text=Help\nback\ntap text=Sum\ntap text=More\nback\nsave tour");
    return 0;
}

static void it_is_recorded_once_and_is_no_crash(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    g_autoptr(SpoorFindingRecord) record = the_finding(library);
    assert_string_equal(record->finding->kind, "number");
    assert_string_equal(record->finding->title, "NaN is shown");
    assert_string_equal(record->finding->activity, TEST_PACKAGE ".Sum");
    assert_int_equal(record->count, 1);
    assert_false(record->finding->fatal);

    g_autoptr(SpoorRun) run = spoor_library_run(library, 1, NULL);
    g_autoptr(SpoorPath) tour = spoor_library_path(library, "tour", NULL);
    assert_false(spoor_finding_is_crash(record->finding));
    assert_int_equal(run->crashes, 0);
    assert_null(tour->expected);
    assert_false(run_lines(*state, "", "replay tour"));
}

static void a_path_file_expects_it(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    assert_target(library, "finding:1001", "launch; tap text=\"Help\"; back; tap text=\"Sum\"");
    g_autoptr(SpoorFindingRecord) record = the_finding(library);
    g_autoptr(SpoorPath) path = spoor_library_target(library, "finding:1001", NULL);
    g_autofree char *text = spoor_path_format(path, true);
    g_autofree char *line =
        g_strdup_printf("\nfinding number %s \"NaN is shown\"\n", record->finding->signature);
    assert_contains(text, line);
    g_autoptr(SpoorPath) read = spoor_path_parse(text, "file", NULL);
    assert_true(spoor_finding_matches(read->expected, record->finding));
}

static void it_is_replayed_until_it_is_fixed(void **state)
{
    SpoorLibrary *library = ((TestShelf *)*state)->library;
    run_lines(*state, "", "replay finding:1001 --times 3");
    g_autoptr(SpoorFindingRecord) before = the_finding(library);
    assert_true(before->verified);
    assert_int_equal(before->matched, 3);
    assert_int_equal(before->count, 1);

    run_lines(*state, ",fixed=1", "replay finding:1001 --times 2");
    g_autoptr(SpoorFindingRecord) after = the_finding(library);
    assert_int_equal(after->attempts, 2);
    assert_int_equal(after->matched, 0);
}

static void it_is_shrunk_and_merged(void **state)
{
    const TestShelf *shelf = *state;
    run_lines(shelf, "", "shrink finding:1001");
    g_autoptr(SpoorLibrary) other = test_shelf_open(shelf, "other.db");
    g_autoptr(SpoorLibrary) source = spoor_library_open_copy(shelf->filename, NULL, NULL);
    g_auto(SpoorMerged) merged = {0};
    assert_true(spoor_library_merge(other, source, &merged, NULL, NULL));
    g_autoptr(SpoorFindingRecord) record = the_finding(other);
    assert_true(record->verified);
    assert_string_equal(record->finding->title, "NaN is shown");
    assert_target(other, "finding:1001", "launch; tap text=\"Sum\"");
}

static void it_is_reported(void **state)
{
    const TestShelf *shelf = *state;
    g_autofree char *folder = g_build_filename(shelf->folder, "ticket", NULL);
    g_autofree char *filename = g_build_filename(folder, SPOOR_EVIDENCE_TICKET, NULL);
    g_autofree char *ticket = NULL;
    assert_true(spoor_evidence_write(shelf->library, 1001, folder, NULL, NULL));
    assert_true(g_file_get_contents(filename, &ticket, NULL, NULL));
    assert_contains(ticket, "# NaN is shown\n");
    assert_contains(ticket, "spoor replay finding-1001.path");
    assert_contains(ticket, "## Details");
    assert_null(strstr(ticket, "crash"));

    g_autoptr(SpoorSurvey) survey = spoor_survey_read(shelf->library, TEST_PACKAGE, 0, NULL);
    g_autoptr(GString) page = g_string_new(NULL);
    spoor_page_append(page, survey);
    assert_contains(page->str, "finding:1001</span> NaN is shown");
    assert_contains(page->str, "Distinct crashes<b>0</b>");

    g_autoptr(SpoorJunit) junit = spoor_junit_new(TEST_PACKAGE);
    spoor_junit_add_finding(junit, survey->findings->pdata[0], true);
    g_autofree char *xml = spoor_junit_format(junit);
    assert_contains(xml, "<failure message=\"NaN is shown\" type=\"number\">spoor replay finding:1001");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(it_is_recorded_once_and_is_no_crash, find_it, test_shelf_teardown),
        cmocka_unit_test_setup_teardown(a_path_file_expects_it, find_it, test_shelf_teardown),
        cmocka_unit_test_setup_teardown(it_is_replayed_until_it_is_fixed, find_it, test_shelf_teardown),
        cmocka_unit_test_setup_teardown(it_is_shrunk_and_merged, find_it, test_shelf_teardown),
        cmocka_unit_test_setup_teardown(it_is_reported, find_it, test_shelf_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
