#include "check/inspection.h"

#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "path/words.h"
#include "screen/activity.h"
#include "screen/widget.h"

enum {
    QUOTED_CHARS = 60
};

static char *describe(const SpoorScreen *screen, const SpoorWidget *widget)
{
    g_auto(SpoorSelector) selector = spoor_selector_for(screen, widget);
    g_autofree char *words = spoor_selector_format(&selector);
    SpoorRect box = widget->bounds;
    return g_strdup_printf("widget: %s\nclass: %s\nbounds: [%d,%d][%d,%d]\n", words, widget->class_name,
                           box.left, box.top, box.right, box.bottom);
}

char *spoor_check_signature(const char *kind, const char *package, const char *cause)
{
    guint64 hash = spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, kind), package);
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", spoor_hash_text(hash, cause));
}

void spoor_check_add(const SpoorInspection *inspection, GPtrArray *findings, const char *kind,
                     const char *cause, const SpoorWidget *widget, const char *title_format, ...)
{
    g_autofree char *signature = spoor_check_signature(kind, inspection->package, cause);
    if (!spoor_watch_add_signature(inspection->watch, signature))
        return;
    va_list arguments;
    va_start(arguments, title_format);
    g_autofree char *raw_title = g_strdup_vprintf(title_format, arguments);
    va_end(arguments);
    g_autofree char *title = spoor_text_printable(raw_title);
    SpoorFinding *finding = spoor_finding_new(kind, title, signature);
    if (inspection->screen != NULL)
        spoor_finding_set(&finding->activity, inspection->screen->activity);
    if (widget != NULL) {
        g_autofree char *details = describe(inspection->screen, widget);
        spoor_finding_set(&finding->details, details);
        finding->bounds = spoor_widget_visible_bounds(inspection->screen, widget);
    }
    g_ptr_array_add(findings, finding);
}

bool spoor_check_sees(const SpoorInspection *inspection, const SpoorWidget *widget)
{
    return (*widget->package == '\0' || strcmp(widget->package, inspection->package) == 0) &&
           !spoor_rect_is_empty(spoor_widget_visible_bounds(inspection->screen, widget));
}

char *spoor_check_place(const SpoorScreen *screen)
{
    bool is_known = screen != NULL && *screen->activity != '\0';
    return is_known ? g_strconcat(" on ", spoor_activity_short(screen->activity), NULL) : g_strdup("");
}

char *spoor_check_quote(const char *label)
{
    g_autofree char *start = spoor_text_shorten(label, QUOTED_CHARS);
    return g_strconcat("\"", g_strdelimit(start, "\n", ' '), "\"", NULL);
}

char *spoor_check_without_digits(const char *label)
{
    g_auto(GStrv) parts = g_strsplit_set(label, G_CSET_DIGITS ".,", -1);
    return g_strjoinv("", parts);
}
