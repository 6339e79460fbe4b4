#include "tui/dialogs/pager.h"

#include "tui/shell/run.h"

enum {
    MIN_WIDTH = 50,
    BRIEF_WIDTH = 68,
    MAX_WIDTH = 120,
};

typedef struct {
    const SpoorUiRequest *request;
    SpoorPane pane;
    int width;
    bool brief;
} Pager;

static void pager_free(void *state)
{
    Pager *pager = state;
    spoor_pane_clear(&pager->pane);
    g_free(pager);
}

static void draw(SpoorUi *ui, void *state)
{
    Pager *pager = state;
    SpoorPane *pane = &pager->pane;
    pane->area.width = spoor_dialog_width(pager->width) + 4;
    const char *keys = pager->brief ? "[Enter] begin  {help} all keys"
                                    : "{down} {up} {page-down} scroll  {search} search  [Esc] close";
    SpoorArea text =
        spoor_dialog_draw_box(ui, pager->request->title, pager->width, spoor_pane_count(ui, pane), keys);
    pane->area = (SpoorArea){text.x - 2, text.y - 1, text.width + 4, text.height + 2};
    spoor_pane_draw(ui, pane, true);
}

static bool is_closing_key(const SpoorUiGesture *gesture)
{
    return spoor_gesture_cancels(gesture) || spoor_gesture_is(gesture, "q") ||
           spoor_gesture_is(gesture, "Enter");
}

static void handle(SpoorUi *ui, void *state, const SpoorUiGesture *gesture)
{
    Pager *pager = state;
    bool clicks = gesture->kind == SPOOR_GESTURE_CLICK;
    bool stays_within = !pager->brief && spoor_area_contains(pager->pane.area, gesture->x, gesture->y);
    if (is_closing_key(gesture) || (clicks && !stays_within)) {
        spoor_dialog_close(ui);
    } else if (gesture->kind == SPOOR_GESTURE_WHEEL) {
        spoor_pane_move(ui, &pager->pane, gesture->rows);
    } else if (gesture->kind == SPOOR_GESTURE_KEY && pager->brief) {
        spoor_dialog_close(ui);
        spoor_ui_press(ui, gesture->name);
    } else if (gesture->kind == SPOOR_GESTURE_KEY) {
        spoor_ui_press(ui, spoor_gesture_is(gesture, "Space") ? "PgDn" : gesture->name);
    }
}

static Pager *open_pager(SpoorUi *ui, const char *title, const GPtrArray *lines)
{
    static const SpoorDialogOps ops = {.draw = draw, .handle = handle, .free = pager_free};
    static const SpoorPaneOps pane_ops = {.is_text = true};
    Pager *pager = g_new0(Pager, 1);
    spoor_pane_init(&pager->pane, &pane_ops);
    pager->width = MIN_WIDTH;
    for (guint i = 0; i < lines->len; i++) {
        g_ptr_array_add(pager->pane.lines, g_strdup(lines->pdata[i]));
        pager->width = CLAMP(spoor_line_width(lines->pdata[i]), pager->width, MAX_WIDTH);
    }
    pager->request = spoor_dialog_open(ui, &ops, &(SpoorUiRequest){.title = title}, pager, &pager->pane);
    return pager;
}

SpoorPane *spoor_pager_open(SpoorUi *ui, const char *title, const GPtrArray *lines)
{
    return &open_pager(ui, title, lines)->pane;
}

void spoor_pager_open_briefly(SpoorUi *ui, const char *title, const GPtrArray *lines)
{
    Pager *pager = open_pager(ui, title, lines);
    pager->brief = true;
    pager->width = BRIEF_WIDTH;
}
