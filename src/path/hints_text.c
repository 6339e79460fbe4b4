/* The line of hints that follows an event. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "path/event_text.h"
#include "path/words.h"

static const char *const effects[] = {"unknown", "none", "refresh", "activity", "left", "failure"};

typedef enum {
    FIELD_TEXT,
    FIELD_NUMBERS, /* ints in a row, joined by commas */
    FIELD_HASHES,  /* guint64 in a row, in hex, joined by commas */
} FieldType;

typedef struct {
    const char *key;
    glong offset;
    FieldType type;
    int count;
} Field;

/* A field with a count is that many members in a row. */
G_STATIC_ASSERT(offsetof(SpoorSighting, shape) == offsetof(SpoorSighting, digest) + sizeof(guint64));
G_STATIC_ASSERT(offsetof(SpoorSighting, content) == offsetof(SpoorSighting, shape) + sizeof(guint64));

static const Field fields[] = {
    {"class", G_STRUCT_OFFSET(SpoorHints, widget.class_name), FIELD_TEXT},
    {"id", G_STRUCT_OFFSET(SpoorHints, widget.id), FIELD_TEXT},
    {"label", G_STRUCT_OFFSET(SpoorHints, widget.label), FIELD_TEXT},
    {"near", G_STRUCT_OFFSET(SpoorHints, widget.near), FIELD_TEXT},
    {"within", G_STRUCT_OFFSET(SpoorHints, widget.ancestry), FIELD_TEXT},
    {"bounds", G_STRUCT_OFFSET(SpoorHints, widget.bounds), FIELD_NUMBERS, 4},
    {"touch", G_STRUCT_OFFSET(SpoorHints, touch), FIELD_NUMBERS, 2},
    {"lift", G_STRUCT_OFFSET(SpoorHints, touch_end), FIELD_NUMBERS, 2},
    {"display", G_STRUCT_OFFSET(SpoorHints, display), FIELD_NUMBERS, 2},
    {"from", G_STRUCT_OFFSET(SpoorHints, before.activity), FIELD_TEXT},
    {"to", G_STRUCT_OFFSET(SpoorHints, after.activity), FIELD_TEXT},
    {"reaction", G_STRUCT_OFFSET(SpoorHints, reaction_ms), FIELD_NUMBERS, 1},
    {"delay", G_STRUCT_OFFSET(SpoorHints, delay_ms), FIELD_NUMBERS, 1},
    {"handlers", G_STRUCT_OFFSET(SpoorHints, handlers), FIELD_TEXT},
    {"before", G_STRUCT_OFFSET(SpoorHints, before.digest), FIELD_HASHES, 3},
    {"after", G_STRUCT_OFFSET(SpoorHints, after.digest), FIELD_HASHES, 3},
};

