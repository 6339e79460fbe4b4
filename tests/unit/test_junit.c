#include <libxml/parser.h>
#include <libxml/xpath.h>

#include "report/junit.h"
#include "tests/support/check.h"

static void assert_xpath(const SpoorJunit *junit, const char *query, const char *expected)
{
    g_autofree char *text = spoor_junit_format(junit);
    xmlDoc *document = xmlReadMemory(text, (int)strlen(text), NULL, NULL, XML_PARSE_NONET);
    assert_non_null(document);
    xmlXPathContext *context = xmlXPathNewContext(document);
    g_autofree char *expression = g_strdup_printf("string(%s)", query);
    xmlXPathObject *result = xmlXPathEval(BAD_CAST expression, context);
    assert_non_null(result);
    assert_string_equal((const char *)result->stringval, expected);
    xmlXPathFreeObject(result);
    xmlXPathFreeContext(context);
    xmlFreeDoc(document);
}

static void counts_each_result(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorJunit) junit = spoor_junit_new("nightly");
    assert_xpath(junit, "//testsuite/@tests", "0");
    spoor_junit_add_property(junit, "seed", "7");
    spoor_junit_add(junit,
                    &(SpoorJunitCase){.name = "a", .message = "repaired", .body = "step 2", .time_ms = 1500});
    spoor_junit_add(
        junit, &(SpoorJunitCase){.name = "b", .result = SPOOR_JUNIT_FAILURE, .type = "NPE", .time_ms = 5});
    spoor_junit_add(junit, &(SpoorJunitCase){.name = "c", .class_name = "app", .result = SPOOR_JUNIT_ERROR});
    spoor_junit_add(junit, &(SpoorJunitCase){.name = "d", .result = SPOOR_JUNIT_SKIPPED, .message = "known"});

    assert_xpath(junit, "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, //@skipped)",
                 "4111");
    assert_xpath(junit, "/testsuites/@time", "1.505");
    assert_xpath(junit, "//property[@name='seed']/@value", "7");
    assert_xpath(junit, "//testcase[@name='a']/system-out", "repaired\nstep 2");
    assert_xpath(junit, "//testcase[failure/@type='NPE']/@classname", "nightly");
    assert_xpath(junit, "//testcase[error]/@classname", "app");
    assert_xpath(junit, "//testcase[@name='d']/skipped/@message", "known");
}

static void takes_any_text(G_GNUC_UNUSED void **state)
{
    static const char text[] = "<a>&amp;]]>\"'\n\x1b\xff\xef\xbf\xbf 你好";
    static const char kept[] = "<a>&amp;]]>\"'\n\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd 你好";
    g_autoptr(SpoorJunit) junit = spoor_junit_new(text);
    spoor_junit_add(
        junit, &(SpoorJunitCase){.name = text, .result = SPOOR_JUNIT_FAILURE, .message = text, .body = text});
    assert_xpath(junit, "//testcase/@name", kept);
    assert_xpath(junit, "//failure/@message", kept);
    assert_xpath(junit, "//failure", kept);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(counts_each_result),
                                       cmocka_unit_test(takes_any_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
