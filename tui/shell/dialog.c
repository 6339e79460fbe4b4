#include "tui/shell/dialog.h"

#include "tui/shell/keymap.h"
#include "tui/term/editor.h"

typedef struct {
    const SpoorDialogOps *ops;
    void *state;
    SpoorPane *pane;
    SpoorUiRequest request;
    GStringChunk *strings;
} Dialog;

typedef struct {
    GPtrArray *open;   /* from the bottom up */
    GPtrArray *closed; /* their code may still be running, so they are freed at the next gesture */
} Dialogs;

static void dialog_free(void *data)
{
    Dialog *dialog = data;
    if (dialog->ops->free != NULL)
        dialog->ops->free(dialog->state);
    g_string_chunk_free(dialog->strings);
    g_free(dialog);
}

static void init(Dialogs *dialogs)
{
    *dialogs = (Dialogs){.open = g_ptr_array_new(), .closed = g_ptr_array_new_with_free_func(dialog_free)};
}

static void clear(Dialogs *dialogs)
{
    g_ptr_array_unref(dialogs->open);
    g_ptr_array_unref(dialogs->closed);
}

SPOOR_UI_STATE(Dialogs, dialogs_of, init, clear)

guint spoor_dialog_count(SpoorUi *ui)
{
    return dialogs_of(ui)->open->len;
}

static Dialog *top(SpoorUi *ui)
{
    return dialogs_of(ui)->open->pdata[spoor_dialog_count(ui) - 1];
}

const SpoorUiRequest *spoor_dialog_open(SpoorUi *ui, const SpoorDialogOps *ops, const SpoorUiRequest *request,
                                        void *state, SpoorPane *pane)
{
    Dialog *dialog = g_new(Dialog, 1);
    *dialog = (Dialog){
        .ops = ops, .state = state, .pane = pane, .request = *request, .strings = g_string_chunk_new(256)};
    const char **strings[] = {&dialog->request.title, &dialog->request.text, &dialog->request.context};
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++) {
        if (*strings[i] != NULL)
            *strings[i] = g_string_chunk_insert(dialog->strings, *strings[i]);
    }
    g_ptr_array_add(dialogs_of(ui)->open, dialog);
    spoor_ui_draw_soon(ui);
    return &dialog->request;
}

void spoor_dialog_close(SpoorUi *ui)
{
    if (top(ui)->ops->edits)
        spoor_editor_end();
    g_ptr_array_add(dialogs_of(ui)->closed,
                    g_ptr_array_steal_index(dialogs_of(ui)->open, spoor_dialog_count(ui) - 1));
}

void spoor_dialog_close_all(SpoorUi *ui)
{
    while (spoor_dialog_count(ui) > 0)
        spoor_dialog_close(ui);
}

void spoor_dialog_reply(SpoorUi *ui, const char *reply)
{
    const SpoorUiRequest *request = &top(ui)->request;
    g_autofree char *copy = g_strdup(reply);
    spoor_dialog_close(ui);
    request->reply(ui, copy, request->context);
}

void spoor_dialog_cancel(SpoorUi *ui)
{
    const SpoorUiRequest *request = &top(ui)->request;
    spoor_dialog_close(ui);
    if (request->cancelled != NULL)
        request->cancelled(ui);
}

bool spoor_gesture_cancels(const SpoorUiGesture *gesture)
{
    return spoor_gesture_is(gesture, "Esc") || spoor_gesture_is(gesture, "Ctrl-c");
}

bool spoor_dialog_is_editing(SpoorUi *ui)
{
    return spoor_dialog_count(ui) > 0 && top(ui)->ops->edits;
}

SpoorPane *spoor_dialog_pane(SpoorUi *ui)
{
    for (guint i = spoor_dialog_count(ui); i-- > 0;) {
        const Dialog *dialog = dialogs_of(ui)->open->pdata[i];
        if (dialog->pane != NULL)
            return dialog->pane;
    }
    return NULL;
}

bool spoor_dialog_handle(SpoorUi *ui, const SpoorUiGesture *gesture)
{
    g_ptr_array_set_size(dialogs_of(ui)->closed, 0);
    if (spoor_dialog_count(ui) == 0)
        return false;
    top(ui)->ops->handle(ui, top(ui)->state, gesture);
    return true;
}

void spoor_dialog_draw_all(SpoorUi *ui)
{
    for (guint i = 0; i < spoor_dialog_count(ui); i++) {
        const Dialog *dialog = dialogs_of(ui)->open->pdata[i];
        dialog->ops->draw(ui, dialog->state);
    }
}

int spoor_dialog_width(int wanted)
{
    return MIN(wanted, spoor_area_of_terminal().width - 4);
}

GPtrArray *spoor_dialog_intro(const SpoorUiRequest *request, int width)
{
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    if (request->text != NULL) {
        spoor_lines_add_text(lines, SPOOR_STYLE_PLAIN, request->text);
        g_ptr_array_add(lines, g_strdup(""));
    }
    return spoor_lines_wrap(lines, width);
}

SpoorArea spoor_dialog_draw_box(SpoorUi *ui, const char *title, int width, int height, const char *keys)
{
    SpoorArea whole = spoor_area_of_terminal();
    SpoorArea box = {.width = spoor_dialog_width(width) + 4, .height = MIN(height + 2, whole.height - 2)};
    box.x = (whole.width - box.width) / 2;
    box.y = 1 + (whole.height - 2 - box.height) / 2;
    int margin = MIN(box.x, 1);
    spoor_area_clear((SpoorArea){box.x - margin, box.y, box.width + 2 * margin, box.height});
    spoor_area_forget_borders();
    spoor_area_draw_border(box, SPOOR_STYLE_ACCENT);

    g_autoptr(GString) line = g_string_new(NULL);
    spoor_line_add(line, SPOOR_STYLE_RANGE, " %s ", title);
    spoor_line_draw(box.x + 1, box.y, box.width - 2, line->str);
    g_string_assign(line, " ");
    spoor_keymap_add_hint(ui, line, SPOOR_STYLE_PLAIN, keys);
    spoor_area_clear((SpoorArea){0, whole.height - 1, whole.width, 1});
    spoor_line_draw(0, whole.height - 1, whole.width, line->str);
    return (SpoorArea){box.x + 2, box.y + 1, box.width - 4, box.height - 2};
}
