/* Reading a tester's touches, and recognising where one is needed. */
#include "drive/touches.h"
#include "path/event_text.h"
#include "path/keys.h"
#include "run/handler_log.h"
#include "screen/forms.h"
#include "screen/widget.h"
#include "tests/support/check.h"
#include "tests/support/screens.h"

/* Rows are 100 high from y = 100. The last button lies where a keyboard would. */
#define FORM(user, password) \
    "LinearLayout\n  EditText #user " user "\n  EditText #pw password " password \
    "\n  Button #go \"Log in\" clickable\n" \
    "  Button #help \"Help\" [0,1500][1080,1900] clickable\n"
#define HOME "LinearLayout\n  TextView #title \"Chats\"\n"
#define TAP(y) \
    { \
        SPOOR_VERB_TAP, \
        { \
            500, y \
        } \
    }

typedef struct {
    const char *activity, *notation;
    SpoorTouch touches[6]; /* made before this screen showed; ended by one of verb 0 */
} Moment;

static void assert_read_as(const Moment *moments, gsize count, const char *expected)
{
    g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_event_free);
    for (gsize i = 1; i < count; i++) {
        g_autoptr(SpoorScreen) before = test_screen(moments[i - 1].activity, moments[i - 1].notation);
        g_autoptr(SpoorScreen) after = test_screen(moments[i].activity, moments[i].notation);
        g_autoptr(GArray) touches = g_array_new(FALSE, FALSE, sizeof(SpoorTouch));
        for (const SpoorTouch *touch = moments[i].touches; touch->verb != 0; touch++)
            g_array_append_vals(touches, touch, 1);
        spoor_touches_interpret(before, after, touches, events);
    }
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < events->len; i++) {
        g_autofree char *line = spoor_event_format(events->pdata[i]);
        g_string_append_printf(lines, "%s\n", line);
    }
    assert_string_equal(lines->str, expected);
}

static void a_login_by_hand_becomes_three_steps(void **state G_GNUC_UNUSED)
{
    const Moment moments[] = {
        {"x.Login", FORM("", "")},
        {"x.Login", FORM("focused", ""), {TAP(150)}},
        {"x.Login", FORM("focused \"al\"", ""), {TAP(1600), TAP(1700)}},
        {"x.Login", FORM("\"alice\"", "focused"), {TAP(1600), TAP(1700), TAP(1600), TAP(250)}},
        {"x.Login", FORM("\"alice\"", "focused \"••\""), {TAP(1600), TAP(1700)}},
        {"x.Home", HOME, {TAP(1700), TAP(350)}},
    };
    assert_read_as(moments, G_N_ELEMENTS(moments),
                   "type id=user \"alice\"\ntype id=pw $PASSWORD\ntap text=\"Log in\"\n");
}

static void the_keyboards_enter_is_not_the_button_under_it(void **state G_GNUC_UNUSED)
{
    const Moment moments[] = {{"x.Login", FORM("", "focused \"••\"")},
                              {"x.Home", HOME, {TAP(1600), TAP(1850)}}};
    assert_read_as(moments, 2, "manual \"Go from Login to Home by hand\"\n");
}

static void the_navigation_bars_buttons_are_keys(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) bare = test_screen("x.Login", FORM("", ""));
    SpoorScreenContext context = {.package = bare->package, .activity = "x.Login", .bars.bottom = 120};
    g_autoptr(SpoorScreen) before = spoor_screen_with_context(bare, &context);
    g_autoptr(SpoorScreen) after = test_screen("x.Home", HOME);
    const int across[] = {200, 540, 880};
    const SpoorVerb expected[] = {SPOOR_VERB_BACK, SPOOR_VERB_HOME, SPOOR_VERB_BACK};
    for (guint i = 0; i < G_N_ELEMENTS(across); i++) {
        g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_event_free);
        g_autoptr(GArray) touches = g_array_new(FALSE, FALSE, sizeof(SpoorTouch));
        g_array_append_vals(touches, &((SpoorTouch){SPOOR_VERB_TAP, {across[i], 1850}}), 1);
        spoor_touches_interpret(before, after, touches, events);
        assert_int_equal(((const SpoorEvent *)events->pdata[0])->verb, expected[i]);
    }
}

