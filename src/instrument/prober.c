/* A probe needs a register, and parameters lie in the highest ones, where an instruction may be unable to
 * name them once there are more. So a method gets two more registers, and starts by copying its parameters
 * down to where its code expects them. That leaves the two free throughout. */
#include "instrument/prober.h"

#include <string.h>

#include "android/apk/contents.h"
#include "base/text.h"
#include "instrument/handlers.h"
#include "instrument/runtime.h"

enum {
    LAST_CONSTANT_REGISTER = 255,
    /* A conditional jump reaches 32,767 units. An instruction takes about 3 at most, and a probe 6. */
    LONGEST_METHOD = 32000,
};

typedef struct {
    SpoorProber *prober;
    GString *out;
    char *name;     /* "com.example.Main" */
    bool is_own;    /* no library's */
    char *file;     /* NULL if its line numbers mean nothing */
    int last_line;  /* Kotlin numbers the code that it inlines after the end of the file */
    bool is_listed; /* the list has its file */
} Class;

typedef struct {
    char **lines; /* without their indents, from ".method" up to ".end method" */
    guint count;
    bool is_static;
    char *name;
    const char *signature; /* "(I)V" */
    int registers;         /* also the number of the free one */
    GHashTable *probes;    /* a source line, to its probe's number plus 1, or to 0 if it has none yet */
} Method;

static bool can_throw(const char *instruction)
{
    static const char *const throwing[] = {"invoke-",
                                           "iget",
                                           "iput",
                                           "sget",
                                           "sput",
                                           "aget",
                                           "aput",
                                           "new-",
                                           "check-cast",
                                           "instance-of",
                                           "array-length",
                                           "throw",
                                           "div-int",
                                           "rem-int",
                                           "div-long",
                                           "rem-long",
                                           "const-string",
                                           "const-class",
                                           "filled-new-array",
                                           NULL};
    return spoor_text_has_any_prefix(instruction, throwing);
}

/* In a try block, a call gives the handler one more way in. That is safe only beside a way that it has
 * already, where the registers have the same types. */
static bool may_follow_probe(const char *instruction, bool in_try)
{
    static const char *const bound[] = {"move-result", "move-exception", "nop", NULL};
    return in_try ? can_throw(instruction) : !spoor_text_has_any_prefix(instruction, bound);
}

static int next_probe(const SpoorProber *prober)
{
    return prober->counts.methods + prober->counts.lines;
}

static void append_call(GString *out, int argument, const char *method)
{
    g_string_append_printf(out, "invoke-static/range {v%d .. v%d}, %s\n", argument, argument, method);
}

static void append_hit(Class *class, const Method *method, int probe)
{
    g_string_append_printf(class->out, "const v%d, %d\n", method->registers, probe);
    append_call(class->out, method->registers, SPOOR_RUNTIME_HIT);
}

static void append_line_probe(Class *class, Method *method, int line)
{
    int probe = GPOINTER_TO_INT(g_hash_table_lookup(method->probes, GINT_TO_POINTER(line))) - 1;
    if (probe < 0) {
        probe = next_probe(class->prober);
        g_hash_table_insert(method->probes, GINT_TO_POINTER(line), GINT_TO_POINTER(probe + 1));
        g_string_append_printf(class->prober->list, " %d", line);
        class->prober->counts.lines++;
        class->prober->counts.skipped--;
    }
    append_hit(class, method, probe);
}

/* A letter for each parameter, `this` included: L for an object, J for a wide number, and I for the rest. */
static char *parameter_kinds(const Method *method)
{
    GString *kinds = g_string_new(method->is_static ? "" : "L");
    for (const char *at = method->signature + 1; *at != ')' && *at != '\0';) {
        gsize brackets = strspn(at, "[");
        char type = at[brackets];
        g_string_append_c(kinds, brackets > 0 || type == 'L' ? 'L' : type == 'J' || type == 'D' ? 'J' : 'I');
        at += type == 'L' ? strcspn(at, ";") : brackets;
        at += *at != '\0';
    }
    return g_string_free(kinds, FALSE);
}

