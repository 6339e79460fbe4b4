#include "android/dumpsys.h"

#include <string.h>

#include "base/text.h"
#include "screen/activity.h"
#include "screen/widget.h"

enum {
    MAX_TRACE_BYTES = 128 << 10,
    MAX_LAUNCHERS = 100,
};

/* What follows `marker` in `text`, or NULL. */
static const char *after(const char *text, const char *marker)
{
    const char *found = strstr(text, marker);
    return found != NULL ? found + strlen(marker) : NULL;
}

/* Where the foreground activity can be read, from the least trusted to the most. */
typedef enum {
    SOURCE_NONE,
    SOURCE_VISIBLE_WINDOW,
    SOURCE_FOCUSED_WINDOW,
    SOURCE_RESUMED_IN_TASK,
    SOURCE_RESUMED,
    SOURCE_FOCUSED_APP,
    SOURCE_COUNT,
} Source;

typedef struct {
    SpoorForeground result;
    int rank;                  /* of the line that named the activity */
    int focus_rank;            /* of the line that named the focused window */
    bool on_main_display;      /* the lines now read are about display 0 */
    bool stale;                /* they are in the snapshot from the last ANR */
    const char *window_record; /* of the window now listed */
    SpoorBars shown, tappable;
} ForegroundScan;

/* `text` holds "PACKAGE/CLASS" as its first word with a slash. */
static void offer_activity(ForegroundScan *scan, const char *text, Source source)
{
    int rank = (int)source + SOURCE_COUNT * scan->on_main_display;
    const char *slash = text != NULL ? strchr(text, '/') : NULL;
    if (slash == NULL || rank <= scan->rank)
        return;
    const char *start = slash, *end = slash + strcspn(slash, " }");
    while (start > text && start[-1] != ' ')
        start--;
    g_autofree char *component = g_strndup(start, end - start);
    const char *task = after(end, " t");
    g_free(scan->result.package);
    g_free(scan->result.activity);
    scan->result.package = g_strndup(start, slash - start);
    scan->result.activity = spoor_activity_expand(scan->result.package, component);
    scan->result.task = task != NULL ? spoor_leading_number(task) : 0;
    scan->rank = rank;
}

static void read_focus(ForegroundScan *scan, const char *window)
{
    static const char *const system_windows[] = {" StatusBar", " NotificationShade", " Keyguard",
                                                 " GlobalActions", " ActionsDialog"};
    bool none = g_str_has_prefix(window, "null");
    int rank = none ? 1 : 2 + scan->on_main_display;
    if (rank <= scan->focus_rank)
        return;
    scan->focus_rank = rank;
    SpoorForeground *result = &scan->result;
    const char *crashed = after(window, "Application Error: "),
               *hung = after(window, "Application Not Responding: ");
    const char *process = hung != NULL ? hung : crashed;
    spoor_text_take(&result->failed_process,
                    process != NULL ? g_strndup(process, strcspn(process, " }")) : NULL);
    result->failed_by_anr = hung != NULL;
    result->overlay = none ? SPOOR_OVERLAY_TRANSITION : SPOOR_OVERLAY_NONE;
    if (process != NULL)
        result->overlay = SPOOR_OVERLAY_ERROR_DIALOG;
    for (guint i = 0; i < G_N_ELEMENTS(system_windows); i++) {
        if (strstr(window, system_windows[i]) != NULL)
            result->overlay = SPOOR_OVERLAY_SYSTEM;
    }
    offer_activity(scan, window, SOURCE_FOCUSED_WINDOW);
}

static void read_size(ForegroundScan *scan, const char *size)
{
    const char *height = after(size, "x");
    if (height != NULL && scan->on_main_display && scan->result.width == 0) {
        scan->result.width = MAX(spoor_leading_number(size), 0);
        scan->result.height = MAX(spoor_leading_number(height), 0);
    }
}

/* The edge that a frame lies along is its nearest one, and it reaches in as far as it is thick. */
static void add_bar(SpoorBars *bars, const char *frame, int width, int height)
{
    int edges[4];
    for (int i = 0; i < 4; i++) {
        frame += strcspn(frame, "-0123456789");
        edges[i] = CLAMP(spoor_leading_number(frame), 0, i % 2 == 0 ? width : height);
        frame += strspn(frame, "-0123456789");
    }
    SpoorRect box = {edges[0], edges[1], edges[2], edges[3]};
    if (spoor_rect_is_empty(box))
        return;
    if (box.right - box.left > box.bottom - box.top) {
        bool at_top = box.top < height - box.bottom;
        int *reach = at_top ? &bars->top : &bars->bottom;
        *reach = MAX(*reach, at_top ? box.bottom : height - box.top);
    } else {
        bool at_left = box.left < width - box.right;
        int *reach = at_left ? &bars->left : &bars->right;
        *reach = MAX(*reach, at_left ? box.right : width - box.left);
    }
}

