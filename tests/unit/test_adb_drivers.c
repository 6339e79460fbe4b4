/* Both drivers against the fake adb server, with the faults that phones have. */
#include "tests/support/check.h"

#include <signal.h>

#include "base/error.h"
#include "base/text.h"
#include "screen/widget.h"
#include "tests/fake-adb/rig.h"

static const SpoorDriver drivers[] = {SPOOR_DRIVER_STOCK, SPOOR_DRIVER_SERVER};

static void assert_error(const Rig *rig, SpoorErrorCode code, const char *part)
{
    assert_true(spoor_error_is(rig->error, code));
    assert_contains(rig->error->message, part);
}

static void assert_shows(Rig *rig, const char *activity)
{
    g_autoptr(SpoorScreen) screen = rig_try_capture(rig);
    assert_no_error(rig->error);
    assert_null(screen->unreadable);
    assert_int_equal(screen->overlay, SPOOR_OVERLAY_NONE);
    assert_string_equal(screen->activity, activity);
}

static int round_trips(const Rig *rig)
{
    return rig_count(rig, "requests", "host:transport:") + rig_count(rig, "requests", "http:");
}

static void stock_acts_and_captures_in_one_round_trip(void **state)
{
    Rig *rig = *state;
    static const char *const levels[] = {"21", "34"};
    for (guint i = 0; i < G_N_ELEMENTS(levels); i++) {
        rig_set(rig, "api", levels[i]);
        rig_set(rig, "activity", NULL);
        rig_launch(rig, SPOOR_DRIVER_AUTO);
        assert_string_equal(spoor_device_info(rig->device)->driver, "stock");
        int before = round_trips(rig);
        g_autoptr(SpoorScreen) after = NULL;
        assert_true(spoor_device_perform(rig->device, &RIG_TAP(RIG_FIRST_BUTTON), &after, NULL, NULL));
        assert_int_equal(round_trips(rig) - before, 1);
        assert_non_null(after);
        assert_string_equal(after->activity, RIG_APP ".Second");
        assert_int_equal(after->height, 2000);
    }
}

static void server_taps_and_settles_in_five_round_trips_despite_a_proxy(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_SERVER);
    assert_string_equal(rig_get(rig, "settings/hidden_api_policy"), "");
    assert_contains(rig_get(rig, "commands"), "|--no-hidden-api-checks|");
    assert_string_equal(rig_get(rig, "settings/log.tag.appium"), "S\n");
    int before = round_trips(rig);
    rig_do(rig, RIG_TAP(RIG_FIRST_BUTTON));
    assert_shows(rig, RIG_APP ".Second");
    assert_shows(rig, RIG_APP ".Second");
    assert_in_range(round_trips(rig) - before, 4, 5);
    rig_close(rig);
    assert_contains(rig_get(rig, "events"), "force-stop io.appium");
    assert_string_equal(rig_get(rig, "settings/log.tag.appium"), "");
}

static void types_exactly_the_text(void **state)
{
    Rig *rig = *state;
    static const char *const levels[] = {"23", "34", "34"};
    static const char text[] = "a b'c\"d$e;f&g\\h%s`touch x`%%s \\n";
    for (guint i = 0; i < G_N_ELEMENTS(levels); i++) {
        rig_set(rig, "api", levels[i]);
        rig_set(rig, "field", "old");
        rig_launch(rig, drivers[i == 2]);
        rig_do(rig, RIG_TAP(RIG_FIELD));
        SpoorInput input = RIG_INPUT(TYPE, 0, text);
        input.old_length = 3;
        rig_do(rig, input);
        assert_string_equal(rig_get(rig, "field"), text);
    }
}

static void types_more_than_adb_takes_at_once(void **state)
{
    Rig *rig = *state;
    g_autofree char *text = g_strnfill(3000, '\'');
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_do(rig, RIG_INPUT(TYPE, 0, text));
    assert_string_equal(rig_get(rig, "field"), text);
}

static void never_takes_an_old_dump_for_a_new_one(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "buttons", "ERROR Killed");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_shows(rig, RIG_APP ".Main");
    rig_set(rig, "root/data/local/tmp/spoor.xml", "<hierarchy><node text=\"old\"/></hierarchy>");
    rig_set(rig, "custom.bash", "uiautomator() { event dump; echo 'ERROR: could not get idle state.' >&2; }");
    g_autoptr(SpoorScreen) screen = rig_try_capture(rig);
    assert_non_null(screen);
    assert_int_equal(screen->count, 0);
    assert_contains(screen->unreadable, "--install-server");
    assert_string_equal(screen->activity, RIG_APP ".Main");
    assert_int_equal(rig_count(rig, "events", "dump"), 2);

    rig_set(rig, "custom.bash",
            "before uiautomator; uiautomator() { if [[ -f tried ]]; then old_uiautomator \"$@\"; echo "
            "Killed; return 137;"
            " fi; touch tried; echo 'ERROR: null root node returned by UiTestAutomationBridge.'; }");
    assert_shows(rig, RIG_APP ".Main");
}

