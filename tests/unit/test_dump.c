#include "base/limits.h"
#include "path/step.h"
#include "screen/identity.h"
#include "tests/support/check.h"

static SpoorScreen *parse(const char *xml)
{
    g_autoptr(GError) error = NULL;
    SpoorScreen *screen = spoor_screen_parse(xml, -1, NULL, &error);
    assert_no_error(error);
    return screen;
}

static void assert_refused(const char *xml, gssize length, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorScreen) screen = spoor_screen_parse(xml, length, NULL, &error);
    assert_null(screen);
    assert_non_null(error);
    assert_contains(error->message, cause);
}

static const char stock[] =
    "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation=\"1\">"
    "<node index=\"0\" text=\"\" resource-id=\"\" class=\"android.widget.FrameLayout\" package=\"p\" "
    "content-desc=\"\" "
    "clickable=\"false\" enabled=\"true\" bounds=\"[0,0][200,100]\">"
    "<node index=\"2\" text='Say \"hi\" &amp; go' resource-id=\"p:id/ok\" class=\"android.widget.Button\" "
    "package=\"p\" "
    "content-desc=\"\" clickable=\"true\" enabled=\"false\" bounds=\"[-5,10][50,40]\" /></node></hierarchy>";

static void both_dialects_give_one_screen(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) first = parse(stock);
    g_autoptr(SpoorScreen) second =
        parse("<hierarchy index=\"0\" class=\"hierarchy\" rotation=\"1\" width=\"200\" height=\"100\">\r\n"
              "  <android.widget.FrameLayout package=\"p\" text=\"\" enabled=\"true\" "
              "bounds=\"[0,0][200,100]\" window-id=\"7\">\r\n"
              "    <android.widget.Button package=\"p\" class=\"android.widget.Button\" text=\"Say "
              "&quot;hi&quot; &amp; go\" "
              "resource-id=\"p:id/ok\" clickable=\"true\" enabled=\"false\" bounds=\"[-5,10][50,40]\" "
              "displayed=\"true\"/>\r\n"
              "  </android.widget.FrameLayout>\r\n</hierarchy>");
    assert_int_equal(first->count, 2);
    assert_int_equal(first->rotation, 1);
    assert_string_equal(first->widgets[1].text, "Say \"hi\" & go");
    assert_int_equal(first->widgets[1].flags, SPOOR_WIDGET_CLICKABLE);
    assert_int_equal(first->widgets[1].bounds.left, -5);
    assert_ptr_equal(first->widgets[1].parent, first->widgets);
    assert_int_equal(first->digest, second->digest);
}

static void every_truncation_is_an_error(void **state G_GNUC_UNUSED)
{
    for (gssize length = 0; length < (gssize)strlen(stock); length++)
        assert_refused(stock, length, "hierarchy");
}

static void a_hole_in_the_middle_is_an_error(void **state G_GNUC_UNUSED)
{
    assert_refused("<hierarchy><node text=\"a\"><node text=\"b</hierarchy>", -1, "damaged");
    assert_refused("<hierarchy><node><node/></hierarchy>", -1, "damaged");
}

static void text_around_the_dump_is_ignored(void **state G_GNUC_UNUSED)
{
    g_autofree char *noisy =
        g_strconcat("WARNING: linker: x\n", stock, "UI hierchary dumped to: /dev/tty\nKilled", NULL);
    g_autoptr(SpoorScreen) screen = parse(noisy);
    g_autoptr(SpoorScreen) empty = parse("<?xml version='1.0'?><hierarchy rotation=\"0\" />");
    assert_int_equal(screen->count, 2);
    assert_int_equal(empty->count, 0);
}

static void what_xml_forbids_is_repaired(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"&#55357;&#56832;", "😀"},
        {"\xed\xa0\xbd\xed\xb8\x80", "😀"},
        {"&#128512;&#x4F60;", "😀你"},
        {"a&#55357;b", "a\uFFFDb"},
        {"&#0;&#27;", "\uFFFD\uFFFD"},
        {"a\x1b[2Jb", "a\uFFFD[2Jb"},
        {"a\xff\xfe", "a\uFFFD\uFFFD"},
        {"1&#10;2", "1\n2"},
        {"false", "false"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *xml = g_strdup_printf("<hierarchy><node text=\"%s\"/></hierarchy>", cases[i][0]);
        g_autoptr(SpoorScreen) screen = parse(xml);
        assert_string_equal(screen->widgets->text, cases[i][1]);
    }
}

static void entities_are_never_defined(void **state G_GNUC_UNUSED)
{
    assert_refused("<!DOCTYPE h [<!ENTITY e \"x\">]><hierarchy><node text=\"&e;\"/></hierarchy>", -1,
                   "damaged");
}

static void depth_is_kept_up_to_the_limit(void **state G_GNUC_UNUSED)
{
    for (int depth = SPOOR_MAX_DUMP_DEPTH; depth <= SPOOR_MAX_DUMP_DEPTH + 1; depth++) {
        g_autoptr(GString) xml = g_string_new("<hierarchy>");
        for (int i = 0; i < 2 * depth; i++)
            g_string_append(xml, i < depth ? "<node>" : "</node>");
        g_string_append(xml, "</hierarchy>");
        g_autoptr(SpoorScreen) screen = depth == SPOOR_MAX_DUMP_DEPTH ? parse(xml->str) : NULL;
        if (screen != NULL)
            assert_int_equal(screen->widgets[screen->count - 1].depth, depth - 1);
        else
            assert_refused(xml->str, -1, "limit");
    }
}

