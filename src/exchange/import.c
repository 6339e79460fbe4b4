#include "exchange/import.h"

#include <string.h>

#include "android/crash_report.h"
#include "android/crash_text.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "exchange/droidbot_run.h"
#include "exchange/folder.h"
#include "exchange/monkey.h"
#include "exchange/sync.h"
#include "library/files.h"
#include "library/findings.h"
#include "library/orders.h"
#include "library/paths.h"
#include "path/order.h"

enum {
    IMPORT_KEY_DIGITS = 12
};

/* All is read before any of it is stored, so that a bad file stores nothing and other writers need not wait.
 */
typedef struct {
    SpoorLibrary *library;
    const SpoorImportOptions *options;
    GPtrArray *paths;    /* of SpoorPath, each with a name */
    GHashTable *by_name; /* of those paths, by PACKAGE/NAME */
    GPtrArray *orders;   /* of SpoorOrder */
    GPtrArray *crashes;  /* of SpoorImportedCrash */
    GPtrArray *runs;     /* of SpoorImportedRun */
    GPtrArray *texts;    /* of the files that an export may replace from now on */
    GPtrArray *warnings; /* of strings */
    json_t *items;       /* the result */
} Import;

/* Takes `taken`, and gives it a name that will do and that no other path of the import has. A path that comes
 * twice is kept once. */
static void add_path(Import *import, SpoorPath *taken, const char *source)
{
    g_autoptr(SpoorPath) path = taken;
    bool has_name = path->name != NULL && spoor_path_check_name(path->name, NULL);
    g_autofree char *name = has_name ? g_strdup(path->name) : spoor_folder_name_of(source);
    for (int copy = 1;; copy++) {
        spoor_text_take(&path->name, copy == 1 ? g_strdup(name) : g_strdup_printf("%s-%d", name, copy));
        g_autofree char *full_name = g_strconcat(path->package, "/", path->name, NULL);
        const SpoorPath *same_name = g_hash_table_lookup(import->by_name, full_name);
        if (same_name == NULL)
            break;
        g_autofree char *text = spoor_path_format(path, true);
        g_autofree char *other_text = spoor_path_format(same_name, true);
        if (strcmp(text, other_text) == 0)
            return;
    }
    path->foreign = true;
    g_hash_table_insert(import->by_name, g_strconcat(path->package, "/", path->name, NULL), path);
    g_ptr_array_add(import->paths, g_steal_pointer(&path));
}

/* Takes `failure` and `path` (nullable). Two failures of one file can be alike in every word. */
static void add_crash(Import *import, const char *package, SpoorFinding *failure, SpoorPath *path,
                      const char *file_key, guint position)
{
    SpoorImportedCrash *crash = g_new0(SpoorImportedCrash, 1);
    *crash = (SpoorImportedCrash){.package = g_strdup(package),
                                  .key = g_strdup_printf("%s-%u", file_key, position),
                                  .failure = failure,
                                  .path = path};
    g_ptr_array_add(import->crashes, crash);
}

/* Leaves out white space, which editors and consoles change. */
static char *checksum_of(const char *text)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    for (const char *at = text; *at != '\0'; at += strspn(at, " \t\n")) {
        gsize length = strcspn(at, " \t\n");
        g_checksum_update(checksum, (const guchar *)at, (gssize)length);
        at += length;
    }
    return g_strdup(g_checksum_get_string(checksum));
}

static bool add_monkey(Import *import, SpoorMonkeyImport *monkey, const char *source, GError **error)
{
    /* The library keeps a path as its text, so one with an endless line would not read back. */
    g_autofree char *text = spoor_path_format(monkey->path, false);
    g_autoptr(SpoorPath) read_back = spoor_path_parse(text, "line", error);
    if (read_back == NULL) {
        g_prefix_error(error, "%s gives a faulty path, at ", source);
        return false;
    }

    g_autofree char *key = checksum_of(text);
    monkey->path->import_key = g_strndup(key, IMPORT_KEY_DIGITS);
    add_path(import, g_steal_pointer(&monkey->path), source);
    for (guint i = 0; i < monkey->crashes->len; i++) {
        SpoorImportedCrash *crash = monkey->crashes->pdata[i];
        g_autofree char *package = spoor_failure_package(crash->failure);
        if (spoor_package_check_name(package, NULL))
            add_crash(import, package, g_steal_pointer(&crash->failure), g_steal_pointer(&crash->path), key,
                      i);
    }
    for (guint i = 0; i < monkey->warnings->len; i++)
        g_ptr_array_add(import->warnings, g_steal_pointer(&monkey->warnings->pdata[i]));
    return true;
}

