/* Text that was meant for the program, and is shown to the user. */
#include <string.h>

#include "check/inspection.h"
#include "screen/widget.h"

enum {
    LONGEST_READ = 2000, /* bytes of one label */
    MOST_SUSPECTS = 100, /* on one screen */
};

#define KEY_WORD \
    "(?i:title|subtitle|label|text|hint|button|btn|message|msg|desc|description|error|placeholder|header|" \
    "heading|tooltip|caption|action|common|dialog|settings|pref)"
#define FILE_OR_HOST \
    "(?!.*\\.(?:[a-z0-9]{1,3}|json|html|yaml|java|jpeg|webp|dart|docx|xlsx|lock|conf|info)(?<!btn|msg|ok)$)"

/* The first that fits is taken, since a stack also speaks of null. */
static const struct {
    const char *what;
    const char *pattern;
    const char *unless; /* the label speaks of such things on purpose; nullable */
    bool names_cause;   /* the match tells one bug from another, wherever it shows */
} rules[] = {
    {"an exception",
     "\\b(?:[a-z]\\w*+\\.){2,}+[A-Z][\\w$]*(?:Exception|Error)\\b|\\b(?:Type|Reference|Range|Syntax)Error(?=:"
     " )|"
     "\\bat [\\w$.<>]++\\(\\w++\\.(?:java|kt):\\d+\\)|\\b[A-Z][a-z]+[A-Z]\\w*Exception(?=[:(]|$)|"
     "on a null object reference|Cannot read propert(?:y|ies) |Null check operator used|Traceback \\(most "
     "recent",
     "\\b(?:import|catch|throws?) ", true},
    {"a raw object",
     "\\[object [A-Z]\\w+\\]|\\b(?:[a-z]\\w*+\\.)++[A-Z][\\w$]*+(?=@[0-9a-f]{5,8}\\b)|Instance of '\\w+'"},
    {"a placeholder", "\\{\\{ ?[\\w.]+ ?\\}\\}|[$%]\\{[\\w.]+\\}|(?<![\\w\\\\])\\{(?:\\d|[a-z][\\w.]{2,})\\}",
     "[;=]|://", true},
    {"a format code", "(?<![\\d%])%(?:\\d\\$)?(?:\\.\\d+f|0\\dd|l{0,2}[sdf@])(?![[:alnum:]])",
     "(?i)://|\\b(?:url|format|placeholder|pattern|printf)\\b"},
    {"a resource key",
     "@string/\\w+|\\bR\\.string\\.\\w+|^@2131\\d+$|\\[missing \"[^\"]+\" translation\\]|[Tt]ranslation "
     "missing: \\S+|"
     "^" FILE_OR_HOST "(?!(?:com|org|net|android)\\.)(?:" KEY_WORD
     "(?:[._][A-Za-z]+)+|(?:[A-Za-z]+[._])+" KEY_WORD ")$",
     NULL, true},
    {"a bad number", "(?<![A-Za-z])NaN(?![A-Za-z])|Invalid Date|[$€£¥]-?Infinity|Infinity(?= ?%)"},
    {"a missing value", "(?<![[:alpha:]_/.-])(?:null|undefined)(?:null|undefined)*(?![[:alpha:]_-]|\\.\\w)",
     "(?i)[;=]|://|\\b(?:an?|the|is|be|not|non|auf|bei|ist|als|gleich) (?:null|undefined)|"
     "(?:null|undefined) (?:and|value|pointer|safe|hypo|behavio|result|und )"},
};

typedef struct {
    GRegex *any, *patterns[G_N_ELEMENTS(rules)], *unless[G_N_ELEMENTS(rules)];
} Compiled;

static const Compiled *compiled(void)
{
    static Compiled all;
    static gsize is_ready;
    if (g_once_init_enter(&is_ready)) {
        g_autoptr(GString) any = g_string_new(NULL);
        for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
            g_string_append_printf(any, "%s%s", i > 0 ? "|" : "", rules[i].pattern);
            all.patterns[i] = g_regex_new(rules[i].pattern, 0, 0, NULL);
            all.unless[i] = rules[i].unless != NULL ? g_regex_new(rules[i].unless, 0, 0, NULL) : NULL;
        }
        all.any = g_regex_new(any->str, G_REGEX_OPTIMIZE, 0, NULL);
        g_once_init_leave(&is_ready, 1);
    }
    return &all;
}

typedef struct {
    const SpoorWidget *widget;
    char *label, *match;
    int start; /* of the match in the label */
    gsize rule;
} Suspect;

static void suspect_clear(Suspect *suspect)
{
    g_free(suspect->label);
    g_free(suspect->match);
}