static void reads_text_that_json_cannot_hold(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "custom.bash",
            "before answer; answer() { old_answer \"$@\" | sed 's/text=\\\\\"Next/&\\\\ud83d "
            "\\\\ud83d\\\\ude00\\xff/'; }");
    rig_launch(rig, SPOOR_DRIVER_SERVER);
    g_autoptr(SpoorScreen) screen = rig_try_capture(rig);
    assert_non_null(screen);
    assert_int_equal(screen->count, 4);
    assert_string_equal(screen->widgets[2].text, "Next\uFFFD 😀\uFFFD");
}

static void explains_a_refusal_to_inject_or_clear(void **state)
{
    Rig *rig = *state;
    static const char *const refusals[] = {
        "input() { echo 'java.lang.SecurityException: needs INJECT_EVENTS' >&2; return 255; }",
        "input() { emit 8 E AndroidRuntime 'FATAL EXCEPTION: main' 'a.SecurityException: INJECT_EVENTS'; "
        "return 137; }"};
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    for (guint i = 0; i < G_N_ELEMENTS(refusals); i++) {
        rig_set(rig, "custom.bash", refusals[i]);
        assert_false(rig_try(rig, RIG_TAP(RIG_FIELD)));
        assert_error(rig, SPOOR_ERROR_DEVICE, "Security settings");
    }
    rig_set(rig, "custom.bash", "pm() { echo 'java.lang.SecurityException: no CLEAR_APP_USER_DATA'; }");
    g_clear_error(&rig->error);
    assert_false(spoor_device_clear_data(rig->device, NULL, &rig->error));
    assert_error(rig, SPOOR_ERROR_UNSUPPORTED, "--reset restart");
}

static void sends_back_only_to_a_keyboard_that_shows(void **state)
{
    Rig *rig = *state;
    bool shown = true;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_true(spoor_device_hide_keyboard(rig->device, &shown, NULL, NULL) && !shown);
    rig_set(rig, "custom.bash", "dumpsys() { printf '  mInputShown=true\\n  mIsInputViewShown=false\\n'; }");
    assert_true(spoor_device_hide_keyboard(rig->device, &shown, NULL, NULL) && !shown);
    rig_set(rig, "custom.bash", NULL);
    rig_set(rig, "keyboard", "");
    assert_true(spoor_device_hide_keyboard(rig->device, &shown, NULL, NULL) && shown);
    assert_int_equal(rig_count(rig, "events", "key 4"), 1);
    rig_set(rig, "keyboard", "");
    rig_set(rig, "suggestions", "");
    assert_true(spoor_device_hide_keyboard(rig->device, &shown, NULL, NULL) && shown);
    assert_int_equal(rig_count(rig, "events", "key 4"), 3);
    assert_shows(rig, RIG_APP ".Main");
}

static void a_scroll_does_not_fling(void **state)
{
    Rig *rig = *state;
    SpoorInput scroll = {
        .verb = SPOOR_VERB_SWIPE, .from = {5, 900}, .to = {5, 100}, .duration_ms = 300, .drags = true};
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_true(spoor_device_perform(rig->device, &scroll, NULL, NULL, NULL));
    assert_int_equal(rig_count(rig, "events", "swipe 5 900 5 100 1200"), 1);
    rig_close(rig);
    rig_set(rig, "server-installed", "");
    rig_launch(rig, SPOOR_DRIVER_SERVER);
    assert_true(spoor_device_perform(rig->device, &scroll, NULL, NULL, NULL));
    assert_int_equal(rig_count(rig, "events", "\"duration\":140,\"x\":5,\"y\":100},{\"type\":\"pointerUp\""),
                     1);
}

static void wakes_the_screen_and_stops_at_a_pin(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_set(rig, "dark", "");
    assert_shows(rig, RIG_APP ".Main");
    rig_set(rig, "locked", "");
    assert_null(rig_try_capture(rig));
    assert_error(rig, SPOOR_ERROR_LOCKED, "PIN");
    rig_set(rig, "locked", NULL);
    assert_shows(rig, RIG_APP ".Main");
}

