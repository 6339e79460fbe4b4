#include "policy/guard.h"

#include <string.h>

#include "path/order.h"
#include "path/words.h"
#include "policy/hazard.h"
#include "screen/activity.h"
#include "screen/forms.h"
#include "screen/permission.h"
#include "screen/widget.h"

enum {
    MAX_DIALOG_BUTTONS = 5,
};

typedef struct {
    char *text; /* what follows `block` in its line */
    char *reason;
    char *activity, *full_activity; /* nullable */
    SpoorSelector selector;
    bool hit;
} Block;

struct SpoorGuard {
    char *package;
    SpoorGuardLevel level;
    GPtrArray *blocks;
    GPtrArray *allowed;
    guint revision;

    /* The verdicts on the last screen that was asked about. */
    guint64 judged_digest;
    guint judged_revision;
    const char **label_verdicts, **block_verdicts;
};

static void block_free(void *data)
{
    Block *block = data;
    g_free(block->text);
    g_free(block->reason);
    g_free(block->activity);
    g_free(block->full_activity);
    spoor_selector_clear(&block->selector);
    g_free(block);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Block, block_free)

SpoorGuard *spoor_guard_new(const char *package, SpoorGuardLevel level)
{
    SpoorGuard *guard = g_new0(SpoorGuard, 1);
    guard->package = g_strdup(package);
    guard->level = level;
    guard->blocks = g_ptr_array_new_with_free_func(block_free);
    guard->allowed = g_ptr_array_new_with_free_func(g_free);
    return guard;
}

void spoor_guard_free(SpoorGuard *guard)
{
    if (guard == NULL)
        return;
    g_free(guard->package);
    g_ptr_array_unref(guard->blocks);
    g_ptr_array_unref(guard->allowed);
    g_free(guard->label_verdicts);
    g_free(guard->block_verdicts);
    g_free(guard);
}

void spoor_guard_set_level(SpoorGuard *guard, SpoorGuardLevel level)
{
    guard->level = level;
    guard->revision++;
}

guint spoor_guard_revision(const SpoorGuard *guard)
{
    return guard->revision;
}

/* `selector` is nullable. */
static Block *block_new(const SpoorGuard *guard, const SpoorSelector *selector, const char *activity)
{
    Block *block = g_new0(Block, 1);
    if (selector != NULL)
        block->selector = spoor_selector_copy(selector);
    block->activity = g_strdup(activity);
    block->full_activity = activity != NULL ? spoor_activity_expand(guard->package, activity) : NULL;
    g_autofree char *line = spoor_order_format(&(SpoorParsedOrder){
        .kind = SPOOR_ORDER_BLOCK, .selector = block->selector, .activity = block->activity});
    block->text = g_strchug(g_strdup(line + strlen("block")));
    block->reason = g_strdup_printf("it is blocked by '%s'", line);
    return block;
}

static gboolean blocks_equal(const void *first, const void *second)
{
    const Block *a = first, *b = second;
    g_autofree char *selector_a = spoor_selector_format(&a->selector);
    g_autofree char *selector_b = spoor_selector_format(&b->selector);
    return g_strcmp0(a->full_activity, b->full_activity) == 0 && strcmp(selector_a, selector_b) == 0;
}

void spoor_guard_block(SpoorGuard *guard, const SpoorSelector *selector, const char *activity)
{
    g_autoptr(Block) block = block_new(guard, selector, activity);
    if (activity == NULL && spoor_selector_is_empty(&block->selector))
        return;
    if (!g_ptr_array_find_with_equal_func(guard->blocks, block, blocks_equal, NULL))
        g_ptr_array_add(guard->blocks, g_steal_pointer(&block));
    guard->revision++;
}

bool spoor_guard_unblock(SpoorGuard *guard, const SpoorSelector *selector, const char *activity)
{
    g_autoptr(Block) block = block_new(guard, selector, activity);
    guint position = 0;
    if (!g_ptr_array_find_with_equal_func(guard->blocks, block, blocks_equal, &position))
        return false;
    g_ptr_array_remove_index(guard->blocks, position);
    guard->revision++;
    return true;
}

