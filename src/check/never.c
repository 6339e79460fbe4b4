/* What the tester has said must never show. */
#include "check/inspection.h"
#include "screen/activity.h"
#include "screen/widget.h"

/* The title begins with the order and goes on as a comment, so that a replay can obey it anywhere. */
static void add(const SpoorInspection *inspection, const SpoorParsedOrder *order, const SpoorWidget *widget,
                GPtrArray *findings)
{
    const SpoorScreen *screen = inspection->screen;
    g_autofree char *line = spoor_order_format(order);
    g_autofree char *place = spoor_check_place(screen);
    g_autofree char *cause = g_strconcat(line, "\n", screen->activity, NULL);
    const char *label =
        widget != NULL ? spoor_widget_label(spoor_selector_anchor(&order->selector, widget)) : "";
    g_autofree char *shown = *label != '\0' ? spoor_check_quote(label) : g_strdup("it");
    spoor_check_add(inspection, findings, "never", cause, widget, "%s # but %s shows%s", line, shown, place);
}

void spoor_check_never(const SpoorInspection *inspection, GPtrArray *findings)
{
    const SpoorScreen *screen = inspection->screen;
    const GArray *orders = spoor_watch_nevers(inspection->watch);
    for (guint i = 0; screen != NULL && i < orders->len; i++) {
        const SpoorParsedOrder *order = &g_array_index(orders, SpoorParsedOrder, i);
        if (order->activity != NULL && !spoor_activity_matches(order->activity, screen->activity))
            continue;
        if (spoor_selector_is_empty(&order->selector))
            add(inspection, order, NULL, findings);
        g_autoptr(GPtrArray) found = spoor_selector_find(&order->selector, screen);
        for (guint j = 0; j < found->len; j++) {
            const SpoorWidget *widget = found->pdata[j];
            bool is_typed = spoor_widget_is_editable(widget) &&
                            g_hash_table_contains(spoor_watch_typed(inspection->watch), widget->text);
            if (!is_typed || order->selector.id != NULL) {
                add(inspection, order, widget, findings);
                break;
            }
        }
    }
}
