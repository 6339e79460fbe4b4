#include "exchange/folder.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "exchange/export.h"
#include "library/files.h"
#include "library/orders.h"
#include "path/order.h"
#include "path/path.h"
#include "path/verb.h"
#include "path/words.h"

#define FORMAT "1"

char *spoor_list_heading(const char *kind, const char *package)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "spoor-%s " FORMAT "\napp ", kind);
    spoor_word_append(out, package, false);
    return g_string_free(g_string_append_c(out, '\n'), FALSE);
}

char *spoor_orders_format(const GPtrArray *orders, const char *package)
{
    g_autofree char *heading = spoor_list_heading("orders", package);
    GString *out = g_string_append_c(g_string_new(heading), '\n');
    for (guint i = 0; i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        if (strcmp(order->package, package) == 0)
            g_string_append_printf(out, "%s\n", order->line);
    }
    return g_string_free(out, FALSE);
}

/* Reads the first line of a list, or with `heading` NULL the second. */
static bool read_heading(const GPtrArray *words, const char *heading, char **package, GError **error)
{
    const char *value = words->len == 2 ? ((SpoorWord *)words->pdata[1])->text : NULL;
    if (heading != NULL)
        return (spoor_word_is(words->pdata[0], heading) && g_strcmp0(value, FORMAT) == 0) ||
               spoor_fail(error, SPOOR_ERROR_INPUT, "this spoor reads only '%s " FORMAT "'; upgrade spoor",
                          heading);
    if (!spoor_word_is(words->pdata[0], "app") || value == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "put 'app PACKAGE' above this line");
    *package = g_strdup(value);
    return spoor_package_check_name(value, error);
}

bool spoor_list_parse(const char *text, const char *source, const char *kind, char **package,
                      SpoorListFunc func, void *data, GError **error)
{
    g_autofree char *copy = g_strdup(text), *heading = g_strconcat("spoor-", kind, NULL);
    char *cursor = copy;
    int filled = 0;
    const char *line = NULL;
    for (int number = 1; (line = spoor_text_next_line(&cursor)) != NULL; number++) {
        g_autoptr(GPtrArray) words = spoor_words_split(line, NULL, error);
        bool has_words = words != NULL && words->len > 0;
        filled += has_words;
        bool is_heading = has_words && filled <= 2, is_item = has_words && filled > 2;
        if (words == NULL ||
            (is_heading && !read_heading(words, filled == 1 ? heading : NULL, package, error)) ||
            !func(is_item ? *package : NULL, line, data, error)) {
            g_prefix_error(error, "%s:%d: ", source, number);
            return false;
        }
    }
    return true;
}

static bool read_order(const char *package, const char *line, void *orders, GError **error)
{
    g_auto(SpoorParsedOrder) parsed = {0};
    if (package == NULL || !spoor_order_parse(&parsed, line, error))
        return package == NULL;
    SpoorOrder *order = g_new0(SpoorOrder, 1);
    *order = (SpoorOrder){.package = g_strdup(package), .line = spoor_order_format(&parsed), .foreign = true};
    g_ptr_array_add(orders, order);
    return true;
}

bool spoor_orders_parse(const char *text, const char *source, GPtrArray *orders, GError **error)
{
    g_autofree char *package = NULL;
    return spoor_list_parse(text, source, "orders", &package, read_order, orders, error);
}

char *spoor_folder_name_of(const char *file)
{
    g_autofree char *stem = g_filename_display_basename(file);
    char *dot = strrchr(stem, '.');
    if (dot != NULL)
        *dot = '\0';
    return g_strdup(spoor_path_check_name(stem, NULL) ? stem : "imported");
}

SpoorPath *spoor_folder_parse_path(const char *text, const char *file, GError **error)
{
    SpoorPath *path = spoor_path_parse(text, file, error);
    if (path == NULL)
        return NULL;
    path->foreign = true;
    if (path->name == NULL || !spoor_path_check_name(path->name, NULL))
        spoor_text_take(&path->name, spoor_folder_name_of(file));
    return path;
}