static void waits_for_another_apps_hang_and_leaves_its_own(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_set(rig, "dialog", "Application Not Responding: com.other");
    assert_shows(rig, RIG_APP ".Main");
    assert_contains(rig_get(rig, "events"), "tap aerr_wait");
    rig_set(rig, "dialog", "Application Error: " RIG_APP);
    g_autoptr(SpoorScreen) screen = rig_try_capture(rig);
    assert_non_null(screen);
    assert_int_equal(screen->overlay, SPOOR_OVERLAY_ERROR_DIALOG);
}

static void finds_the_foreground_where_a_vendor_has_moved_it(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "custom.bash",
            "before dumpsys; focus() { :; }; dumpsys() { old_dumpsys \"$@\"; [[ $1 == activity ]] &&"
            " echo '  ResumedActivity: ActivityRecord{1 u0 " RIG_APP "/.Moved t7}'; }");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_shows(rig, RIG_APP ".Moved");
}

static void adds_the_trace_of_the_process_that_hung(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "buttons", "Hang");
    rig_set(rig, "app-pid", "41");
    rig_set(rig, "dropbox",
            "----- pid 41 at 10:00 -----\n\"main\" prio=5\n  at " RIG_APP
            ".Main.load(Main.java:8)\n\n----- end 41\n"
            "----- pid 500 at 10:00 -----\n\"main\" prio=5\n  at system.Server.run(Server.java:1)\n");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_do(rig, RIG_TAP(RIG_FIRST_BUTTON));
    g_autoptr(GPtrArray) failures = spoor_device_take_failures(rig->device, true, NULL);
    assert_int_equal(failures->len, 1);
    const SpoorFinding *anr = failures->pdata[0];
    assert_string_equal(anr->crash.frame, RIG_APP ".Main.load(Main.java:8)");
    assert_null(strstr(anr->details, "system.Server"));
}

static void pins_the_app_until_the_end(void **state)
{
    Rig *rig = *state;
    rig->options.pin = true;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_string_equal(rig_get(rig, "settings/pinned"), "7\n");
    rig_close(rig);
    assert_string_equal(rig_get(rig, "settings/pinned"), "");
}

static void sends_a_tap_once_when_the_link_drops_under_it(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "buttons", "Crash");
    rig_set(rig, "custom.bash", "after_event() { touch offline; sleep 60; }");
    for (guint i = 0; i < G_N_ELEMENTS(drivers); i++) {
        rig_launch(rig, drivers[i]);
        assert_false(rig_try(rig, RIG_TAP(RIG_FIRST_BUTTON)));
        assert_true(spoor_error_is(rig->error, SPOOR_ERROR_DISCONNECTED));
        rig_set(rig, "offline", NULL);
        assert_true(spoor_device_reconnect(rig->device, NULL, NULL));
        assert_shows(rig, "com.android.launcher3.Launcher");
        g_autoptr(GPtrArray) failures = spoor_device_take_failures(rig->device, true, NULL);
        assert_int_equal(failures->len, 1);
        assert_int_equal(rig_count(rig, "events", "tap Crash"), i + 1);
    }
}

static void never_repeats_a_tap_that_the_server_left_unanswered(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_SERVER);
    rig_set(rig, "custom.bash", "after_event() { false; }");
    rig_set(rig, "listening-6790", NULL);
    assert_null(rig_try_capture(rig));
    assert_true(spoor_error_is(rig->error, SPOOR_ERROR_DISCONNECTED));
    assert_true(spoor_device_reconnect(rig->device, NULL, NULL));
    assert_false(rig_try(rig, RIG_TAP(RIG_SECOND_BUTTON)));
    assert_int_equal(rig_count(rig, "events", "tap Count"), 1);

    rig_set(rig, "session", NULL);
    assert_shows(rig, RIG_APP ".Main");
}

static void yields_a_server_that_someone_has_taken_over(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_SERVER);
    rig_set(rig, "session", "theirs");
    assert_null(rig_try_capture(rig));
    assert_error(rig, SPOOR_ERROR_DEVICE, "another UiAutomation client");
    rig_close(rig);
    assert_int_equal(rig_count(rig, "events", "force-stop"), 0);
}

