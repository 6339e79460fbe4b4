/* What the checks `text`, `access` and `state` find, and what they let pass. */
#include "check/check.h"
#include "path/event_text.h"
#include "tests/support/check.h"
#include "tests/support/screens.h"

#define APP "com.example.app"
#define ROOT "FrameLayout [0,0][1080,1920]\n"

static guint count_findings(SpoorInspector *check, const char *notation)
{
    g_autoptr(SpoorScreen) screen = test_screen(APP ".Main", notation);
    g_autoptr(SpoorWatch) watch = spoor_watch_new(NULL, NULL);
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    check(&(SpoorInspection){.watch = watch, .package = APP, .screen = screen}, findings);
    return findings->len;
}

static void expect_labels(guint count, const char *labels)
{
    g_auto(GStrv) list = g_strsplit(labels, "|", -1);
    for (char **label = list; *label != NULL; label++) {
        g_autofree char *notation = g_strdup_printf(ROOT "  TextView \"%s\"", *label);
        if (count_findings(spoor_check_text, notation) != count)
            fail_msg("'%s' does not give %u findings", *label, count);
    }
}

static void text_for_the_program_is_found(void **state G_GNUC_UNUSED)
{
    expect_labels(
        1, "$NaN|NaN%|余额NaN元|Invalid Date|null|Hello, null!|Sent by undefined on Monday|(null)|null null|"
           "Chat with %s|%1$d new messages|%.2f km|Hi {{name}}|${count} items|{0} left|[object Object]|"
           "com.e.User@1a2b3c4|@string/ok|settings.profile.title|login_button_text|ERROR_NETWORK|common.ok|"
           "java.lang.IllegalStateException: no|at com.e.A.b(A.java:12)|TypeError: x is not a function|"
           "SocketTimeoutException");
}

static void ordinary_text_is_let_pass(void **state G_GNUC_UNUSED)
{
    expect_labels(
        0,
        "Nancy|NaNoWriMo|Banana|annulled|This contract is null and void|Auf null setzen|/dev/null|"
        "Undefined|50%|20%discount|100% sure|%50 indirim|https://e.com/a%d0/null|URL with %s for the query|"
        "error.log|title.txt|com.android.settings|www.example.com|john_smith|my_holiday_photo|{}|"
        "if (x == null) return;|An error occurred|Exception|Infinity War");
    assert_int_equal(
        count_findings(spoor_check_text, ROOT "  EditText \"null\"\n  TextView \"No results for null\""), 0);
    assert_int_equal(count_findings(spoor_check_text, ROOT "  Button desc=\"login_button\" clickable"), 0);
}

static void one_cause_is_one_finding(void **state G_GNUC_UNUSED)
{
    assert_int_equal(
        count_findings(spoor_check_text, ROOT "  TextView \"Ann: NaN\"\n  TextView \"Bob: NaN\""), 1);
    assert_int_equal(
        count_findings(spoor_check_text, ROOT "  TextView #sum \"NaN\"\n  TextView #mean \"NaN\""), 2);
    assert_int_equal(count_findings(spoor_check_access,
                                    ROOT "  ImageButton #star clickable [100,100][244,244]\n"
                                         "  ImageButton #star clickable [100,300][244,444]"),
                     1);
}

static void controls_need_a_label_and_a_size(void **state G_GNUC_UNUSED)
{
    static const struct {
        guint count;
        const char *widgets;
    } cases[] = {
        {1, "  ImageView clickable [100,100][244,244]"},
        {1, "  View clickable [100,100][244,244]\n    TextView \"\\uE001\" [120,120][220,220]"},
        {1, "  ImageButton desc=\"Close\" clickable [100,100][140,140]"},
        {2, "  ImageButton clickable [100,100][140,140]"},
        {0, "  ImageButton desc=\"Close\" clickable [100,100][226,226]"},
        {0, "  ImageButton clickable disabled [100,100][244,244]"},
        {0, "  View clickable [0,0][1080,1920]"},
        {0, "  Button clickable [100,100][400,244]\n  TextView \"Over it\" [150,150][350,200]"},
        {0, "  TextView \"Wi-Fi\" [0,100][800,244]\n  Switch checkable clickable [800,100][1000,244]"},
        {0, "  TextView \"Terms\" clickable [100,100][300,140]"},
        {0, "  ScrollView scrollable [0,0][1080,1000]\n    Button \"Cut off\" clickable [100,980][500,1000]"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *notation = g_strconcat(ROOT, cases[i].widgets, NULL);
        if (count_findings(spoor_check_access, notation) != cases[i].count)
            fail_msg("there are not %u findings in\n%s", cases[i].count, notation);
    }
}

/* `story` has a widget, then an event and the widget after it, and so on. "-" is the home screen. */
static guint count_losses(const char *story)
{
    g_auto(GStrv) parts = g_strsplit(story, "|", -1);
    g_autoptr(SpoorWatch) watch = spoor_watch_new(NULL, NULL);
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    g_autoptr(SpoorScreen) screen = NULL;
    for (guint i = 0; i < g_strv_length(parts); i += 2) {
        bool in_app = *parts[i] != '-';
        g_autofree char *notation = g_strconcat(ROOT "  ", parts[i], NULL);
        g_autoptr(SpoorScreen) before = g_steal_pointer(&screen);
        screen = in_app ? test_screen(APP ".Main", notation)
                        : spoor_screen_new_empty(&(SpoorScreenContext){"home", "home.Home"});
        if (before == NULL)
            continue;
        g_autoptr(SpoorStep) step = spoor_step_new(spoor_event_parse(parts[i - 1], NULL));
        step->before = g_steal_pointer(&before);
        step->after = spoor_screen_ref(screen);
        spoor_step_set_result(step, in_app);
        spoor_check_state(
            &(SpoorInspection){
                .watch = watch, .package = APP, .step = step, .screen = in_app ? screen : NULL},
            findings);
    }
    return findings->len;
}

#define TYPED "EditText #a|type id=a x|EditText #a \"x\"|"
#define TICKED "CheckBox \"A\" checkable|tap text=A|CheckBox \"A\" checkable checked|"

static void only_what_was_entered_can_be_lost(void **state G_GNUC_UNUSED)
{
    assert_int_equal(count_losses(TYPED "home|-|launch resume|EditText #a"), 1);
    assert_int_equal(count_losses(TYPED "home|-|launch resume|TextView \"The dialog has gone\""), 1);
    assert_int_equal(count_losses(TICKED "rotate landscape|CheckBox \"A\" checkable"), 1);
    assert_int_equal(count_losses(TYPED "home|-|launch resume|EditText #a \"x\""), 0);
    assert_int_equal(count_losses(TYPED "home|-|launch|EditText #a"), 0);
    assert_int_equal(count_losses(TYPED "home|-|launch resume|EditText #lock password"), 0);
    assert_int_equal(count_losses(TYPED "tap text=Clear|EditText #a|rotate landscape|EditText #a"), 0);
    assert_int_equal(count_losses("EditText #a \"A hint\"|rotate landscape|EditText #a \"A longer hint\""),
                     0);
    assert_int_equal(count_losses("EditText #a password|type id=a x|EditText #a \"•\" password|home|-|launch "
                                  "resume|EditText #a password"),
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_for_the_program_is_found),
        cmocka_unit_test(ordinary_text_is_let_pass),
        cmocka_unit_test(one_cause_is_one_finding),
        cmocka_unit_test(controls_need_a_label_and_a_size),
        cmocka_unit_test(only_what_was_entered_can_be_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