static bool read_field(SpoorHints *hints, const Field *field, const char *text)
{
    gpointer slot = G_STRUCT_MEMBER_P(hints, field->offset);
    if (field->type == FIELD_TEXT) {
        spoor_text_set((char **)slot, text);
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(text, ",", field->count + 1);
    bool good = g_strv_length(parts) == (guint)field->count;
    for (int i = 0; good && i < field->count; i++) {
        gint64 number = 0;
        if (field->type == FIELD_HASHES)
            good = g_ascii_string_to_unsigned(parts[i], 16, 0, G_MAXUINT64, (guint64 *)slot + i, NULL);
        else if ((good = g_ascii_string_to_signed(parts[i], 10, -SPOOR_LARGEST_NUMBER, SPOOR_LARGEST_NUMBER,
                                                  &number, NULL)))
            ((int *)slot)[i] = (int)number;
    }
    return good;
}

static SpoorEffect usual_effect(const SpoorHints *hints)
{
    return g_strcmp0(hints->before.activity, hints->after.activity) == 0 ? SPOOR_EFFECT_REFRESH
                                                                         : SPOOR_EFFECT_ACTIVITY;
}

bool spoor_hints_parse(SpoorHints *hints, const char *line, GError **error)
{
    const char *marker = strchr(line, '@');
    g_autoptr(GPtrArray) words = spoor_words_split(marker != NULL ? marker + 1 : line, NULL, error);
    const char *on = NULL;
    for (guint i = 0; words != NULL && i < words->len; i++) {
        const SpoorWord *word = words->pdata[i];
        if (g_strcmp0(word->key, "on") == 0)
            on = word->text;
        else if (g_strcmp0(word->key, "by") == 0)
            hints->chooser = spoor_chooser_parse(word->text);
        else if (g_strcmp0(word->key, "effect") == 0)
            hints->effect =
                MAX(spoor_name_index(effects, G_N_ELEMENTS(effects), word->text), SPOOR_EFFECT_UNKNOWN);
        hints->has_touch |= g_strcmp0(word->key, "touch") == 0;
        for (gsize j = 0; j < G_N_ELEMENTS(fields); j++)
            if (g_strcmp0(word->key, fields[j].key) == 0 && !read_field(hints, &fields[j], word->text))
                return spoor_fail(error, SPOOR_ERROR_INPUT,
                                  "the hint %s= is damaged; delete it, or the whole @ line", word->key);
    }
    if (on != NULL && hints->before.activity == NULL) {
        hints->before.activity = g_strdup(on);
        hints->after.activity = hints->after.activity != NULL ? hints->after.activity : g_strdup(on);
        hints->effect = hints->effect != SPOOR_EFFECT_UNKNOWN ? hints->effect : usual_effect(hints);
    }
    return words != NULL;
}

static bool is_known(const SpoorHints *hints, const Field *field)
{
    static const guint64 zeros[3] = {0};
    gconstpointer slot = G_STRUCT_MEMBER_P(hints, field->offset);
    if (field->type == FIELD_TEXT)
        return *(char *const *)slot != NULL;
    if (slot == &hints->touch)
        return hints->has_touch;
    return memcmp(slot, zeros,
                  (gsize)field->count * (field->type == FIELD_HASHES ? sizeof(guint64) : sizeof(int))) != 0;
}

static void write_field(GString *out, const SpoorHints *hints, const Field *field)
{
    gconstpointer slot = G_STRUCT_MEMBER_P(hints, field->offset);
    g_string_append(g_string_append_c(out, ' '), field->key);
    if (field->type == FIELD_TEXT)
        spoor_word_append(g_string_append_c(out, '='), *(char *const *)slot, false);
    for (int i = 0; i < field->count; i++) {
        g_string_append_c(out, i == 0 ? '=' : ',');
        if (field->type == FIELD_HASHES)
            g_string_append_printf(out, "%" G_GINT64_MODIFIER "x", ((const guint64 *)slot)[i]);
        else
            g_string_append_printf(
                out, "%d", CLAMP(((const int *)slot)[i], -SPOOR_LARGEST_NUMBER, SPOOR_LARGEST_NUMBER));
    }
}

char *spoor_hints_format(const SpoorHints *hints)
{
    GString *out = g_string_new("@");
    if (hints->chooser != SPOOR_BY_TESTER)
        g_string_append_printf(out, " by=%s", spoor_chooser_name(hints->chooser));
    if (hints->effect != SPOOR_EFFECT_UNKNOWN)
        g_string_append_printf(out, " effect=%s", effects[hints->effect]);
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        if (is_known(hints, &fields[i]))
            write_field(out, hints, &fields[i]);
    return g_string_free(out, out->len == 1);
}

/* Not a copy. */
static char *without_package(char *activity, const char *package)
{
    bool is_inside =
        activity != NULL && g_str_has_prefix(activity, package) && activity[strlen(package)] == '.';
    return is_inside ? activity + strlen(package) : activity;
}

char *spoor_hints_format_briefly(const SpoorEvent *event, const char *package, bool is_timed)
{
    enum {
        SLOW_MS = 1000
    };
    const SpoorHints *hints = &event->hints;
    const SpoorFingerprint *widget = &hints->widget;
    SpoorHints brief = {
        .widget = {widget->class_name, widget->id, widget->label, widget->near},
        .before.activity =
            event->verb != SPOOR_VERB_LAUNCH ? without_package(hints->before.activity, package) : NULL,
        .after.activity = without_package(hints->after.activity, package),
        .effect = hints->effect,
        .chooser = hints->chooser,
        .reaction_ms = hints->reaction_ms >= SLOW_MS ? hints->reaction_ms : 0,
        .delay_ms = is_timed ? hints->delay_ms : 0,
    };
    /* Without a label, only its place tells a widget from its like. */
    if (widget->label == NULL && (widget->id == NULL || event->selector.has_index))
        brief.widget = *widget;
    if (widget->class_name == NULL || !spoor_event_presses_widget(event)) {
        brief.has_touch = hints->has_touch;
        brief.touch = hints->touch;
        brief.touch_end = hints->touch_end;
        brief.display = hints->display;
    }
    g_autoptr(GString) out = g_string_new("@");
    if (brief.before.activity != NULL && brief.after.activity != NULL &&
        brief.effect != SPOOR_EFFECT_UNKNOWN) {
        spoor_word_append(g_string_append(out, " on="), brief.before.activity, false);
        if (usual_effect(&brief) == SPOOR_EFFECT_ACTIVITY)
            spoor_word_append(g_string_append(out, " to="), brief.after.activity, false);
        brief.effect = brief.effect != usual_effect(&brief) ? brief.effect : SPOOR_EFFECT_UNKNOWN;
        brief.before.activity = brief.after.activity = NULL;
    }
    g_autofree char *rest = spoor_hints_format(&brief);
    g_string_append(out, rest != NULL ? rest + 1 : "");
    return out->len > 1 ? g_strdup(out->str) : NULL;
}
