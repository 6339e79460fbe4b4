#include "exchange/export.h"
#include "exchange/translation.h"
#include "library/paths.h"
#include "path/event_text.h"
#include "tests/support/check.h"
#include "tests/support/recorder.h"
#include "tests/support/screens.h"

#define HIDES \
    "- runFlow: {when: {visible: {id: 'android:id/inputArea|.*inputmethod.*:id/.*'}}, commands: " \
    "[hideKeyboard]}\n"

static char *export_lines(const TestShelf *shelf, const char *lines, SpoorExportFormat format,
                          GPtrArray *warnings)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strconcat("spoor-path 1\napp com.x\n", lines, NULL);
    g_autoptr(SpoorPath) path = spoor_path_parse(text, "p", &error);
    assert_no_error(error);
    char *exported = spoor_export(shelf->library, path, format, warnings, &error);
    assert_no_error(error);
    return exported;
}

static void assert_flow(const TestShelf *shelf, const char *lines, const char *expected, guint warning_count)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *flow = export_lines(shelf, lines, SPOOR_EXPORT_MAESTRO, warnings);
    assert_contains(flow, "appId: \"com.x\"\n---\n");
    assert_string_equal(strstr(flow, "---\n") + 4, expected);
    assert_int_equal(warnings->len, warning_count);
}

static void maestro_takes_texts_literally(void **state)
{
    assert_flow(
        *state,
        "reset none\ntap text=\"Pay ($5.00) it's\"\nlink \"a${b}c${d$}${e\"\nlink \"x\\ny\\\"\\u2028\"\n",
        "- tapOn: {text: \"Pay \\\\(\\\\$5\\\\.00\\\\) it's\"}\n- openLink: \"a\\\\${b}c${d$}${e\"\n"
        "- openLink: \"x\\ny\\\"\\u2028\"\n",
        0);
}

static void maestro_spells_out_the_reset_and_includes(void **state)
{
    test_save_path(((TestShelf *)*state)->library, "login", "type id=pin $PIN\nkey enter");
    assert_flow(*state,
                "reset clear\nlaunch\ninclude login\ntap id=permission_allow_button\nexpect desc=Done\n",
                "- launchApp: {clearState: true, permissions: {all: unset}}\n- tapOn: {id: \"pin\"}\n- "
                "eraseText: 100\n- inputText: \"${PIN}\"\n"
                "- pressKey: Enter\n" HIDES "- tapOn: {id: \"permission_allow_button\", optional: true}\n"
                "- extendedWaitUntil: {visible: {text: \"Done\"}, timeout: 10000}\n",
                0);
}

static void maestro_grants_no_permission_by_itself(void **state)
{
    assert_flow(*state, "back\n", "- launchApp: {permissions: {}}\n- back\n", 0);
    assert_flow(*state, "tap id=permission_deny_button\nlaunch resume\nlaunch\n",
                "- launchApp: {permissions: {all: unset}}\n- tapOn: {id: \"permission_deny_button\"}\n"
                "- launchApp: {stopApp: false, permissions: {}}\n- launchApp: {permissions: {}}\n",
                0);
}

static void maestro_types_lines_and_presses_no_stray_back(void **state)
{
    assert_flow(*state, "reset none\ntype \"a\\n\\nb\"\nkey tab\n",
                "- eraseText: 100\n- inputText: \"a\"\n- pressKey: Enter\n- pressKey: Enter\n- inputText: "
                "\"b\"\n# Left out: key tab\n",
                1);
    assert_flow(*state, "reset none\ntype \"\"\nback\ntap desc=Home\n",
                "- eraseText: 100\n" HIDES "- back\n- tapOn: {text: \"Home\", index: 0}\n", 0);
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *media = g_strdup_printf("- addMedia: [\"%s/a.png\"]\n", folder);
    assert_flow(*state, "reset none\nqr --gallery --image a.png\n", media, 0);
}

static void maestro_warns_of_each_step_that_it_lacks(void **state)
{
    assert_flow(
        *state,
        "reset none\nshake\nwait 5\nkey menu\ntap class=Button\nexpect activity=.A\ntap id=a near=b\n",
        "# Left out: shake\n# Left out: wait 5\n# Left out: key menu\n# Left out: tap class=Button\n"
        "# Left out: expect activity=.A\n- tapOn: {id: \"a\"}\n",
        6);
}

static void hooks_are_warned_of(void **state)
{
    assert_flow(*state, "reset none\nbefore seed\nafter clean\nback\n", "- back\n", 2);
}

static void assert_selector(const SpoorScreen *screen, const char *line, const char *expected)
{
    g_autoptr(SpoorEvent) event = spoor_event_parse(line, NULL);
    g_autoptr(GString) keys = g_string_new(NULL);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(SpoorPath) path = spoor_path_new("com.x", SPOOR_RESET_NONE);
    g_ptr_array_add(path->events, spoor_event_copy(event));
    spoor_maestro_append_selector(&(SpoorTranslation){.path = path, .warnings = warnings}, keys, event,
                                  screen);
    assert_string_equal(keys->str, expected);
}

static void maestro_counts_matches_from_the_top_left(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen = test_screen(".A", "FrameLayout [0,0][1080,1920]\n"
                                                      "  Button \"Add\" clickable [0,900][100,1000]\n"
                                                      "  Button desc=\"ADD\" clickable [0,100][100,200]\n"
                                                      "  LinearLayout #row clickable [0,300][1080,400]\n"
                                                      "    TextView \"Alice\" [0,300][500,400]\n"
                                                      "  Button #tab \"Home\" clickable [0,500][100,600]\n"
                                                      "  ImageView clickable [980,1820][1080,1920]\n");
    assert_selector(screen, "tap text=Add", "text: \"Add\", index: 1");
    assert_selector(screen, "tap id=row text=Alice", "text: \"Alice\"");
    assert_selector(screen, "tap text=Home", "id: \"tab\", text: \"Home\"");
    assert_selector(screen, "tap class=ImageView", "point: '95%,97%'");
}

static void every_event_is_written_or_warned_of(void **state)
{
    test_save_path(((TestShelf *)*state)->library, "login", "back");
    for (SpoorVerb verb = 0; verb < SPOOR_VERB_COUNT; verb++) {
        g_autofree char *lines = g_strconcat("reset none\n", spoor_verb_spec(verb)->example, "\n", NULL);
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        g_autofree char *flow = export_lines(*state, lines, SPOOR_EXPORT_MAESTRO, warnings);
        assert_true(strstr(flow, "---\n- ") != NULL ||
                    (strstr(flow, "# Left out") != NULL && warnings->len == 1));
        g_ptr_array_set_size(warnings, 0);
        g_autofree char *script = export_lines(*state, lines, SPOOR_EXPORT_SH, warnings);
        bool needs_more = strstr(script, "\nby_hand\n") != NULL || strstr(script, "adb emu") != NULL;
        assert_int_equal(warnings->len, needs_more);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        shelf_test(maestro_takes_texts_literally),
        shelf_test(maestro_spells_out_the_reset_and_includes),
        shelf_test(maestro_grants_no_permission_by_itself),
        shelf_test(maestro_types_lines_and_presses_no_stray_back),
        shelf_test(maestro_warns_of_each_step_that_it_lacks),
        shelf_test(hooks_are_warned_of),
        cmocka_unit_test(maestro_counts_matches_from_the_top_left),
        shelf_test(every_event_is_written_or_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
