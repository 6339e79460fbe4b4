#include "sim/system.h"

#include "android/crash_report.h"
#include "base/hash.h"
#include "base/text.h"

enum {
    APP_PID = 4242,
    MAX_LOG_LINES = 1000,
    LINES_BEFORE_FAILURE = 20,
    MAX_HANDLER_LOG_BYTES = 1 << 20,
    FIRST_RESOURCE_ID = 0x7f090000,
    BOOT_TIME_OF_DAY_MS = 9 * 3600 * 1000,
    LINE_HEIGHT = 150,
};

static const char *const main_thread_frames =
    "\tat android.os.Handler.dispatchMessage(Handler.java:99)\n"
    "\tat android.os.Looper.loop(Looper.java:288)\n"
    "\tat android.app.ActivityThread.main(ActivityThread.java:7872)\n";

void spoor_sim_system_init(SpoorSimSystem *system)
{
    *system = (SpoorSimSystem){
        .wifi = true,
        .mobile_data = true,
        .battery = 100,
        .log = G_QUEUE_INIT,
        .files = g_ptr_array_new_with_free_func(g_free),
        .handler_log = g_string_new(NULL),
        .failures = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free),
    };
}

void spoor_sim_system_clear(SpoorSimSystem *system)
{
    g_queue_clear_full(&system->log, g_free);
    g_string_free(system->handler_log, TRUE);
    g_ptr_array_unref(system->files);
    g_ptr_array_unref(system->failures);
}

int spoor_sim_system_time_of_day(const SpoorSimSystem *system)
{
    return (int)((system->now_ms + BOOT_TIME_OF_DAY_MS) % (G_TIME_SPAN_DAY / 1000));
}

gsize spoor_sim_system_handlers_written(const SpoorSimSystem *system)
{
    return system->now_ms / 1000 > system->handler_second ? system->handler_log->len
                                                          : system->handlers_before;
}

static void append_time(GString *out, const SpoorSimSystem *system)
{
    int ms = spoor_sim_system_time_of_day(system);
    g_string_append_printf(out, "%02d:%02d:%02d.%03d", ms / 3600000, ms / 60000 % 60, ms / 1000 % 60,
                           ms % 1000);
}

void spoor_sim_system_log(SpoorSimSystem *system, char level, const char *tag, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL && (**line != '\0' || line[1] != NULL); line++) {
        GString *entry = g_string_new("01-01 ");
        append_time(entry, system);
        g_string_append_printf(entry, " %5d %5d %c %s: %s", APP_PID, APP_PID, level, tag, *line);
        g_queue_push_tail(&system->log, g_string_free(entry, FALSE));
        if (system->log.length > MAX_LOG_LINES)
            g_free(g_queue_pop_head(&system->log));
    }
}

void spoor_sim_system_note_handler(SpoorSimSystem *system, const char *activity, const char *method,
                                   const char *id, const char *label)
{
    GString *log = system->handler_log;
    if (log->len > MAX_HANDLER_LOG_BYTES)
        g_string_truncate(log, 0);
    system->handlers_before = MIN(spoor_sim_system_handlers_written(system), log->len);
    system->handler_second = system->now_ms / 1000;
    g_autofree char *class_path = g_strdelimit(g_strdup(activity), ".", '/');
    int number = id != NULL ? FIRST_RESOURCE_ID + (int)(spoor_hash_text(SPOOR_HASH_SEED, id) & 0xffff) : -1;
    append_time(log, system);
    g_string_append_printf(log, "/\n%d/%.*s\n%s/%s\n", number, (int)strcspn(label, "\r\n"), label, class_path,
                           method);
}

bool spoor_sim_starts_activity(const SpoorInput *input)
{
    return input->verb == SPOOR_VERB_LINK || input->verb == SPOOR_VERB_SHARE ||
           (input->verb == SPOOR_VERB_INTENT && (input->switches & SPOOR_SWITCH_BROADCAST) == 0);
}

static char *java_report(const SpoorSimCrash *crash, const char *frame)
{
    return g_strdup_printf("%s%s%s\n\tat %s\n%s",
                           crash->exception != NULL ? crash->exception : "java.lang.RuntimeException",
                           crash->message != NULL ? ": " : "", crash->message != NULL ? crash->message : "",
                           frame, main_thread_frames);
}

