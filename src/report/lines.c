#include "report/lines.h"

#include <libxml/xmlreader.h>
#include <string.h>

#include "base/error.h"
#include "report/diff.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlTextReader, xmlFreeTextReader)

enum {
    LARGEST_COUNT = G_MAXINT / 2
};

static void source_file_free(void *data)
{
    SpoorSourceFile *file = data;
    g_free(file->package);
    g_free(file->name);
    g_hash_table_unref(file->lines);
    g_free(file);
}

void spoor_lines_free(SpoorLines *lines)
{
    g_ptr_array_unref(lines->files);
    g_free(lines);
}

static SpoorSourceFile *add_file(SpoorLines *lines, const char *package, const char *name)
{
    SpoorSourceFile *file = g_new0(SpoorSourceFile, 1);
    *file = (SpoorSourceFile){g_strdup(package), g_strdup(name), g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(lines->files, file);
    return file;
}

static void add_line(SpoorSourceFile *file, int number, bool ran)
{
    g_hash_table_insert(file->lines, GINT_TO_POINTER(number), GINT_TO_POINTER(ran));
    file->count.covered += ran;
    file->count.total++;
}

SpoorLines *spoor_lines_of_probes(const SpoorProbes *probes)
{
    SpoorLines *lines = g_new0(SpoorLines, 1);
    lines->files = g_ptr_array_new_with_free_func(source_file_free);
    lines->count = (SpoorLineCount){spoor_probes_counts(probes).lines_run, spoor_probes_counts(probes).lines};
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    const GPtrArray *probed = spoor_probes_lines(probes);
    for (guint i = 0; i < probed->len; i++) {
        const SpoorProbedLine *line = probed->pdata[i];
        SpoorSourceFile *file = g_hash_table_lookup(files, line->file);
        if (file == NULL) {
            const char *slash = strrchr(line->file, '/');
            g_autofree char *package = g_strndup(line->file, slash != NULL ? slash - line->file : 0);
            file = add_file(lines, package, slash != NULL ? slash + 1 : line->file);
            g_hash_table_insert(files, (char *)line->file, file);
        }
        add_line(file, line->number, line->ran);
    }
    return lines;
}

/* Lasts until the reader moves on. */
static const char *attribute(xmlTextReader *reader, const char *name)
{
    bool found = xmlTextReaderMoveToAttribute(reader, BAD_CAST name) == 1;
    return found ? (const char *)xmlTextReaderConstValue(reader) : "";
}

static int number(xmlTextReader *reader, const char *name)
{
    gint64 value = g_ascii_strtoll(attribute(reader, name), NULL, 10);
    return (int)CLAMP(value, 0, LARGEST_COUNT);
}

static void read_element(xmlTextReader *reader, SpoorLines *lines, GString *package)
{
    const char *element = (const char *)xmlTextReaderConstName(reader);
    int depth = xmlTextReaderDepth(reader);
    if (strcmp(element, "package") == 0) {
        g_string_assign(package, attribute(reader, "name"));
    } else if (strcmp(element, "sourcefile") == 0) {
        add_file(lines, package->str, attribute(reader, "name"));
    } else if (strcmp(element, "line") == 0 && lines->files->len > 0) {
        bool ran = number(reader, "ci") > 0;
        add_line(lines->files->pdata[lines->files->len - 1], number(reader, "nr"), ran);
    } else if (depth == 1 && strcmp(element, "counter") == 0 &&
               strcmp(attribute(reader, "type"), "LINE") == 0) {
        lines->count.covered = number(reader, "covered");
        lines->count.total = lines->count.covered + number(reader, "missed");
    }
}

SpoorLines *spoor_lines_parse(GBytes *xml, const char *source, GError **error)
{
    g_autoptr(xmlTextReader) reader =
        xmlReaderForMemory(g_bytes_get_data(xml, NULL), (int)g_bytes_get_size(xml), NULL, NULL,
                           XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    g_autoptr(SpoorLines) lines = g_new0(SpoorLines, 1);
    lines->files = g_ptr_array_new_with_free_func(source_file_free);
    g_autoptr(GString) package = g_string_new(NULL);
    bool is_report = false;
    int status = -1;
    while (reader != NULL && (status = xmlTextReaderRead(reader)) == 1) {
        if (xmlTextReaderNodeType(reader) != XML_READER_TYPE_ELEMENT)
            continue;
        if (xmlTextReaderDepth(reader) == 0)
            is_report = xmlStrEqual(xmlTextReaderConstName(reader), BAD_CAST "report");
        read_element(reader, lines, package);
    }

    if (status != 0 || !is_report)
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "%s is neither JaCoCo's execution data nor a whole XML report of it", source);
    else if (lines->count.total == 0)
        spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                   "%s has no lines; it needs the app's classes, compiled with debugging information",
                   source);
    else
        return g_steal_pointer(&lines);
    return NULL;
}

