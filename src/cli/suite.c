#include "cli/suite.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "command/jobs.h"
#include "exchange/folder.h"
#include "exchange/sync.h"
#include "library/target.h"
#include "path/order.h"

typedef struct {
    SpoorCases *cases;
    SpoorLibrary *library;
    GHashTable *seen; /* the targets of the cases */
    GPtrArray
        *offers; /* of SpoorCase: all that the folders hold, with the paths borrowed from their suites */
} Loader;

static void free_case(gpointer data)
{
    SpoorCase *test = data;
    g_free(test->target);
    spoor_path_free(test->path);
    g_free(test);
}

static void free_offer(gpointer offer)
{
    ((SpoorCase *)offer)->path = NULL;
    free_case(offer);
}

static void free_suite(gpointer data)
{
    SpoorSuite *suite = data;
    g_ptr_array_unref(suite->paths);
    g_ptr_array_unref(suite->orders);
    g_ptr_array_unref(suite->files);
    g_free(suite);
}

void spoor_cases_clear(SpoorCases *cases)
{
    g_clear_pointer(&cases->cases, g_ptr_array_unref);
    g_clear_pointer(&cases->suites, g_ptr_array_unref);
}

static SpoorCase *case_new(const char *target, SpoorPath *path, const SpoorSuite *suite)
{
    SpoorCase *test = g_new(SpoorCase, 1);
    *test = (SpoorCase){.target = g_strdup(target), .path = path, .suite = suite};
    return test;
}

static bool add_case(Loader *loader, const char *target, const SpoorSuite *suite, GError **error)
{
    if (!g_hash_table_add(loader->seen, g_strdup(target)))
        return true;
    SpoorPath *path = spoor_replay_target(loader->library, target, error);
    if (path != NULL)
        g_ptr_array_add(loader->cases->cases, case_new(target, path, suite));
    return path != NULL;
}

static bool read_file(Loader *loader, SpoorSuite *suite, const char *file, GError **error)
{
    g_autofree char *text = spoor_read_text(file, SPOOR_MAX_SCRIPT_BYTES, error);
    if (text == NULL || g_ascii_strcasecmp(strrchr(file, '.'), SPOOR_ORDERS_SUFFIX) == 0)
        return text != NULL && spoor_orders_parse(text, file, suite->orders, error);
    SpoorPath *path = spoor_folder_parse_path(text, file, error);
    if (path == NULL)
        return false;
    g_ptr_array_add(suite->paths, path);
    g_ptr_array_add(suite->files, g_strdup(file));
    g_ptr_array_add(loader->offers, case_new(file, path, suite));
    return true;
}

static bool read_folder(Loader *loader, const char *folder, GError **error)
{
    SpoorSuite *suite = g_new(SpoorSuite, 1);
    *suite = (SpoorSuite){g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free),
                          g_ptr_array_new_with_free_func((GDestroyNotify)spoor_order_free),
                          g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(loader->cases->suites, suite);
    g_autoptr(GPtrArray) files = spoor_folder_list(folder, "path|orders", error);
    for (guint i = 0; files != NULL && i < files->len; i++)
        if (!read_file(loader, suite, files->pdata[i], error))
            return false;
    if (files != NULL && suite->paths->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s holds no .path file; name a folder that does",
                          folder);
    return files != NULL && spoor_sync_take_notes(loader->library, folder, error);
}

/* Adds the folders' paths that fit `pattern`, or else have `tag`. */
static bool choose(Loader *loader, const char *pattern, const char *tag, GError **error)
{
    bool any = false;
    for (guint i = 0; i < loader->offers->len; i++) {
        const SpoorCase *offer = loader->offers->pdata[i];
        if (pattern != NULL ? !spoor_path_name_fits(pattern, offer->path->package, offer->path->name)
                            : spoor_path_find_tag(offer->path, tag) < 0)
            continue;
        any = true;
        if (!add_case(loader, offer->target, offer->suite, error))
            return false;
    }
    return any || spoor_fail(error, SPOOR_ERROR_INPUT, "no path in the folder has the %s '%s'",
                             pattern != NULL ? "name" : "tag", pattern != NULL ? pattern : tag);
}

