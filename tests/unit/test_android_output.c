/* The parsers of what dumpsys and getevent print. */
#include "tests/support/check.h"

#include "adb/transport/shell.h"
#include "android/dumpsys.h"
#include "android/getevent.h"
#include "android/windows.h"
#include "screen/widget.h"

#define APP "com.example.app"

static void finds_the_foreground_on_every_version(G_GNUC_UNUSED void **state)
{
    static const char *const outputs[] = {
        "  mFocusedApp=AppWindowToken{1 token=Token{2 ActivityRecord{3 u0 " APP "/.Main$In t57}}}\r\n",
        "  mCurrentFocus=Window{1 u0 PopupWindow:2}\n  mFocusedApp=ActivityRecord{3 u0 " APP
        "/.Main$In} t57}\n",
        "Display: mDisplayId=2\n mFocusedApp=ActivityRecord{3 u0 cast.app/.Tv t9}\n mCurrentFocus=null\n"
        "Display: mDisplayId=0\n mCurrentFocus=Window{1 u0 x}\n mFocusedApp=ActivityRecord{3 u10 " APP "/" APP
        ".Main$In t57 f}}\n",
        "Display: mDisplayId=0\nDisplay: mDisplayId=1\n mFocusedApp=Token{ActivityRecord{3 u0 " APP
        "/.Main$In t57}}\n",
        "WINDOW MANAGER LAST ANR (dumpsys window lastanr)\n mFocusedApp=ActivityRecord{3 u0 old/.Stale t1}\n"
        "WINDOW MANAGER POLICY STATE\n  topResumedActivity=ActivityRecord{3 u0 " APP "/.Main$In t57}\n",
    };
    for (guint i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_auto(SpoorForeground) front = spoor_dumpsys_foreground(outputs[i]);
        assert_string_equal(front.package, APP);
        assert_string_equal(front.activity, APP ".Main$In");
        assert_int_equal(front.task, 57);
        assert_int_equal(front.overlay, SPOOR_OVERLAY_NONE);
    }
}

static void tells_what_lies_over_it(G_GNUC_UNUSED void **state)
{
    g_auto(SpoorForeground) hung =
        spoor_dumpsys_foreground("Display: mDisplayId=1\n init=9x9 cur=9x9\nDisplay: mDisplayId=0\n "
                                 "init=1080x2400 cur=2400x1080 app=2300x1080\n"
                                 "mCurrentFocus=Window{1 u0 Application Not Responding: " APP ":sync}\n");
    assert_int_equal(hung.overlay, SPOOR_OVERLAY_ERROR_DIALOG);
    assert_string_equal(hung.failed_process, APP ":sync");
    assert_true(hung.failed_by_anr && hung.width == 2400 && hung.height == 1080);
    g_auto(SpoorForeground) shade = spoor_dumpsys_foreground("mCurrentFocus=Window{1 u0 NotificationShade}");
    assert_int_equal(shade.overlay, SPOOR_OVERLAY_SYSTEM);
    g_auto(SpoorForeground) passing = spoor_dumpsys_foreground("mCurrentFocus=null\nmFocusedApp=null");
    assert_int_equal(passing.overlay, SPOOR_OVERLAY_TRANSITION);
    assert_null(passing.activity);
}

static void reads_the_lock_state(G_GNUC_UNUSED void **state)
{
    assert_true(spoor_dumpsys_lock_state("  getWakefulnessLocked()=Dozing").dark);
    assert_false(spoor_dumpsys_lock_state("  mWakefulness=Awake\n  mWakefulnessChanging=false").dark);
    assert_true(spoor_dumpsys_lock_state(" mShowingLockscreen=true mShowingDream=false").keyguard);
    assert_false(spoor_dumpsys_lock_state(" mShowingLockscreen=false\n  showing=true").keyguard);
    assert_true(spoor_dumpsys_lock_state("  showing=true\n  occluded=false").keyguard);
    assert_false(spoor_dumpsys_lock_state("  showing=true\n  occluded=true").keyguard);
    assert_false(spoor_dumpsys_lock_state("  showing=false\n  mIsBouncershowing=true").keyguard);
}

