#include "tests/support/check.h"

#include "path/order.h"

/* The right column is what released libraries hold. */
static void each_order_has_one_spelling(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"RULE login Activity=.A text=Hi # why", "rule text=\"Hi\" activity=.A login"},
        {"rule activity=com.x/.A \"sign in\"", "rule activity=com.x/.A \"sign in\""},
        {"block activity=com.x/.A  id=\"ok\"", "block id=ok activity=com.x.A"},
        {"block activity=.A", "block activity=.A"},
        {"allow \"org.browser\"", "allow org.browser"},
        {"bind alice id=user", "bind id=user \"alice\""},
        {"bind id=user a=b", "bind id=user \"a=b\""},
        {"bind id=pw $PASSWORD", "bind id=pw $PASSWORD"},
        {"bind id=pw \"$PASSWORD\"", "bind id=pw \"$PASSWORD\""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *once = spoor_order_normalise(cases[i][0], NULL);
        g_autofree char *twice = spoor_order_normalise(once, NULL);
        assert_string_equal(once, cases[i][1]);
        assert_string_equal(twice, cases[i][1]);
    }
}

static void only_a_rule_runs_a_path(void **state G_GNUC_UNUSED)
{
    g_autofree char *path = spoor_order_rule_path("rule text=login \"sign in\"");
    g_autofree char *renamed = spoor_order_normalise("rule text=login login", "enter");
    g_autofree char *bind = spoor_order_normalise("bind id=a login", "enter");
    assert_string_equal(path, "sign in");
    assert_string_equal(renamed, "rule text=\"login\" enter");
    assert_string_equal(bind, "bind id=a \"login\"");
    assert_null(spoor_order_rule_path("bind id=a login"));
}

static void bad_orders_are_refused(void **state G_GNUC_UNUSED)
{
    static const char *const lines[] = {"",
                                        "tap id=a",
                                        "block",
                                        "block Logout",
                                        "block colour=red",
                                        "block text=\"open",
                                        "block activity=",
                                        "block activity=.A activity=.B",
                                        "rule login",
                                        "rule id=a",
                                        "rule id=a one two",
                                        "allow",
                                        "allow id=a org.browser",
                                        "bind id=a",
                                        "bind alice",
                                        "bind activity=.A alice"};
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_auto(SpoorParsedOrder) order = {0};
        g_autoptr(GError) error = NULL;
        if (spoor_order_parse(&order, lines[i], &error) || error == NULL)
            fail_msg("'%s' is not refused", lines[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_order_has_one_spelling),
        cmocka_unit_test(only_a_rule_runs_a_path),
        cmocka_unit_test(bad_orders_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