static char *random_dump(GRand *random)
{
    static const char *const texts[] = {"",     "a",         "&lt;&amp;&quot;", "&#9;&#10;&#13;",
                                        " 你 ", "&#128512;", "x='y'",           "false"};
    GString *xml = g_string_new("<hierarchy rotation=\"2\">");
    int open = 0;
    for (int i = g_rand_int_range(random, 0, 30); i > 0 || open > 0; i--) {
        if (open > 0 && (i <= 0 || g_rand_boolean(random))) {
            g_string_append(xml, "</node>");
            open--;
            continue;
        }
        g_string_append_printf(xml,
                               "<node class=\"C%d\" text=\"%s\" content-desc=\"%s\" hint=\"%s\" error=\"%s\" "
                               "%s=\"%s\" bounds=\"[%d,0][9,9]\">",
                               i, texts[g_rand_int(random) % 8], texts[g_rand_int(random) % 8],
                               texts[g_rand_int(random) % 8], texts[g_rand_int(random) % 8],
                               spoor_widget_flag_name(g_rand_int_range(random, 0, SPOOR_WIDGET_FLAG_COUNT)),
                               g_rand_boolean(random) ? "true" : "false", g_rand_int_range(random, -9, 9));
        open++;
    }
    return g_string_free(g_string_append(xml, "</hierarchy>"), FALSE);
}

static void a_stored_screen_reads_back_the_same(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autofree char *dump = random_dump(random);
        g_autoptr(SpoorScreen) screen =
            spoor_screen_parse(dump, -1, &(SpoorScreenContext){"p", "p.A$\"B", 10, 20}, NULL);
        assert_non_null(screen);
        g_autofree char *stored = spoor_screen_to_xml(screen);
        g_autoptr(SpoorScreen) again = parse(stored);
        g_autofree char *stored_again = spoor_screen_to_xml(again);
        assert_int_equal(again->digest, screen->digest);
        assert_string_equal(stored_again, stored);
    }
}

/* Path files and libraries hold these hashes. */
static void the_stored_hashes_never_change(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen = parse(
        "<hierarchy package='a' activity='a.B'><node class='C' resource-id='a:id/d' text='E' "
        "content-desc='F' "
        "hint='G' clickable='true' focused='true' bounds='[1,2][3,4]'><node class='H'/></node></hierarchy>");
    assert_int_equal(screen->digest, G_GUINT64_CONSTANT(0x94b449aa7d863720));
    assert_int_equal(spoor_screen_shape(screen), G_GUINT64_CONSTANT(0x3b7ebcd8fdf2e9b9));
    assert_int_equal(spoor_screen_content(screen), G_GUINT64_CONSTANT(0xc897d134dddd49a3));
}

static void secrets_are_blanked_before_hashing(void **state G_GNUC_UNUSED)
{
    const char *const secrets[] = {"hunter2", "s3cret", NULL};
    g_autoptr(SpoorScreen) first = parse("<hierarchy><node text=\"is hunter2!\" error=\"hunter2\"/><node "
                                         "password=\"true\" text=\"••x\"/></hierarchy>");
    g_autoptr(SpoorScreen) second =
        parse("<hierarchy><node text=\"is s3cret!\"/><node password=\"true\" text=\"•••\"/></hierarchy>");
    g_autoptr(SpoorScreen) first_blanked = spoor_screen_redact(first, secrets, NULL);
    g_autoptr(SpoorScreen) second_blanked = spoor_screen_redact(second, secrets, NULL);
    g_autofree char *stored = spoor_screen_to_xml(first_blanked);
    assert_null(strstr(stored, "hunter2"));
    assert_string_equal(first_blanked->widgets[1].text, "•••");
    assert_int_equal(first_blanked->digest, second_blanked->digest);
}

static void a_toast_is_in_no_identity_but_stays_with_its_step(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorStep) step = spoor_step_new(spoor_event_new(SPOOR_VERB_BACK, NULL));
    step->before = parse("<hierarchy><node text=\"A\"/></hierarchy>");
    step->after = parse("<hierarchy><node text=\"A\"/><android.widget.Toast text=\"Saved\"/></hierarchy>");
    guint64 (*identities[])(const SpoorScreen *) = {spoor_screen_content, spoor_screen_census,
                                                    spoor_screen_shape, spoor_screen_state};
    for (gsize i = 0; i < G_N_ELEMENTS(identities); i++)
        assert_true(identities[i](step->before) == identities[i](step->after));
    spoor_step_set_result(step, true);
    g_autofree char *result = spoor_step_describe_result(step);
    assert_string_equal(result, "no change  toast \"Saved\"");
}

static void an_empty_password_field_keeps_its_hint(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen =
        parse("<hierarchy><node password=\"true\" text=\"Passwort\"/></hierarchy>");
    g_autoptr(SpoorScreen) blanked = spoor_screen_redact(screen, NULL, NULL);
    assert_string_equal(blanked->widgets->text, "Passwort");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_dialects_give_one_screen),
        cmocka_unit_test(every_truncation_is_an_error),
        cmocka_unit_test(a_hole_in_the_middle_is_an_error),
        cmocka_unit_test(text_around_the_dump_is_ignored),
        cmocka_unit_test(what_xml_forbids_is_repaired),
        cmocka_unit_test(entities_are_never_defined),
        cmocka_unit_test(depth_is_kept_up_to_the_limit),
        cmocka_unit_test(a_stored_screen_reads_back_the_same),
        cmocka_unit_test(the_stored_hashes_never_change),
        cmocka_unit_test(secrets_are_blanked_before_hashing),
        cmocka_unit_test(a_toast_is_in_no_identity_but_stays_with_its_step),
        cmocka_unit_test(an_empty_password_field_keeps_its_hint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