static void falls_back_when_the_server_will_not_start(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "server-installed", "");
    rig_set(rig, "custom.bash",
            "before am; am() { if [[ $1 == instrument ]]; then echo FAILED; else old_am \"$@\"; fi; }");
    rig_launch(rig, SPOOR_DRIVER_AUTO);
    assert_string_equal(spoor_device_info(rig->device)->driver, "stock");
    rig->options.driver = SPOOR_DRIVER_SERVER;
    assert_false(rig_try_open(rig));
    assert_error(rig, SPOOR_ERROR_DEVICE, "did not start: FAILED");
}

static void assert_auto_takes(Rig *rig, const char *driver)
{
    rig_launch(rig, SPOOR_DRIVER_AUTO);
    assert_string_equal(spoor_device_info(rig->device)->driver, driver);
}

static void starts_the_server_only_where_no_other_machine_can_reach_it(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "server-installed", "");
    rig_set(rig, "network", "rmnet_data0");
    assert_auto_takes(rig, "stock");
    rig_set(rig, "network", NULL);
    rig_set(rig, "custom.bash", "ip() { echo 'Cannot bind netlink socket: Permission denied' >&2; }");
    assert_auto_takes(rig, "stock");
    assert_int_equal(rig_count(rig, "commands", "am|instrument"), 0);
    rig_set(rig, "devices", "emulator-x device\n");
    assert_auto_takes(rig, "server");
}

static void runs_the_private_copy_on_a_network_once_it_is_seen_to_keep_to_loopback(void **state)
{
#define SOCKETS "  sl  local_address rem_address   st\n"
#define LISTENER(address) "   0: " address " 00000000000000000000000000000000:0000 0A 00000000:00000000\n"
    Rig *rig = *state;
    rig_set(rig, "server-installed", "");
    rig_set(rig, "network", "wlan0");
    rig_set(rig, "root/data/app/server.apk", "PK spoor-loopback-only PK");
    assert_auto_takes(rig, "stock");
    rig_set(rig, "root/proc/net/tcp", SOCKETS LISTENER("00000000:15B3"));
    rig_set(rig, "root/proc/net/tcp6", SOCKETS LISTENER("0000000000000000FFFF00000100007F:1A86"));
    assert_auto_takes(rig, "server");
    rig_set(rig, "root/proc/net/tcp6", SOCKETS LISTENER("00000000000000000000000000000000:1E82"));
    assert_auto_takes(rig, "stock");
    assert_shows(rig, RIG_APP ".Main");
}

static void await_server_stop(const Rig *rig)
{
    for (int try = 0; try < 3000 && rig_count(rig, "events", "force-stop io.appium") < 2; try++)
        g_usleep(10000);
    assert_true(rig_count(rig, "events", "force-stop io.appium") >= 2);
}

static void the_phone_stops_the_server_when_it_joins_a_network(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "server-installed", "");
    assert_auto_takes(rig, "server");
    rig_set(rig, "network", "wlan0");
    await_server_stop(rig);
    assert_null(rig_try_capture(rig));
    assert_true(spoor_device_reconnect(rig->device, NULL, NULL));
    assert_string_equal(spoor_device_info(rig->device)->driver, "stock");
    assert_shows(rig, RIG_APP ".Main");
}

static void the_phone_stops_the_server_when_adb_hangs_up(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_SERVER);
    int shell = spoor_leading_number(rig_get(rig, "instrumentation-shell"));
    assert_true(shell > 1 && kill(shell, SIGHUP) == 0);
    await_server_stop(rig);
}

static void waits_out_a_frozen_app_and_says_how_long(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "custom.bash",
            "before hierarchy; hierarchy() { rm frozen 2>/dev/null && sleep 4; old_hierarchy; }");
    rig_launch(rig, SPOOR_DRIVER_SERVER);
    rig_set(rig, "frozen", "");
    assert_shows(rig, RIG_APP ".Main");
    assert_true(spoor_device_take_freeze(rig->device) >= 4000);
    assert_int_equal(spoor_device_take_freeze(rig->device), 0);
    assert_int_equal(rig_count(rig, "commands", "am|instrument"), 1);
}

static void tries_the_servers_first_start_twice(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "server-installed", "");
    rig_set(rig, "custom.bash",
            "before am; am() { [[ $1 == instrument ]] && mkdir tried || old_am \"$@\"; }");
    assert_auto_takes(rig, "server");
}

static void stops_when_the_server_that_was_asked_for_is_gone(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_SERVER);
    rig_set(rig, "server-installed", NULL);
    rig_set(rig, "listening-6790", NULL);
    assert_null(rig_try_capture(rig));
    g_clear_error(&rig->error);
    assert_false(spoor_device_reconnect(rig->device, NULL, &rig->error));
    assert_error(rig, SPOOR_ERROR_DEVICE, "--driver stock");
}