static void append_copies(Class *class, const Method *method)
{
    g_autofree char *kinds = parameter_kinds(method);
    int to = method->registers;
    for (const char *kind = kinds; *kind != '\0'; kind++)
        to -= *kind == 'J' ? 2 : 1;
    g_string_append_printf(class->out, ".registers %d\n", method->registers + 2);
    for (const char *kind = kinds; *kind != '\0'; kind++) {
        const char *move = *kind == 'L' ? "move-object" : *kind == 'J' ? "move-wide" : "move";
        g_string_append_printf(class->out, "%s/16 v%d, v%d\n", move, to, to + 2);
        to += *kind == 'J' ? 2 : 1;
    }
}

/* Whether it is Kotlin's `() -> Unit`, as onClick is, or `(T) -> Unit`, as onCheckedChange is. Once R8 has
 * renamed the libraries, their many lambdas of the second kind would pass for the app's. */
static bool is_action_lambda(const Method *method, const char *unit)
{
    bool fits = g_str_equal(method->signature, "()Ljava/lang/Object;") ||
                (g_str_equal(method->signature, "(Ljava/lang/Object;)Ljava/lang/Object;") &&
                 g_str_equal(method->name, "invoke") && g_str_equal(unit, SPOOR_KOTLIN_UNIT));
    for (guint i = 0; fits && !method->is_static && i < method->count; i++)
        if (g_str_has_suffix(method->lines[i], unit))
            return true;
    return false;
}

/* The runtime's method that notes it, or NULL. */
static const char *handler_call(const Class *class, const Method *method)
{
    if (!method->is_static && g_hash_table_contains(class->prober->handlers, method->name))
        return SPOOR_RUNTIME_HANDLER;
    return class->is_own && is_action_lambda(method, class->prober->unit) ? SPOOR_RUNTIME_LAMBDA : NULL;
}

static bool dispatches_touches(const Method *method)
{
    return g_str_equal(method->name, "dispatchTouchEvent") &&
           g_str_equal(method->signature, "(Landroid/view/MotionEvent;)Z");
}

static void append_entry(Class *class, const Method *method)
{
    SpoorProber *prober = class->prober;
    append_copies(class, method);
    if (class->is_own) {
        if (!class->is_listed && class->file != NULL)
            g_string_append_printf(prober->list, "@%s\n", class->file);
        class->is_listed = true;
        append_hit(class, method, next_probe(prober));
        prober->counts.methods++;
    }
    const char *call = handler_call(class, method);
    if (call != NULL) {
        g_string_append_printf(class->out, "const-string v%d, \" %s.%s\"\n", method->registers, class->name,
                               method->name);
        append_call(class->out, method->registers, call);
        prober->counts.handlers++;
    }
    if (dispatches_touches(method))
        append_call(class->out, method->registers - 1, SPOOR_RUNTIME_TOUCH);
}

/* Each line counts as skipped until it has a probe. */
static int note_line(Class *class, Method *method, const char *directive)
{
    int line = spoor_leading_number(directive + strlen(".line "));
    if (!class->is_own || class->file == NULL || line <= 0 || line > class->last_line)
        return 0;
    if (!g_hash_table_contains(method->probes, GINT_TO_POINTER(line))) {
        g_hash_table_insert(method->probes, GINT_TO_POINTER(line), NULL);
        class->prober->counts.skipped++;
    }
    return line;
}

static bool has_room_for_lines(const Method *method)
{
    guint units = 0;
    for (guint i = 0; i < method->count; i++)
        units += g_str_has_prefix(method->lines[i], ".line ") ? 6 : 3 * g_ascii_islower(*method->lines[i]);
    return units < LONGEST_METHOD;
}

static void append_probed(Class *class, Method *method)
{
    static const char *const block_starts[] = {".annotation ", ".array-data ", ".packed-switch ",
                                               ".sparse-switch", NULL};
    static const char *const block_ends[] = {".end annotation", ".end array-data", ".end packed-switch",
                                             ".end sparse-switch", NULL};
    bool has_room = has_room_for_lines(method), in_block = false, in_try = false;
    int line = 0;
    for (guint i = 0; i < method->count; i++) {
        const char *text = method->lines[i];
        if (i == 1) {
            append_entry(class, method);
            continue;
        }
        if (in_block || spoor_text_has_any_prefix(text, block_starts)) {
            in_block = !spoor_text_has_any_prefix(text, block_ends);
        } else if (g_str_has_prefix(text, ":try_")) {
            in_try = g_str_has_prefix(text, ":try_start");
        } else if (g_str_has_prefix(text, ".line ")) {
            line = note_line(class, method, text);
        } else if (line > 0 && has_room && g_ascii_islower(*text) && may_follow_probe(text, in_try)) {
            append_line_probe(class, method, line);
            line = 0;
        }
        g_string_append_printf(class->out, "%s\n", text);
    }
    if (class->is_own)
        g_string_append_c(class->prober->list, '\n');
}

