#include <libxml/parser.h>

#include "library/paths.h"
#include "library/replays.h"
#include "report/evidence.h"
#include "report/map.h"
#include "report/page.h"
#include "report/prose.h"
#include "report/report.h"
#include "tests/support/check.h"
#include "tests/support/recorder.h"

#define HOSTILE "=1+1,\\\"<script>`x`&amp;\\\\"

static const char first_run[] =
    "launch -> Home\ntap id=a -> Chat\ntap id=b -> Info\nback -> Chat\nback -> Home\n"
    "tester: qr \"" HOSTILE "\" -> Scan\nback -> Home\n"
    "tap text=\"" HOSTILE "\" -> Home ! NullPointerException";

static SpoorSurvey *survey_of(const TestShelf *shelf, gint64 run)
{
    g_autoptr(GError) error = NULL;
    SpoorSurvey *survey = spoor_survey_read(shelf->library, TEST_PACKAGE, run, &error);
    assert_no_error(error);
    assert_true(spoor_survey_measure_lines(survey, shelf->library, &(SpoorLineSources){0}, NULL, NULL));
    return survey;
}

static void record_two_runs(const TestShelf *shelf)
{
    test_record(shelf->library, test_begin_run(shelf->library, "guided", HOSTILE), first_run);
    test_record(shelf->library, test_begin_run(shelf->library, "monkey", "2"),
                "launch -> Home\ntap 1 1 -> Me");
}

static char *page_of(const SpoorSurvey *survey)
{
    GString *text = g_string_new(NULL);
    spoor_page_append(text, survey);
    char *page = g_string_free(text, false);
    xmlDoc *document = xmlReadMemory(page, (int)strlen(page), NULL, NULL, XML_PARSE_NONET);
    assert_non_null(document);
    xmlFreeDoc(document);
    return page;
}

static void the_page_tells_of_all_runs_and_keeps_text_as_text(void **state)
{
    record_two_runs(*state);
    g_autoptr(SpoorSurvey) survey = survey_of(*state, 0);
    g_autofree char *page = page_of(survey);
    assert_contains(page, "Activities reached<b>5</b>");
    assert_contains(page, "Line coverage<b>not measured</b>");
    assert_contains(page, "<title>Step 6: qr ");
    assert_contains(page, "<h3>Strategies</h3>");
    assert_contains(page, "NullPointerException");
    assert_contains(page, "&lt;script&gt;");
    assert_null(strstr(page, "<script"));
    assert_null(strstr(page, "://"));
}

static void one_runs_page_counts_that_run_alone(void **state)
{
    record_two_runs(*state);
    g_autoptr(SpoorSurvey) survey = survey_of(*state, 2);
    g_autofree char *page = page_of(survey);
    assert_contains(page, "Activities reached<b>2</b>");
    assert_contains(page, "Distinct crashes<b>0</b>");
    assert_contains(page, "Run 2, monkey (this run)");
    assert_contains(page, "node elsewhere");
}

static void a_run_without_steps_has_a_page(void **state)
{
    g_autoptr(SpoorSurvey) survey =
        survey_of(*state, test_begin_run(((TestShelf *)*state)->library, "sets", NULL));
    g_autofree char *page = page_of(survey);
    assert_contains(page, "No page has been reached");
}

static void the_graph_is_a_tree_of_shortest_ways(void **state)
{
    record_two_runs(*state);
    g_autoptr(SpoorSurvey) survey = survey_of(*state, 0);
    g_autoptr(SpoorMap) graph = spoor_map_new(survey);
    g_autoptr(GString) places = g_string_new(NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < graph->nodes->len; i++) {
        const SpoorMapNode *node = graph->nodes->pdata[i];
        g_string_append_printf(places, "%s%d", node->name, node->column);
        assert_true(g_hash_table_add(taken, GINT_TO_POINTER(node->row * 100 + node->column)));
    }
    assert_string_equal(places->str, "Home0Chat1Info2Scan1Me1");
    assert_int_equal(graph->rows, 3);
    g_autofree char *dot = spoor_map_format_dot(graph, TEST_PACKAGE);
    assert_contains(dot, "\"Home\" -> \"Scan\" [label=\"qr "
                         "\\\"=1+1,\\\\\\\"<script>`x`&amp;amp;");
}

static char *read_in(const char *folder, const char *name)
{
    g_autofree char *filename = g_build_filename(folder, name, NULL);
    char *text = NULL;
    g_file_get_contents(filename, &text, NULL, NULL);
    return text;
}

static void no_cell_is_a_formula(void **state)
{
    record_two_runs(*state);
    g_autoptr(SpoorSurvey) survey = survey_of(*state, 0);
    g_autofree char *folder = g_build_filename(((TestShelf *)*state)->folder, "report", NULL);
    assert_true(spoor_report_write(survey, folder, NULL));
    g_autofree char *runs = read_in(folder, "runs.csv");
    assert_contains(runs, ",\"'=1+1,\\\"\"<script>");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int tables = 0;
    for (const char *name = NULL; (name = g_dir_read_name(dir)) != NULL;) {
        if (!g_str_has_suffix(name, ".csv"))
            continue;
        g_autofree char *csv = read_in(folder, name);
        assert_false(g_regex_match_simple("(^|,)\"?[=+@-]", csv, G_REGEX_MULTILINE, 0));
        tables++;
    }
    assert_int_equal(tables, 10);
}

