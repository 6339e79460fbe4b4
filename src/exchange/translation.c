#include "exchange/translation.h"

#include <string.h>

#include "base/text.h"
#include "path/event_text.h"

static const SpoorVerbRow *find_row(const SpoorEvent *event, const SpoorVerbRow *rows, gsize count)
{
    const char *last =
        event->arguments->len > 0 ? spoor_event_argument(event, event->arguments->len - 1) : "";
    for (const SpoorVerbRow *row = rows; row < rows + count; row++)
        if (row->verb == event->verb && (row->only == NULL || spoor_choice_index(row->only, last) >= 0))
            return row;
    return NULL;
}

bool spoor_translation_write(SpoorTranslation *translation, const SpoorVerbRow *rows, gsize count,
                             void (*quote)(GString *out, const SpoorArgument *argument))
{
    const SpoorEvent *event = translation->path->events->pdata[translation->position];
    const SpoorVerbRow *row = find_row(event, rows, count);
    if (row == NULL)
        return false;
    if (row->warning != NULL)
        spoor_translation_warn(translation, row->warning);
    if (row->text == NULL)
        return row->write(translation, event);
    for (const char *at = row->text; *at != '\0'; at++) {
        if (*at != '<') {
            g_string_append_c(translation->out, *at);
            continue;
        }
        int position = at[1] - '0';
        const SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, position);
        SpoorArgumentType type = spoor_verb_spec(event->verb)->arguments[position].type;
        if (type == SPOOR_ARGUMENT_NUMBER || type == SPOOR_ARGUMENT_DEGREES)
            g_string_append(translation->out, argument->text);
        else
            quote(translation->out, argument);
        at = strchr(at, '>');
    }
    return true;
}

void spoor_translation_warn(SpoorTranslation *translation, const char *what)
{
    g_autofree char *line = spoor_event_format(translation->path->events->pdata[translation->position]);
    spoor_texts_add(translation->warnings, "step %u (%s): %s", translation->position + 1, line, what);
}

void spoor_translation_comment(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = spoor_text_printable(text);
    g_string_append(out, "# ");
    for (const char *at = line; *at != '\0'; at = g_utf8_next_char(at))
        g_string_append_unichar(out, g_unichar_isgraph(g_utf8_get_char(at)) ? g_utf8_get_char(at) : ' ');
    g_string_append_c(out, '\n');
}

void spoor_translation_scroll(const SpoorEvent *event, SpoorPoint *from, SpoorPoint *to)
{
    static const SpoorPoint starts[] = {{50, 25}, {50, 75}, {25, 50}, {75, 50}};
    const char *directions = spoor_verb_spec(SPOOR_VERB_SCROLL)->arguments[0].choices;
    *from = starts[MAX(spoor_choice_index(directions, spoor_event_argument(event, 0)), 0)];
    *to = (SpoorPoint){100 - from->x, 100 - from->y};
}

static int percent(gint64 part, gint64 whole)
{
    gint64 rounded = whole > 0 ? (part * 100 + whole / 2) / whole : 50;
    return (int)CLAMP(rounded, 0, 99);
}

SpoorPoint spoor_translation_percent(SpoorPoint point, SpoorRect area)
{
    return (SpoorPoint){percent(point.x - area.left, area.right - area.left),
                        percent(point.y - area.top, area.bottom - area.top)};
}
