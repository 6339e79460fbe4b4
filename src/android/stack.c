#include "android/stack.h"

#include <string.h>

#include "base/text.h"

/* Code that nearly every app carries but did not write. Old signatures depend on this list. */
#define RELEASED_LIBRARIES \
    "android\\.|androidx\\.|com\\.android\\.|com\\.google\\.|dalvik\\.|libcore\\.|javax?\\.|jdk\\.|sun\\.|" \
    "kotlinx?\\.|spoor\\.Probe\\.|" \
    "org\\.(?:apache\\.|json\\.|xml|chromium\\.|jetbrains\\.)|" \
    "okhttp3\\.|okio\\.|retrofit2\\.|com\\.squareup\\.|io\\.reactivex\\.|" \
    "rx\\.|dagger\\.|com\\.bumptech\\.|butterknife\\.|io\\.flutter\\.|com\\.facebook\\.react\\.|miui\\.|" \
    "j\\$\\."

/* Proxies, debugging tools, crash reporters and their agents, common libraries, and the makers' additions to
 * Android. */
#define MORE_LIBRARIES \
    "\\$Proxy|com\\.sun\\.|_COROUTINE|(?:leakcanary|curtains|shark|timber|coil3?|arrow|junit|okhttp|" \
    "retrofit|papa)\\.|" \
    "io\\.(?:sentry|embrace|fabric|ktor|realm|grpc|netty|objectbox|mockk)\\.|" \
    "org\\.(?:acra|koin|greenrobot|aspectj|jacoco|junit|mockito|slf4j|bouncycastle|conscrypt|joda|threeten|" \
    "reactivestreams)\\.|" \
    "com\\.(?:bugsnag|crashlytics|datadog|newrelic|instabug|dynatrace|appdynamics|tencent\\.(?:bugly|" \
    "matrix|tinker)|" \
    "facebook\\.(?:jni|soloader|flipper|stetho|imagepipeline|drawee)|" \
    "fasterxml|jakewharton|airbnb\\.(?:lottie|epoxy)|" \
    "chuckerteam|unity3d|samsung\\.android|huawei\\.android|miui|oplus|mediatek)\\.|" \
    "de\\.robv\\.|net\\.(?:sqlcipher|zetetic|bytebuddy)\\.|app\\.cash\\.|UnityEngine\\.|System\\."

/* For a frame that names its file without a folder. */
#define SYSTEM_FILES \
    "^(?:lib(?:c|m|dl|log|base|utils|cutils|art\\w*|android\\w*|binder\\w*|hwui|gui|EGL\\w*|GLES\\w*|" \
    "vulkan|c\\+\\+|" \
    "sigchain|nativehelper|openjdk\\w*|javacore|sqlite|media\\w*|stagefright\\w*)\\.so|" \
    "boot.*|app_process.*|linker.*|memfd:.*)$"

static void free_frame(gpointer frame)
{
    g_free(((SpoorFrame *)frame)->text);
    g_free(frame);
}

static SpoorStack stack_new(void)
{
    return (SpoorStack){g_ptr_array_new_with_free_func(free_frame), g_ptr_array_new_with_free_func(g_free)};
}

void spoor_stack_clear(SpoorStack *stack)
{
    g_clear_pointer(&stack->frames, g_ptr_array_unref);
    g_clear_pointer(&stack->headings, g_ptr_array_unref);
}

/* Takes `text`. */
static void add_frame(SpoorStack *stack, char *text, bool in_app)
{
    SpoorFrame *frame = g_new(SpoorFrame, 1);
    *frame = (SpoorFrame){text, MAX((int)stack->headings->len - 1, 0), in_app};
    g_ptr_array_add(stack->frames, frame);
}

