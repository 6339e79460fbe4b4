#include "android/crash_report.h"

#include <string.h>

#include "android/stack.h"
#include "base/hash.h"
#include "base/text.h"
#include "screen/activity.h"

enum {
    SIGNATURE_FRAMES = 3,
    SMALL_ALLOCATION = 64 << 10,
};

/* What changes from build to build: lines, the numbers of anonymous classes, offsets and Rust's hashes. */
#define JAVA_NOISE "\\(.*|(?<=\\$|lambda-)\\d+"
#define NATIVE_NOISE "::h[0-9a-f]{16}|\\+\\w+$"

/* A cause that is no failure, but a note of where something was begun. */
#define NOTE_CAUSE \
    "^(?:android\\.app\\.StackTrace|" \
    "android\\.os\\.RemoteException: Remote stack trace|\\S*(?:AssemblyException|" \
    "OnNextValue|TraceableException|DiagnosticCoroutineContextException|" \
    "DiagnosticComposeException|\\.Trace|LogStackTrace)(?::|$))"

/* The hashes of a failure; finding.h says what each is for. */
typedef struct {
    guint64 signature, family, former;
} Identity;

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

static guint64 hash_kind(const SpoorFinding *failure, const char *package)
{
    return spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, failure->kind), package);
}

static const char *first_frame(const GPtrArray *frames)
{
    return frames->len > 0 ? ((const SpoorFrame *)frames->pdata[0])->text : "";
}

/* The top frames of the deepest cause that has any. */
static guint64 hash_frames(guint64 hash, const GPtrArray *frames, const char *noise,
                           const char *const *passed_over)
{
    int taken = 0;
    for (guint i = 0; i < frames->len && taken < SIGNATURE_FRAMES; i++) {
        const SpoorFrame *frame = frames->pdata[i], *last = frames->pdata[frames->len - 1];
        if (frame->cause == last->cause &&
            (passed_over == NULL || !spoor_text_has_any_prefix(frame->text, passed_over))) {
            hash = hash_without(hash, noise, frame->text);
            taken++;
        }
    }
    return hash;
}

static int compare_frames(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const SpoorFrame *const *)a)->text, (*(const SpoorFrame *const *)b)->text);
}

/* The frames that an endless recursion goes through, sorted, since where in its round the stack ran out is
 * chance. Empty if none repeats. */
static GPtrArray *cycle_of(const GPtrArray *frames)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    int most = 0;
    for (guint i = 0; i < frames->len; i++) {
        char *text = ((SpoorFrame *)frames->pdata[i])->text;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, text)) + 1;
        g_hash_table_insert(counts, text, GINT_TO_POINTER(count));
        most = MAX(most, count);
    }
    GPtrArray *cycle = g_ptr_array_new();
    for (guint i = frames->len; i-- > 0;) {
        const char *text = ((SpoorFrame *)frames->pdata[i])->text;
        if (GPOINTER_TO_INT(g_hash_table_lookup(counts, text)) >= MAX(2, most / 4) &&
            g_hash_table_remove(counts, text))
            g_ptr_array_add(cycle, frames->pdata[i]);
    }
    g_ptr_array_sort(cycle, compare_frames);
    return cycle;
}

/* Native */

static Identity describe_native(SpoorFinding *failure, guint64 hash)
{
    g_auto(SpoorStack) stack = spoor_stack_read_native(failure->details);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = 0; i < stack.frames->len; i++)
        if (((const SpoorFrame *)stack.frames->pdata[i])->in_app)
            g_ptr_array_add(own, stack.frames->pdata[i]);
    g_autofree char *signal =
        find_group("(?:signal \\d+ \\(|^(?:Crashed: .*?)?)(SIG[A-Z]+)", failure->details);
    g_autofree char *message = find_group("^\\h*Abort message: '(.*?)'?\\h*$", failure->details);
    spoor_finding_set(&failure->crash.exception, *signal != '\0' ? signal : SPOOR_UNKNOWN_SIGNAL);
    spoor_finding_set(&failure->message, message);

    const GPtrArray *frames = own->len > 0 ? own : stack.frames;
    guint64 with_signal = spoor_hash_text(hash, failure->crash.exception);
    guint64 former = hash_frames(with_signal, frames, NATIVE_NOISE, abort_prefixes);
    g_autoptr(GPtrArray) cycle = strstr(failure->details, "stack overflow") != NULL ? cycle_of(frames) : NULL;
    frames = cycle != NULL && cycle->len > 0 ? cycle : frames;
    spoor_finding_set(&failure->crash.frame, own->len > 0 ? first_frame(frames) : "");
    /* The Play Console leaves the signal out. */
    return (Identity){hash_frames(with_signal, frames, NATIVE_NOISE, abort_prefixes),
                      hash_frames(hash, frames, NATIVE_NOISE, abort_prefixes), former};
}