static bool list_into(GPtrArray *files, const char *folder, const char *endings, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, &cause);
    if (dir == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s", cause->message);
    for (const char *name = NULL; (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *filename = g_build_filename(folder, name, NULL);
        const char *dot = strrchr(name, '.');
        if (*name == '.')
            continue;
        if (g_file_test(filename, G_FILE_TEST_IS_DIR)) {
            if (!g_file_test(filename, G_FILE_TEST_IS_SYMLINK) && !list_into(files, filename, endings, error))
                return false;
        } else if (dot != NULL && spoor_choice_index(endings, dot + 1) >= 0) {
            g_ptr_array_add(files, g_steal_pointer(&filename));
        }
    }
    return true;
}

GPtrArray *spoor_folder_list(const char *folder, const char *endings, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    if (!list_into(files, folder, endings, error))
        return NULL;
    g_ptr_array_sort(files, spoor_compare_texts);
    return g_steal_pointer(&files);
}

/* A merged library may call its apps and paths anything, and none of that may lead out of the folder. */
char *spoor_folder_filename(const char *folder, const char *package, const char *name, const char *suffix)
{
    g_autofree char *app = g_strdelimit(g_strdup(package), "/", '_');
    g_autofree char *file = g_strdelimit(g_strconcat(name, suffix, NULL), "/", '_');
    if (*app == '.')
        *app = '_';
    return g_build_filename(folder, app, file, NULL);
}

static bool format_paths(SpoorLibrary *library, const GPtrArray *paths, const char *folder,
                         GHashTable *written, GError **error)
{
    for (guint i = 0; i < paths->len; i++) {
        const SpoorPathInfo *info = paths->pdata[i];
        g_autoptr(SpoorPath) path = spoor_library_path(library, info->target, error);
        if (path == NULL)
            return false;
        g_hash_table_insert(written, spoor_folder_filename(folder, info->package, info->name, ".path"),
                            spoor_path_format(path, true));
    }
    return true;
}

static void format_orders(const GPtrArray *orders, const char *folder, GHashTable *written)
{
    for (guint i = 0; i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        g_autofree char *filename = spoor_folder_filename(folder, order->package, "app", SPOOR_ORDERS_SUFFIX);
        if (!g_hash_table_contains(written, filename))
            g_hash_table_insert(written, g_steal_pointer(&filename),
                                spoor_orders_format(orders, order->package));
    }
}

/* All are checked before any is written. */
static bool write_texts(SpoorLibrary *library, GHashTable *texts, bool agreed, GError **error)
{
    g_autoptr(GList) filenames = g_hash_table_get_keys(texts);
    g_autoptr(GString) edited = g_string_new(NULL);
    for (const GList *name = filenames; name != NULL; name = name->next) {
        /* A link is replaced itself, so what it leads to is safe. */
        if (g_file_test(name->data, G_FILE_TEST_IS_SYMLINK) ||
            spoor_export_check_file(library, name->data, g_hash_table_lookup(texts, name->data), agreed,
                                    error))
            continue;
        if (!spoor_error_is(*error, SPOOR_ERROR_NEEDS_PERSON))
            return false;
        g_string_append_printf(edited, "%s%s", edited->len > 0 ? ", " : "", (char *)name->data);
        g_clear_error(error);
    }
    if (edited->len > 0)
        return spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON, "there are edits that were never imported in %s",
                          edited->str);
    for (const GList *name = filenames; name != NULL; name = name->next) {
        const char *text = g_hash_table_lookup(texts, name->data);
        if (!spoor_replace_file(name->data, text, -1, error))
            return false;
        spoor_library_note_file(library, text);
    }
    return true;
}

bool spoor_folder_write(SpoorLibrary *library, const char *package, const char *folder, bool agreed,
                        SpoorFolderCounts *counts, GPtrArray *warnings, GError **error)
{
    g_autoptr(GPtrArray) paths = spoor_library_paths(library, &(SpoorPathFilter){.package = package}, error);
    g_autoptr(GPtrArray) orders = paths != NULL ? spoor_library_orders(library, package, error) : NULL;
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (orders == NULL || !format_paths(library, paths, folder, written, error))
        return false;
    format_orders(orders, folder, written);
    if (!write_texts(library, written, agreed, error))
        return false;
    *counts = (SpoorFolderCounts){.paths = (int)paths->len, .orders = (int)orders->len};

    g_autofree char *scope =
        package != NULL ? spoor_folder_filename(folder, package, "", "") : g_build_filename(folder, NULL);
    g_autoptr(GPtrArray) files = spoor_folder_list(scope, "path|orders", NULL);
    for (guint i = 0; files != NULL && i < files->len; i++)
        if (!g_hash_table_contains(written, files->pdata[i]))
            spoor_texts_add(warnings, "%s is not in the library; delete it, or an import will bring it in",
                            (char *)files->pdata[i]);
    return true;
}
