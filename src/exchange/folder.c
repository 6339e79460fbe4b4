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
#include "path/words.h"

#define HEADING "spoor-orders"
#define FORMAT "1"

char *spoor_orders_format(const GPtrArray *orders, const char *package)
{
    GString *out = g_string_new(HEADING " " FORMAT "\napp ");
    spoor_word_append(out, package, false);
    g_string_append(out, "\n\n");
    for (guint i = 0; i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        if (strcmp(order->package, package) == 0)
            g_string_append_printf(out, "%s\n", order->line);
    }
    return g_string_free(out, FALSE);
}

typedef struct {
    bool versioned;
    char *package;
    GPtrArray *orders;
} Reader;

static bool read_line(Reader *reader, const char *text, GError **error)
{
    g_autoptr(GPtrArray) words = spoor_words_split(text, NULL, error);
    if (words == NULL || words->len == 0)
        return words != NULL;
    const char *value = words->len == 2 ? ((SpoorWord *)words->pdata[1])->text : NULL;
    if (!reader->versioned) {
        reader->versioned = spoor_word_is(words->pdata[0], HEADING) && g_strcmp0(value, FORMAT) == 0;
        return reader->versioned ||
               spoor_fail(error, SPOOR_ERROR_INPUT,
                          "this spoor reads only '" HEADING " " FORMAT "'; upgrade spoor");
    }
    if (reader->package == NULL) {
        reader->package = spoor_word_is(words->pdata[0], "app") ? g_strdup(value) : NULL;
        if (reader->package == NULL)
            return spoor_fail(error, SPOOR_ERROR_INPUT, "put 'app PACKAGE' above the first order");
        return spoor_package_check_name(reader->package, error);
    }
    g_auto(SpoorParsedOrder) parsed = {0};
    if (!spoor_order_parse(&parsed, text, error))
        return false;
    SpoorOrder *order = g_new0(SpoorOrder, 1);
    *order = (SpoorOrder){
        .package = g_strdup(reader->package), .line = spoor_order_format(&parsed), .foreign = true};
    g_ptr_array_add(reader->orders, order);
    return true;
}

bool spoor_orders_parse(const char *text, const char *source, GPtrArray *orders, GError **error)
{
    Reader reader = {.orders = orders};
    g_autofree char *copy = g_strdup(text);
    char *cursor = copy;
    bool good = true;
    const char *line = NULL;
    for (int number = 1; good && (line = spoor_text_next_line(&cursor)) != NULL; number++) {
        good = read_line(&reader, line, error);
        if (!good)
            g_prefix_error(error, "%s:%d: ", source, number);
    }
    g_free(reader.package);
    return good;
}

static bool list_into(GPtrArray *files, const char *folder, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, &cause);
    if (dir == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s", cause->message);
    for (const char *name = NULL; (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *filename = g_build_filename(folder, name, NULL);
        g_autofree char *lowered = g_ascii_strdown(name, -1);
        if (*name == '.')
            continue;
        if (g_file_test(filename, G_FILE_TEST_IS_DIR)) {
            if (!g_file_test(filename, G_FILE_TEST_IS_SYMLINK) && !list_into(files, filename, error))
                return false;
        } else if (g_str_has_suffix(lowered, ".path") || g_str_has_suffix(lowered, SPOOR_ORDERS_SUFFIX)) {
            g_ptr_array_add(files, g_steal_pointer(&filename));
        }
    }
    return true;
}

GPtrArray *spoor_folder_list(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    if (!list_into(files, folder, error))
        return NULL;
    g_ptr_array_sort(files, spoor_compare_texts);
    return g_steal_pointer(&files);
}

/* A merged library may call its apps and paths anything, and none of that may lead out of the folder. */
static char *filename_for(const char *folder, const char *package, const char *name, const char *suffix)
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
        g_hash_table_insert(written, filename_for(folder, info->package, info->name, ".path"),
                            spoor_path_format(path, true));
    }
    return true;
}

static void format_orders(const GPtrArray *orders, const char *folder, GHashTable *written)
{
    for (guint i = 0; i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        g_autofree char *filename = filename_for(folder, order->package, "app", SPOOR_ORDERS_SUFFIX);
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
        package != NULL ? filename_for(folder, package, "", "") : g_build_filename(folder, NULL);
    g_autoptr(GPtrArray) files = spoor_folder_list(scope, NULL);
    for (guint i = 0; files != NULL && i < files->len; i++)
        if (!g_hash_table_contains(written, files->pdata[i]))
            g_ptr_array_add(
                warnings,
                g_strdup_printf("%s is not in the library; delete it, or an import will bring it in",
                                (char *)files->pdata[i]));
    return true;
}