static bool read_crash_log(Import *import, const char *text, const char *source, GError **error)
{
    const char *wanted = import->options->package;
    g_autoptr(GPtrArray) failures = spoor_find_failures(text, wanted);
    guint found = failures->len;
    if (found == 0)
        return spoor_fail(
            error, SPOOR_ERROR_INPUT,
            "%s holds nothing to import: it is no path file, no Monkey log or script, and no log "
            "with a crash or an ANR",
            source);

    g_autofree char *key = checksum_of(text);
    guint before = import->crashes->len;
    g_ptr_array_set_free_func(failures, NULL);
    for (guint i = 0; i < found; i++) {
        g_autoptr(SpoorFinding) failure = failures->pdata[i];
        g_autofree char *package = spoor_failure_package(failure);
        if (!spoor_package_check_name(package, NULL))
            continue;
        if (wanted == NULL || strcmp(package, wanted) == 0)
            add_crash(import, package, g_steal_pointer(&failure), NULL, key, i);
    }
    guint kept = import->crashes->len - before;
    const char *reason = wanted != NULL ? "other apps'" : "of no named app, which --app supplies";
    if (kept == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s: its failures are %s", source, reason);
    if (kept < found)
        spoor_texts_add(import->warnings, "%s: %u of its %u failures left out as %s", source, found - kept,
                        found, reason);
    return true;
}

static bool starts_with_word(const char *text, const char *word)
{
    const char *at = text + strspn(text, " \t\n");
    while (*at == '#') {
        at += strcspn(at, "\n");
        at += strspn(at, " \t\n");
    }
    return g_ascii_strncasecmp(at, word, strlen(word)) == 0;
}

static bool read_recording(Import *import, const char *folder, GError **error)
{
    SpoorImportedRun *run =
        spoor_imported_run_read(folder, import->options->secrets, import->warnings, error);
    if (run != NULL)
        g_ptr_array_add(import->runs, run);
    return run != NULL;
}

static bool read_file(Import *import, const char *source, GError **error)
{
    g_autofree char *text = spoor_read_text(source, SPOOR_MAX_IMPORT_BYTES, error);
    if (text == NULL)
        return false;
    if (starts_with_word(text, "spoor-"))
        g_ptr_array_add(import->texts, g_strdup(text));
    if (starts_with_word(text, "spoor-orders"))
        return spoor_orders_parse(text, source, import->orders, error);
    if (starts_with_word(text, "var utg")) {
        g_autofree char *folder = g_path_get_dirname(source);
        return read_recording(import, folder, error);
    }

    bool is_path = starts_with_word(text, "spoor-path");
    bool is_script = !is_path && spoor_monkey_is_script(text);
    bool is_monkey_log = !is_path && !is_script && spoor_monkey_is_log(text);
    if (is_script || is_monkey_log) {
        const char *package = import->options->package;
        g_autoptr(SpoorMonkeyImport) monkey = is_script
                                                  ? spoor_monkey_read_script(text, source, package, error)
                                                  : spoor_monkey_read_log(text, source, package, error);
        if (monkey != NULL && (is_script || monkey->crashes->len > 0))
            return add_monkey(import, monkey, source, error);
        /* A log may have crashes but no steps, or steps beside crashes that only logcat tells of. */
        bool has_crashes = is_monkey_log && read_crash_log(import, text, source, NULL);
        if (monkey != NULL || !has_crashes)
            return monkey != NULL && add_monkey(import, monkey, source, error);
        spoor_texts_add(import->warnings, "only its crashes are imported: %s", (*error)->message);
        g_clear_error(error);
        return true;
    }
    /* The name counts only for the better message, where a path file lacks its heading. */
    if (!is_path && !g_str_has_suffix(source, ".path"))
        return read_crash_log(import, text, source, error);
    SpoorPath *path = spoor_path_parse(text, source, error);
    if (path != NULL)
        add_path(import, path, source);
    return path != NULL;
}

static bool read_folder(Import *import, const char *folder, GError **error)
{
    if (spoor_droidbot_is_folder(folder))
        return read_recording(import, folder, error);
    g_autoptr(GPtrArray) files = spoor_folder_list(folder, "path|orders", error);
    if (files == NULL)
        return false;
    if (files->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s is no DroidBot folder, and holds no .path or " SPOOR_ORDERS_SUFFIX
                          " file; name logs and scripts one by one",
                          folder);
    for (guint i = 0; i < files->len; i++)
        if (!read_file(import, files->pdata[i], error))
            return false;
    return true;
}

static bool read_source(Import *import, const char *source, GError **error)
{
    return g_file_test(source, G_FILE_TEST_IS_DIR) ? read_folder(import, source, error)
                                                   : read_file(import, source, error);
}

static json_t *add_item(const Import *import, const char *kind, const char *target, const char *package,
                        int steps, bool added)
{
    json_t *item =
        json_pack("{s:s, s:o, s:s, s:o, s:b}", "kind", kind, "target", spoor_json_text(target), "package",
                  package, "steps", spoor_json_number(steps >= 0, steps), "added", added);
    json_array_append_new(import->items, item);
    return item;
}

static bool replace_path(const Import *import, const SpoorPath *path, GError **error)
{
    g_autofree char *full_name = g_strconcat(path->package, "/", path->name, NULL);
    g_autoptr(SpoorPath) old = spoor_library_path(import->library, full_name, NULL);
    g_autofree char *old_text = old != NULL ? spoor_path_format(old, true) : NULL;
    g_autofree char *text = spoor_path_format(path, true);
    bool differs = g_strcmp0(old_text, text) != 0;
    add_item(import, "path", path->name, path->package, spoor_path_length(path), differs);
    return !differs || spoor_library_save_path(import->library, path, true, error);
}

/* Deals with the paths whose name is settled, and leaves the others in `rest`. */
static bool place_paths(const Import *import, GPtrArray *rest, GError **error)
{
    for (guint i = 0; i < import->paths->len; i++) {
        SpoorPath *path = import->paths->pdata[i];
        g_autofree char *name = NULL;
        if (import->options->replace) {
            if (!replace_path(import, path, error))
                return false;
        } else if ((name = spoor_library_imported_path(import->library, path->package, path->import_key)) !=
                   NULL) {
            add_item(import, "path", name, path->package, spoor_path_length(path), false);
        } else {
            g_ptr_array_add(rest, path);
        }
    }
    return true;
}

/* They are read back, since a rule's line changes where its path gets another name. */
static bool list_orders(const Import *import, const GPtrArray *before, GError **error)
{
    gint64 latest = before->len > 0 ? ((const SpoorOrder *)before->pdata[before->len - 1])->id : 0;
    g_autoptr(GHashTable) imported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < import->orders->len; i++) {
        const SpoorOrder *order = import->orders->pdata[i];
        g_hash_table_add(imported, g_strconcat(order->package, " ", order->line, NULL));
    }
    g_autoptr(GPtrArray) orders = spoor_library_orders(import->library, NULL, error);
    for (guint i = 0; orders != NULL && i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        bool added = order->id > latest;
        g_autofree char *key = g_strconcat(order->package, " ", order->line, NULL);
        if (added || g_hash_table_contains(imported, key))
            add_item(import, "order", order->line, order->package, -1, added);
    }
    return orders != NULL;
}

