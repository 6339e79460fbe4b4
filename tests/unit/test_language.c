#include "command/command.h"
#include "command/language.h"
#include "path/event_text.h"
#include "path/path.h"
#include "tests/support/check.h"
#include "tests/support/screens.h"

#define HEADER "spoor-path 1\napp com.x\n"

static void assert_reads_as(const char *line, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorEvent) event = spoor_event_parse(line, &error);
    assert_no_error(error);
    g_autofree char *text = spoor_event_format(event);
    assert_string_equal(text, expected);
}

static void assert_refused(const char *line, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_auto(SpoorCommand) command = {0};
    assert_false(spoor_command_parse(&command, line, &error));
    assert_non_null(error);
    assert_contains(error->message, cause);
}

static void every_example_of_the_table_parses(void **state G_GNUC_UNUSED)
{
    for (int verb = 0; verb < SPOOR_VERB_COUNT; verb++) {
        const SpoorVerbSpec *spec = spoor_verb_spec((SpoorVerb)verb);
        g_autoptr(SpoorEvent) event = spoor_event_parse(spec->example, NULL);
        assert_non_null(event);
        assert_int_equal(event->verb, verb);
        assert_null(spoor_control_find(spec->name));
    }
}

static void case_and_spacing_do_not_matter(void **state G_GNUC_UNUSED)
{
    assert_reads_as("  TAP\tText=\"Log in\"  ONCE  GAP=20 # why", "tap text=\"Log in\" once gap=20");
    assert_reads_as("scroll DOWN id=list", "scroll id=list down");
    assert_reads_as("type text='User name' 'it's \"$5\" \\n' #why",
                    "type text=\"User name\" \"it's \\\"$5\\\" \\\\n\"");
    assert_reads_as("type id=user O'Brien # why", "type id=user \"O'Brien\"");
    assert_reads_as("scroll id=list down #2", "scroll id=list down");
    assert_reads_as("link myapp://pay?id=1#top", "link \"myapp://pay?id=1#top\"");
    assert_reads_as("intent VIEW userId=7", "intent VIEW \"userId=7\"");
    assert_reads_as("type id=a \"\\u4F60\\uD83D\\uDE00\\u001b\"", "type id=a \"你😀\\u001B\"");
}

static void only_a_bare_name_is_a_reference(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorEvent) reference = spoor_event_parse("type id=a $PIN", NULL);
    g_autoptr(SpoorEvent) literal = spoor_event_parse("type id=a \"$PIN\"", NULL);
    assert_true(spoor_event_uses_secret(reference));
    assert_false(spoor_event_uses_secret(literal));
    assert_string_equal(spoor_event_argument(literal, 0), "$PIN");
}

static void mistakes_are_named(void **state G_GNUC_UNUSED)
{
    assert_refused("tap text=\"open", "not closed");
    assert_refused("type id=user 'alice", "not closed");
    assert_refused("type id=user ‘alice’", "curly");
    assert_refused("type id=user Order #12", "starts a comment");
    assert_refused("type id=colour #ff0000", "starts a comment");
    assert_refused("tap text=Join #general", "starts a comment");
    assert_refused("secret PASSWORD two #words", "starts a comment");
    assert_refused("tap text=Log in", "in quotes");
    assert_refused("tap text=“Log in”", "curly");
    assert_refused("tap text = x", "no space");
    assert_refused("tap id=a id=b", "twice");
    assert_refused("tap id=a index=-1", "whole number");
    assert_refused("type id=a \"C:\\dir\"", "escape");
    assert_refused("scroll sideways", "up|down|left|right");
    assert_refused("location 48,8 2", "decimal point");
    assert_refused("sms \"1\\nkill\" hi", "digits");
    assert_refused("save", "save NAME");
    assert_refused("tpa id=a", "no command 'tpa'");
}

static void a_mistake_does_not_repeat_what_was_to_be_typed(void **state G_GNUC_UNUSED)
{
    g_autoptr(GError) error = NULL;
    assert_null(spoor_event_parse("type id=password correct horse", &error));
    assert_non_null(error);
    assert_null(strstr(error->message, "horse"));
}

static char *random_text(GRand *random)
{
    static const char *const pieces[] = {"a", " ",  "\"", "\\",   "\n",   "\t",      "#",   "$",  "=",
                                         "@", "你", "😀",  "\x1b", "once", "--image", "id=", "\r", "\xc2\xa0"};
    GString *text = g_string_new(NULL);
    for (int i = g_rand_int_range(random, 1, 5); i > 0; i--)
        g_string_append(text, pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)]);
    return g_string_free(text, FALSE);
}

static SpoorEvent *random_event(GRand *random)
{
    static const SpoorVerb verbs[] = {SPOOR_VERB_TYPE, SPOOR_VERB_QR, SPOOR_VERB_INCLUDE, SPOOR_VERB_EXPECT};
    g_autofree char *text = random_text(random);
    SpoorEvent *event = spoor_event_new(verbs[g_rand_int(random) % G_N_ELEMENTS(verbs)], text, NULL);
    if (event->verb == SPOOR_VERB_TYPE)
        event->selector = (SpoorSelector){.id = random_text(random),
                                          .text = random_text(random),
                                          .on = SPOOR_WIDGET_CHECKED,
                                          .has_index = true,
                                          .index = 3};
    event->optional = g_rand_boolean(random);
    event->hints =
        (SpoorHints){.widget = {random_text(random), .label = random_text(random), .bounds = {-1, 2, 3, 4}},
                     .has_touch = g_rand_boolean(random),
                     .before = {random_text(random), G_MAXUINT64, 1, 2},
                     .effect = SPOOR_EFFECT_LEFT,
                     .chooser = SPOOR_BY_HAND,
                     .delay_ms = 7};
    return event;
}

