/* App models: their expressions, their errors, and what they do on the built-in phone. */
#include <glib/gstdio.h>

#include "base/error.h"
#include "sim/model.h"
#include "tests/support/check.h"
#include "tests/support/sim_driver.h"

#define APP(body) "<app package='com.example.app'>\n" body "</app>"
#define SCREEN(body) \
    APP("<var name='n' value='0'/><activity name='.A'>" body "</activity><activity name='.B'/>")

static char *evaluate(const char *text)
{
    g_autoptr(GHashTable) slots = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(slots, (void *)"n", GINT_TO_POINTER(1));
    g_hash_table_insert(slots, (void *)"names", GINT_TO_POINTER(2));
    g_auto(GStrv) values = g_strsplit("7,Ann|Bo|Cy", ",", -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorSimExpression) expression = spoor_sim_template_parse(text, slots, &error);
    return expression != NULL ? spoor_sim_evaluate(expression, values) : g_strdup(error->message);
}

static void test_expressions(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"{1 + 2 * n - 3 - 4}", "8"},
        {"{(1 + n) / 3}:{n % 4}:{n / 0}:{n - -1}", "2:3:0:8"},
        {"{n > 6 and not n == 8 or false}", "1"},
        {"{n <= 6 ? 'few' : n < 9 ? 'some' : 'many'}", "some"},
        {"{size(names)} {at(names, 4)} {at(names, -1)} {has(names, 'Bo')} {has(names, 'B')}", "3 Bo Cy 1 0"},
        {"{size('')}{at('', 3)} {length('你好')}", "0 2"},
        {"{names ~ '^A.{2}\\|'} {'{'}}", "1 {}"},
        {"{ N  AND  True }", "1"},
        {"{9999999999 * 9999999999 > 0}", "1"},
        {"{m}", "there is no variable m; declare it with <var>, or put a text in single quotes"},
        {"{n +}", "expected a variable, a number or a 'text' before \"}\""},
        {"{n", "expected } at the end"},
        {"{n ~ names}", "~ needs a pattern in single quotes on its right"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *value = evaluate(cases[i][0]);
        assert_string_equal(value, cases[i][1]);
    }
    g_autofree char *opening = g_strnfill(60000, '(');
    opening[0] = '{';
    g_autofree char *refusal = evaluate(opening);
    assert_contains(refusal, "more than 256 terms");
}

static void test_errors_give_the_line_and_the_cure(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {" \n", "m.xml:1: the file is empty"},
        {"<hierarchy/>", "m.xml:1: this is not an app model"},
        {"\n\n<?xml version='1.0'?>\n<app package='a'>\n<activity name='.A'>\n</app>",
         "m.xml:6: not well-formed"},
        {"<app package='a'>\n<activity name='.A'/>", "m.xml:2: not well-formed"},
        {"<!DOCTYPE app [<!ENTITY e SYSTEM 'other.xml'>]><app package='&e;'/>",
         "m.xml:1: a model has no DOCTYPE"},
        {"<app novel='1' format='2'/>", "format \"2\", and this spoor reads format 1"},
        {"<app package='a b'/>", "is no package name"},
        {APP(""), "m.xml:1: <app> needs at least one <activity>"},
        {APP("<button/>"), "m.xml:2: <button> cannot stand in <app>"},
        {APP("<activity/>"), "m.xml:2: <activity> needs name="},
        {APP("<activity name='.A'/>\n<activity name='com.example.app.A'/>"),
         "m.xml:3: the name com.example.app.A is"},
        {SCREEN("\n<buton/>"), "m.xml:3: there is no element <buton>"},
        {SCREEN("<progress txt='a'/>"),
         "<progress> has no attribute txt; it takes if, id, class, desc, height"},
        {SCREEN("<text>Hello</text>"), "write it as text="},
        {SCREEN("\n\n<button go='.C'/>"), "m.xml:4: there is no activity .C"},
        {SCREEN("<field input='pin'/>"), "not one of text, number, phone, email, password"},
        {SCREEN("<field var='m'/>"), "there is no variable m"},
        {SCREEN("<field var='now'/>"), "now can only be read"},
        {SCREEN("<text if='n = 1'/>"), "m.xml:2: in if: expected an operator before \"= 1\""},
        {SCREEN("<on event='qr' match='('/>"), "m.xml:2: in match: "},
        {SCREEN("<on event='enter'/>"), "the event enter never comes to <activity>"},
        {SCREEN("<button><back/><else/></button>"), "<else> must follow"},
        {SCREEN("<button><run routine='r'/></button>"), "there is no routine r"},
        {SCREEN("<list><repeat/></list>"), "<repeat> needs either"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(spoor_sim_model_parse(cases[i][0], "m.xml", &error));
        assert_true(spoor_error_is(error, SPOOR_ERROR_INPUT));
        assert_contains(error->message, cases[i][1]);
    }
}

