#include "report/prose.h"

#include <string.h>

#include "base/text.h"
#include "path/event_text.h"
#include "path/words.h"
#include "screen/activity.h"

static bool is_set(const char *text)
{
    return text != NULL && *text != '\0';
}

static const char *first_set(const char *a, const char *b)
{
    return is_set(a) ? a : b;
}

static void append_unselected(GString *out, const SpoorEvent *event)
{
    if (event->verb == SPOOR_VERB_TYPE)
        g_string_append(out, "the focused field");
    else if (event->verb == SPOOR_VERB_SCROLL)
        g_string_append(out, "the screen");
    else if (event->verb == SPOOR_VERB_EXPECT)
        g_string_append(out, spoor_place_name(first_set(spoor_event_argument(event, 0), "")));
    else
        g_string_append_printf(out, "the point (%d, %d)", spoor_event_number(event, 0, 0),
                               spoor_event_number(event, 1, 0));
}

static void append_widget(GString *out, const SpoorEvent *event)
{
    const SpoorSelector *selector = &event->selector;
    const SpoorFingerprint *seen = &event->hints.widget;
    if (spoor_selector_is_empty(selector)) {
        append_unselected(out, event);
        return;
    }
    /* A field's or a list's label is its content, which does not name it. */
    bool named_by_label = event->verb != SPOOR_VERB_TYPE && event->verb != SPOOR_VERB_SCROLL;
    const char *label = first_set(selector->text, selector->desc);
    label = first_set(label, named_by_label ? seen->label : NULL);
    if (is_set(label)) {
        g_string_append_printf(out, "“%s”", label);
        return;
    }
    const char *id = first_set(selector->id, seen->id);
    const char *kind = first_set(first_set(seen->class_name, selector->class_name), "widget");
    g_string_append_printf(out, "the %s", event->verb == SPOOR_VERB_TYPE ? "field" : kind);
    if (is_set(id))
        g_string_append_printf(out, " “%s”", id);
    if (selector->has_index)
        g_string_append_printf(out, " number %d", selector->index + 1);
    if (is_set(selector->in))
        g_string_append_printf(out, " in the row “%s”", selector->in);
    if (is_set(selector->near))
        g_string_append_printf(out, " next to “%s”", selector->near);
}

static void append_argument(GString *out, const SpoorEvent *event, guint position)
{
    if (position >= event->arguments->len)
        return;
    const SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, position);
    if (!argument->reference) {
        bool is_text = spoor_verb_spec(event->verb)->arguments[position].type == SPOOR_ARGUMENT_TEXT;
        g_string_append_printf(out, is_text ? "“%s”" : "%s", argument->text);
        return;
    }
    g_autoptr(GPtrArray) parts = spoor_reference_parts(argument->text);
    for (guint i = 0; i < parts->len; i++) {
        const SpoorWord *part = parts->pdata[i];
        g_string_append(out, i > 0 ? " followed by " : "");
        if (part->reference && g_ascii_strcasecmp(part->text, SPOOR_UNIQUE) == 0)
            g_string_append(out, "some new letters");
        else
            g_string_append_printf(out, part->reference ? "the secret %s" : "“%s”", part->text);
    }
}

/* NULL where the event is best given as its line. */
static const char *sentence_of(const SpoorEvent *event)
{
    if (!spoor_selector_is_plain(&event->selector))
        return NULL;
    if (event->negated)
        return "Check that @ does not show";
    if (event->verb != SPOOR_VERB_LAUNCH)
        return event->switches == 0 ? spoor_verb_spec(event->verb)->sentence : NULL;
    const char *how = spoor_event_argument(event, 0);
    if (g_strcmp0(how, "fresh") == 0)
        return "Clear the app’s data and start it";
    return g_strcmp0(how, "resume") == 0 ? "Return to the app" : "Restart the app";
}

char *spoor_prose_event(const SpoorEvent *event)
{
    const char *sentence = sentence_of(event);
    if (sentence == NULL)
        return spoor_event_format(event);

    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *c = sentence; *c != '\0'; c++) {
        if (*c == '@')
            append_widget(out, event);
        else if (g_ascii_isdigit(*c))
            append_argument(out, event, g_ascii_digit_value(*c));
        else
            g_string_append_c(out, *c);
    }
    if (event->optional)
        g_string_append(out, ", if it shows");
    if (event->has_gap)
        g_string_append_printf(out, ", %d ms after the step before", event->gap_ms);
    return spoor_text_printable(out->str);
}

char *spoor_prose_rate(const SpoorFindingRecord *record)
{
    if (record->attempts == 0)
        return g_strdup("Not measured");
    g_autofree char *replays = spoor_prose_count(record->attempts, "replay");
    return g_strdup_printf("Reproduced in %d of %s", record->matched, replays);
}

const char *spoor_prose_details_name(const SpoorFinding *finding)
{
    return spoor_finding_is_crash(finding) ? "Stack" : "Details";
}

char *spoor_prose_time(gint64 seconds)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    return time != NULL ? g_date_time_format(time, "%Y-%m-%d %H:%M UTC") : g_strdup("unknown");
}

char *spoor_prose_count(gint64 count, const char *noun)
{
    return g_strdup_printf("%" G_GINT64_FORMAT " %s%s", count, noun, spoor_plural(count));
}

char *spoor_prose_share(gint64 part, gint64 whole)
{
    if (whole == 0)
        return g_strdup("not measured");
    if (part == 0 || part == whole)
        return g_strdup(part == 0 ? "0%" : "100%");
    int tenths = (int)((part * 1000 + whole / 2) / whole);
    return tenths == 0 ? g_strdup("<0.1%")
                       : g_strdup_printf("%d.%d%%", MIN(tenths, 999) / 10, MIN(tenths, 999) % 10);
}

char *spoor_prose_activity_counts(SpoorActivityCounts counts)
{
    if (counts.declared == 0)
        return g_strdup_printf("%d reached", counts.reached);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d of %d reached", counts.reached_of_declared, counts.declared);
    if (counts.reached > counts.reached_of_declared)
        g_string_append_printf(text, ", and %d that this build does not declare",
                               counts.reached - counts.reached_of_declared);
    return g_string_free(text, FALSE);
}

const char *spoor_prose_or_unknown(const char *text)
{
    return first_set(text, "unknown");
}

/* Trackers also turn @name, #12 and :smile: into something else, and $ starts a formula. */
void spoor_prose_append_markdown(GString *out, const char *text)
{
    g_autofree char *line = spoor_text_printable(text);
    for (const char *c = line; *c != '\0'; c++) {
        if (strchr("\\`*_[]<>|&~#@$!", *c) != NULL)
            g_string_append_c(out, '\\');
        g_string_append_c(out, *c);
    }
}