static bool store_paths_and_orders(const Import *import, GError **error)
{
    SpoorLibrary *library = import->library;
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    g_autoptr(GPtrArray) old_orders = spoor_library_orders(library, NULL, error);
    g_auto(SpoorAdoption) adoption = {0};
    if (old_orders == NULL || !place_paths(import, rest, error) ||
        !spoor_library_adopt(library, rest, import->orders, false, &adoption, error))
        return false;
    for (guint i = 0; i < rest->len; i++) {
        const SpoorPath *path = rest->pdata[i];
        const char *name = adoption.each[i].name;
        bool added = adoption.each[i].added;
        add_item(import, "path", name, path->package, spoor_path_length(path), added);
        if (added && strcmp(name, path->name) != 0)
            spoor_texts_add(
                import->warnings,
                "the library has another '%s', so this one is '%s'; --replace would have replaced it",
                path->name, name);
    }
    return list_orders(import, old_orders, error);
}

static bool store_crashes(const Import *import, GError **error)
{
    json_auto_t *by_target = json_object();
    for (guint i = 0; i < import->crashes->len; i++) {
        const SpoorImportedCrash *crash = import->crashes->pdata[i];
        bool added = false;
        gint64 id = spoor_library_import_finding(import->library, crash->package, NULL, crash->failure,
                                                 crash->path, crash->key, &added, error);
        if (id == 0)
            return false;
        g_autofree char *target = g_strdup_printf("crash:%" G_GINT64_FORMAT, id);
        int steps = crash->path != NULL ? spoor_path_length(crash->path) : -1;
        json_t *item = json_object_get(by_target, target);
        if (item == NULL) {
            item = add_item(import, "crash", target, crash->package, steps, added);
            json_object_set_new(item, "title", spoor_json_text(crash->failure->title));
            json_object_set(by_target, target, item);
        }
        if (added)
            json_object_set_new(item, "added", json_true());
        const json_t *least = json_object_get(item, "steps");
        if (steps >= 0 && (json_is_null(least) || steps < json_integer_value(least)))
            json_object_set_new(item, "steps", json_integer(steps));
    }
    return true;
}