/* Java */

static char *class_of(const char *heading)
{
    return g_strndup(heading, strcspn(heading, ": "));
}

static const char *message_of(const char *heading)
{
    heading += strcspn(heading, ": ");
    return heading + strspn(heading, ": ");
}

/* The innermost exception that is a failure. */
static const char *failing_heading(const SpoorStack *stack)
{
    guint position = stack->headings->len - 1;
    while (position > 0 && g_regex_match_simple(NOTE_CAUSE, stack->headings->pdata[position], 0, 0))
        position--;
    return stack->headings->pdata[position];
}

/* A full heap fails whichever small allocation comes next. */
static bool is_full_heap(const char *root)
{
    g_autofree char *size =
        find_group("^java\\.lang\\.OutOfMemoryError: (?:Failed to allocate a (\\d{1,9}) byte)", root);
    return *size != '\0' && spoor_leading_number(size) < SMALL_ALLOCATION;
}

/* The frames that tell this bug from others of its class. They are borrowed from the two stacks. */
static GPtrArray *telling_frames(const SpoorStack *stack, const SpoorStack *script, const char *package,
                                 const char *root)
{
    if (script->frames != NULL && script->frames->len > 0)
        return g_ptr_array_ref(script->frames);
    g_autoptr(GPtrArray) own = spoor_stack_own_frames(stack, package, false);
    g_autoptr(GPtrArray) cycle =
        g_str_has_prefix(root, "java.lang.StackOverflowError") ? cycle_of(own) : NULL;
    return g_ptr_array_ref(cycle != NULL && cycle->len > 0 ? cycle : own);
}

static Identity describe_java(SpoorFinding *failure, const char *package, guint64 hash_of_app)
{
    g_auto(SpoorStack) stack = spoor_stack_read_java(failure->details);
    const char *root = stack.headings->pdata[stack.headings->len - 1];
    g_autofree char *root_class = class_of(root), *outer_class = class_of(stack.headings->pdata[0]);
    guint64 hash = spoor_hash_text(hash_of_app, root_class);
    g_autoptr(GPtrArray) released = spoor_stack_own_frames(&stack, package, true);
    guint64 former = hash_frames(hash, released->len > 0 ? released : stack.frames, JAVA_NOISE, NULL);

    /* Unity turns a signal into an Error. */
    if (g_str_equal(root_class, "java.lang.Error") &&
        g_regex_match_simple("signal \\d+ \\(SIG", failure->details, 0, 0)) {
        spoor_finding_set(&failure->kind, spoor_failure_kind_name(SPOOR_FAILURE_NATIVE));
        Identity identity = describe_native(failure, hash_kind(failure, package));
        identity.former = former;
        return identity;
    }

    g_auto(SpoorStack) script = {0};
    if (g_regex_match_simple("^com\\.facebook\\.|Javascript", root_class, 0, 0))
        script = spoor_stack_read_script(failure->details);
    g_autoptr(GPtrArray) frames = telling_frames(&stack, &script, package, root);
    g_autoptr(GPtrArray) cycle = frames->len == 0 && g_str_has_suffix(root_class, "StackOverflowError")
                                     ? cycle_of(stack.frames)
                                     : NULL;
    const GPtrArray *others = cycle != NULL && cycle->len > 0 ? cycle : stack.frames;
    spoor_finding_set(&failure->crash.exception, outer_class);
    spoor_finding_set(&failure->crash.root_cause, stack.headings->len > 1 ? root_class : "");
    spoor_finding_set(&failure->message, message_of(failing_heading(&stack)));
    if (frames == script.frames)
        hash = hash_without(hash, "[: ].*", failure->message);
    if (!is_full_heap(root)) {
        spoor_finding_set(&failure->crash.frame, first_frame(frames));
        hash = hash_frames(hash, frames->len > 0 ? frames : others, JAVA_NOISE, NULL);
    }
    return (Identity){hash, hash, former};
}

/* Hangs and deaths */