static SpoorDevice *launch_bytes(const char *bytes, gssize length)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *filename = g_build_filename(folder, "a,b=c.xml", NULL);
    assert_true(g_file_set_contents(filename, bytes, length, NULL));
    SpoorDevice *device = test_sim_launch(filename);
    g_unlink(filename);
    g_rmdir(folder);
    return device;
}

static SpoorDevice *launch(const char *model)
{
    return launch_bytes(model, -1);
}

static void test_a_file_from_windows_reads_the_same(G_GNUC_UNUSED void **state)
{
    gsize length = 0;
    g_autofree char *bytes =
        g_convert("\r\n<?xml version='1.0' encoding='UTF-16'?>\r\n<App Package=' a.b '>\r\n"
                  "<Activity Name='.A'><TEXT text='Größe &amp; 你好'/></Activity></App>\r\n",
                  -1, "UTF-16", "UTF-8", NULL, &length, NULL);
    g_autoptr(SpoorDevice) device = launch_bytes(bytes, (gssize)length);
    test_sim_play(device, "expect activity=a.b.A\nexpect text=\"Größe & 你好\"");
}

static void test_variables_last_as_long_as_they_are_declared_to(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device =
        launch(APP("<var name='kept' value='0' persistent='true'/><var name='held' value='0'/>"
                   "<activity name='.A'><var name='own' value='0'/><button id='b' text='{kept}{held}{own}'>"
                   "<set var='kept' value='1'/><set var='held' value='1'/><set var='own' "
                   "value='1'/></button></activity>"));
    test_sim_play(device,
                  "expect text=000\ntap id=b\nhome\nlaunch resume\nexpect text=111\nback\nlaunch resume\n"
                  "expect text=110\nlaunch\nexpect text=100\nlaunch fresh\nexpect text=000");
}

static void test_the_back_stack(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = launch(
        APP("<activity name='.A'><button id='push' go='.B'/></activity>"
            "<activity name='.B' title='B'><button id='push' go='.C'/>"
            "<button id='replace'><go to='.C' stack='replace'/></button></activity>"
            "<activity name='.C'><button id='return'><go to='.A' stack='return'/></button>"
            "<button id='clear'><go to='.B' stack='clear'/></button><button id='out' go='x.y/.Z'/></activity>"
            "<activity name='x.y/.Z'/>"));
    test_sim_play(device, "tap id=push\ntap id=push\ntap id=out\nexpect activity=x.y.Z\nback\nback\n"
                          "expect activity=.B\ntap id=replace\nback\nexpect activity=.A\n"
                          "tap id=push\ntap id=push\ntap id=return\nback\nexpect activity=.Launcher\n"
                          "tap text=com.example.app\ntap id=push\ntap id=push\ntap id=clear\ntap desc=Back\n"
                          "expect activity=.Launcher");
    assert_int_equal(spoor_sim_tally(device).activities, 3);
}

static void test_lists_show_only_their_visible_rows(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device =
        launch(SCREEN("<text text='n={n}'/><list id='l'><text text='head'/><repeat count='14'>"
                      "<row id='r' text='row {index}'><set var='n' value='{index}'/></row></repeat><text "
                      "text='foot'/></list>"));
    assert_int_equal(test_sim_count(device, "id=r"), 9);
    test_sim_play(device, "scroll id=l down\nexpect text=\"row 3\"");
    assert_int_equal(test_sim_count(device, "text=\"row 2\"") + test_sim_count(device, "text=foot"), 0);
    test_sim_play(device, "scroll id=l down\nscroll id=l down\nexpect text=foot\ntap text=\"row 12\"\n"
                          "expect text=\"n=12\"\nscroll id=l up\nscroll id=l up\nexpect text=head");
}

