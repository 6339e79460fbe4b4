#include "tests/fuzz/targets.h"

#include <glib/gstdio.h>

#include "android/apk/probes.h"
#include "android/app_log.h"
#include "android/crash_text.h"
#include "android/dumpsys.h"
#include "android/getevent.h"
#include "android/jacoco.h"
#include "base/duration.h"
#include "base/file.h"
#include "base/text.h"
#include "drive/advice.h"
#include "exchange/items.h"
#include "exchange/monkey.h"
#include "instrument/prober.h"
#include "path/keys.h"
#include "path/path.h"
#include "report/diff.h"
#include "report/lines.h"
#include "screen/identity.h"
#include "screen/meaning.h"
#include "screen/offer.h"
#include "screen/outline.h"
#include "screen/widget.h"
#include "sim/droidbot.h"
#include "sim/sim.h"
#include "tests/support/apk_sample.h"

#define APP "com.example.chat"

enum {
    WIDGETS_TO_NAME = 8,
    INPUTS_TO_SEND = 24,
};

static char *text_of(GBytes *input)
{
    gsize size = 0;
    const void *bytes = g_bytes_get_data(input, &size);
    return spoor_text_decode(size > 0 ? bytes : "", size, NULL);
}

static bool read_text(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_autofree char *printable = spoor_text_printable(text);
    g_assert_true(g_utf8_validate(text, -1, NULL));
    g_assert_null(strpbrk(printable, "\033\n\r\a\b"));
    gint64 ms = 0;
    char *cursor = text;
    bool found = false;
    for (char *line = spoor_text_next_line(&cursor); line != NULL; line = spoor_text_next_line(&cursor)) {
        found |= spoor_duration_parse(line, &ms, NULL);
        found |= spoor_text_meanings(line) != 0;
    }
    return found;
}

static bool read_dump(GBytes *input)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(input, &size);
    g_autoptr(SpoorScreen) screen = spoor_screen_parse(size > 0 ? bytes : "", (gssize)size, NULL, NULL);
    if (screen == NULL)
        return false;
    g_autofree char *xml = spoor_screen_to_xml(screen);
    g_autoptr(SpoorScreen) again = spoor_screen_parse(xml, -1, NULL, NULL);
    g_assert_true(again != NULL && again->digest == screen->digest);
    g_assert_true(spoor_screen_state(again) == spoor_screen_state(screen));
    g_free(spoor_screen_outline(screen));
    g_array_unref(spoor_screen_offers(screen));
    for (int i = 0; i < MIN(screen->count, WIDGETS_TO_NAME); i++) {
        g_auto(SpoorSelector) selector = spoor_selector_for(screen, &screen->widgets[i]);
        g_ptr_array_unref(spoor_selector_find(&selector, screen));
    }
    return true;
}

/* Whatever spoor writes of a path, it must read back and write the same again. */
static void check_round_trip(const SpoorPath *path)
{
    g_autofree char *written = spoor_path_format(path, true);
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorPath) again = spoor_path_parse(written, "written", &error);
    g_assert_no_error(error);
    g_autofree char *rewritten = spoor_path_format(again, true);
    g_assert_cmpstr(written, ==, rewritten);
}

static bool read_path(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_autoptr(SpoorPath) path = spoor_path_parse(text, "input", NULL);
    if (path != NULL)
        check_round_trip(path);
    return path != NULL;
}

static void poke(SpoorDevice *device, int turn)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpoorScreen) screen = spoor_device_capture(device, NULL, &error);
    g_assert_no_error(error);
    static const SpoorVerb verbs[] = {SPOOR_VERB_LAUNCH,   SPOOR_VERB_TAP,   SPOOR_VERB_TYPE, SPOOR_VERB_TAP,
                                      SPOOR_VERB_LONG_TAP, SPOOR_VERB_SWIPE, SPOOR_VERB_TAP,  SPOOR_VERB_LINK,
                                      SPOOR_VERB_TAP,      SPOOR_VERB_KEY,   SPOOR_VERB_TAP};
    SpoorInput input = {
        .verb = verbs[turn % G_N_ELEMENTS(verbs)],
        .from = spoor_rect_centre(screen->widgets[turn * 7 % screen->count].bounds),
        .key_code = SPOOR_KEY_BACK,
        .arguments = (const char *[]){"chat://a", NULL},
    };
    spoor_device_perform(device, &input, NULL, NULL, NULL);
}