static char *native_report(const SpoorSimCrash *crash)
{
    const char *signal = crash->exception != NULL ? crash->exception : "SIGSEGV";
    bool aborted = g_str_equal(signal, "SIGABRT");
    GString *report = g_string_new("*** *** *** *** *** *** *** *** *** *** *** *** *** *** *** ***\n");
    g_string_append_printf(report, "pid: %d, tid: %d, name: main  >>> %s <<<\n", APP_PID, APP_PID,
                           crash->package);
    g_string_append_printf(report, "signal %d (%s), code %s\n", aborted ? 6 : 11, signal,
                           aborted ? "-1 (SI_QUEUE), fault addr --------"
                                   : "1 (SEGV_MAPERR), fault addr 0x0");
    if (crash->message != NULL)
        g_string_append_printf(report, "Abort message: '%s'\n", crash->message);
    g_string_append_printf(report,
                           "backtrace:\n"
                           "      #00 pc 000000000001f3a4  /data/app/%s/lib/arm64/libapp.so (%s+52)\n"
                           "      #01 pc 00000000002d7644  /apex/com.android.art/lib64/libart.so "
                           "(art_quick_generic_jni_trampoline+148)\n",
                           crash->package, crash->frame != NULL ? crash->frame : "main");
    return g_string_free(report, FALSE);
}

static char *anr_report(const SpoorSimCrash *crash, const char *frame)
{
    return g_strdup_printf("Reason: %s\n\"main\" prio=5 tid=1 Blocked\n\tat %s\n%s",
                           crash->message != NULL ? crash->message : "Input dispatching timed out", frame,
                           main_thread_frames);
}

static char *recent_log(SpoorSimSystem *system, guint count)
{
    GString *text = g_string_new(NULL);
    guint first = system->log.length > count ? system->log.length - count : 0;
    for (GList *line = g_queue_peek_nth_link(&system->log, first); line != NULL; line = line->next)
        g_string_append_printf(text, "%s\n", (const char *)line->data);
    return g_string_free(text, FALSE);
}

void spoor_sim_system_fail(SpoorSimSystem *system, const SpoorSimCrash *crash)
{
    g_autofree char *frame = crash->frame != NULL ? g_strdup(crash->frame)
                                                  : g_strconcat(crash->activity, ".run(SourceFile:1)", NULL);
    g_autofree char *report = NULL;
    g_autofree char *heading = NULL;
    guint logged_before = system->log.length;
    switch (crash->kind) {
    case SPOOR_FAILURE_JAVA:
        report = java_report(crash, frame);
        heading = g_strdup_printf("FATAL EXCEPTION: main\nProcess: %s, PID: %d", crash->package, APP_PID);
        spoor_sim_system_log(system, 'E', "AndroidRuntime", heading);
        spoor_sim_system_log(system, 'E', "AndroidRuntime", report);
        break;
    case SPOOR_FAILURE_NATIVE:
        report = native_report(crash);
        spoor_sim_system_log(system, 'F', "DEBUG", report);
        break;
    case SPOOR_FAILURE_ANR:
        report = anr_report(crash, frame);
        heading = g_strdup_printf("ANR in %s (%s/%s)", crash->package, crash->package, crash->activity);
        spoor_sim_system_log(system, 'E', "ActivityManager", heading);
        system->not_responding = true;
        break;
    case SPOOR_FAILURE_DIED:
        report = g_strdup_printf("Process %s (pid %d) has died: fg TOP", crash->package, APP_PID);
        spoor_sim_system_log(system, 'I', "ActivityManager", report);
        break;
    }
    SpoorFinding *failure = spoor_failure_new(crash->kind, crash->package, crash->activity, report);
    failure->crash.pid = APP_PID;
    spoor_text_take(&failure->log,
                    recent_log(system, system->log.length - logged_before + LINES_BEFORE_FAILURE));
    g_ptr_array_add(system->failures, failure);
}

static void add_frame(SpoorSimScene *scene, SpoorRect bounds)
{
    SpoorSimView frame = {.class_name = "android.widget.FrameLayout", .bounds = bounds};
    frame.flags = SPOOR_WIDGET_ENABLED;
    g_array_append_val(scene->views, frame);
}