static bool ends_with_path(const char *name, const char *end)
{
    gsize start = strlen(name) - strlen(end);
    return g_str_has_suffix(name, end) && (start == 0 || name[start - 1] == '/');
}

/* A source file lies in the folders of its package, except that Kotlin's need not. */
static const SpoorSourceFile *find_source(const SpoorLines *lines, const char *name)
{
    const SpoorSourceFile *best = NULL;
    const SpoorSourceFile *namesake = NULL;
    int namesakes = 0;
    for (guint i = 0; i < lines->files->len; i++) {
        const SpoorSourceFile *file = lines->files->pdata[i];
        if (!ends_with_path(name, file->name))
            continue;
        namesake = file;
        namesakes++;
        g_autofree char *end = g_build_path("/", file->package, file->name, NULL);
        if (ends_with_path(name, end) && (best == NULL || strlen(file->package) > strlen(best->package)))
            best = file;
    }
    return best == NULL && namesakes == 1 && g_str_has_suffix(name, ".kt") ? namesake : best;
}

static void append_range(GString *out, int first, int last)
{
    g_string_append_printf(out, "%s%d", out->len > 0 ? ", " : "", first);
    if (last > first)
        g_string_append_printf(out, "-%d", last);
}

static void count_changed(SpoorChangedLines *result, const SpoorSourceFile *source, const GArray *numbers)
{
    GString *missed = g_string_new(NULL);
    int first = 0;
    int last = 0;
    for (guint i = 0; source != NULL && i < numbers->len; i++) {
        int line = g_array_index(numbers, int, i);
        void *ran = NULL;
        if (!g_hash_table_lookup_extended(source->lines, GINT_TO_POINTER(line), NULL, &ran))
            continue;
        result->count.total++;
        result->count.covered += ran != NULL;
        if (ran != NULL)
            continue;
        bool continues = first != 0 && line == last + 1;
        if (first != 0 && !continues)
            append_range(missed, first, last);
        if (!continues)
            first = line;
        last = line;
    }
    if (first != 0)
        append_range(missed, first, last);
    result->missed = g_string_free(missed, FALSE);
}

static void changed_lines_free(void *data)
{
    SpoorChangedLines *changed = data;
    g_free(changed->name);
    g_free(changed->missed);
    g_free(changed);
}

GPtrArray *spoor_lines_changed(const SpoorLines *lines, const GPtrArray *changed, SpoorLineCount *sum)
{
    GPtrArray *results = g_ptr_array_new_with_free_func(changed_lines_free);
    *sum = (SpoorLineCount){0};
    for (guint i = 0; i < changed->len; i++) {
        const SpoorChangedFile *file = changed->pdata[i];
        const SpoorSourceFile *source = find_source(lines, file->name);
        bool is_code =
            source != NULL || g_str_has_suffix(file->name, ".java") || g_str_has_suffix(file->name, ".kt");
        if (!is_code || file->lines->len == 0)
            continue;
        SpoorChangedLines *result = g_new0(SpoorChangedLines, 1);
        result->name = g_strdup(file->name);
        result->measured = source != NULL;
        count_changed(result, source, file->lines);
        sum->covered += result->count.covered;
        sum->total += result->count.total;
        g_ptr_array_add(results, result);
    }
    return results;
}