bool spoor_guard_add_block(SpoorGuard *guard, const char *block, GError **error)
{
    g_auto(SpoorParsedOrder) order = {0};
    g_autofree char *line = g_strconcat("block ", block, NULL);
    if (!spoor_order_parse(&order, line, error))
        return false;
    spoor_guard_block(guard, &order.selector, order.activity);
    return true;
}

char **spoor_guard_unused_blocks(const SpoorGuard *guard)
{
    g_autoptr(GStrvBuilder) unused = g_strv_builder_new();
    for (guint i = 0; i < guard->blocks->len; i++) {
        const Block *block = guard->blocks->pdata[i];
        if (!block->hit)
            g_strv_builder_add(unused, block->text);
    }
    return g_strv_builder_end(unused);
}

void spoor_guard_allow(SpoorGuard *guard, const char *package)
{
    g_ptr_array_add(guard->allowed, g_strdup(package));
    guard->revision++;
}

static bool names_activity(const Block *block, const char *activity)
{
    return strcmp(block->full_activity, activity) == 0 || spoor_activity_matches(block->activity, activity);
}

const char *spoor_guard_forbids_activity(SpoorGuard *guard, const char *activity)
{
    for (guint i = 0; i < guard->blocks->len; i++) {
        Block *block = guard->blocks->pdata[i];
        if (spoor_selector_is_empty(&block->selector) && names_activity(block, activity)) {
            block->hit = true;
            return block->reason;
        }
    }
    return NULL;
}

static const SpoorHazard *more_serious(const SpoorHazard *a, const SpoorHazard *b)
{
    return a == NULL || (b != NULL && b->level < a->level) ? b : a;
}

/* What the widget itself says. A field's text is not a command. An id speaks for a widget without a label,
 * and for any button where even the basic guard blocks the hazard, since its label may be in another
 * language. */
static const SpoorHazard *own_hazard(const SpoorWidget *widget)
{
    if (spoor_widget_is_editable(widget))
        return NULL;
    const SpoorHazard *hazard =
        more_serious(spoor_hazard_of_label(widget->text), spoor_hazard_of_label(widget->desc));
    bool labelled = *spoor_widget_label(widget) != '\0';
    bool button = spoor_widget_takes_touch(widget) && !spoor_widget_is_list(widget);
    if (!button && (labelled || widget->end > widget + 1))
        return hazard;
    const SpoorHazard *by_id = spoor_hazard_of_label(spoor_widget_short_id(widget));
    bool id_counts = by_id != NULL && (!labelled || by_id->level == SPOOR_GUARD_BASIC);
    return id_counts ? more_serious(hazard, by_id) : hazard;
}

static void forbid(const char **verdicts, const SpoorScreen *screen, const SpoorWidget *widget,
                   const char *reason)
{
    const SpoorWidget *owner = spoor_widget_touch_owner(widget);
    verdicts[widget - screen->widgets] = reason;
    if (owner == NULL) {
        /* Compose lays a label over its button. A backdrop that merely lies behind it is no such button. */
        owner = spoor_screen_receiver_at(screen, spoor_rect_centre(widget->bounds));
        if (owner == NULL || owner->bounds.bottom - owner->bounds.top > screen->height / 4)
            return;
    }
    verdicts[owner - screen->widgets] = reason;
}

static void apply_block(SpoorGuard *guard, const SpoorScreen *screen, Block *block)
{
    if (spoor_selector_is_empty(&block->selector) ||
        (block->activity != NULL && !names_activity(block, screen->activity)))
        return;
    g_autoptr(GPtrArray) found = spoor_selector_find(&block->selector, screen);
    for (guint i = 0; i < found->len; i++) {
        const SpoorWidget *widget = found->pdata[i];
        block->hit = true;
        forbid(guard->block_verdicts, screen, widget, block->reason);
        for (const SpoorWidget *inner = widget; inner < widget->end; inner++)
            guard->block_verdicts[inner - screen->widgets] = block->reason;
    }
}

