#include "report/junit.h"

#include <libxml/parser.h>
#include <libxml/tree.h>

#include "base/error.h"
#include "base/file.h"
#include "base/output.h"
#include "base/text.h"

struct SpoorJunit {
    char *name;
    xmlDoc *document;
    xmlNode *root, *suite, *properties;
    int counts[SPOOR_JUNIT_SKIPPED + 1];
    int total;
    gint64 time_ms;
};

static const char *const verdicts[] = {
    [SPOOR_JUNIT_FAILURE] = "failure", [SPOOR_JUNIT_ERROR] = "error", [SPOOR_JUNIT_SKIPPED] = "skipped"};

/* XML has no way to write most control characters, U+FFFE or U+FFFF, even as references. */
static char *xml_text(const char *text)
{
    g_autofree char *printable = spoor_text_printable_lines(text);
    GString *safe = g_string_new(printable);
    g_string_replace(safe, "\xef\xbf\xbe", "\xef\xbf\xbd", 0);
    g_string_replace(safe, "\xef\xbf\xbf", "\xef\xbf\xbd", 0);
    return g_string_free(safe, FALSE);
}

static void set_text(xmlNode *node, const char *name, const char *value)
{
    if (value == NULL)
        return;
    g_autofree char *safe = xml_text(value);
    xmlSetProp(node, BAD_CAST name, BAD_CAST safe);
}

static void set_count(xmlNode *node, const char *name, int count)
{
    g_autofree char *text = g_strdup_printf("%d", count);
    set_text(node, name, text);
}

static void set_time(xmlNode *node, gint64 ms)
{
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    set_text(node, "time", g_ascii_formatd(seconds, sizeof seconds, "%.3f", (double)ms / 1000));
}

static xmlNode *add_element(xmlNode *parent, const char *name, const char *content)
{
    g_autofree char *safe = content != NULL ? xml_text(content) : NULL;
    return xmlNewTextChild(parent, NULL, BAD_CAST name, BAD_CAST safe);
}

static void set_totals(const SpoorJunit *junit)
{
    xmlNode *nodes[] = {junit->root, junit->suite};
    for (gsize i = 0; i < G_N_ELEMENTS(nodes); i++) {
        set_count(nodes[i], "tests", junit->total);
        set_count(nodes[i], "failures", junit->counts[SPOOR_JUNIT_FAILURE]);
        set_count(nodes[i], "errors", junit->counts[SPOOR_JUNIT_ERROR]);
        set_time(nodes[i], junit->time_ms);
    }
    set_count(junit->suite, "skipped", junit->counts[SPOOR_JUNIT_SKIPPED]);
}

SpoorJunit *spoor_junit_new(const char *suite)
{
    SpoorJunit *junit = g_new0(SpoorJunit, 1);
    junit->name = g_strdup(suite);
    junit->document = xmlNewDoc(BAD_CAST "1.0");
    junit->root = xmlNewNode(NULL, BAD_CAST "testsuites");
    xmlDocSetRootElement(junit->document, junit->root);
    junit->suite = add_element(junit->root, "testsuite", NULL);
    set_text(junit->suite, "name", suite);

    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *timestamp = g_date_time_format(now, "%Y-%m-%dT%H:%M:%S");
    set_text(junit->suite, "timestamp", timestamp);
    junit->properties = add_element(junit->suite, "properties", NULL);
    return junit;
}

void spoor_junit_add_property(SpoorJunit *junit, const char *name, const char *value)
{
    xmlNode *property = add_element(junit->properties, "property", NULL);
    set_text(property, "name", name);
    set_text(property, "value", value != NULL ? value : "");
}

void spoor_junit_add(SpoorJunit *junit, const SpoorJunitCase *test)
{
    xmlNode *node = add_element(junit->suite, "testcase", NULL);
    set_text(node, "name", test->name);
    set_text(node, "classname", test->class_name != NULL ? test->class_name : junit->name);
    set_time(node, test->time_ms);
    if (test->result != SPOOR_JUNIT_PASSED) {
        xmlNode *verdict = add_element(node, verdicts[test->result], test->body);
        set_text(verdict, "message", test->message);
        if (test->result != SPOOR_JUNIT_SKIPPED)
            set_text(verdict, "type", test->type);
    } else if (test->message != NULL || test->body != NULL) {
        g_autofree char *output = g_strjoin("\n", test->message, test->body, NULL);
        add_element(node, "system-out", test->message != NULL ? output : test->body);
    }

    if (test->attachments != NULL && *test->attachments != '\0')
        add_element(node, "system-out", test->attachments);

    junit->counts[test->result]++;
    junit->total++;
    junit->time_ms += test->time_ms;
}

