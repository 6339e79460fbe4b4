#include "policy/guard.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "path/event_text.h"
#include "path/keys.h"
#include "path/order.h"
#include "policy/hazard.h"
#include "screen/activity.h"
#include "screen/field.h"
#include "screen/permission.h"
#include "screen/widget.h"

enum {
    MAX_LISTED = 30
};

/* A block, or an allowed widget. */
typedef struct {
    SpoorParsedOrder order;
    char *key;    /* its line with the activity in full, which is the same however it was written */
    char *reason; /* of a block */
    bool hit;
} Order;

struct SpoorGuard {
    char *package;
    SpoorGuardLevel level;
    GPtrArray *orders;
    GHashTable *orders_by_key;
    GPtrArray *activity_blocks; /* those of the orders that block a whole page or activity */
    GPtrArray *allowed_apps;
    SpoorGuardPages pages;
    guint revision;
    GHashTable *refused; /* a key for each widget that has been refused */
    GPtrArray *refusals; /* the lines that tell of the first of those */

    /* The verdicts on the last screen that was asked about, by position. */
    guint64 judged_digest;
    guint judged_revision;
    const SpoorHazard **hazards; /* NULL until they are needed */
    const char **blocked;
    bool *allowed;
};

static void order_free(void *data)
{
    Order *order = data;
    spoor_order_clear(&order->order);
    g_free(order->key);
    g_free(order->reason);
    g_free(order);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Order, order_free)

SpoorGuard *spoor_guard_new(const char *package, SpoorGuardLevel level)
{
    SpoorGuard *guard = g_new0(SpoorGuard, 1);
    guard->package = g_strdup(package);
    guard->level = level;
    guard->orders = g_ptr_array_new_with_free_func(order_free);
    guard->orders_by_key = g_hash_table_new(g_str_hash, g_str_equal);
    guard->activity_blocks = g_ptr_array_new();
    guard->allowed_apps = g_ptr_array_new_with_free_func(g_free);
    guard->refused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guard->refusals = g_ptr_array_new_with_free_func(g_free);
    return guard;
}

void spoor_guard_free(SpoorGuard *guard)
{
    if (guard == NULL)
        return;
    g_free(guard->package);
    g_hash_table_unref(guard->orders_by_key);
    g_ptr_array_unref(guard->activity_blocks);
    g_ptr_array_unref(guard->orders);
    g_ptr_array_unref(guard->allowed_apps);
    g_hash_table_unref(guard->refused);
    g_ptr_array_unref(guard->refusals);
    g_free(guard->hazards);
    g_free(guard->blocked);
    g_free(guard->allowed);
    g_free(guard);
}

void spoor_guard_set_level(SpoorGuard *guard, SpoorGuardLevel level)
{
    guard->level = level;
    guard->revision++;
}

void spoor_guard_set_pages(SpoorGuard *guard, const SpoorGuardPages *pages)
{
    guard->pages = *pages;
}

guint spoor_guard_revision(const SpoorGuard *guard)
{
    return guard->revision;
}

static Order *order_new(const SpoorGuard *guard, SpoorOrderKind kind, const SpoorSelector *selector,
                        const char *activity)
{
    Order *order = g_new0(Order, 1);
    order->order = (SpoorParsedOrder){.kind = kind, .activity = g_strdup(activity)};
    if (selector != NULL)
        order->order.selector = spoor_selector_copy(selector);
    order->order.selector.is_wide = kind == SPOOR_ORDER_BLOCK;
    bool expands = activity != NULL && spoor_place_page(activity) == NULL;
    g_autofree char *full = expands ? spoor_activity_expand(guard->package, activity) : g_strdup(activity);
    order->key = spoor_order_format(
        &(SpoorParsedOrder){.kind = kind, .selector = order->order.selector, .activity = full});
    g_autofree char *line = spoor_order_format(&order->order);
    order->reason = g_strdup_printf("it is blocked by '%s'", line);
    return order;
}

