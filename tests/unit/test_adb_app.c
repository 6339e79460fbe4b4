/* Starting, stopping and showing the app on the fake adb server, with what phones put in the way. */
#include "tests/support/check.h"

#include "tests/fake-adb/rig.h"

static void clear_data(Rig *rig)
{
    assert_true(spoor_device_clear_data(rig->device, NULL, &rig->error));
}

static void launch(Rig *rig)
{
    rig_do(rig, (SpoorInput){.verb = SPOOR_VERB_LAUNCH});
}

static void look(Rig *rig)
{
    g_autoptr(SpoorScreen) screen = rig_try_capture(rig);
    assert_no_error(rig->error);
    assert_string_equal(screen->widgets->package, RIG_APP);
}

static void clears_only_the_copy_of_whoever_has_the_phone(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "user", "10");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    clear_data(rig);
    assert_contains(rig_get(rig, "commands"), "pm|path|--user|10|");
    assert_contains(rig_get(rig, "commands"), "am|start|-W|--user|10|");
    assert_contains(rig_get(rig, "commands"), "pm|clear|--user|10|");
}

static void only_a_restart_clears_the_task(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_do(rig, (SpoorInput){.verb = SPOOR_VERB_STOP});
    launch(rig);
    launch(rig);
    assert_int_equal(rig_count(rig, "commands", "|0x10208000|"), 1);
    assert_int_equal(rig_count(rig, "commands", "|0x10200000|"), 2);
}

static void an_inner_activity_is_started_by_its_name_alone(void **state)
{
    Rig *rig = *state;
    rig->device = spoor_adb_open(&rig->options, NULL, NULL);
    assert_non_null(spoor_device_open_app(rig->device, RIG_APP, ".Inner", NULL, NULL));
    launch(rig);
    assert_contains(rig_get(rig, "commands"), "am|start|-W|-f|0x10200000|-n|");
}

static void outlasts_the_removal_of_the_old_task(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_set(rig, "custom.bash",
            "before dumpsys; dumpsys() { if [[ $1 == activity ]] && mkdir closing; then\n"
            "  echo \"* Hist  #0: ActivityRecord{1 u0 $app/.Main t7 f}\"; else [[ $1 != activity ]] || event "
            "gone;\n"
            "  old_dumpsys \"$@\"; fi; }\n"
            "before launch; launch() { old_launch \"$@\"; mkdir killed 2>/dev/null || return 0\n"
            "  emit 500 I am_kill \"[0,$(<app-pid),$app,905,remove task]\"; end_process; }");
    clear_data(rig);
    launch(rig);
    assert_contains(rig_get(rig, "events"), "gone\nclear\ngone\nlaunch");
    look(rig);
    g_autoptr(GPtrArray) failures = spoor_device_take_failures(rig->device, true, NULL);
    assert_int_equal(failures->len, 0);
}

static void pinning_waits_for_its_state_and_never_locks_the_phone(void **state)
{
    Rig *rig = *state;
    rig->options.pin = true;
    rig_set(rig, "activities", "  mLockTaskModeState=PINNED");
    rig_set(rig, "custom.bash", "before am; am() { old_am \"$@\" | sed 's/is in/is not in/'; }");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_string_equal(rig_get(rig, "settings/lock_to_app_exit_locked"), "0\n");
    rig_do(rig, (SpoorInput){.verb = SPOOR_VERB_STOP});
    launch(rig);
    assert_string_equal(rig_get(rig, "settings/pinned"), "7\n");
    rig_close(rig);
    assert_string_equal(rig_get(rig, "settings/lock_to_app_exit_locked"), "");
}

static void declines_to_save_a_password(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_set(rig, "dialog", "SaveUi");
    rig_set(rig, "custom.bash",
            "before widgets; widgets() { [[ -f dialog ]] && echo autofill_save_yes autofill_save_no || "
            "old_widgets; }\n"
            "press() { rm dialog; }");
    look(rig);
    assert_int_equal(rig_count(rig, "events", "tap "), 1);
    assert_contains(rig_get(rig, "events"), "tap autofill_save_no");
}

static void a_locked_rotation_outlasts_the_dumps(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "settings/accelerometer_rotation", "0\n");
    rig_set(rig, "settings/user_rotation", "0\n");
    rig_set(rig, "custom.bash",
            "before uiautomator; uiautomator() { old_uiautomator \"$@\"; state rotation 0 "
            ">settings/user_rotation; }");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_set(rig, "rotation", "1");
    look(rig);
    assert_string_equal(rig_get(rig, "settings/user_rotation"), "0\n");

    /* It is taller than wide after a quarter turn, so it is built in landscape. */
    rig_do(rig, RIG_INPUT(ROTATE, 0, "portrait"));
    assert_string_equal(rig_get(rig, "settings/user_rotation"), "3\n");
    rig_close(rig);
    assert_string_equal(rig_get(rig, "settings/user_rotation"), "0\n");
}

static void takes_its_picture_of_the_panel_in_use(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "displays",
            "  mBaseDisplayInfo=DisplayInfo{\"Outer\", displayId 0\", real 1080 x 2092, uniqueId "
            "\"local:4619827677550801153\", app}\n"
            "  mBaseDisplayInfo=DisplayInfo{\"Inner\", displayId 2\", real 2208 x 1840, uniqueId "
            "\"local:4619827677550801152\", app}");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    g_autoptr(GBytes) picture = spoor_device_screenshot(rig->device, NULL, NULL);
    assert_contains(rig_get(rig, "commands"), "screencap|-p|-d|4619827677550801153|");
}

static void the_server_sees_popups_presses_enter_and_can_be_tuned(void **state)
{
    Rig *rig = *state;
    rig->options.tunings = SPOOR_TUNING_KEEP_CACHE | SPOOR_TUNING_NO_ANIMATION;
    rig_launch(rig, SPOOR_DRIVER_SERVER);
    assert_contains(rig_get(rig, "server-settings"), "\"enableMultiWindows\": true");
    assert_contains(rig_get(rig, "server-settings"), "\"deferAccessibilityCacheReset\": true");
    assert_contains(rig_get(rig, "server-settings"), "\"simpleBoundsCalculation\": false");
    assert_string_equal(rig_get(rig, "settings/window_animation_scale"), "0\n");
    rig_do(rig, RIG_TAP(RIG_FIELD));
    rig_do(rig, RIG_INPUT(TYPE, 0, "a\nb\n"));
    assert_string_equal(rig_get(rig, "field"), "a\nb");
    assert_contains(rig_get(rig, "events"), "key 66");
    rig_close(rig);
    assert_string_equal(rig_get(rig, "settings/window_animation_scale"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(clears_only_the_copy_of_whoever_has_the_phone),
        rig_test(only_a_restart_clears_the_task),
        rig_test(an_inner_activity_is_started_by_its_name_alone),
        rig_test(outlasts_the_removal_of_the_old_task),
        rig_test(pinning_waits_for_its_state_and_never_locks_the_phone),
        rig_test(declines_to_save_a_password),
        rig_test(a_locked_rotation_outlasts_the_dumps),
        rig_test(takes_its_picture_of_the_panel_in_use),
        rig_test(the_server_sees_popups_presses_enter_and_can_be_tuned),
    };
    return cmocka_run_group_tests(tests, rig_group_setup, rig_group_teardown);
}