static void reads_a_package_and_prefers_its_own_launcher(G_GNUC_UNUSED void **state)
{
#define LAUNCHER(name) \
    "        1 " APP ".debug/" name " filter 2\n          Category: \"android.intent.category.LAUNCHER\"\n"
    g_auto(SpoorPackageDump) dump = spoor_dumpsys_package(
        "Activity Resolver Table:\n  Non-Data Actions:\n      android.intent.action.MAIN:\n" LAUNCHER(
            "leakcanary.Leaks") LAUNCHER("net.vendor.Console") LAUNCHER(APP ".DebugMenu")
            LAUNCHER(APP ".Home") "Receiver Resolver Table:\n      android.intent.action.MAIN:\n" LAUNCHER(
                ".Receiver") "Packages:\n    versionCode=42 minSdk=21\n    versionName=2.0 rc 1\n"
                             "Hidden system packages:\n    versionCode=1\n    versionName=1.0\n",
        APP ".debug");
    assert_string_equal(dump.version_code, "42");
    assert_string_equal(dump.version_name, "2.0 rc 1");
    assert_int_equal(dump.launchers->len, 4);
    assert_string_equal(spoor_choose_launcher(dump.launchers, APP ".debug"), APP ".Home");
}

static void tells_a_complaint_from_an_echo(G_GNUC_UNUSED void **state)
{
    assert_null(spoor_shell_complaint("Starting: Intent { dat=app://Error: SecurityException }\nStatus: ok"));
    g_autofree char *missing =
        spoor_shell_complaint("Error type 3\nError: Activity class {a/b} does not exist.");
    assert_string_equal(missing, "Error: Activity class {a/b} does not exist.");
    g_autofree char *denied =
        spoor_shell_complaint("Exception occurred:\njava.lang.SecurityException: Denial");
    assert_string_equal(denied, "java.lang.SecurityException: Denial");
}

#define AXES \
    "add device 1: /dev/input/event0\n    KEY (0001): 0072  009e \nadd device 2: /dev/input/event2\n" \
    "    ABS (0003): 0035  : value 0, min 100, max 4195, fuzz 0, flat 0, resolution 0\n" \
    "                0036  : value 0, min 0, max 4095, fuzz 0, flat 0, resolution 0\n"
#define SLOTS "                002f  : value 0, min 0, max 9, fuzz 0, flat 0, resolution 0\n"

/* Each of `events` is "SECONDS TYPE CODE VALUE", in hex but for the first. */
static GArray *strokes(const char *inputs, const char *events, int width, int height, int rotation)
{
    g_autoptr(SpoorGetevent) reader = spoor_getevent_new(inputs);
    g_auto(GStrv) words = g_strsplit_set(events, " ,", -1);
    for (char **word = words; *word != NULL; word += 4) {
        g_autofree char *line = g_strdup_printf(
            "[%15s] /dev/input/event2: %04x %04x %08x", word[0], (guint)g_ascii_strtoull(word[1], NULL, 16),
            (guint)g_ascii_strtoull(word[2], NULL, 16), (guint)g_ascii_strtoull(word[3], NULL, 16));
        spoor_getevent_feed(reader, line, 5);
    }
    return spoor_getevent_take(reader, width, height, rotation);
}

static void assert_touch(GArray *touches, guint position, SpoorVerb verb, int x, int y)
{
    assert_true(position < touches->len);
    SpoorTouch touch = g_array_index(touches, SpoorTouch, position);
    assert_int_equal(touch.verb, verb);
    assert_int_equal(touch.to.x, x);
    assert_int_equal(touch.to.y, y);
}