static void add_copy(SpoorJunit *junit, xmlNode *test, const char *device)
{
    SpoorJunitResult result = SPOOR_JUNIT_PASSED;
    for (xmlNode *child = xmlFirstElementChild(test); child != NULL; child = xmlNextElementSibling(child))
        result =
            MAX((int)result, spoor_name_index(verdicts, G_N_ELEMENTS(verdicts), (const char *)child->name));
    xmlChar *seconds = xmlGetProp(test, BAD_CAST "time");
    junit->time_ms +=
        seconds != NULL ? (gint64)(g_ascii_strtod((const char *)seconds, NULL) * 1000 + 0.5) : 0;
    xmlFree(seconds);
    junit->counts[result]++;
    junit->total++;
    g_autofree char *where = g_strconcat("on ", device, NULL);
    add_element(xmlAddChild(junit->suite, xmlDocCopyNode(test, junit->document, 1)), "system-err", where);
}

bool spoor_junit_add_report(SpoorJunit *junit, const char *filename, const char *device)
{
    xmlDoc *document = xmlReadFile(filename, NULL,
                                   XML_PARSE_NONET | XML_PARSE_NOBLANKS | XML_PARSE_HUGE | XML_PARSE_NOERROR |
                                       XML_PARSE_NOWARNING);
    xmlNode *suite = xmlFirstElementChild(xmlDocGetRootElement(document));
    bool has_suite = suite != NULL;
    for (xmlNode *node = xmlFirstElementChild(suite); node != NULL; node = xmlNextElementSibling(node))
        if (xmlStrEqual(node->name, BAD_CAST "testcase"))
            add_copy(junit, node, device);
    xmlFreeDoc(document);
    return has_suite;
}

void spoor_junit_add_finding(SpoorJunit *junit, const SpoorFindingRecord *record, bool fails)
{
    const SpoorFinding *finding = record->finding;
    const char *noun = spoor_finding_noun(finding);
    g_autofree char *known = g_strconcat("a known ", noun, NULL);
    g_autofree char *body =
        g_strdup_printf("spoor replay %s:%" G_GINT64_FORMAT "\n\n%s", noun, record->id, finding->details);
    /* GitLab keeps only the first case of each name, and titles repeat. */
    g_autofree char *name = g_strdup_printf("%s:%" G_GINT64_FORMAT " %s", noun, record->id, finding->title);
    SpoorJunitCase test = {
        .name = name,
        .result = fails ? SPOOR_JUNIT_FAILURE : SPOOR_JUNIT_SKIPPED,
        .type = spoor_finding_is_crash(finding) ? finding->crash.exception : finding->kind,
        .message = !fails && record->known ? known : finding->title,
        .body = body,
    };
    spoor_junit_add(junit, &test);
}

char *spoor_junit_format(const SpoorJunit *junit)
{
    set_totals(junit);
    xmlChar *xml = NULL;
    int length = 0;
    xmlDocDumpFormatMemoryEnc(junit->document, &xml, &length, "UTF-8", 1);
    char *text = g_strndup((const char *)xml, length);
    xmlFree(xml);
    return text;
}

bool spoor_junit_write(const SpoorJunit *junit, const char *filename, GError **error)
{
    if (spoor_file_has_content(filename) && !spoor_file_has_mark(filename, "<testsuite"))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s is no JUnit report, so it is not replaced; write --junit REPORT.xml", filename);
    g_autofree char *text = spoor_junit_format(junit);
    return spoor_write_file(filename, text, -1, error);
}

void spoor_junit_free(SpoorJunit *junit)
{
    if (junit == NULL)
        return;
    xmlFreeDoc(junit->document);
    g_free(junit->name);
    g_free(junit);
}
