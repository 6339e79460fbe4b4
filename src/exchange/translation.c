#include "exchange/translation.h"

#include <string.h>

#include "base/text.h"
#include "path/event_text.h"

void spoor_translation_warn(SpoorTranslation *translation, const char *what)
{
    g_autofree char *line = spoor_event_format(translation->path->events->pdata[translation->position]);
    g_ptr_array_add(translation->warnings,
                    g_strdup_printf("step %u (%s): %s", translation->position + 1, line, what));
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

GPtrArray *spoor_translation_secrets(const SpoorTranslation *translation)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < translation->path->events->len; i++) {
        const SpoorEvent *event = translation->path->events->pdata[i];
        for (guint j = 0; j < event->arguments->len; j++) {
            const SpoorArgument *argument = &g_array_index(event->arguments, SpoorArgument, j);
            if (argument->reference &&
                !g_ptr_array_find_with_equal_func(names, argument->text, g_str_equal, NULL))
                g_ptr_array_add(names, argument->text);
        }
    }
    return names;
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