/* False if it has no code. */
static bool read_header(Method *method)
{
    const char *header = method->lines[0], *name = strrchr(header, ' ') + 1;
    method->signature = strchr(name, '(');
    if (method->signature == NULL || method->count < 2 || !g_str_has_prefix(method->lines[1], ".registers "))
        return false;
    method->name = g_strndup(name, method->signature - name);
    method->is_static = strstr(header, " static ") != NULL;
    method->registers = spoor_leading_number(method->lines[1] + strlen(".registers "));
    return true;
}

/* False if it gets no probe; nothing is appended then. */
static bool probe_method(Class *class, char **lines, guint count)
{
    g_autoptr(GHashTable) probes = g_hash_table_new(NULL, NULL);
    Method method = {.lines = lines, .count = count, .probes = probes};
    bool wanted = read_header(&method) &&
                  (class->is_own || handler_call(class, &method) != NULL || dispatches_touches(&method));
    bool fits = method.registers >= 0 && method.registers <= LAST_CONSTANT_REGISTER;
    if (wanted && fits)
        append_probed(class, &method);
    class->prober->counts.skipped += wanted && !fits;
    g_free(method.name);
    return wanted && fits;
}

static void read_class_name(Class *class, const char *descriptor)
{
    g_free(class->name);
    class->name = g_strdelimit(g_strndup(descriptor + (*descriptor == 'L'), strlen(descriptor)), "/", '.');
    class->name[strcspn(class->name, ";")] = '\0';
    g_autofree char *outer = g_strndup(class->name, strcspn(class->name, "$"));
    bool is_generated = g_str_has_suffix(outer, ".R") || g_str_has_suffix(outer, ".BuildConfig");
    class->is_own = !is_generated && !spoor_class_is_library(descriptor, class->prober->package);
}

/* R8 calls every file "SourceFile" or the like once it has renumbered the lines. */
static void read_source(Class *class, const char *quoted)
{
    g_autofree char *name = g_strndup(quoted, strcspn(quoted, "\""));
    if (!g_str_has_suffix(name, ".java") && !g_str_has_suffix(name, ".kt"))
        return;
    const char *dot = strrchr(class->name, '.');
    g_autofree char *folder =
        g_strdelimit(g_strndup(class->name, dot != NULL ? dot + 1 - class->name : 0), ".", '/');
    g_free(class->file);
    class->file = g_strconcat(folder, name, NULL);
}

char *spoor_probe_class(SpoorProber *prober, const char *smali)
{
    static const char own_lines[] = "*L\\n1#1,";
    const char *kotlin_map = strstr(smali, own_lines);
    Class class = {.prober = prober,
                   .out = g_string_new(NULL),
                   .name = g_strdup(""),
                   .last_line =
                       kotlin_map != NULL ? spoor_leading_number(kotlin_map + strlen(own_lines)) : G_MAXINT};
    g_autofree char *copy = g_strdup(smali);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    char *cursor = copy;
    for (char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        line += strspn(line, " ");
        if (g_str_has_prefix(line, ".class "))
            read_class_name(&class, strrchr(line, ' ') + 1);
        else if (g_str_has_prefix(line, ".source \"") && pending->len == 0)
            read_source(&class, line + strlen(".source \""));
        g_ptr_array_add(pending, line);
        bool in_method = g_str_has_prefix(pending->pdata[0], ".method ");
        if (in_method && !g_str_equal(line, ".end method"))
            continue;
        bool probed = in_method && probe_method(&class, (char **)pending->pdata, pending->len);
        for (guint i = 0; !probed && i < pending->len; i++)
            g_string_append_printf(class.out, "%s\n", (char *)pending->pdata[i]);
        g_ptr_array_set_size(pending, 0);
    }
    g_free(class.name);
    g_free(class.file);
    return g_string_free(class.out, FALSE);
}