static void any_path_reads_back_the_same(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 500; round++) {
        g_autoptr(SpoorPath) path = spoor_path_new("com.x", SPOOR_RESET_CLEAR);
        path->note = random_text(random);
        g_autofree char *tag = random_text(random);
        spoor_path_add_tag(path, tag);
        for (int i = 0; i < 3; i++)
            g_ptr_array_add(path->events, random_event(random));
        g_autofree char *text = spoor_path_format(path, true);
        g_autoptr(GError) error = NULL;
        g_autoptr(SpoorPath) again = spoor_path_parse(text, "random", &error);
        assert_no_error(error);
        g_autofree char *text_again = spoor_path_format(again, true);
        const SpoorEvent *first = path->events->pdata[0], *first_again = again->events->pdata[0];
        assert_string_equal(text_again, text);
        assert_string_equal(again->note, path->note);
        assert_string_equal(spoor_event_argument(first_again, 0), spoor_event_argument(first, 0));
        assert_string_equal(first_again->hints.widget.label, first->hints.widget.label);
    }
}

static void comments_stay_where_they_are(void **state G_GNUC_UNUSED)
{
    const char *text =
        "# top\n" HEADER "reset none\n\n# above\n#\nback  # beside\n    @ effect=none\n# below\n";
    g_autoptr(SpoorPath) path = spoor_path_parse(text, "x", NULL);
    g_autofree char *again = spoor_path_format(path, true);
    assert_string_equal(again, text);
}

static void a_bad_path_file_gives_its_line(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"back\n", "f:1: a path file starts"},
        {"spoor-path 2\n", "f:1: this is format 2"},
        {HEADER "\nsecret A run x\n", "f:4: 'secret' is not an event"},
        {HEADER "@ effect=none\n", "f:3: this line of hints"},
        {HEADER "back\nreset clear\n", "f:4: move 'reset'"},
        {"spoor-path 1\napp \"a b\"\n", "f:2: 'a b' is not a package"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(spoor_path_parse(cases[i][0], "f", &error));
        assert_non_null(error);
        assert_contains(error->message, cases[i][1]);
    }
}

static SpoorScreen *login_screen(void)
{
    return test_screen(
        "com.x.Login",
        "LinearLayout\n  EditText #user\n  EditText #secret password\n  Button #go \"Log in\" clickable\n");
}

static void assert_completes(const char *line, const char *expected)
{
    g_autoptr(SpoorScreen) screen = login_screen();
    SpoorCompletionContext context = {screen, (const char *const[]){"my login", NULL},
                                      (const char *const[]){"com.x.Login", NULL}};
    int start = 0;
    g_auto(GStrv) words = spoor_language_complete(line, &context, &start);
    g_autofree char *joined = g_strjoinv("|", words);
    assert_string_equal(joined, expected);
}

static void completion_knows_commands_widgets_and_paths(void **state G_GNUC_UNUSED)
{
    assert_completes("sha", "shake|share");
    assert_completes("tap text=\"Log i", "text=\"Log in\"");
    assert_completes("tap text=l", "text=\"Log in\"");
    assert_completes("type ", "id=user|id=secret");
    assert_completes("replay m", "\"my login\"");
    assert_completes("expect activity=.", "activity=.Login");
    assert_completes("replay x --t", "--times|--timed|--throttle");
    assert_completes("set strategy m", "monkey");
    assert_completes("rotate l", "landscape");
}

static void passwords_stay_out_of_the_history(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen = login_screen();
    const char *const kept[] = {"type id=user alice", "type id=secret $PASSWORD", "tap id=go",
                                "path rm login", "key-bind F5 type id=secret $PASSWORD"};
    const char *const dropped[] = {"type id=secret hunter2", "type id=secrte hunter2",
                                   "tpye id=secret hunter2", "type id=secret \"hunter2",
                                   "SECRET A hunter2",       "bind id=secret hunter2"};
    const char *const dropped_anywhere[] = {"key-bind F5 secret A hunter2", "\"secret\" A hunter2",
                                            "path insert login 2 type id=password hunter2",
                                            "path insert login 2 \"type id=password hunter2\""};
    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
        assert_true(spoor_language_may_keep(kept[i], screen));
    for (gsize i = 0; i < G_N_ELEMENTS(dropped); i++)
        assert_false(spoor_language_may_keep(dropped[i], screen));
    for (gsize i = 0; i < G_N_ELEMENTS(dropped_anywhere); i++)
        assert_false(spoor_language_may_keep(dropped_anywhere[i], NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_of_the_table_parses),
        cmocka_unit_test(case_and_spacing_do_not_matter),
        cmocka_unit_test(only_a_bare_name_is_a_reference),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_mistake_does_not_repeat_what_was_to_be_typed),
        cmocka_unit_test(any_path_reads_back_the_same),
        cmocka_unit_test(comments_stay_where_they_are),
        cmocka_unit_test(a_bad_path_file_gives_its_line),
        cmocka_unit_test(completion_knows_commands_widgets_and_paths),
        cmocka_unit_test(passwords_stay_out_of_the_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
