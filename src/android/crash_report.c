#include "android/crash_report.h"

#include <string.h>

#include "base/hash.h"
#include "screen/activity.h"

enum {
    SIGNATURE_FRAMES = 3
};

/* Code that nearly every app carries but did not write. */
static const char *const library_prefixes[] = {
    "android.",       "androidx.",     "com.android.", "com.google.",
    "dalvik.",        "libcore.",      "java.",        "javax.",
    "jdk.",           "sun.",          "kotlin.",      "kotlinx.",
    "org.apache.",    "org.json.",     "org.xml",      "org.chromium.",
    "org.jetbrains.", "okhttp3.",      "okio.",        "retrofit2.",
    "com.squareup.",  "io.reactivex.", "rx.",          "dagger.",
    "com.bumptech.",  "butterknife.",  "io.flutter.",  "com.facebook.react.",
    "miui.",          "j$.",           NULL,
};

/* What every Rust panic and C++ exception passes through on its way to abort(). */
static const char *const abort_prefixes[] = {
    "std::sys",
    "std::panic",
    "std::process::abort",
    "core::panic",
    "rust_",
    "_RNv",
    "__cxa",
    "std::terminate",
    "std::__terminate",
    "abort",
    "demangling_terminate",
    NULL,
};

static bool has_any_prefix(const char *text, const char *const *prefixes)
{
    for (; *prefixes != NULL; prefixes++) {
        if (g_str_has_prefix(text, *prefixes))
            return true;
    }
    return false;
}

/* The first group of the first match, or "". */
static char *find_group(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : g_strdup("");
}

static guint64 hash_without(guint64 hash, const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
    return spoor_hash_text(hash, rest);
}

/* Java */

typedef struct {
    const char *text; /* "com.example.Chat.send(Chat.java:42)" */
    int cause;        /* 0 for the outermost exception */
} JavaFrame;

typedef struct {
    GArray *frames;
    const char *outermost, *root; /* their heading lines */
    int causes;
} JavaTrace;

static JavaTrace read_java_trace(char **lines)
{
    JavaTrace trace = {g_array_new(false, false, sizeof(JavaFrame)), "", "", 0};
    gsize suppressed_indent = 0;
    for (; *lines != NULL; lines++) {
        gsize indent = strspn(*lines, " \t");
        const char *line = g_strchomp(*lines) + MIN(indent, strlen(*lines));
        if (suppressed_indent > 0 && indent >= suppressed_indent)
            continue;
        suppressed_indent = g_str_has_prefix(line, "Suppressed: ") ? indent : 0;
        if (g_str_has_prefix(line, "at ")) {
            JavaFrame frame = {line + strlen("at "), trace.causes};
            g_array_append_val(trace.frames, frame);
        } else if (g_str_has_prefix(line, "Caused by: ")) {
            trace.root = line + strlen("Caused by: ");
            trace.causes++;
        } else if (*trace.outermost == '\0') {
            trace.outermost = trace.root = line;
        }
    }
    return trace;
}

static bool is_compiler_made(const char *frame)
{
    return strstr(frame, "$$ExternalSynthetic") != NULL || strstr(frame, "$$Lambda$") != NULL ||
           strstr(frame, "$r8$lambda$") != NULL || strstr(frame, ".access$") != NULL ||
           strstr(frame, "$$Nest$") != NULL;
}

/* The app's own frames: those in its package or, since its classes need not be there, all but the libraries'.
 */
static GArray *own_frames(const GArray *frames, const char *package)
{
    g_autofree char *prefix = g_strconcat(package, ".", NULL);
    GArray *own = g_array_new(false, false, sizeof(JavaFrame));
    for (int pass = 0; pass < 2 && own->len == 0; pass++) {
        for (guint i = 0; i < frames->len; i++) {
            JavaFrame frame = g_array_index(frames, JavaFrame, i);
            bool wanted = pass == 0 ? g_str_has_prefix(frame.text, prefix)
                                    : !has_any_prefix(frame.text, library_prefixes);
            if (wanted && !is_compiler_made(frame.text))
                g_array_append_val(own, frame);
        }
    }
    return own;
}