/* Adds the next line of a dialog: a label, or a button when `button` is not negative. */
static void add_line(SpoorSimScene *scene, const char *id, char *text, int button)
{
    SpoorRect bounds = g_array_index(scene->views, SpoorSimView, 0).bounds;
    bounds.top += ((int)scene->views->len - 1) * LINE_HEIGHT;
    bounds.bottom = bounds.top + LINE_HEIGHT;
    SpoorSimView view = {
        .class_name = button >= 0 ? "android.widget.Button" : "android.widget.TextView",
        .id = id,
        .text = spoor_sim_scene_keep(scene, text),
        .bounds = bounds,
        .flags = SPOOR_WIDGET_ENABLED | (button >= 0 ? SPOOR_WIDGET_CLICKABLE | SPOOR_WIDGET_FOCUSABLE : 0),
        .depth = 1,
        .row = button,
    };
    g_array_append_val(scene->views, view);
}

static SpoorSimScene *new_dialog(const char *package, const char *activity, int width, int height)
{
    SpoorSimScene *scene = spoor_sim_scene_new(package, activity, width, height);
    int top = (height - 3 * LINE_HEIGHT) / 2;
    add_frame(scene, (SpoorRect){width / 10, top, width - width / 10, top + 3 * LINE_HEIGHT});
    return scene;
}

SpoorSimScene *spoor_sim_draw_home(const char *label, int width, int height)
{
    SpoorSimScene *scene =
        spoor_sim_scene_new("com.android.launcher3", "com.android.launcher3.Launcher", width, height);
    add_frame(scene, (SpoorRect){0, 0, width, height});
    SpoorSimView icon = {
        .class_name = "android.widget.TextView",
        .text = label,
        .desc = label,
        .bounds = {width * 2 / 5, height * 4 / 5, width * 3 / 5, height * 9 / 10},
        .flags = SPOOR_WIDGET_ENABLED | SPOOR_WIDGET_CLICKABLE,
        .depth = 1,
        .row = SPOOR_SIM_BUTTON_APP_ICON,
    };
    g_array_append_val(scene->views, icon);
    return scene;
}

SpoorSimScene *spoor_sim_draw_not_responding(const char *label, int width, int height)
{
    SpoorSimScene *scene = new_dialog("android", "", width, height);
    scene->overlay = SPOOR_OVERLAY_ERROR_DIALOG;
    add_line(scene, "android:id/alertTitle", g_strdup_printf("%s isn't responding", label), -1);
    add_line(scene, "android:id/aerr_close", g_strdup("Close app"), SPOOR_SIM_BUTTON_CLOSE_APP);
    add_line(scene, "android:id/aerr_wait", g_strdup("Wait"), SPOOR_SIM_BUTTON_WAIT);
    return scene;
}

SpoorSimScene *spoor_sim_draw_permission(const char *label, const char *request, int width, int height)
{
    SpoorSimScene *scene =
        new_dialog("com.android.permissioncontroller",
                   "com.android.permissioncontroller.permission.ui.GrantPermissionsActivity", width, height);
    add_line(scene, "com.android.permissioncontroller:id/permission_message",
             g_strdup_printf("Allow %s to %s?", label, request), -1);
    add_line(scene, "com.android.permissioncontroller:id/permission_allow_button", g_strdup("Allow"),
             SPOOR_SIM_BUTTON_ALLOW);
    add_line(scene, "com.android.permissioncontroller:id/permission_deny_button",
             g_strdup("Don\u2019t allow"), SPOOR_SIM_BUTTON_DENY);
    return scene;
}

SpoorSimScene *spoor_sim_draw_picker(const GPtrArray *files, int width, int height)
{
    SpoorSimScene *scene = spoor_sim_scene_new("com.android.documentsui",
                                               "com.android.documentsui.picker.PickActivity", width, height);
    add_frame(scene, (SpoorRect){0, 0, width, height});
    add_line(scene, "com.android.documentsui:id/header_title",
             g_strdup(files->len > 0 ? "Recent files" : "No items"), -1);
    for (int i = 0; i < (int)files->len && (i + 2) * LINE_HEIGHT <= height; i++)
        add_line(scene, "android:id/title", g_strdup(files->pdata[i]), i);
    return scene;
}
