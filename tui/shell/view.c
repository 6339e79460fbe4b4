#include "tui/shell/view.h"

#include "tui/shell/dialog.h"

typedef struct {
    const SpoorView *view;
    int pane_count;
    int first_bit; /* of its panes in a scope */
    int focus;
} Slot;

typedef struct {
    const SpoorView *const *views;
    const SpoorKeyTable *everywhere;
    Slot *slots, *current;
    bool maximised;
} Views;

static void clear(Views *views)
{
    g_free(views->slots);
}

SPOOR_UI_STATE(Views, views_of, NULL, clear)

/* -1 if the list lacks it. For NULL, the list's length. */
static int position_in(const SpoorPaneOps *const *panes, const SpoorPaneOps *pane)
{
    int position = 0;
    while (panes[position] != pane && panes[position] != NULL)
        position++;
    return panes[position] == pane ? position : -1;
}

static bool applies_in(const SpoorKeyRow *row, const SpoorPaneOps *pane)
{
    return row->panes == NULL || position_in(row->panes, pane) >= 0;
}

static SpoorScope bit_of(const Slot *slot, int position)
{
    return (SpoorScope)1 << (slot->first_bit + position);
}

static void bind_table(SpoorUi *ui, const Slot *slot, const SpoorKeyTable *table)
{
    for (const SpoorKeyRow *row = table->rows; row->action != NULL; row++) {
        for (int i = 0; i < slot->pane_count; i++) {
            if (applies_in(row, slot->view->panes[i]))
                spoor_keymap_add_action(ui, row->action, bit_of(slot, i));
        }
    }
}

void spoor_views_start(SpoorUi *ui, const SpoorView *const *views, const SpoorKeyTable *everywhere)
{
    int count = 0, bits = 0;
    while (views[count] != NULL)
        count++;
    Slot *slots = g_new(Slot, count);
    *views_of(ui) = (Views){.views = views, .everywhere = everywhere, .slots = slots, .current = slots};
    for (int i = 0; i < count; i++) {
        slots[i] =
            (Slot){.view = views[i], .pane_count = position_in(views[i]->panes, NULL), .first_bit = bits};
        bits += slots[i].pane_count;
        g_assert(bits <= SPOOR_SCOPE_PANES);
        for (const SpoorKeyTable *table = views[i]->keys; table->rows != NULL; table++)
            bind_table(ui, &slots[i], table);
        spoor_keymap_add_action(ui, &views[i]->opener, SPOOR_SCOPE_VIEWS);
    }
    for (const SpoorKeyRow *row = everywhere->rows; row->action != NULL; row++)
        spoor_keymap_add_action(ui, row->action,
                                row->action->in_dialogs ? SPOOR_SCOPE_ALL : SPOOR_SCOPE_VIEWS);
}

const SpoorView *const *spoor_views(SpoorUi *ui)
{
    return views_of(ui)->views;
}

const SpoorKeyTable *spoor_views_common_keys(SpoorUi *ui)
{
    return views_of(ui)->everywhere;
}

static Slot *current(SpoorUi *ui)
{
    return views_of(ui)->current;
}

const SpoorView *spoor_view_current(SpoorUi *ui)
{
    return current(ui)->view;
}

static SpoorPane *pane_at(SpoorUi *ui, int position)
{
    return spoor_pane_of(ui, spoor_view_current(ui)->panes[position]);
}

static SpoorPane *focused_pane(SpoorUi *ui)
{
    return pane_at(ui, current(ui)->focus);
}

static void hide_panes(SpoorUi *ui)
{
    for (int i = 0; i < current(ui)->pane_count; i++) {
        pane_at(ui, i)->area.width = 0;
        pane_at(ui, i)->placed = false;
    }
}

void spoor_view_reload(SpoorUi *ui)
{
    spoor_ui_take_stale(ui);
    if (spoor_view_current(ui)->load != NULL)
        spoor_view_current(ui)->load(ui);
}

void spoor_view_open(SpoorUi *ui, const char *name)
{
    Views *views = views_of(ui);
    for (int i = 0; views->views[i] != NULL; i++) {
        if (g_str_equal(views->views[i]->name, name) && views->current != &views->slots[i]) {
            hide_panes(ui);
            views->current = &views->slots[i];
        }
    }
    views->maximised = false;
    spoor_view_reload(ui);
}