/* The top frames of the deepest cause that has any, without lines or the numbers of anonymous classes. */
static guint64 hash_java_frames(guint64 hash, const GArray *frames)
{
    int taken = 0;
    for (guint i = 0; i < frames->len && taken < SIGNATURE_FRAMES; i++) {
        JavaFrame frame = g_array_index(frames, JavaFrame, i);
        if (frame.cause == g_array_index(frames, JavaFrame, frames->len - 1).cause) {
            hash = hash_without(hash, "\\(.*|(?<=\\$|lambda-)\\d+", frame.text);
            taken++;
        }
    }
    return hash;
}

static guint64 describe_java(SpoorFinding *failure, const char *package, guint64 hash)
{
    g_auto(GStrv) lines = g_strsplit(failure->details, "\n", -1);
    JavaTrace trace = read_java_trace(lines);
    g_autoptr(GArray) frames = trace.frames;
    g_autoptr(GArray) own = own_frames(frames, package);
    gsize root_length = strcspn(trace.root, ": ");
    g_autofree char *root = g_strndup(trace.root, root_length);

    failure->crash.exception = g_strndup(trace.outermost, strcspn(trace.outermost, ": "));
    failure->crash.root_cause = g_strdup(trace.causes > 0 ? root : "");
    failure->message = g_strdup(trace.root + root_length + strspn(trace.root + root_length, ": "));
    failure->crash.frame = g_strdup(own->len > 0 ? g_array_index(own, JavaFrame, 0).text : "");
    return hash_java_frames(spoor_hash_text(hash, root), own->len > 0 ? own : frames);
}

/* Native */

/* Adds each frame of the first backtrace to `all`, and those in the app's own files to `own` too. A frame is
 * its symbol, or else its file and address. */
static void read_backtrace(const char *tombstone, GPtrArray *all, GPtrArray *own)
{
    g_autoptr(GRegex) regex = g_regex_new("^\\h*#(\\d+)\\h+pc 0*(\\w+)\\h+(\\S+)(?: \\(deleted\\))?"
                                          "(?: \\(offset \\w+\\))?(?: \\((?!BuildId)(.*?)\\))?"
                                          "(?: \\(BuildId: \\w+\\))?\\h*$",
                                          G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, tombstone, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        if (all->len > 0 && g_ascii_strtoull(parts[1], NULL, 10) == 0)
            break;
        g_autofree char *file = g_path_get_basename(parts[3]);
        char *frame = parts[4] != NULL ? g_strdup(parts[4]) : g_strdup_printf("%s+0x%s", file, parts[2]);
        g_ptr_array_add(all, frame);
        if (g_str_has_prefix(parts[3], "/data/") || g_str_has_prefix(parts[3], "/mnt/"))
            g_ptr_array_add(own, frame);
    }
}

static guint64 describe_native(SpoorFinding *failure, guint64 hash)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    read_backtrace(failure->details, all, own);
    g_autofree char *signal = find_group("signal \\d+ \\((SIG\\w+)", failure->details);

    failure->crash.exception = g_strdup(*signal != '\0' ? signal : "Native crash");
    failure->crash.root_cause = g_strdup("");
    failure->message = find_group("^\\h*Abort message: '(.*?)'?\\h*$", failure->details);
    failure->crash.frame = g_strdup(own->len > 0 ? own->pdata[0] : "");

    hash = spoor_hash_text(hash, failure->crash.exception);
    const GPtrArray *frames = own->len > 0 ? own : all;
    int taken = 0;
    for (guint i = 0; i < frames->len && taken < SIGNATURE_FRAMES; i++) {
        if (!has_any_prefix(frames->pdata[i], abort_prefixes)) {
            hash = hash_without(hash, "::h[0-9a-f]{16}|\\+\\w+$", frames->pdata[i]);
            taken++;
        }
    }
    return hash;
}