static bool read_model(GBytes *input)
{
    g_autofree char *filename = NULL;
    g_close(g_file_open_tmp(NULL, &filename, NULL), NULL);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(input, &size);
    g_assert_true(
        g_file_set_contents_full(filename, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_autoptr(SpoorDevice) device = spoor_sim_open(filename, NULL);
    g_unlink(filename);
    for (int turn = 0; device != NULL && turn < INPUTS_TO_SEND; turn++)
        poke(device, turn);
    return device != NULL;
}

static bool read_crash_text(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_autoptr(GPtrArray) failures = spoor_find_failures(text, NULL);
    for (guint i = 0; i < failures->len; i++) {
        const char *title = ((const SpoorFinding *)failures->pdata[i])->title;
        g_assert_true(g_utf8_validate(title, -1, NULL));
    }
    return failures->len > 0;
}

static bool read_logcat(GBytes *input)
{
    bool is_found = read_crash_text(input);
    g_autofree char *text = text_of(input);
    g_autoptr(SpoorAppLog) log = spoor_app_log_new(APP);
    spoor_app_log_start_unmarked(log);
    char *cursor = text;
    for (char *line = spoor_text_next_line(&cursor); line != NULL; line = spoor_text_next_line(&cursor))
        spoor_app_log_feed(log, line);
    g_autoptr(GPtrArray) live = spoor_app_log_take_failures(log, true);
    return is_found && live->len > 0;
}

static bool read_dumpsys(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_auto(SpoorForeground) foreground = spoor_dumpsys_foreground(text);
    g_auto(SpoorPackageDump) package = spoor_dumpsys_package(text, APP);
    g_autofree char *trace = spoor_dumpsys_anr_trace(text, 4242);
    bool keyguard = spoor_dumpsys_lock_state(text).keyguard;
    return spoor_choose_launcher(package.launchers, APP) != NULL && foreground.activity != NULL &&
           trace != NULL && keyguard;
}

static bool read_getevent(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_autoptr(SpoorGetevent) reader = spoor_getevent_new(text);
    if (reader == NULL)
        return false;
    char *cursor = text;
    for (char *line = spoor_text_next_line(&cursor); line != NULL; line = spoor_text_next_line(&cursor))
        spoor_getevent_feed(reader, line, 0);
    g_autoptr(GArray) touches = spoor_getevent_take(reader, 1920, 1080, 1);
    return touches->len > 0;
}

static bool read_monkey(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_autoptr(SpoorMonkeyImport) import = spoor_monkey_is_script(text)
                                              ? spoor_monkey_read_script(text, "input", NULL, NULL)
                                              : spoor_monkey_read_log(text, "input", NULL, NULL);
    if (import != NULL)
        check_round_trip(import->path);
    return import != NULL;
}

/* Each line stands for one file of the folder. */
static bool read_droidbot(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_autoptr(SpoorDroidbotRun) run = spoor_droidbot_run_new(text);
    if (run == NULL)
        return false;
    char *cursor = text;
    for (char *line = spoor_text_next_line(&cursor); line != NULL; line = spoor_text_next_line(&cursor)) {
        if (!spoor_droidbot_add_state(run, line))
            spoor_droidbot_add_event(run, line, "event.json");
    }
    for (guint i = 0; i < run->events->len; i++) {
        const SpoorDroidbotEvent *event = run->events->pdata[i];
        g_autoptr(SpoorScreen) screen =
            event->from != NULL ? spoor_droidbot_state_screen(event->from, NULL) : NULL;
        g_assert_true(screen == NULL || event->view < screen->count);
    }
    return run->events->len > 0 && run->states->len > 0;
}

static bool read_jacoco_execution(GBytes *input)
{
    SpoorJacocoCounts alone = {0};
    SpoorJacocoCounts twice = {0};
    if (!spoor_jacoco_count(input, &alone, NULL))
        return false;
    g_autoptr(GBytes) merged = spoor_jacoco_merge(input, input, NULL);
    g_assert_true(merged != NULL && spoor_jacoco_count(merged, &twice, NULL));
    g_assert_cmpint(alone.probes_hit, ==, twice.probes_hit);
    return alone.classes > 0;
}

static bool read_jacoco_report(GBytes *input)
{
    g_autoptr(SpoorLines) lines = spoor_lines_parse(input, "input", NULL);
    g_assert_true(lines == NULL || lines->count.covered <= lines->count.total);
    return lines != NULL;
}

static bool read_advice(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_auto(SpoorAdvice) advice = {0};
    return spoor_advice_parse(&advice, text, NULL) && advice.lines->len > 0;
}

static bool read_diff(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_autoptr(GPtrArray) files = spoor_diff_parse(text, "input", NULL);
    return files != NULL && files->len > 0;
}

static bool read_apk_with(const char *entry, GBytes *input)
{
    g_autoptr(SpoorApk) apk = apk_sample_read_with(entry, input);
    return apk != NULL && apk->edges->len > 0 && apk->links[0] != NULL;
}

static bool read_apk(GBytes *input)
{
    return read_apk_with(NULL, input);
}

static bool read_apk_manifest(GBytes *input)
{
    return read_apk_with("AndroidManifest.xml", input);
}

static bool read_apk_resources(GBytes *input)
{
    return read_apk_with("resources.arsc", input);
}

static bool read_apk_dex(GBytes *input)
{
    return read_apk_with("classes.dex", input);
}

/* The list of probes must count what the prober did. */
static bool read_smali(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_autoptr(GHashTable) handlers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) list = g_string_new(NULL);
    SpoorProber prober = {.package = APP, .handlers = handlers, .list = list};
    g_free(spoor_probe_class(&prober, text));
    g_autoptr(SpoorProbes) probes = spoor_probes_new(list->str);
    g_assert_cmpint(probes != NULL ? spoor_probes_counts(probes).methods : 0, ==, prober.counts.methods);
    return prober.counts.lines > 0;
}

static bool read_probes(GBytes *input)
{
    g_autofree char *text = text_of(input);
    g_autoptr(SpoorProbes) probes = spoor_probes_new(text);
    if (probes != NULL)
        spoor_probes_read_log(probes, text, NULL);
    return probes != NULL && spoor_probes_counts(probes).lines_run > 0;
}

/* Reads it as the only file of a shared folder. */
static bool read_shared(const char *name, GBytes *input)
{
    g_autoptr(SpoorTempFolder) folder = spoor_temp_folder_new(NULL);
    g_autofree char *filename = g_build_filename(folder, name, NULL);
    g_assert_true(
        spoor_write_file(filename, g_bytes_get_data(input, NULL), (gssize)g_bytes_get_size(input), NULL));
    g_auto(SpoorItems) items = {.folder = folder, .kinds = 1U << SPOOR_ITEM_MARK | 1U << SPOOR_ITEM_PAGE};
    return spoor_items_read_folder(&items, NULL) && g_tree_nnodes(items.all) > 0;
}

static bool read_pages(GBytes *input)
{
    return read_shared("app.pages", input);
}

static bool read_triage(GBytes *input)
{
    return read_shared("app.triage", input);
}

const FuzzTarget fuzz_targets[] = {
    {"text", read_text, "1h30m"},
    {"dump", read_dump, "<node index=\"777777\"", "</node></hierarchy>"},
    {"path", read_path, "# step 777777"},
    {"model", read_model, "<activity name=\".B777777\"", "</app>"},
    {"logcat", read_logcat, "01-02"},
    {"crash-text", read_crash_text, "77 "},
    {"dumpsys", read_dumpsys, "  Window #777777", "  mCurrentFocus"},
    {"getevent", read_getevent, "[  777777.0"},
    {"monkey-log", read_monkey, ":Sending Touch", "// CRASH"},
    {"monkey-script", read_monkey, "Tap("},
    {"droidbot", read_droidbot, "{\"state_str\""},
    {"jacoco-execution", read_jacoco_execution, "\x11"},
    {"jacoco-report", read_jacoco_report, "<sourcefile", "</package>"},
    {"advice", read_advice, "#"},
    {"diff", read_diff, "diff --git"},
    {"pages", read_pages},
    {"triage", read_triage},
    {"apk", read_apk},
    {"apk-manifest", read_apk_manifest},
    {"apk-resources", read_apk_resources},
    {"apk-dex", read_apk_dex},
    {"smali", read_smali, ".method"},
    {"probes", read_probes, "@"},
    {NULL},
};

GBytes *fuzz_sample(const FuzzTarget *target)
{
    const char *source = g_getenv("SPOOR_SOURCE");
    g_autofree char *filename =
        g_build_filename(source != NULL ? source : ".", "tests/fuzz/seeds", target->name, NULL);
    g_autoptr(GError) error = NULL;
    GBytes *sample = spoor_read_bytes(filename, 1 << 16, &error);
    g_assert_no_error(error);
    return sample;
}

static void ignore(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                   G_GNUC_UNUSED const char *message, G_GNUC_UNUSED void *data)
{
}

void fuzz_prepare(void)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_WARNING | G_LOG_LEVEL_MESSAGE, ignore, NULL);
}
