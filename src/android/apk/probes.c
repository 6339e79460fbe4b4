#include "android/apk/probes.h"

#include <stdlib.h>

#include "base/text.h"

typedef struct {
    SpoorProbedLine *line; /* NULL for a method's probe. A lambda shares its line with the method around it */
    bool ran;
} Probe;

struct SpoorProbes {
    GArray *probes;
    GPtrArray *lines;
    GStringChunk *files;
    SpoorCodeCounts counts;
};

static guint hash_line(gconstpointer data)
{
    const SpoorProbedLine *line = data;
    return g_direct_hash(line->file) * 31 + (guint)line->number;
}

static gboolean same_line(gconstpointer a, gconstpointer b)
{
    const SpoorProbedLine *first = a, *second = b;
    return first->file == second->file && first->number == second->number;
}

static void add_method(SpoorProbes *probes, const char *file, char *numbers, GHashTable *known)
{
    g_array_append_val(probes->probes, (Probe){0});
    probes->counts.methods++;
    for (char *end = numbers; *numbers != '\0'; numbers = end) {
        SpoorProbedLine line = {file, (int)MIN(strtoul(numbers, &end, 10), G_MAXINT)};
        if (end == numbers)
            return;
        Probe probe = {g_hash_table_lookup(known, &line)};
        if (probe.line == NULL) {
            probe.line = g_memdup2(&line, sizeof line);
            g_hash_table_add(known, probe.line);
            g_ptr_array_add(probes->lines, probe.line);
            probes->counts.lines++;
        }
        g_array_append_val(probes->probes, probe);
    }
}

SpoorProbes *spoor_probes_new(const char *list)
{
    g_autoptr(SpoorProbes) probes = g_new0(SpoorProbes, 1);
    probes->probes = g_array_new(FALSE, FALSE, sizeof(Probe));
    probes->lines = g_ptr_array_new_with_free_func(g_free);
    probes->files = g_string_chunk_new(4096);
    g_autoptr(GHashTable) known = g_hash_table_new(hash_line, same_line);
    g_autofree char *copy = g_strdup(list);
    char *cursor = copy;
    const char *file = "";
    for (char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        if (*line == '@')
            file = g_string_chunk_insert_const(probes->files, line + 1);
        else
            add_method(probes, file, line, known);
    }
    return probes->probes->len > 0 ? g_steal_pointer(&probes) : NULL;
}

void spoor_probes_free(SpoorProbes *probes)
{
    g_array_unref(probes->probes);
    g_ptr_array_unref(probes->lines);
    g_string_chunk_free(probes->files);
    g_free(probes);
}

static void mark_run(SpoorProbes *probes, Probe *probe)
{
    probe->ran = true;
    if (probe->line == NULL) {
        probes->counts.methods_run++;
    } else if (!probe->line->ran) {
        probe->line->ran = true;
        probes->counts.lines_run++;
    }
}

void spoor_probes_read_log(SpoorProbes *probes, const char *log, GString *fresh)
{
    g_autofree char *copy = g_strdup(log);
    char *cursor = copy;
    for (const char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        guint64 number = 0;
        if (!g_ascii_string_to_unsigned(line, 10, 0, probes->probes->len - 1, &number, NULL) ||
            g_array_index(probes->probes, Probe, number).ran)
            continue;
        mark_run(probes, &g_array_index(probes->probes, Probe, number));
        if (fresh != NULL)
            g_string_append_printf(fresh, "%s\n", line);
    }
}

SpoorCodeCounts spoor_probes_counts(const SpoorProbes *probes)
{
    return probes->counts;
}

char *spoor_code_counts_describe(SpoorCodeCounts counts)
{
    GString *text = g_string_new(NULL);
    if (counts.lines > 0)
        g_string_printf(text, "%.1f%% of %d lines, ", 100.0 * counts.lines_run / counts.lines, counts.lines);
    g_string_append_printf(text, "%.1f%% of %d methods%s",
                           100.0 * counts.methods_run / MAX(counts.methods, 1), counts.methods,
                           counts.lines > 0 ? "" : " (this build has no line numbers)");
    return g_string_free(text, FALSE);
}

const GPtrArray *spoor_probes_lines(const SpoorProbes *probes)
{
    return probes->lines;
}