static void launches_by_the_icon_that_the_app_has_switched_to(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_set(rig, "launchers", RIG_APP "/.BlueIcon");
    rig_set(rig, "custom.bash",
            "before am; am() { if [[ $* == *.Main ]]; then echo 'Error: Activity class {x} does not exist.';"
            " else old_am \"$@\"; fi; }");
    rig_do(rig, (SpoorInput){.verb = SPOOR_VERB_LAUNCH});
    assert_contains(rig_get(rig, "events"), "launch " RIG_APP "/" RIG_APP ".BlueIcon");
}

static void tells_a_dump_that_crashes_from_a_conflict(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_set(
        rig, "custom.bash",
        "uiautomator() { emit $$ E AndroidRuntime 'FATAL EXCEPTION: main' \"PID: $$\" a.IllegalCharacter;"
        " emit 500 I am_crash \"[$$,0,system_server,-1,a.IllegalCharacter,d83d,X.java,1]\"; return 137; }");
    g_autoptr(SpoorScreen) screen = rig_try_capture(rig);
    assert_non_null(screen);
    assert_contains(screen->unreadable, "gives no tree");
}

static void *cancel_soon(void *cancel)
{
    g_usleep(G_USEC_PER_SEC / 5);
    g_cancellable_cancel(cancel);
    return NULL;
}

static void gives_way_when_cancelled_in_a_hang(void **state)
{
    Rig *rig = *state;
    for (guint i = 0; i < G_N_ELEMENTS(drivers); i++) {
        rig_set(rig, "custom.bash",
                "before hierarchy; hierarchy() { [[ -f stuck ]] && sleep 600; old_hierarchy; }");
        rig_launch(rig, drivers[i]);
        rig_set(rig, "stuck", "");
        g_autoptr(GCancellable) cancel = g_cancellable_new();
        g_autoptr(GError) error = NULL;
        GThread *thread = g_thread_new("cancel", cancel_soon, cancel);
        assert_null(spoor_device_capture(rig->device, cancel, &error));
        g_thread_join(thread);
        assert_true(spoor_error_is_cancelled(error));
        rig_set(rig, "stuck", NULL);
        assert_shows(rig, RIG_APP ".Main");
    }
}

int main(void)
{
    g_setenv("http_proxy", "unusable://", true);
    const struct CMUnitTest tests[] = {
        rig_test(stock_acts_and_captures_in_one_round_trip),
        rig_test(server_taps_and_settles_in_five_round_trips_despite_a_proxy),
        rig_test(types_exactly_the_text),
        rig_test(types_more_than_adb_takes_at_once),
        rig_test(never_takes_an_old_dump_for_a_new_one),
        rig_test(reads_text_that_json_cannot_hold),
        rig_test(explains_a_refusal_to_inject_or_clear),
        rig_test(sends_back_only_to_a_keyboard_that_shows),
        rig_test(a_scroll_does_not_fling),
        rig_test(wakes_the_screen_and_stops_at_a_pin),
        rig_test(waits_for_another_apps_hang_and_leaves_its_own),
        rig_test(finds_the_foreground_where_a_vendor_has_moved_it),
        rig_test(adds_the_trace_of_the_process_that_hung),
        rig_test(pins_the_app_until_the_end),
        rig_test(sends_a_tap_once_when_the_link_drops_under_it),
        rig_test(never_repeats_a_tap_that_the_server_left_unanswered),
        rig_test(yields_a_server_that_someone_has_taken_over),
        rig_test(falls_back_when_the_server_will_not_start),
        rig_test(starts_the_server_only_where_no_other_machine_can_reach_it),
        rig_test(runs_the_private_copy_on_a_network_once_it_is_seen_to_keep_to_loopback),
        rig_test(the_phone_stops_the_server_when_it_joins_a_network),
        rig_test(the_phone_stops_the_server_when_adb_hangs_up),
        rig_test(waits_out_a_frozen_app_and_says_how_long),
        rig_test(tries_the_servers_first_start_twice),
        rig_test(stops_when_the_server_that_was_asked_for_is_gone),
        rig_test(launches_by_the_icon_that_the_app_has_switched_to),
        rig_test(tells_a_dump_that_crashes_from_a_conflict),
        rig_test(gives_way_when_cancelled_in_a_hang),
    };
    return cmocka_run_group_tests(tests, rig_group_setup, rig_group_teardown);
}
