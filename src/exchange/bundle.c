#include "exchange/bundle.h"

#include <string.h>

#include "android/crash_report.h"
#include "android/logcat.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "exchange/droidbot_run.h"
#include "exchange/folder.h"
#include "exchange/monkey.h"
#include "exchange/orders.h"
#include "library/orders.h"

enum {
    IMPORT_KEY_DIGITS = 12
};

static void crash_free(void *data)
{
    SpoorBundledCrash *crash = data;
    g_free(crash->package);
    g_free(crash->key);
    spoor_finding_free(crash->failure);
    g_clear_pointer(&crash->path, spoor_path_free);
    g_free(crash);
}

SpoorBundle *spoor_bundle_new(const SpoorImportOptions *options, GPtrArray *warnings)
{
    SpoorBundle *bundle = g_new0(SpoorBundle, 1);
    *bundle = (SpoorBundle){.options = options,
                            .paths = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_path_free),
                            .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            .orders = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_order_free),
                            .crashes = g_ptr_array_new_with_free_func(crash_free),
                            .runs = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_imported_run_free),
                            .warnings = warnings};
    return bundle;
}

void spoor_bundle_free(SpoorBundle *bundle)
{
    g_ptr_array_unref(bundle->paths);
    g_hash_table_unref(bundle->by_name);
    g_ptr_array_unref(bundle->orders);
    g_ptr_array_unref(bundle->crashes);
    g_ptr_array_unref(bundle->runs);
    g_free(bundle);
}

static char *name_after_file(const char *source)
{
    g_autofree char *stem = g_filename_display_basename(source);
    char *dot = strrchr(stem, '.');
    if (dot != NULL)
        *dot = '\0';
    return g_strdup(spoor_path_check_name(stem, NULL) ? stem : "imported");
}

/* Takes `taken`, and gives it a name that will do and that no other path of the bundle has. A path that comes
 * twice is kept once. */
static void add_path(SpoorBundle *bundle, SpoorPath *taken, const char *source)
{
    g_autoptr(SpoorPath) path = taken;
    bool has_name = path->name != NULL && spoor_path_check_name(path->name, NULL);
    g_autofree char *name = has_name ? g_strdup(path->name) : name_after_file(source);
    for (int copy = 1;; copy++) {
        g_free(path->name);
        path->name = copy == 1 ? g_strdup(name) : g_strdup_printf("%s-%d", name, copy);
        const SpoorPath *same_name = g_hash_table_lookup(bundle->by_name, path->name);
        if (same_name == NULL)
            break;
        g_autofree char *text = spoor_path_format(path, true);
        g_autofree char *other_text = spoor_path_format(same_name, true);
        if (strcmp(text, other_text) == 0)
            return;
    }
    path->foreign = true;
    g_hash_table_insert(bundle->by_name, g_strdup(path->name), path);
    g_ptr_array_add(bundle->paths, g_steal_pointer(&path));
}

/* Takes `failure` and `path` (nullable). Two failures of one file can be alike in every word. */
static void add_crash(SpoorBundle *bundle, const char *package, SpoorFinding *failure, SpoorPath *path,
                      const char *file_key, guint position)
{
    SpoorBundledCrash *crash = g_new0(SpoorBundledCrash, 1);
    *crash = (SpoorBundledCrash){.package = g_strdup(package),
                                 .key = g_strdup_printf("%s-%u", file_key, position),
                                 .failure = failure,
                                 .path = path};
    g_ptr_array_add(bundle->crashes, crash);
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

static bool add_monkey(SpoorBundle *bundle, SpoorMonkeyImport *monkey, const char *source, GError **error)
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
    add_path(bundle, g_steal_pointer(&monkey->path), source);
    for (guint i = 0; i < monkey->crashes->len; i++) {
        SpoorMonkeyCrash *crash = monkey->crashes->pdata[i];
        g_autofree char *package = spoor_failure_package(crash->failure);
        if (spoor_package_check_name(package, NULL))
            add_crash(bundle, package, g_steal_pointer(&crash->failure), g_steal_pointer(&crash->path), key,
                      i);
    }
    for (guint i = 0; i < monkey->warnings->len; i++)
        g_ptr_array_add(bundle->warnings, g_steal_pointer(&monkey->warnings->pdata[i]));
    return true;
}