static bool store_runs(const Import *import, GError **error)
{
    for (guint i = 0; i < import->runs->len; i++) {
        bool added = false;
        gint64 id = spoor_imported_run_store(import->runs->pdata[i], import->library, &added, error);
        g_autoptr(SpoorRun) run = id != 0 ? spoor_library_run(import->library, id, error) : NULL;
        if (run == NULL)
            return false;
        g_autofree char *target = g_strdup_printf("run:%" G_GINT64_FORMAT, id);
        add_item(import, "run", target, run->package, run->steps, added);
    }
    return true;
}

/* Replacing from a folder also takes out what was deleted from it since it was last read or written. */
static void follow_folder(const Import *import, const char *folder)
{
    SpoorSyncOptions options = {.mode = import->options->replace ? SPOOR_SYNC_DELETIONS : SPOOR_SYNC_REMEMBER,
                                .secrets = import->options->secrets};
    g_autoptr(GError) problem = NULL;
    json_auto_t *changes = spoor_sync(import->library, folder, &options, import->warnings, &problem);
    if (changes == NULL && import->options->replace)
        g_ptr_array_add(import->warnings,
                        g_strconcat("what was deleted from the folder stays: ", problem->message, NULL));
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const char *where = NULL, *kind = NULL, *package = NULL, *name = NULL;
        json_unpack(json_array_get(changes, i), "{ss ss ss ss}", "where", &where, "kind", &kind, "package",
                    &package, "name", &name);
        if (g_strcmp0(where, "library") == 0)
            json_object_set_new(add_item(import, kind, name, package, -1, false), "removed", json_true());
    }
}

static bool rename_only_path(Import *import, const char *name, GError **error)
{
    if (import->paths->len != 1)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "--name needs exactly one path, and this import has %u",
                          import->paths->len);
    SpoorPath *path = import->paths->pdata[0];
    spoor_text_set(&path->name, name);
    return spoor_path_check_name(name, error);
}

static void conceal_secrets(const Import *import)
{
    SpoorSecrets *secrets = import->options->secrets;
    for (guint i = 0; i < import->paths->len; i++)
        spoor_secrets_conceal_path(secrets, import->paths->pdata[i]);
    for (guint i = 0; i < import->orders->len; i++) {
        SpoorOrder *order = import->orders->pdata[i];
        g_auto(SpoorParsedOrder) parsed = {0};
        if (!spoor_order_parse(&parsed, order->line, NULL))
            continue;
        spoor_secrets_conceal_order(secrets, &parsed, NULL);
        spoor_text_take(&order->line, spoor_order_format(&parsed));
    }
    for (guint i = 0; i < import->crashes->len; i++) {
        SpoorImportedCrash *crash = import->crashes->pdata[i];
        if (crash->path != NULL)
            spoor_secrets_conceal_path(secrets, crash->path);
        spoor_secrets_blank_finding(secrets, crash->failure);
    }
}

json_t *spoor_import(SpoorLibrary *library, const char *const *sources, const SpoorImportOptions *options,
                     GPtrArray *warnings, GError **error)
{
    if (options->package != NULL && !spoor_package_check_name(options->package, error))
        return NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_order_free);
    g_autoptr(GPtrArray) crashes = g_ptr_array_new_with_free_func(spoor_imported_crash_free);
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_imported_run_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    json_auto_t *items = json_array();
    Import import = {.library = library,
                     .options = options,
                     .paths = paths,
                     .by_name = by_name,
                     .orders = orders,
                     .crashes = crashes,
                     .runs = runs,
                     .texts = texts,
                     .warnings = warnings,
                     .items = items};
    for (const char *const *source = sources; *source != NULL; source++)
        if (!read_source(&import, *source, error))
            return NULL;
    if (options->name != NULL && !rename_only_path(&import, options->name, error))
        return NULL;
    conceal_secrets(&import);

    spoor_library_begin(library);
    bool stored =
        store_paths_and_orders(&import, error) && store_crashes(&import, error) && store_runs(&import, error);
    for (guint i = 0; i < texts->len; i++)
        spoor_library_note_file(library, texts->pdata[i]);
    for (const char *const *source = sources; stored && *source != NULL; source++)
        if (g_file_test(*source, G_FILE_TEST_IS_DIR) && !spoor_droidbot_is_folder(*source))
            follow_folder(&import, *source);
    spoor_library_title_change(library, "import");
    return spoor_library_finish(library, stored, error) ? json_incref(items) : NULL;
}