static void add_order(SpoorGuard *guard, SpoorOrderKind kind, const SpoorSelector *selector,
                      const char *activity)
{
    g_autoptr(Order) order = order_new(guard, kind, selector, activity);
    bool names_nothing = activity == NULL && spoor_selector_is_empty(&order->order.selector);
    if (names_nothing || g_hash_table_contains(guard->orders_by_key, order->key))
        return;
    g_hash_table_insert(guard->orders_by_key, order->key, order);
    if (kind == SPOOR_ORDER_BLOCK && spoor_selector_is_empty(&order->order.selector))
        g_ptr_array_add(guard->activity_blocks, order);
    g_ptr_array_add(guard->orders, g_steal_pointer(&order));
    guard->revision++;
}

void spoor_guard_block(SpoorGuard *guard, const SpoorSelector *selector, const char *activity)
{
    add_order(guard, SPOOR_ORDER_BLOCK, selector, activity);
}

void spoor_guard_allow_widget(SpoorGuard *guard, const SpoorSelector *selector, const char *activity)
{
    add_order(guard, SPOOR_ORDER_ALLOW, selector, activity);
}

bool spoor_guard_unblock(SpoorGuard *guard, const SpoorSelector *selector, const char *activity)
{
    g_autoptr(Order) wanted = order_new(guard, SPOOR_ORDER_BLOCK, selector, activity);
    Order *block = g_hash_table_lookup(guard->orders_by_key, wanted->key);
    guard->revision++;
    g_ptr_array_remove(guard->activity_blocks, block);
    return g_hash_table_remove(guard->orders_by_key, wanted->key) && g_ptr_array_remove(guard->orders, block);
}

void spoor_guard_allow(SpoorGuard *guard, const char *package)
{
    g_ptr_array_add(guard->allowed_apps, g_strdup(package));
    guard->revision++;
}

char **spoor_guard_report(const SpoorGuard *guard)
{
    GPtrArray *lines = g_ptr_array_new();
    guint unused = 0;
    for (guint i = 0; i < guard->orders->len; i++) {
        const Order *order = guard->orders->pdata[i];
        if (order->hit || ++unused > MAX_LISTED)
            continue;
        g_autofree char *line = spoor_order_format(&order->order);
        g_ptr_array_add(lines, g_strconcat("no hit in this run: ", line, NULL));
    }
    if (unused > MAX_LISTED)
        spoor_texts_add(lines, "no hit in this run: %u more", unused - MAX_LISTED);
    guint count = g_hash_table_size(guard->refused);
    if (count > 0)
        g_ptr_array_add(lines, g_strdup("the guard kept spoor off these; to allow one, give its line as a "
                                        "command, or put its allow line in the rc file:"));
    for (guint i = 0; i < guard->refusals->len; i++)
        g_ptr_array_add(lines, g_strdup(guard->refusals->pdata[i]));
    if (count > MAX_LISTED)
        spoor_texts_add(lines, "  and %u more", count - MAX_LISTED);
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, FALSE);
}

static bool applies_to(const SpoorGuard *guard, const Order *order, const char *activity, guint64 page)
{
    const char *name = spoor_place_page(order->order.activity);
    if (name != NULL)
        return page != 0 && guard->pages.key_called != NULL &&
               guard->pages.key_called(name, guard->pages.data) == page;
    return order->order.activity == NULL || spoor_activity_matches(order->order.activity, activity);
}

const char *spoor_guard_forbids_place(SpoorGuard *guard, const char *activity, guint64 page)
{
    for (guint i = 0; i < guard->activity_blocks->len; i++) {
        Order *block = guard->activity_blocks->pdata[i];
        if (applies_to(guard, block, activity, page)) {
            block->hit = true;
            return block->reason;
        }
    }
    return NULL;
}

static void apply_within(SpoorGuard *guard, const SpoorScreen *screen, Order *order, const SpoorWidget *first,
                         const SpoorWidget *end)
{
    order->hit = true;
    for (gssize i = first - screen->widgets; i < end - screen->widgets; i++) {
        if (order->order.kind == SPOOR_ORDER_BLOCK)
            guard->blocked[i] = order->reason;
        else
            guard->allowed[i] = true;
    }
}