static void reads_strokes(G_GNUC_UNUSED void **state)
{
    /* The second press repeats no coordinate, and a second finger joins the third. */
    g_autoptr(GArray) touches =
        strokes(AXES SLOTS,
                "1.0 3 39 7,1.0 3 35 464,1.0 3 36 800,1.0 0 0 0,1.1 3 39 ffffffff,1.1 0 0 0,"
                "2.0 3 39 8,2.0 0 0 0,2.9 3 39 ffffffff,2.9 0 0 0,"
                "4.0 3 39 9,4.0 0 0 0,4.1 3 2f 1,4.1 3 35 fff,4.1 3 39 ffffffff,4.1 0 0 0,"
                "4.2 3 2f 0,4.2 3 36 400,4.2 0 0 0,4.3 3 39 ffffffff,4.3 0 0 0,"
                "5.0 1 9e 1,5.1 1 9e 0",
                1000, 2000, 0);
    assert_int_equal(touches->len, 4);
    assert_touch(touches, 0, SPOOR_VERB_TAP, 250, 1000);
    assert_touch(touches, 1, SPOOR_VERB_LONG_TAP, 250, 1000);
    assert_touch(touches, 2, SPOOR_VERB_SWIPE, 250, 500);
    assert_int_equal(g_array_index(touches, SpoorTouch, 3).key_code, 4);
    assert_null(spoor_getevent_new("add device 1: /dev/input/event0\n"));
}

static void turns_strokes_with_the_display(G_GNUC_UNUSED void **state)
{
    static const char unslotted[] =
        "1.0 3 35 464,1.0 3 36 200,1.0 0 2 0,1.0 3 35 fff,1.0 0 2 0,1.0 0 0 0,1.1 0 2 0,1.1 0 0 0";
    static const SpoorPoint expected[] = {{250, 250}, {250, 750}, {750, 1750}, {1750, 250}};
    for (int turns = 0; turns < 4; turns++) {
        g_autoptr(GArray) touches =
            strokes(AXES, unslotted, turns % 2 ? 2000 : 1000, turns % 2 ? 1000 : 2000, turns);
        assert_touch(touches, 0, SPOOR_VERB_TAP, expected[turns].x, expected[turns].y);
    }
}

static SpoorBars bars_of(const char *size, const char *insets)
{
    g_autofree char *text =
        g_strdup_printf("Display: mDisplayId=0\n init=1000x2000 cur=%s\n%s", size, insets);
    g_auto(SpoorForeground) front = spoor_dumpsys_foreground(text);
    return front.bars;
}

static void finds_the_bars_that_take_touches(G_GNUC_UNUSED void **state)
{
#define SOURCE(type, frame, visible) " InsetsSource id=1 type=" type " frame=" frame " visible=" visible "\n"
    SpoorBars buttons = bars_of("1000x2000", SOURCE("navigationBars", "[0,1880][1000,2000]", "true")
                                                 SOURCE("tappableElement", "[0,1880][1000,2000]", "true")
                                                     SOURCE("statusBars", "[0,0][1000,60]", "true")
                                                         SOURCE("tappableElement", "[0,0][1000,60]", "true"));
    assert_true(buttons.top == 60 && buttons.bottom == 120 && buttons.left + buttons.right == 0);
    SpoorBars gestures = bars_of("1000x2000", SOURCE("navigationBars", "[0,1950][1000,2000]", "true")
                                                  SOURCE("tappableElement", "[0,0][0,0]", "true"));
    assert_int_equal(gestures.bottom, 0);
    SpoorBars hidden =
        bars_of("1000x2000", SOURCE("ITYPE_NAVIGATION_BAR", "[0,1880][1000,2000]", "false")
                                 SOURCE("ITYPE_BOTTOM_TAPPABLE_ELEMENT", "[0,1880][1000,2000]", "true"));
    assert_int_equal(hidden.bottom, 0);
    SpoorBars turned =
        bars_of("2000x1000", SOURCE("TYPE_SIDE_BAR_1", "[1880,0][2000,1000]", "true")
                                 SOURCE("TYPE_BOTTOM_TAPPABLE_ELEMENT", "[1880,0][2000,1000]", "true"));
    assert_true(turned.right == 120 && turned.bottom == 0);

    SpoorScreenContext context = {.width = 1000, .height = 2000, .bars = buttons};
    g_autoptr(SpoorScreen) screen = spoor_screen_parse(
        "<hierarchy><node clickable='true' bounds='[0,1840][1000,2000]'/></hierarchy>", -1, &context, NULL);
    SpoorPoint at = {0};
    assert_true(spoor_widget_touch_point(screen, screen->widgets, &at));
    assert_int_equal(at.y, 1860);
}