static void test_dialogs_permissions_and_branches(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = launch(
        SCREEN("<button id='b' text='n={n}'><dialog if='n == 0' title='Sure?'><button id='yes'>"
               "<set var='n' value='1'/></button></dialog><else if='n == 1'><permission text='see' go='.B'/>"
               "</else><else><crash/></else></button><button id='off' enabled='false'><crash/></button>"));
    test_sim_play(device,
                  "tap id=off\ntap id=b\ntap 5 5\ntap id=b\nback\ntap id=b\ntap id=yes\ntap text=\"n=1\"\n"
                  "tap id=permission_deny_button\nexpect activity=.A\ntap id=b\ntap text=Allow\n"
                  "expect activity=.B\nback\ntap id=b\nexpect activity=.B");
}

static void test_typed_text_stays_exact(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = launch(SCREEN("<field id='f' hint='Name'/>"));
    test_sim_play(device, "expect text=Name\ntype id=f \"a b'c\\\"d$e;<&{n}\\\\\\n😀\"\n"
                          "expect text=\"a b'c\\\"d$e;<&{n}\\\\\\n😀\"");
}

static void test_time_passes_only_on_the_virtual_clock(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device =
        launch(APP("<activity name='.A'><text text='{now / 3600} h'/><button id='b' "
                   "go='.B'/></activity><activity name='.B'>"
                   "<on event='open'><after ms='1000'><crash/></after></on></activity>"));
    test_sim_play(device, "expect text=\"0 h\"\ntap id=b\nback\nwait 64800000\nexpect text=\"18 h\"\n"
                          "tap id=b\nwait 1000\nexpect activity=.Launcher");
}

static void test_a_model_that_never_ends_crashes_its_app(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device =
        launch(APP("<routine name='r'><run routine='r'/><run routine='r'/></routine>"
                   "<activity name='.A'><on event='open'><run routine='r'/></on></activity>"));
    g_autoptr(GPtrArray) failures = spoor_device_take_failures(device, false, NULL);
    assert_int_equal(failures->len, 1);
    assert_string_equal(((SpoorFinding *)failures->pdata[0])->crash.exception,
                        "java.lang.StackOverflowError");
}

static void test_the_logs(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = launch(SCREEN(
        "<button id='b' text='Go'><on event='long-tap'><log level='error' text='held'/></on></button>"));
    test_sim_play(device, "tap id=b\nlong-tap id=b");
    g_autoptr(GPtrArray) log = spoor_device_take_log(device);
    assert_contains(log->pdata[log->len - 1], " E A: held");
    spoor_device_sleep(device, 1000, NULL, NULL);
    g_autoptr(GBytes) bytes =
        spoor_device_read_file(device, SPOOR_SIM_HANDLER_LOG, 0, &(SpoorFileFacts){0}, NULL, NULL);
    g_autofree char *handlers = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    assert_true(g_regex_match_simple("^09:00:01\\.\\d{3}/\n(\\d+)/Go\ncom/example/app/A/onClick\n"
                                     ".*/\n\\1/Go\ncom/example/app/A/onLongClick\n$",
                                     handlers, 0, 0));
}

static void test_a_link_that_nothing_takes_is_refused(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = launch(APP("<on event='link' url='app://b' go='.B'/>"
                                               "<activity name='.A'/><activity name='.B'/>"));
    assert_string_equal(spoor_device_open_app(device, "com.example.app", NULL, NULL, NULL)->links[0],
                        "app://b");
    g_autoptr(GError) error = NULL;
    SpoorInput link = {.verb = SPOOR_VERB_LINK, .arguments = (const char *[]){"app://c", NULL}};
    assert_false(spoor_device_perform(device, &link, NULL, NULL, &error));
    assert_true(spoor_error_is(error, SPOOR_ERROR_UNSUPPORTED));
    test_sim_play(device, "stop\nlink \"app://b/1\"\nexpect activity=.B\nback\nexpect activity=.A");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_expressions),
        cmocka_unit_test(test_errors_give_the_line_and_the_cure),
        cmocka_unit_test(test_a_file_from_windows_reads_the_same),
        cmocka_unit_test(test_variables_last_as_long_as_they_are_declared_to),
        cmocka_unit_test(test_the_back_stack),
        cmocka_unit_test(test_lists_show_only_their_visible_rows),
        cmocka_unit_test(test_dialogs_permissions_and_branches),
        cmocka_unit_test(test_typed_text_stays_exact),
        cmocka_unit_test(test_time_passes_only_on_the_virtual_clock),
        cmocka_unit_test(test_a_model_that_never_ends_crashes_its_app),
        cmocka_unit_test(test_the_logs),
        cmocka_unit_test(test_a_link_that_nothing_takes_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
