/* Reading a DroidBot folder, and playing it. */
#include <glib/gstdio.h>

#include "sim/droidbot.h"
#include "tests/support/check.h"
#include "tests/support/sim_driver.h"

#define BUTTON \
    "\"class\":\"android.widget.Button\",\"resource_id\":\"a.b:id/go\",\"bounds\":[[0,100],[400,200]]"
#define TOUCH "\"event_type\":\"touch\",\"x\":null,\"y\":null,\"view\":{" BUTTON "}"

typedef struct {
    char *path;
    GPtrArray *made;
    int events;
} Folder;

static void put(Folder *folder, const char *name, const char *text)
{
    char *filename = g_build_filename(folder->path, name, NULL);
    assert_true(text != NULL ? g_file_set_contents(filename, text, -1, NULL) : g_mkdir(filename, 0700) == 0);
    g_ptr_array_insert(folder->made, 0, filename);
}

static void put_state(Folder *folder, const char *id, const char *activity, const char *layout)
{
    g_autofree char *name = g_strdup_printf("states/state_%s.json", id);
    g_autofree char *text = g_strdup_printf(
        "{\"state_str\":\"%s\",\"state_str_content_free\":\"%s\",\"foreground_activity\":\"%s\",\"views\":["
        "{\"class\":\"android.widget.FrameLayout\",\"enabled\":true,\"text\":\"%s\",\"bounds\":[[0,0],[400,"
        "800]],"
        "\"children\":[1,2,3,0]},{\"visible\":false,\"text\":\"hidden\"},{" BUTTON
        ",\"clickable\":true,\"enabled\":true},"
        "{\"class\":\"android.widget.EditText\",\"editable\":true,\"enabled\":true,\"text\":null,"
        "\"bounds\":[[0,300],[400,400]]}]}",
        id, layout, activity, id);
    put(folder, name, text);
}

static void put_event(Folder *folder, const char *from, const char *event, const char *to)
{
    g_autofree char *name = g_strdup_printf("events/event_2024-01-02_030405-%d.json", folder->events++);
    g_autofree char *text = g_strdup_printf(
        "{\"tag\":\"2024-01-02_030405\",\"start_state\":\"%s\",\"stop_state\":\"%s\",\"event\":{%s}}", from,
        to, event);
    put(folder, name, text);
}

static int record(void **state)
{
    Folder *folder = g_new0(Folder, 1);
    *folder = (Folder){g_dir_make_tmp(NULL, NULL), g_ptr_array_new_with_free_func(g_free), 8};
    put(folder, "utg.js", "var utg = \n{\"app_package\":\"a.b\",\"app_main_activity\":\".Main\"}");
    put(folder, "states", NULL);
    put(folder, "events", NULL);
    put(folder, "states/state_cut.json", "{\"state_str\":");
    put_state(folder, "home", "x.launcher/.Launcher", "0");
    put_state(folder, "main", "a.b/.Main", "1");
    put_state(folder, "scrolled", "a.b/.Main", "1");
    put_state(folder, "tour", "a.b/.Tour", "2");
    put_state(folder, "list", "a.b/a.b.List", "3");
    put_event(folder, "home", "\"event_type\":\"intent\",\"intent\":\"am start a.b/.Main\"", "main");
    put_event(folder, "main", TOUCH, "unsaved");
    put_event(folder, "tour", "\"event_type\":\"key\",\"name\":\"BACK\"", "main");
    put_event(folder, "main", TOUCH, "list");
    put_event(folder, "list", "\"event_type\":\"manual\"", "main");
    put_event(folder, "main", "\"event_type\":\"scroll\",\"direction\":\"DOWN\"", "scrolled");
    *state = folder;
    return 0;
}

static int remove_folder(void **state)
{
    Folder *folder = *state;
    for (guint i = 0; i < folder->made->len; i++)
        g_remove(folder->made->pdata[i]);
    g_rmdir(folder->path);
    g_ptr_array_unref(folder->made);
    g_free(folder->path);
    g_free(folder);
    return 0;
}

static void test_reading(void **state)
{
    g_autoptr(SpoorDroidbotRun) run = spoor_droidbot_read(((Folder *)*state)->path, NULL);
    assert_non_null(run);
    assert_string_equal(run->main_activity, "a.b.Main");
    assert_int_equal(run->states->len, 5);
    assert_int_equal(run->unusable->len, 1);
    assert_string_equal(run->unusable->pdata[0], "states/state_cut.json");

    const SpoorDroidbotEvent *touch = run->events->pdata[1];
    assert_int_equal(touch->kind, SPOOR_DROIDBOT_TOUCH);
    assert_int_equal(touch->time_s, 1704164645);
    assert_int_equal(touch->point.y, 150);
    assert_null(touch->to);
    g_autoptr(SpoorScreen) screen = spoor_droidbot_state_screen(touch->from, NULL);
    assert_int_equal(screen->count, 3);
    assert_string_equal(screen->activity, "a.b.Main");
    assert_string_equal(screen->widgets[touch->view].id, "a.b:id/go");
}

static void test_an_action_has_its_recorded_outcomes_in_turn(void **state)
{
    g_autoptr(SpoorDevice) device = test_sim_launch(((Folder *)*state)->path);
    test_sim_play(
        device, "tap id=go\nexpect activity=.Tour\ntap id=go\nexpect activity=.Tour\nback\n"
                "tap id=go\nexpect activity=.List\nback\nexpect text=main\nback\nexpect activity=.Launcher\n"
                "launch fresh\ntap id=go\nexpect activity=.Tour");
    assert_int_equal(spoor_sim_tally(device).layouts, 3);
}

static void test_a_state_borrows_from_its_activity_and_keeps_typed_text(void **state)
{
    g_autoptr(SpoorDevice) device = test_sim_launch(((Folder *)*state)->path);
    test_sim_play(
        device, "type class=EditText hello\nscroll text=main down\nexpect text=scrolled\nexpect text=hello\n"
                "tap id=go\nexpect activity=.Tour");
    assert_int_equal(spoor_sim_tally(device).layouts, 2);
}

static void test_another_folder_is_refused(void **state)
{
    g_autofree char *states = g_build_filename(((Folder *)*state)->path, "states", NULL);
    g_autoptr(GError) error = NULL;
    assert_null(spoor_sim_open(states, &error));
    assert_contains(error->message, "has no utg.js");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_reading),
        cmocka_unit_test(test_an_action_has_its_recorded_outcomes_in_turn),
        cmocka_unit_test(test_a_state_borrows_from_its_activity_and_keeps_typed_text),
        cmocka_unit_test(test_another_folder_is_refused),
    };
    return cmocka_run_group_tests(tests, record, remove_folder);
}