static void shares_never_round_to_none_or_all(G_GNUC_UNUSED void **state)
{
    static const struct {
        int part, whole;
        const char *text;
    } cases[] = {{0, 0, "not measured"}, {0, 5, "0%"},          {1, 9999, "<0.1%"},
                 {2, 3, "66.7%"},        {9998, 9999, "99.9%"}, {5, 5, "100%"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = spoor_prose_share(cases[i].part, cases[i].whole);
        assert_string_equal(text, cases[i].text);
    }
}

static void a_ticket_links_what_it_has_and_names_what_it_lacks(void **state)
{
    const TestShelf *shelf = *state;
    record_two_runs(shelf);
    g_autofree char *folder = g_build_filename(shelf->folder, "ticket", NULL);
    g_autoptr(SpoorEvidenceMedia) media = spoor_evidence_media_new();
    g_ptr_array_add(media->screenshots, NULL);
    g_ptr_array_add(media->screenshots, g_bytes_new_static("png", 3));
    media->video = g_bytes_new_static("mp4", 3);
    assert_true(spoor_evidence_write(shelf->library, 1, folder, media, NULL));

    g_autofree char *ticket = read_in(folder, SPOOR_EVIDENCE_TICKET);
    g_autofree char *picture = read_in(folder, "screenshots/step-002.png");
    g_autofree char *tree = read_in(folder, "trees/step-002.xml");
    g_autofree char *steps = read_in(folder, "crash-1.path");
    g_autoptr(SpoorPath) path = spoor_path_parse(steps, "p", NULL);
    assert_contains(ticket,
                    "“Chat” opens. ([picture](screenshots/step-002.png)) ([tree](trees/step-002.xml))");
    assert_contains(ticket, "8. Tap “=1+1,\"\\<script\\>\\`x\\`\\&amp;\\\\”. **The app crashes.**");
    assert_contains(ticket, "    spoor replay crash-1.path\n");
    assert_contains(ticket, "| Rate | Not measured |");
    assert_contains(ticket, "[recording.mp4](recording.mp4)");
    assert_contains(ticket, "| Handler log | Absent");
    assert_contains(ticket, "private data");
    assert_string_equal(picture, "png");
    assert_contains(tree, "<hierarchy");
    assert_non_null(path->expected);

    g_autofree char *video = read_in(folder, "recording.mp4");
    assert_string_equal(video, "mp4");

    assert_true(spoor_evidence_write(shelf->library, 1, folder, NULL, NULL));
    g_autofree char *second = read_in(folder, SPOOR_EVIDENCE_TICKET);
    assert_contains(second, "| Screenshots | Absent: the steps were not replayed on a device |");
    assert_null(read_in(folder, "screenshots/step-002.png"));
    assert_null(read_in(folder, "recording.mp4"));
}

static void a_deep_link_places_only_what_nothing_else_reaches(void **state)
{
    const TestShelf *shelf = *state;
    test_record(shelf->library, test_begin_run(shelf->library, "guided", "1"),
                "launch -> Home\ntap id=a -> Me\ntap id=b -> Settings\nlaunch -> Home\n"
                "link \"app://settings\" -> Settings\nlink \"app://offer\" -> Offer");
    g_autoptr(SpoorSurvey) survey = survey_of(shelf, 0);
    g_autoptr(SpoorMap) graph = spoor_map_new(survey);
    const SpoorMapNode *offer = g_hash_table_lookup(graph->by_name, "Offer");
    assert_string_equal(offer->parent->name, "Settings");
    assert_string_equal(offer->parent->parent->name, "Me");
}

static void of_many_paths_the_broken_ones_show_first(void **state)
{
    const TestShelf *shelf = *state;
    for (char name[] = "a"; *name <= 'z'; ++*name)
        test_save_path(shelf->library, name, "back");
    assert_true(spoor_library_record_replay(shelf->library,
                                            &(SpoorReplayRecord){.target = "z", .health = "diverged"}, NULL));
    g_autoptr(SpoorSurvey) survey = survey_of(shelf, 0);
    g_autofree char *page = page_of(survey);
    assert_contains(page, "<tbody>\n<tr><td class='wrap'>z</td>");
    assert_contains(page, "<summary>6 more</summary>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shelf_test(the_page_tells_of_all_runs_and_keeps_text_as_text),
        shelf_test(one_runs_page_counts_that_run_alone),
        shelf_test(a_run_without_steps_has_a_page),
        shelf_test(the_graph_is_a_tree_of_shortest_ways),
        shelf_test(a_deep_link_places_only_what_nothing_else_reaches),
        shelf_test(of_many_paths_the_broken_ones_show_first),
        shelf_test(no_cell_is_a_formula),
        cmocka_unit_test(shares_never_round_to_none_or_all),
        shelf_test(a_ticket_links_what_it_has_and_names_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