#define WINDOW(package, name, bounds, inner) \
    "<node package='" package "' text='" name "' bounds='" bounds "'>" inner "</node>"
#define BUTTON(id) "<node resource-id='android:id/" id "' bounds='[0,0][9,9]'/>"
#define SYSTEMS_OWN \
    WINDOW("com.android.systemui", "status", "[0,0][1000,60]", "") \
    WINDOW("a.keyboard", "keys", "[0,1100][1000,2000]", "")
#define MAIN WINDOW(APP, "main", "[0,0][1000,2000]", "")

static SpoorScreen *in_front(const char *windows)
{
    g_autofree char *xml = g_strconcat("<hierarchy>", windows, "</hierarchy>", NULL);
    SpoorScreenContext context = {.package = APP, .width = 1000, .height = 2000};
    g_autoptr(SpoorScreen) all = spoor_screen_parse(xml, -1, &context, NULL);
    return spoor_windows_in_front(all);
}

static void keeps_the_apps_windows_with_the_popup_on_top(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) app = in_front(SYSTEMS_OWN WINDOW("android", "suggestions", "[0,0][500,200]", "")
                                              WINDOW(APP, "dropdown", "[0,300][500,600]", "") MAIN);
    assert_int_equal(app->count, 2);
    assert_string_equal(spoor_screen_widget_at(app, (SpoorPoint){10, 310})->text, "dropdown");
    g_autoptr(SpoorScreen) covered =
        in_front(SYSTEMS_OWN WINDOW("com.android.systemui", "prompt", "[0,0][1000,2000]", ""));
    assert_true(covered->count == 1 && g_str_equal(covered->widgets->text, "prompt"));
    assert_null(in_front(SYSTEMS_OWN));
}

static void agrees_to_nothing_that_the_system_asks(G_GNUC_UNUSED void **state)
{
    const SpoorWidget *button = NULL;
    g_autoptr(SpoorScreen) warning =
        in_front(WINDOW("android", "", "[0,0][500,500]", BUTTON("button3") BUTTON("button1")) MAIN);
    assert_true(spoor_windows_find_notice(warning, &button));
    assert_string_equal(spoor_widget_short_id(button), "button1");
    g_autoptr(SpoorScreen) question =
        in_front(WINDOW("android", "", "[0,0][500,500]", BUTTON("button2") BUTTON("button1")));
    assert_true(spoor_windows_find_notice(question, &button));
    assert_null(button);
    g_autoptr(SpoorScreen) own = in_front(WINDOW(APP, "", "[0,0][500,500]", BUTTON("button1")));
    assert_false(spoor_windows_find_notice(own, &button));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_foreground_on_every_version),
        cmocka_unit_test(tells_what_lies_over_it),
        cmocka_unit_test(reads_the_lock_state),
        cmocka_unit_test(reads_a_package_and_prefers_its_own_launcher),
        cmocka_unit_test(tells_a_complaint_from_an_echo),
        cmocka_unit_test(finds_the_bars_that_take_touches),
        cmocka_unit_test(keeps_the_apps_windows_with_the_popup_on_top),
        cmocka_unit_test(agrees_to_nothing_that_the_system_asks),
        cmocka_unit_test(reads_strokes),
        cmocka_unit_test(turns_strokes_with_the_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