SpoorStack spoor_stack_read_java(const char *text)
{
    /* The Play Console and Crashlytics put a space or a number before the file. */
    g_autoptr(GRegex) gap =
        g_regex_new("^(?:java\\.base/)?([^\\s(]++)(?: \\+ -?\\d++)? ?(?=\\((?!address at))", 0, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    SpoorStack stack = stack_new();
    gsize suppressed_indent = 0;
    for (char **each = lines; *each != NULL; each++) {
        gsize indent = strspn(*each, " \t");
        const char *line = g_strstrip(*each);
        if (suppressed_indent > 0 && indent >= suppressed_indent)
            continue;
        suppressed_indent = g_str_has_prefix(line, "Suppressed: ") ? indent : 0;
        bool is_cause = g_str_has_prefix(line, "Caused by:") || g_str_has_prefix(line, "Caused by ");
        const char *heading = is_cause ? line + strlen("Caused by") : line;
        if (g_str_has_prefix(line, "at "))
            add_frame(&stack, g_regex_replace(gap, line + strlen("at "), -1, 0, "\\1", 0, NULL), false);
        else if (is_cause || (stack.headings->len == 0 && *line != '\0'))
            g_ptr_array_add(stack.headings, g_strdup(heading + strspn(heading, ": ")));
        else if (strstr(line, ") (at ") != NULL) /* C#, as Unity writes it */
            add_frame(&stack, g_regex_replace(gap, line, -1, 0, "\\1", 0, NULL), false);
    }
    if (stack.headings->len == 0)
        g_ptr_array_add(stack.headings, g_strdup(""));
    return stack;
}

static void read_backtrace(SpoorStack *stack, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new("^\\h*#(\\d+)\\h+pc (?:0x)?0*(\\w+)\\h+(\\S+)(?: \\(deleted\\))?"
                    "(?: \\(offset \\w+\\))?(?: \\((?!BuildId)(.*?)(?: \\[[^\\]]*:\\d+\\])?\\))??"
                    "(?: \\(BuildId: \\w+\\))?\\h*$",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) system_file = g_regex_new(SYSTEM_FILES, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool counts_up = false; /* the Play Console once gave every frame the number 0 */
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        if (counts_up && spoor_leading_number(parts[1]) == 0)
            break;
        counts_up = spoor_leading_number(parts[1]) > 0;
        g_autofree char *file = g_path_get_basename(parts[3]);
        GString *frame = g_string_new(parts[4]);
        g_string_replace(frame, " + ", "+", 0);
        if (frame->len == 0)
            g_string_printf(frame, "%s+0x%s", file, parts[2]);
        bool in_app = g_str_has_prefix(parts[3], "/data/") || g_str_has_prefix(parts[3], "/mnt/") ||
                      (g_ascii_isalpha(*parts[3]) && !g_regex_match(system_file, file, 0, NULL));
        add_frame(stack, g_string_free(frame, FALSE), in_app);
    }
}

/* "at libunity.0053e554(Native Method)" or "at libmono.mono_runtime_invoke(...)" */
static void read_unity_frames(SpoorStack *stack, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new("^\\h*at (lib[\\w+-]++)\\.(?:(?:0x)?0*([0-9a-f]+)|([^(\\s]++)) ?\\(",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        g_autofree char *file = g_strconcat(parts[1], ".so", NULL);
        add_frame(stack, parts[3] != NULL ? g_strdup(parts[3]) : g_strconcat(file, "+0x", parts[2], NULL),
                  !g_regex_match_simple(SYSTEM_FILES, file, 0, 0));
    }
}

SpoorStack spoor_stack_read_native(const char *text)
{
    SpoorStack stack = stack_new();
    read_backtrace(&stack, text);
    if (stack.frames->len == 0)
        read_unity_frames(&stack, text);
    return stack;
}

SpoorStack spoor_stack_read_script(const char *text)
{
    /* The components that were being drawn may be listed before it. */
    const char *start = g_strrstr(text, "stack:\n");
    g_autoptr(GRegex) regex = g_regex_new(
        "^\\h*+(?|([^@\\s]*+)@(\\S*\\d)|at (\\S++) \\((?:address at )?(\\S*:\\d++:\\d++)\\))\\h*$",
        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    SpoorStack stack = stack_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, start != NULL ? start : text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        add_frame(&stack, g_match_info_expand_references(match, "\\1(\\2)", NULL), true);
    return stack;
}

static bool is_compiler_made(const char *frame)
{
    return strstr(frame, "$$ExternalSynthetic") != NULL || strstr(frame, "$$Lambda$") != NULL ||
           strstr(frame, "$r8$lambda$") != NULL || strstr(frame, ".access$") != NULL ||
           strstr(frame, "$$Nest$") != NULL;
}

/* Adds those that start with `prefix` and are not of `libraries` (nullable). Whether there are any. */
static bool pick_frames(const SpoorStack *stack, const char *prefix, const GRegex *libraries, GPtrArray *own)
{
    for (guint i = 0; i < stack->frames->len; i++) {
        SpoorFrame *frame = stack->frames->pdata[i];
        if (g_str_has_prefix(frame->text, prefix) && !is_compiler_made(frame->text) &&
            (libraries == NULL || !g_regex_match(libraries, frame->text, 0, NULL)))
            g_ptr_array_add(own, frame);
    }
    return own->len > 0;
}

GPtrArray *spoor_stack_own_frames(const SpoorStack *stack, const char *package, bool as_released)
{
    GPtrArray *own = g_ptr_array_new();
    g_autofree char *prefix = g_strconcat(package, ".", NULL);
    if (pick_frames(stack, prefix, NULL, own))
        return own;
    g_autoptr(GRegex) libraries = g_regex_new(as_released ? "^(?:" RELEASED_LIBRARIES ")"
                                                          : "^(?:" RELEASED_LIBRARIES "|" MORE_LIBRARIES ")",
                                              0, 0, NULL);
    /* A build type adds to the application id, and one company's code shares the first two parts of it. */
    for (char *dot = strrchr(prefix, '.'); !as_released && dot != NULL && dot != strchr(prefix, '.');
         dot = strrchr(prefix, '.')) {
        dot[1] = '\0';
        if (pick_frames(stack, prefix, libraries, own))
            return own;
        dot[0] = '\0';
    }
    pick_frames(stack, "", libraries, own);
    return own;
}
