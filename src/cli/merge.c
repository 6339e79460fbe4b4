/* spoor merge */
#include "library/merge.h"
#include "base/text.h"
#include "cli/cli.h"

static json_t *renamed_paths(const SpoorAdoption *adoption)
{
    json_t *renamed = json_object();
    for (const SpoorAdopted *each = adoption->each; each < adoption->each + adoption->count; each++)
        if (each->name != NULL && !g_str_equal(each->name, each->path->name))
            json_object_set_new(renamed, each->path->name, json_string(each->name));
    return renamed;
}

static void print_merged(const char *filename, const SpoorMerged *merged, json_t *renamed)
{
    const SpoorAdoption *adoption = &merged->adoption;
    spoor_cli_print("%s: added %d run%s, %" G_GINT64_FORMAT " step%s, %d crash%s, %d path%s and %d rule%s\n",
                    filename, merged->runs, spoor_plural(merged->runs), merged->steps,
                    spoor_plural(merged->steps), merged->crashes, merged->crashes == 1 ? "" : "es",
                    adoption->paths, spoor_plural(adoption->paths), adoption->orders,
                    spoor_plural(adoption->orders));
    if (merged->findings > merged->crashes)
        spoor_cli_print("  and %d other finding%s\n", merged->findings - merged->crashes,
                        spoor_plural(merged->findings - merged->crashes));
    if (merged->known > 0)
        spoor_cli_print("  it marks %d as known; `spoor findings new ID` takes that back for good\n",
                        merged->known);
    if (adoption->left_out > 0)
        spoor_cli_print("  %d of its paths and rules stay out, as you removed or rewrote them\n",
                        adoption->left_out);
    for (void *at = json_object_iter(renamed); at != NULL; at = json_object_iter_next(renamed, at))
        spoor_cli_print("  its path '%s' is '%s' here\n", json_object_iter_key(at),
                        json_string_value(json_object_iter_value(at)));
}

static bool merge_one(SpoorCli *cli, SpoorLibrary *library, SpoorLibrary *source, const GPtrArray *losses,
                      json_t *results, GError **error)
{
    g_auto(SpoorMerged) merged = {0};
    if (!spoor_library_merge(library, source, &merged, spoor_cli_catch_signals(), error))
        return false;
    const char *filename = spoor_library_filename(source);
    json_t *renamed = renamed_paths(&merged.adoption);
    if (!cli->json)
        print_merged(filename, &merged, renamed);
    for (guint i = 0; i < losses->len; i++)
        g_warning("%s is damaged; the rest is merged, but not %s", filename, (char *)losses->pdata[i]);
    if (losses->len > 0)
        cli->exit_code = SPOOR_EXIT_USAGE;
    json_array_append_new(
        results, json_pack("{so si sI si si si si so so}", "library", spoor_json_text(filename), "runs",
                           merged.runs, "steps", (json_int_t)merged.steps, "crashes", merged.crashes,
                           "findings", merged.findings, "paths", merged.adoption.paths, "rules",
                           merged.adoption.orders, "renamed", renamed, "lost", spoor_json_texts(losses)));
    return true;
}

static bool merge(SpoorCli *cli, GError **error)
{
    /* All are checked before anything is added. */
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_library_close);
    g_autoptr(GPtrArray) losses = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (int i = 0; i < cli->operand_count; i++) {
        g_ptr_array_add(losses, g_ptr_array_new_with_free_func(g_free));
        SpoorLibrary *source = spoor_library_open_copy(cli->operands[i], losses->pdata[i], error);
        if (source == NULL)
            return false;
        g_ptr_array_add(sources, source);
    }
    g_autoptr(SpoorLibrary) library = spoor_library_open(cli->options.library, error);
    json_auto_t *results = json_array();
    for (guint i = 0; i < sources->len; i++)
        if (library == NULL || !merge_one(cli, library, sources->pdata[i], losses->pdata[i], results, error))
            return false;
    if (cli->json)
        spoor_cli_print_json(json_incref(results));
    return true;
}

const SpoorSubcommand spoor_cli_merge = {
    .name = "merge",
    .usage = "LIBRARY...",
    .summary = "Add the runs, findings, paths and rules of other libraries to this one",
    .details = "The others are only read. Merging one again adds only what it has gained since.",
    .uses = SPOOR_USES_LIBRARY | SPOOR_USES_JSON,
    .min_operands = 1,
    .max_operands = -1,
    .run = merge,
};