SpoorPane *spoor_view_focus(SpoorUi *ui)
{
    return spoor_dialog_pane(ui) != NULL ? spoor_dialog_pane(ui) : focused_pane(ui);
}

SpoorScope spoor_view_scope(SpoorUi *ui)
{
    return spoor_dialog_pane(ui) != NULL ? SPOOR_SCOPE_DIALOG : bit_of(current(ui), current(ui)->focus);
}

bool spoor_view_has_focus(SpoorUi *ui, const SpoorPaneOps *pane)
{
    return focused_pane(ui)->ops == pane;
}

void spoor_view_set_focus(SpoorUi *ui, const SpoorPaneOps *pane)
{
    if (spoor_view_has_focus(ui, pane))
        return;
    current(ui)->focus = position_in(spoor_view_current(ui)->panes, pane);
    if (pane->moved != NULL)
        pane->moved(ui);
}

void spoor_view_focus_first(SpoorUi *ui)
{
    spoor_view_set_focus(ui, spoor_view_current(ui)->panes[0]);
}

void spoor_view_cycle_focus(SpoorUi *ui, int direction)
{
    int count = current(ui)->pane_count;
    for (int ahead = 1; ahead < count; ahead++) {
        const SpoorPane *pane = pane_at(ui, (current(ui)->focus + ahead * direction + count) % count);
        if (pane->placed && !pane->ops->is_picture) {
            spoor_view_set_focus(ui, pane->ops);
            return;
        }
    }
}

void spoor_view_maximise(SpoorUi *ui, bool maximised)
{
    views_of(ui)->maximised = maximised;
}

bool spoor_view_is_maximised(SpoorUi *ui)
{
    return views_of(ui)->maximised;
}

static void add_actions(SpoorUi *ui, const SpoorKeyTable *table, GPtrArray *actions)
{
    for (const SpoorKeyRow *row = table->rows; row->action != NULL; row++) {
        if (applies_in(row, focused_pane(ui)->ops))
            g_ptr_array_add(actions, (void *)row->action);
    }
}

GPtrArray *spoor_view_actions(SpoorUi *ui)
{
    GPtrArray *actions = g_ptr_array_new();
    for (const SpoorKeyTable *table = spoor_view_current(ui)->keys; table->rows != NULL; table++)
        add_actions(ui, table, actions);
    add_actions(ui, spoor_views_common_keys(ui), actions);
    return actions;
}

SpoorPane *spoor_view_pane_at(SpoorUi *ui, int x, int y)
{
    /* From the last, since a pane's title lies on the bottom border of the one before it. */
    for (int i = current(ui)->pane_count - 1; i >= 0; i--) {
        SpoorPane *pane = pane_at(ui, i);
        if (spoor_area_contains(pane->area, x, y) && !pane->ops->is_picture)
            return pane;
    }
    return NULL;
}

static void arrange(SpoorUi *ui, SpoorArea body)
{
    hide_panes(ui);
    spoor_view_current(ui)->arrange(ui, body);
    if (!focused_pane(ui)->placed)
        spoor_view_focus_first(ui);
    for (int i = 0; views_of(ui)->maximised && i < current(ui)->pane_count; i++)
        pane_at(ui, i)->area = i == current(ui)->focus ? body : (SpoorArea){0};
}

void spoor_view_draw(SpoorUi *ui, SpoorArea body)
{
    arrange(ui, body);
    for (int i = 0; i < current(ui)->pane_count; i++) {
        if (pane_at(ui, i)->area.width > 0)
            spoor_area_draw_border(pane_at(ui, i)->area, SPOOR_STYLE_FAINT);
    }
    spoor_area_draw_border(focused_pane(ui)->area, SPOOR_STYLE_ACCENT);
    for (int i = 0; i < current(ui)->pane_count; i++) {
        if (pane_at(ui, i)->area.width > 0)
            spoor_pane_draw(ui, pane_at(ui, i), i == current(ui)->focus);
    }
}