static bool read_crash_log(SpoorBundle *bundle, const char *text, const char *source, GError **error)
{
    const char *wanted = bundle->options->package;
    g_autoptr(GPtrArray) failures = spoor_logcat_find_failures(text);
    guint found = failures->len;
    if (found == 0)
        return spoor_fail(
            error, SPOOR_ERROR_INPUT,
            "%s holds nothing to import: it is no path file, no Monkey log or script, and no log "
            "with a crash or an ANR",
            source);

    g_autofree char *key = checksum_of(text);
    guint before = bundle->crashes->len;
    g_ptr_array_set_free_func(failures, NULL);
    for (guint i = 0; i < found; i++) {
        g_autoptr(SpoorFinding) failure = failures->pdata[i];
        g_autofree char *named = spoor_failure_package(failure);
        const char *package = *named != '\0' ? named : wanted;
        if (package == NULL || !spoor_package_check_name(package, NULL))
            continue;
        if (wanted == NULL || strcmp(package, wanted) == 0)
            add_crash(bundle, package, g_steal_pointer(&failure), NULL, key, i);
    }
    guint kept = bundle->crashes->len - before;
    const char *reason = wanted != NULL ? "other apps'" : "of no named app, which --app supplies";
    if (kept == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s: its failures are %s", source, reason);
    if (kept < found)
        g_ptr_array_add(bundle->warnings, g_strdup_printf("%s: %u of its %u failures left out as %s", source,
                                                          found - kept, found, reason));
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

static bool read_recording(SpoorBundle *bundle, const char *folder, GError **error)
{
    SpoorImportedRun *run = spoor_imported_run_read(folder, bundle->warnings, error);
    if (run != NULL)
        g_ptr_array_add(bundle->runs, run);
    return run != NULL;
}

static bool read_file(SpoorBundle *bundle, const char *source, GError **error)
{
    g_autofree char *text = spoor_read_text(source, SPOOR_MAX_IMPORT_BYTES, error);
    if (text == NULL)
        return false;
    if (starts_with_word(text, "spoor-orders"))
        return spoor_orders_parse(text, source, bundle->orders, error);
    if (starts_with_word(text, "var utg")) {
        g_autofree char *folder = g_path_get_dirname(source);
        return read_recording(bundle, folder, error);
    }

    bool is_path = starts_with_word(text, "spoor-path");
    bool is_script = !is_path && spoor_monkey_is_script(text);
    bool is_monkey_log = !is_path && !is_script && spoor_monkey_is_log(text);
    if (is_script || is_monkey_log) {
        const char *package = bundle->options->package;
        g_autoptr(SpoorMonkeyImport) monkey = is_script
                                                  ? spoor_monkey_read_script(text, source, package, error)
                                                  : spoor_monkey_read_log(text, source, package, error);
        return monkey != NULL && add_monkey(bundle, monkey, source, error);
    }
    /* The name counts only for the better message, where a path file lacks its heading. */
    if (!is_path && !g_str_has_suffix(source, ".path"))
        return read_crash_log(bundle, text, source, error);
    SpoorPath *path = spoor_path_parse(text, source, error);
    if (path != NULL)
        add_path(bundle, path, source);
    return path != NULL;
}

static bool read_folder(SpoorBundle *bundle, const char *folder, GError **error)
{
    if (spoor_droidbot_is_folder(folder))
        return read_recording(bundle, folder, error);
    g_autoptr(GPtrArray) files = spoor_folder_list(folder, error);
    if (files == NULL)
        return false;
    if (files->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s is no DroidBot folder, and holds no .path or " SPOOR_ORDERS_SUFFIX
                          " file; name logs and scripts one by one",
                          folder);
    for (guint i = 0; i < files->len; i++)
        if (!read_file(bundle, files->pdata[i], error))
            return false;
    return true;
}

bool spoor_bundle_read(SpoorBundle *bundle, const char *source, GError **error)
{
    return g_file_test(source, G_FILE_TEST_IS_DIR) ? read_folder(bundle, source, error)
                                                   : read_file(bundle, source, error);
}