static bool add_named(Loader *loader, const char *word, GError **error)
{
    bool is_name = spoor_target_origin(loader->library, word) == SPOOR_FROM_NAME;
    if (!is_name)
        return add_case(loader, word, NULL, error);
    if (loader->offers->len > 0)
        return choose(loader, word, NULL, error);
    g_autoptr(GPtrArray) names = spoor_library_expand_name(loader->library, word, error);
    for (guint i = 0; names != NULL && i < names->len; i++)
        if (!add_case(loader, names->pdata[i], NULL, error))
            return false;
    return names != NULL;
}

static bool add_tagged(Loader *loader, const char *tag, GError **error)
{
    if (loader->offers->len > 0)
        return choose(loader, NULL, tag, error);
    g_autoptr(GPtrArray) tagged = spoor_library_paths(loader->library, &(SpoorPathFilter){.tag = tag}, error);
    for (guint i = 0; tagged != NULL && i < tagged->len; i++)
        if (!add_case(loader, ((const SpoorPathInfo *)tagged->pdata[i])->target, NULL, error))
            return false;
    if (tagged != NULL && tagged->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "no path has the tag '%s'; 'spoor paths' lists the tags",
                          tag);
    return tagged != NULL;
}

static void note_rule(gpointer data, G_GNUC_UNUSED gpointer unused)
{
    SpoorCase *test = data;
    guint position = 0;
    g_ptr_array_find_with_equal_func(test->suite->files, test->target, g_str_equal, &position);
    const SpoorPath *path = test->suite->paths->pdata[position];
    for (guint i = 0; i < test->suite->orders->len; i++) {
        g_autofree char *name =
            spoor_order_rule_path(((const SpoorOrder *)test->suite->orders->pdata[i])->line);
        test->serves_rule |= g_strcmp0(name, path->name) == 0;
    }
}

bool spoor_cases_load(SpoorCases *cases, const SpoorCli *cli, const char **tags, GError **error)
{
    *cases =
        (SpoorCases){g_ptr_array_new_with_free_func(free_case), g_ptr_array_new_with_free_func(free_suite)};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) offers = g_ptr_array_new_with_free_func(free_offer), others = g_ptr_array_new();
    Loader loader = {cases, cli->library, seen, offers};
    bool chooses = tags != NULL;
    for (char **word = cli->operands; *word != NULL; word++) {
        if (g_file_test(*word, G_FILE_TEST_IS_DIR) && !spoor_library_knows_name(cli->library, *word)) {
            if (!read_folder(&loader, *word, error))
                return false;
            continue;
        }
        g_ptr_array_add(others, *word);
        chooses |= spoor_target_origin(cli->library, *word) == SPOOR_FROM_NAME;
    }
    if (offers->len > 0 && !chooses && !choose(&loader, "*", NULL, error))
        return false;
    g_ptr_array_foreach(cases->cases, note_rule, NULL);
    for (guint i = 0; i < others->len; i++)
        if (!add_named(&loader, others->pdata[i], error))
            return false;
    for (const char **tag = tags; tag != NULL && *tag != NULL; tag++)
        if (!add_tagged(&loader, *tag, error))
            return false;
    return true;
}

int *spoor_cases_deal(const SpoorCases *cases, int count)
{
    enum {
        STEPS_OF_A_START = 5
    };
    g_autofree gint64 *loads = g_new0(gint64, count);
    int *takers = g_new0(int, cases->cases->len + 1);
    for (guint i = 0; i < cases->cases->len; i++) {
        for (int device = 1; device < count; device++)
            takers[i] = loads[device] < loads[takers[i]] ? device : takers[i];
        loads[takers[i]] +=
            STEPS_OF_A_START + spoor_path_length(((const SpoorCase *)cases->cases->pdata[i])->path);
    }
    return takers;
}