/* A bar takes touches where it shows and is tappable: the line of gesture navigation is not. */
static void read_insets(ForegroundScan *scan, const char *line)
{
    static const char *const bars[] = {"Bars ", "_BAR ", "_BAR_1 "};
    const char *frame = after(line, " frame=");
    if (frame == NULL || !scan->on_main_display || strstr(line, "visible=true") == NULL)
        return;
    if (strstr(line, "tappableElement ") != NULL || strstr(line, "TAPPABLE_ELEMENT ") != NULL)
        add_bar(&scan->tappable, frame, scan->result.width, scan->result.height);
    for (guint i = 0; i < G_N_ELEMENTS(bars); i++)
        if (strstr(line, bars[i]) != NULL)
            add_bar(&scan->shown, frame, scan->result.width, scan->result.height);
    SpoorBars shown = scan->shown, tappable = scan->tappable;
    scan->result.bars = (SpoorBars){MIN(shown.left, tappable.left), MIN(shown.top, tappable.top),
                                    MIN(shown.right, tappable.right), MIN(shown.bottom, tappable.bottom)};
}

static void read_foreground_line(ForegroundScan *scan, const char *line)
{
    const char *record = after(line, "Record{");
    if (g_str_has_prefix(line, "Display: mDisplayId=") || g_str_has_prefix(line, "Display #"))
        scan->on_main_display = spoor_leading_number(line + strcspn(line, "=#") + 1) == 0;
    else if (strstr(line, "init=") != NULL && strstr(line, " cur=") != NULL)
        read_size(scan, after(line, " cur="));
    else if (g_str_has_prefix(line, "InsetsSource "))
        read_insets(scan, line);
    else if (g_str_has_prefix(line, "mCurrentFocus="))
        read_focus(scan, after(line, "="));
    else if (g_str_has_prefix(line, "mFocusedApp="))
        offer_activity(scan, record, SOURCE_FOCUSED_APP);
    else if (g_str_has_prefix(line, "ResumedActivity:") || g_str_has_prefix(line, "mFocusedActivity:"))
        offer_activity(scan, record, SOURCE_RESUMED);
    else if (g_str_has_prefix(line, "mResumedActivity:") || g_str_has_prefix(line, "topResumedActivity="))
        offer_activity(scan, record, SOURCE_RESUMED_IN_TASK);
    else if (g_str_has_prefix(line, "Window #") || g_str_has_prefix(line, "mActivityRecord="))
        scan->window_record = record;
    else if (strcmp(line, "isVisible=true") == 0)
        offer_activity(scan, scan->window_record, SOURCE_VISIBLE_WINDOW);
}

SpoorForeground spoor_dumpsys_foreground(const char *text)
{
    ForegroundScan scan = {.on_main_display = true};
    g_autofree char *copy = g_strdup(text);
    char *cursor = copy;
    for (char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        g_strstrip(line);
        if (g_str_has_prefix(line, "WINDOW MANAGER ") || g_str_has_prefix(line, "ACTIVITY MANAGER ")) {
            /* The snapshot quotes a whole section on displays; the live sections start with the policy. */
            scan.stale =
                strstr(line, "LAST ANR") != NULL || (scan.stale && strstr(line, "DISPLAY CONTENTS") != NULL);
            scan.on_main_display = true;
        } else if (!scan.stale) {
            read_foreground_line(&scan, line);
        }
    }
    return scan.result;
}

void spoor_foreground_clear(SpoorForeground *foreground)
{
    g_free(foreground->package);
    g_free(foreground->activity);
    g_free(foreground->failed_process);
    *foreground = (SpoorForeground){0};
}

bool spoor_dumpsys_keyboard_shown(const char *text)
{
    /* The first is the request, and the second the keyboard's own word: beside a hardware one it stays away.
     */
    return strstr(text, "mInputShown=true") != NULL && strstr(text, "mIsInputViewShown=false") == NULL;
}

SpoorLockState spoor_dumpsys_lock_state(const char *text)
{
    /* Up to Android 7 the policy has a word of its own, and `showing` may be left over from the boot. */
    const char *policy = after(text, "mShowingLockscreen=");
    bool showing = policy != NULL ? g_str_has_prefix(policy, "true")
                                  : g_regex_match_simple("^\\s*showing=true", text, G_REGEX_MULTILINE, 0);
    return (SpoorLockState){
        .dark = g_regex_match_simple("Wakefulness(Locked\\(\\))?=(Asleep|Dozing|Dreaming)", text, 0, 0),
        .keyguard = showing && !g_regex_match_simple("^\\s*occluded=true", text, G_REGEX_MULTILINE, 0),
    };
}