static void apply_order(SpoorGuard *guard, const SpoorScreen *screen, Order *order)
{
    bool needs_page = spoor_place_page(order->order.activity) != NULL && guard->pages.key_of != NULL;
    if (!applies_to(guard, order, screen->activity,
                    needs_page ? guard->pages.key_of(screen, guard->pages.data) : 0))
        return;
    if (spoor_selector_is_empty(&order->order.selector) &&
        (order->order.kind == SPOOR_ORDER_ALLOW || needs_page))
        apply_within(guard, screen, order, screen->widgets, screen->widgets + screen->count);
    g_autoptr(GPtrArray) found = spoor_selector_find(&order->order.selector, screen);
    for (guint i = 0; i < found->len; i++) {
        const SpoorWidget *widget = found->pdata[i], *button = spoor_widget_button(screen, widget);
        apply_within(guard, screen, order, widget, widget->end);
        if (button != NULL)
            apply_within(guard, screen, order, button, button + 1);
    }
}

static bool guards_against(const SpoorGuard *guard, const SpoorHazard *hazard)
{
    return hazard != NULL && guard->level >= (hazard->is_basic ? SPOOR_GUARD_BASIC : SPOOR_GUARD_STRICT);
}

static void judge(SpoorGuard *guard, const SpoorScreen *screen)
{
    if (guard->judged_digest == screen->digest && guard->judged_revision == guard->revision)
        return;
    g_free(guard->hazards);
    g_free(guard->blocked);
    g_free(guard->allowed);
    guard->hazards = NULL;
    guard->allowed = g_new0(bool, screen->count + 1);
    guard->blocked = g_new0(const char *, screen->count + 1);
    guard->judged_digest = screen->digest;
    guard->judged_revision = guard->revision;
    for (guint i = 0; i < guard->orders->len; i++)
        apply_order(guard, screen, guard->orders->pdata[i]);
}

/* Takes `key`. True if the refusal is new, and the list has room for it. */
static bool is_to_be_listed(SpoorGuard *guard, char *key)
{
    return g_hash_table_add(guard->refused, key) && guard->refusals->len < MAX_LISTED;
}

static void note_refusal(SpoorGuard *guard, const SpoorScreen *screen, const SpoorWidget *widget,
                         const char *why)
{
    const char *label = spoor_widget_is_editable(widget) ? widget->hint : spoor_widget_label(widget);
    char *key = g_strjoin("\n", screen->activity, spoor_widget_stable_id(widget), label, NULL);
    if (!is_to_be_listed(guard, g_strdelimit(key, G_CSET_DIGITS, '0')))
        return;
    g_auto(SpoorParsedOrder) order = {.kind = SPOOR_ORDER_ALLOW,
                                      .selector = spoor_selector_for(screen, widget)};
    if (*screen->activity != '\0')
        order.activity = g_strconcat(".", spoor_activity_short(screen->activity), NULL);
    g_autofree char *line = spoor_order_format(&order);
    spoor_texts_add(guard->refusals, "  %s  # %s", line, why);
}

const char *spoor_guard_blocks_widget(SpoorGuard *guard, const SpoorScreen *screen, const SpoorWidget *widget)
{
    judge(guard, screen);
    const char *why = guard->blocked[widget - screen->widgets];
    const SpoorWidget *owner = spoor_widget_touch_owner(widget);
    return why == NULL && owner != NULL ? guard->blocked[owner - screen->widgets] : why;
}

const SpoorHazard *spoor_guard_hazard(SpoorGuard *guard, const SpoorScreen *screen, const SpoorWidget *widget)
{
    judge(guard, screen);
    if (guard->hazards == NULL)
        guard->hazards = spoor_screen_hazards(screen);
    return guard->hazards[widget - screen->widgets];
}

static const char *verdict_on(SpoorGuard *guard, const SpoorScreen *screen, const SpoorWidget *widget)
{
    const char *why = spoor_guard_blocks_widget(guard, screen, widget);
    const SpoorWidget *owner = spoor_widget_touch_owner(widget);
    if (why != NULL || guard->level == SPOOR_GUARD_OFF ||
        guard->allowed[(owner != NULL ? owner : widget) - screen->widgets])
        return why;
    const SpoorHazard *hazard = spoor_guard_hazard(guard, screen, widget);
    return guards_against(guard, hazard) ? hazard->reason : NULL;
}