/* "OK" under "Log out of this account?" logs out. */
static void forbid_agreeing(SpoorGuard *guard, const SpoorScreen *screen)
{
    const SpoorWidget *end = screen->widgets + screen->count;
    const SpoorHazard *hazard = NULL;
    int buttons = 0;
    for (const SpoorWidget *widget = screen->widgets; widget < end; widget++)
        buttons += spoor_widget_takes_touch(widget);
    if (buttons > MAX_DIALOG_BUTTONS)
        return;
    for (const SpoorWidget *widget = screen->widgets; widget < end; widget++) {
        if (!spoor_widget_takes_touch(widget))
            hazard = more_serious(hazard, spoor_hazard_of_question(spoor_widget_own_label(widget)));
        else if (hazard != NULL && hazard->level <= guard->level &&
                 spoor_label_agrees(spoor_widget_label(widget)))
            forbid(guard->label_verdicts, screen, widget, hazard->reason);
    }
}

static void judge(SpoorGuard *guard, const SpoorScreen *screen)
{
    if (guard->judged_digest == screen->digest && guard->judged_revision == guard->revision)
        return;
    g_free(guard->label_verdicts);
    g_free(guard->block_verdicts);
    guard->label_verdicts = g_new0(const char *, screen->count + 1);
    guard->block_verdicts = g_new0(const char *, screen->count + 1);
    guard->judged_digest = screen->digest;
    guard->judged_revision = guard->revision;
    if (guard->level != SPOOR_GUARD_OFF && !spoor_activity_asks_permission(screen->activity)) {
        for (int i = 0; i < screen->count; i++) {
            const SpoorHazard *hazard = own_hazard(&screen->widgets[i]);
            if (hazard != NULL && hazard->level <= guard->level)
                forbid(guard->label_verdicts, screen, &screen->widgets[i], hazard->reason);
        }
        forbid_agreeing(guard, screen);
    }
    for (guint i = 0; i < guard->blocks->len; i++)
        apply_block(guard, screen, guard->blocks->pdata[i]);
}

static const char *verdict_on(const char **verdicts, const SpoorScreen *screen, const SpoorWidget *widget)
{
    const char *verdict = verdicts[widget - screen->widgets];
    const SpoorWidget *owner = spoor_widget_touch_owner(widget);
    return verdict == NULL && owner != NULL ? verdicts[owner - screen->widgets] : verdict;
}

const char *spoor_guard_blocks_widget(SpoorGuard *guard, const SpoorScreen *screen, const SpoorWidget *widget)
{
    judge(guard, screen);
    return verdict_on(guard->block_verdicts, screen, widget);
}

const char *spoor_guard_forbids_widget(SpoorGuard *guard, const SpoorScreen *screen,
                                       const SpoorWidget *widget)
{
    const char *verdict = spoor_guard_blocks_widget(guard, screen, widget);
    return verdict != NULL ? verdict : verdict_on(guard->label_verdicts, screen, widget);
}

bool spoor_guard_may_stay(const SpoorGuard *guard, const SpoorScreen *screen)
{
    return strcmp(screen->package, guard->package) == 0 || spoor_activity_asks_permission(screen->activity) ||
           g_ptr_array_find_with_equal_func(guard->allowed, screen->package, g_str_equal, NULL);
}

bool spoor_widget_is_irreversible(const SpoorWidget *widget)
{
    const SpoorWidget *owner = spoor_widget_touch_owner(widget);
    const SpoorWidget *top = owner != NULL ? owner : widget;
    for (const SpoorWidget *inner = top; inner < top->end; inner++)
        if (spoor_widget_touch_owner(inner) == owner && own_hazard(inner) != NULL)
            return true;
    return false;
}

bool spoor_widget_is_harmless(const SpoorScreen *screen, const SpoorWidget *widget)
{
    SpoorForm form = spoor_screen_form(screen);
    return !spoor_widget_is_irreversible(widget) && !(widget->flags & SPOOR_WIDGET_CHECKABLE) &&
           !spoor_form_is_sent_by(&form, widget) && !spoor_label_agrees(spoor_widget_label(widget)) &&
           !g_str_has_prefix(widget->id, "android:id/button");
}