static void add_once(GPtrArray *names, const char *name)
{
    if (names->len < MAX_LAUNCHERS && !spoor_texts_have(names, name))
        g_ptr_array_add(names, g_strdup(name));
}

static void keep_first(char **slot, const char *line, const char *key, const char *ends)
{
    const char *value = g_str_has_prefix(line, key) ? line + strlen(key) : NULL;
    if (*slot == NULL && value != NULL)
        *slot = g_strndup(value, strcmp(value, "null") == 0 ? 0 : strcspn(value, ends));
}

SpoorPackageDump spoor_dumpsys_package(const char *text, const char *package)
{
    SpoorPackageDump dump = {.launchers = g_ptr_array_new_with_free_func(g_free),
                             .mains = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *copy = g_strdup(text);
    g_autofree char *own_prefix = g_strconcat(" ", package, "/", NULL);
    g_autofree char *entry = NULL;
    bool in_activities = false, in_main = false;
    char *cursor = copy;
    for (char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        if (g_ascii_isalpha(*line))
            in_activities = g_str_has_prefix(line, "Activity Resolver Table:");
        const char *component = strstr(g_strstrip(line), own_prefix);
        if (g_str_has_suffix(line, ":")) {
            in_main = in_activities && strcmp(line, "android.intent.action.MAIN:") == 0;
        } else if (in_main && component != NULL) {
            g_autofree char *name = g_strndup(component + 1, strcspn(component + 1, " "));
            spoor_text_take(&entry, spoor_activity_expand(package, name));
            add_once(dump.mains, entry);
        } else if (in_main && entry != NULL && strstr(line, "\"android.intent.category.LAUNCHER\"") != NULL) {
            add_once(dump.launchers, entry);
        }
        keep_first(&dump.version_name, line, "versionName=", "");
        keep_first(&dump.version_code, line, "versionCode=", " ");
        keep_first(&dump.updated, line, "lastUpdateTime=", "");
    }
    char **fields[] = {&dump.version_name, &dump.version_code, &dump.updated};
    for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
        if (*fields[i] == NULL)
            *fields[i] = g_strdup("");
    return dump;
}

void spoor_package_dump_clear(SpoorPackageDump *dump)
{
    g_clear_pointer(&dump->version_name, g_free);
    g_clear_pointer(&dump->version_code, g_free);
    g_clear_pointer(&dump->updated, g_free);
    g_clear_pointer(&dump->launchers, g_ptr_array_unref);
    g_clear_pointer(&dump->mains, g_ptr_array_unref);
}

char *spoor_dumpsys_anr_trace(const char *text, int pid)
{
    g_autofree char *heading = g_strdup_printf("----- pid %d at ", pid);
    const char *start = g_strrstr(text, heading);
    if (start == NULL)
        return NULL;
    const char *end = strstr(start, "\n----- end ");
    return g_utf8_make_valid(start, MIN(end != NULL ? end - start : (gssize)strlen(start), MAX_TRACE_BYTES));
}

/* A debugging library's activity gets 0 or 1, and any other at least 2. */
static int launcher_merit(const char *name, const char *package)
{
    static const char *const libraries[] = {"leakcanary", "blockcanary", "chuck",   "hyperion", "showkase",
                                            "doraemon",   "dokit",       "flipper", "pluto",    "devsettings",
                                            "debug",      "devtools",    "devmenu", "developer"};
    bool own = g_str_has_prefix(name, package);
    g_autofree char *lower = g_ascii_strdown(name + (own ? strlen(package) : 0), -1);
    for (guint i = 0; i < G_N_ELEMENTS(libraries); i++) {
        if (strstr(lower, libraries[i]) != NULL)
            return own ? 1 : 0;
    }
    /* A debug build's package often has a suffix that its classes lack, so a long shared start counts. */
    int shared = 0;
    for (gsize i = 0; name[i] != '\0' && (name[i] == package[i] || package[i] == '\0'); i++) {
        shared += name[i] == '.';
        if (package[i] == '\0')
            break;
    }
    return 2 + (shared > 1 ? shared : 0);
}

const char *spoor_choose_launcher(const GPtrArray *launchers, const char *package)
{
    const char *best = NULL;
    for (guint i = 0; i < launchers->len; i++) {
        const char *name = launchers->pdata[i];
        if (best == NULL || launcher_merit(name, package) > launcher_merit(best, package))
            best = name;
    }
    return best;
}