/* Hangs and deaths */

/* The trace cannot always be read, so it has no part in the signature. */
static guint64 describe_anr(SpoorFinding *failure, const char *package, guint64 hash)
{
    g_autofree char *main_thread = find_group("^\"main\" .*\\n((?:.+\\n?)*+)", failure->details);
    g_auto(GStrv) lines = g_strsplit(main_thread, "\n", -1);
    g_autoptr(GArray) frames = read_java_trace(lines).frames;
    g_autoptr(GArray) own = own_frames(frames, package);

    failure->crash.exception = g_strdup("ANR");
    failure->crash.root_cause = g_strdup("");
    failure->message = find_group("^\\h*Reason: ?(.*)", failure->details);
    failure->crash.frame = g_strdup(own->len > 0 ? g_array_index(own, JavaFrame, 0).text : "");

    if (*failure->message == '\0' || g_str_has_prefix(failure->message, "Input "))
        hash = spoor_hash_text(hash, failure->activity);
    return hash_without(hash, " ?\\(.*|0x[[:xdigit:]]+|\\d+", failure->message);
}

static guint64 describe_death(SpoorFinding *failure, guint64 hash)
{
    failure->crash.exception = g_strdup("died");
    failure->crash.root_cause = g_strdup("");
    failure->message = g_strndup(failure->details, strcspn(failure->details, "\n"));
    failure->crash.frame = g_strdup("");
    return spoor_hash_text(hash, failure->activity);
}

char *spoor_failure_package(const SpoorFinding *failure)
{
    return g_strndup(failure->crash.process, strcspn(failure->crash.process, ":"));
}

SpoorFinding *spoor_failure_new(SpoorFailureKind kind, const char *process, const char *activity,
                                const char *report)
{
    SpoorFinding *failure = g_new0(SpoorFinding, 1);
    failure->kind = g_strdup(spoor_failure_kind_name(kind));
    failure->fatal = true;
    failure->crash.process = g_utf8_make_valid(process, -1);
    failure->activity = g_utf8_make_valid(activity != NULL ? activity : "", -1);
    failure->details = g_strchomp(g_utf8_make_valid(report, -1));
    failure->log = g_strdup("");

    g_autofree char *package = spoor_failure_package(failure);
    guint64 hash = spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, failure->kind), package);
    switch (kind) {
    case SPOOR_FAILURE_JAVA:
        hash = describe_java(failure, package, hash);
        break;
    case SPOOR_FAILURE_NATIVE:
        hash = describe_native(failure, hash);
        break;
    case SPOOR_FAILURE_ANR:
        hash = describe_anr(failure, package, hash);
        break;
    case SPOOR_FAILURE_DIED:
        hash = describe_death(failure, hash);
        break;
    }
    failure->signature = g_strdup_printf("%016" G_GINT64_MODIFIER "x", hash);
    failure->family = g_strdup(failure->signature);
    failure->title = spoor_failure_title(failure);
    return failure;
}

char *spoor_failure_title(const SpoorFinding *failure)
{
    const char *name =
        *failure->crash.root_cause != '\0' ? failure->crash.root_cause : failure->crash.exception;
    name = spoor_finding_is(failure, SPOOR_FAILURE_DIED) ? "Process died" : spoor_activity_short(name);
    if (*failure->crash.frame != '\0') {
        g_autofree char *call = find_group("([^.(]+\\.[^.(]+\\(.*)", failure->crash.frame);
        bool whole = spoor_finding_is(failure, SPOOR_FAILURE_NATIVE) || *call == '\0';
        return g_strdup_printf("%s at %s", name, whole ? failure->crash.frame : call);
    }
    if (*failure->activity != '\0')
        return g_strdup_printf("%s in %s", name, spoor_activity_short(failure->activity));
    return g_strdup(name);
}