const char *spoor_guard_forbids_widget(SpoorGuard *guard, const SpoorScreen *screen,
                                       const SpoorWidget *widget)
{
    const char *why = verdict_on(guard, screen, widget);
    if (why != NULL && spoor_widget_takes_touch(widget) &&
        spoor_guard_blocks_widget(guard, screen, widget) == NULL)
        note_refusal(guard, screen, widget, why);
    return why;
}

/* Enter presses the widget that has the focus. In a field it presses the form's button, whichever that is,
 * and the focus itself may not show. */
static const char *forbids_enter(SpoorGuard *guard, const SpoorScreen *screen, int key)
{
    const SpoorWidget *field = spoor_screen_focused_field(screen);
    SpoorMeaning kind = field != NULL ? spoor_field_kind(field) : SPOOR_MEANING_COUNT;
    if (field != NULL && (key == SPOOR_KEY_SPACE || kind == SPOOR_MEANING_SEARCH))
        return verdict_on(guard, screen, field);
    const char *why = NULL;
    for (int i = 0; i < screen->count && why == NULL; i++)
        if (spoor_widget_takes_touch(&screen->widgets[i]))
            why = verdict_on(guard, screen, &screen->widgets[i]);
    /* A chat may have no button at all. */
    bool is_message = field != NULL && spoor_field_takes_message(field);
    return why == NULL && is_message && guard->level == SPOOR_GUARD_STRICT ? "it would send" : why;
}

/* A drag along a widget may be "Swipe to pay", and a very short one is a tap. */
static const char *forbids_drag(SpoorGuard *guard, const SpoorScreen *screen, SpoorPoint from, SpoorPoint to)
{
    bool is_sideways = abs(to.x - from.x) > abs(to.y - from.y);
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        const char *why = verdict_on(guard, screen, widget);
        if (why == NULL)
            continue;
        bool stays_inside =
            spoor_rect_contains(widget->bounds, from) && spoor_rect_contains(widget->bounds, to);
        bool is_level = from.y >= widget->bounds.top && from.y < widget->bounds.bottom;
        if (stays_inside || (spoor_widget_means(widget, SPOOR_MEANING_SLIDE) && (is_level || !is_sideways)))
            return why;
    }
    return NULL;
}

const char *spoor_guard_forbids_event(SpoorGuard *guard, const SpoorScreen *screen, const SpoorEvent *event,
                                      SpoorPoint from, SpoorPoint to)
{
    int key = spoor_event_key_code(event);
    if (key == SPOOR_KEY_ENTER || key == SPOOR_KEY_NUMPAD_ENTER || key == SPOOR_KEY_DPAD_CENTER ||
        key == SPOOR_KEY_SPACE)
        return forbids_enter(guard, screen, key);
    if (event->verb == SPOOR_VERB_TYPE) /* The stock driver types a line end as that key. */
        return strchr(spoor_event_argument(event, 0), '\n') != NULL
                   ? forbids_enter(guard, screen, SPOOR_KEY_ENTER)
                   : NULL;
    if (spoor_verb_spec(event->verb)->motion == SPOOR_MOTION_DRAG)
        return forbids_drag(guard, screen, from, to);
    const SpoorHazard *hazard = spoor_event_hazard(event);
    if (!guards_against(guard, hazard))
        return NULL;
    g_autofree char *line = spoor_event_format(event);
    if (key < 0 && is_to_be_listed(guard, g_strdup(line)))
        spoor_texts_add(guard->refusals, "  %s  # %s", line, hazard->reason);
    return hazard->reason;
}

bool spoor_guard_may_stay(const SpoorGuard *guard, const SpoorScreen *screen)
{
    return strcmp(screen->package, guard->package) == 0 || spoor_activity_asks_permission(screen->activity) ||
           spoor_texts_have(guard->allowed_apps, screen->package);
}