static void add_suspect(GArray *suspects, const SpoorWidget *widget, const char *whole, bool is_shown)
{
    const char *end = NULL;
    g_utf8_validate(whole, (gssize)strnlen(whole, LONGEST_READ), &end);
    if (end == whole || !g_regex_match_full(compiled()->any, whole, end - whole, 0, 0, NULL, NULL))
        return;
    g_autofree char *label = g_strndup(whole, (gsize)(end - whole));
    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autoptr(GMatchInfo) info = NULL;
        const GRegex *unless = compiled()->unless[i];
        if (!g_regex_match(compiled()->patterns[i], label, 0, &info) ||
            (unless != NULL && g_regex_match(unless, label, 0, NULL)))
            continue;
        /* Many apps keep an id for their tests in the description. */
        if (!is_shown && strcmp(rules[i].what, "a resource key") == 0)
            continue;
        Suspect suspect = {.widget = widget, .match = g_match_info_fetch(info, 0), .rule = i};
        g_match_info_fetch_pos(info, 0, &suspect.start, NULL);
        suspect.label = g_steal_pointer(&label);
        g_array_append_val(suspects, suspect);
        return;
    }
}

/* The app may have cut what was typed, or taken its tags out; then the match keeps a neighbour of it. */
static bool comes_from(const Suspect *suspect, const char *typed)
{
    if (strstr(typed, suspect->match) == NULL)
        return false;
    gsize length = strlen(suspect->match);
    const char *at = suspect->label + suspect->start;
    g_autofree char *with_before = suspect->start >= 2 ? g_strndup(at - 2, length + 2) : g_strdup(typed);
    g_autofree char *with_after = g_strndup(at, length + 2);
    return strstr(suspect->label, typed) != NULL || strstr(typed, suspect->label) != NULL ||
           (suspect->start >= 2 && strstr(typed, with_before) != NULL) ||
           (at[length] != '\0' && strstr(typed, with_after) != NULL);
}

static bool was_typed(const SpoorInspection *inspection, const Suspect *suspect)
{
    const SpoorScreen *screen = inspection->screen;
    for (const SpoorWidget *field = screen->widgets; field < screen->widgets + screen->count; field++)
        if (*field->text != '\0' && strcmp(field->text, field->hint) != 0 &&
            comes_from(suspect, field->text) && spoor_widget_is_editable(field))
            return true;
    GHashTableIter texts;
    gpointer typed = NULL;
    g_hash_table_iter_init(&texts, spoor_watch_typed(inspection->watch));
    while (g_hash_table_iter_next(&texts, &typed, NULL))
        if (comes_from(suspect, typed))
            return true;
    return false;
}

static bool has_twin(const GArray *suspects, const Suspect *suspect)
{
    for (guint i = 0; i < suspects->len; i++) {
        const Suspect *other = &g_array_index(suspects, Suspect, i);
        if (other != suspect && strcmp(other->match, suspect->match) == 0 &&
            strcmp(spoor_widget_stable_id(other->widget), spoor_widget_stable_id(suspect->widget)) == 0)
            return true;
    }
    return false;
}

/* A banner that every screen shows is one bug, and so are all the rows of a list. Caller frees. */
static char *cause_of(const SpoorScreen *screen, const GArray *suspects, const Suspect *suspect)
{
    const char *id = spoor_widget_stable_id(suspect->widget);
    if (rules[suspect->rule].names_cause)
        return g_strdup(suspect->match);
    bool is_repeated = spoor_widget_is_in_list(suspect->widget) || has_twin(suspects, suspect);
    if (is_repeated || strcmp(suspect->label, suspect->match) == 0)
        return g_strjoin("\n", suspect->match, id, screen->activity, NULL);
    return *id != '\0' ? g_strjoin("\n", suspect->match, id, NULL)
                       : spoor_check_without_digits(suspect->label);
}

/* A row's description often repeats the labels in it. */
static bool repeats_inner_label(const Suspect *suspect)
{
    for (const SpoorWidget *inner = suspect->widget + 1; inner < suspect->widget->end; inner++)
        if (strstr(inner->text, suspect->match) != NULL)
            return true;
    return false;
}

void spoor_check_text(const SpoorInspection *inspection, GPtrArray *findings)
{
    const SpoorScreen *screen = inspection->screen;
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    g_array_set_clear_func(suspects, (GDestroyNotify)suspect_clear);
    for (int i = 0; i < screen->count && suspects->len < MOST_SUSPECTS; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        const char *label = spoor_widget_is_editable(widget) ? widget->hint : spoor_widget_own_label(widget);
        if (*label != '\0' && spoor_check_sees(inspection, widget))
            add_suspect(suspects, widget, label, label != widget->desc);
    }
    for (guint i = 0; i < suspects->len; i++) {
        const Suspect *suspect = &g_array_index(suspects, Suspect, i);
        if (repeats_inner_label(suspect) || was_typed(inspection, suspect))
            continue;
        g_autofree char *cause = cause_of(screen, suspects, suspect);
        bool match_is_far = suspect->start > 40;
        g_autofree char *quoted = spoor_check_quote(suspect->label + (match_is_far ? suspect->start : 0));
        g_autofree char *place = spoor_check_place(screen);
        spoor_check_add(inspection, findings, "text", cause, suspect->widget, "%s shows%s: %s",
                        rules[suspect->rule].what, place, quoted);
    }
}