static void a_change_without_a_touch_is_a_manual_step(void **state G_GNUC_UNUSED)
{
    const Moment moments[] = {{"x.Login", FORM("", "")}, {"x.Home", HOME}};
    assert_read_as(moments, 2, "manual \"Go from Login to Home by hand\"\n");
}

static void touches_on_screens_that_were_not_seen_leave_no_silent_gap(void **state G_GNUC_UNUSED)
{
    const Moment moments[] = {{"x.Login", FORM("", "")}, {"x.Home", HOME, {TAP(1600), TAP(350)}}};
    assert_read_as(moments, 2, "manual \"Go from Login to Home by hand\"\n");
}

static void swipes_and_keys_are_read(void **state G_GNUC_UNUSED)
{
    const char *list = "ListView #list [0,0][1080,1920] scrollable\n  TextView \"a\"\n";
    const Moment moments[] = {{"x.List", list},
                              {"x.List", list, {{SPOOR_VERB_SWIPE, {500, 900}, {510, 300}}}},
                              {"x.Home", HOME, {{SPOOR_VERB_KEY, .key_code = SPOOR_KEY_BACK}}}};
    assert_read_as(moments, 3, "scroll id=list down\nback\n");
}

static void the_submit_button_is_told_from_its_neighbours(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen = test_screen(
        "x.A", "LinearLayout\n  Button #tab \"登录\" clickable\n  EditText #region\n"
               "  EditText #a hint=\"手机号\"\n  EditText #b password\n  Button \"忘记密码\" clickable\n"
               "  Button \"Log in with Google\" clickable\n  Button #c \"登录\" clickable\n");
    SpoorLoginForm form = spoor_login_form_guess(screen);
    assert_ptr_equal(form.user, test_widget(screen, "a"));
    assert_ptr_equal(form.password, test_widget(screen, "b"));
    assert_ptr_equal(form.submit, test_widget(screen, "c"));
}

static void needs_are_recognised(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][3] = {
        {"x.A", FORM("", ""), "login"},
        {"x.A", "LinearLayout\n  TextView \"Verification code\"\n  EditText #a\n", "code"},
        {"x.A", "LinearLayout\n  CheckBox \"I'm not a robot\" clickable\n", "captcha"},
        {"x.ScanActivity", "LinearLayout\n  SurfaceView\n", "scanner"},
        {"x.MyQrCodeActivity", "LinearLayout\n  TextView \"Scan my QR code\"\n", NULL},
        {"x.A", "LinearLayout\n  EditText #a password\n  EditText #b password\n", NULL},
        {"x.A", HOME, NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SpoorScreen) screen = test_screen(cases[i][0], cases[i][1]);
        const SpoorNeed *need = spoor_screen_need(screen);
        assert_int_equal(g_strcmp0(need != NULL ? need->name : NULL, cases[i][2]), 0);
    }
}

static void a_handler_log_gives_the_handlers_alone(void **state G_GNUC_UNUSED)
{
    g_autofree char *names =
        spoor_handler_log_parse("1700000000123\n2131296485 History\ncom/x/Main/onOptionsItemSelected\n"
                                "1700000000999\n7 Deck\ncom.x.Deck$1.onLongClick\n");
    assert_string_equal(names, "Main.onOptionsItemSelected,Deck$1.onLongClick");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_login_by_hand_becomes_three_steps),
        cmocka_unit_test(the_keyboards_enter_is_not_the_button_under_it),
        cmocka_unit_test(the_navigation_bars_buttons_are_keys),
        cmocka_unit_test(a_change_without_a_touch_is_a_manual_step),
        cmocka_unit_test(touches_on_screens_that_were_not_seen_leave_no_silent_gap),
        cmocka_unit_test(swipes_and_keys_are_read),
        cmocka_unit_test(the_submit_button_is_told_from_its_neighbours),
        cmocka_unit_test(needs_are_recognised),
        cmocka_unit_test(a_handler_log_gives_the_handlers_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