/* The trace cannot always be read, so it has a part in the signature only where nothing else is known. */
static Identity describe_anr(SpoorFinding *failure, const char *package, guint64 hash)
{
    g_autofree char *main_thread = find_group("^\"main\" .*\\n((?:.+\\n?)*+)", failure->details);
    g_auto(SpoorStack) stack = spoor_stack_read_java(main_thread);
    g_autoptr(GPtrArray) own = spoor_stack_own_frames(&stack, package, false);
    g_autofree char *reason = find_group("^\\h*Reason: ?(.*)", failure->details);
    spoor_finding_set(&failure->crash.exception, "ANR");
    spoor_finding_set(&failure->message, reason);
    spoor_finding_set(&failure->crash.frame, first_frame(own));

    if (*reason == '\0' || g_str_has_prefix(reason, "Input "))
        hash = spoor_hash_text(hash, failure->activity);
    guint64 former = hash = hash_without(hash, " ?\\(.*|0x[[:xdigit:]]+|\\d+", reason);
    if (*reason == '\0' && *failure->activity == '\0')
        hash = hash_frames(hash, own->len > 0 ? own : stack.frames, JAVA_NOISE, NULL);
    return (Identity){hash, hash, former};
}

static Identity describe_death(SpoorFinding *failure, guint64 hash)
{
    g_autofree char *message = g_strndup(failure->details, strcspn(failure->details, "\n"));
    spoor_finding_set(&failure->crash.exception, "died");
    spoor_finding_set(&failure->message, message);
    hash = spoor_hash_text(hash, failure->activity);
    return (Identity){hash, hash, hash};
}

static char *title_of(const SpoorFinding *failure)
{
    g_auto(SpoorStack) stack = spoor_stack_read_java(failure->details);
    g_autofree char *failing = class_of(failing_heading(&stack));
    const char *name = spoor_finding_is(failure, SPOOR_FAILURE_JAVA) ? failing : failure->crash.exception;
    name = spoor_finding_is(failure, SPOOR_FAILURE_DIED) ? "Process died" : spoor_activity_short(name);
    if (*failure->crash.frame != '\0') {
        g_autofree char *call = find_group("^[^(]*?([^.(]+\\.[^.(]+\\(.*)", failure->crash.frame);
        bool whole = spoor_finding_is(failure, SPOOR_FAILURE_NATIVE) || *call == '\0';
        return g_strdup_printf("%s at %s", name, whole ? failure->crash.frame : call);
    }
    if (*failure->activity != '\0')
        return g_strdup_printf("%s in %s", name, spoor_activity_short(failure->activity));
    return g_strdup(name);
}

static void set_hash(char **field, guint64 hash)
{
    spoor_text_take(field, g_strdup_printf("%016" G_GINT64_MODIFIER "x", hash));
}

bool spoor_is_frame_line(const char *line)
{
    line += strspn(line, " \t");
    if (g_str_has_prefix(line, "native: "))
        line += strlen("native: ");
    if (*line == '#' && g_ascii_isdigit(line[1]))
        return strstr(line, " pc ") != NULL;
    return (g_str_has_prefix(line, "at ") && strpbrk(line + strlen("at "), ".(") != NULL) ||
           strstr(line, ") (at ") != NULL;
}

char *spoor_failure_package(const SpoorFinding *failure)
{
    return g_strndup(failure->crash.process, strcspn(failure->crash.process, ":"));
}

SpoorFinding *spoor_failure_new(SpoorFailureKind kind, const char *process, const char *activity,
                                const char *report)
{
    SpoorFinding *failure = spoor_finding_new(spoor_failure_kind_name(kind), "", "");
    failure->fatal = true;
    spoor_finding_set(&failure->crash.process, process);
    spoor_finding_set(&failure->activity, activity);
    spoor_finding_set(&failure->details, report);
    g_strchomp(failure->details);

    g_autofree char *package = spoor_failure_package(failure);
    guint64 hash = hash_kind(failure, package);
    Identity identity = {0};
    switch (kind) {
    case SPOOR_FAILURE_JAVA:
        identity = describe_java(failure, package, hash);
        break;
    case SPOOR_FAILURE_NATIVE:
        identity = describe_native(failure, hash);
        break;
    case SPOOR_FAILURE_ANR:
        identity = describe_anr(failure, package, hash);
        break;
    case SPOOR_FAILURE_DIED:
        identity = describe_death(failure, hash);
        break;
    }
    set_hash(&failure->signature, identity.signature);
    set_hash(&failure->family, identity.family);
    set_hash(&failure->crash.first_signature, identity.signature);
    if (identity.former != identity.signature)
        set_hash(&failure->crash.former_signature, identity.former);
    spoor_text_take(&failure->title, title_of(failure));
    return failure;
}
