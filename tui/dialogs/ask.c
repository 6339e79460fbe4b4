#include "tui/dialogs/ask.h"

#include "tui/dialogs/form.h"
#include "tui/shell/keymap.h"
#include "tui/shell/live.h"

#define YES_NO_KEYS "[y] yes  [n] no"
#define ACT_KEYS "[Enter] it is done  [Esc] give up"

enum {
    WIDTH = 64,
    MIN_TEXT_WIDTH = 16,
};

typedef struct {
    const SpoorUiRequest *request;
    bool is_act;
    SpoorQr *qr; /* nullable */
} Ask;

static void ask_free(void *state)
{
    Ask *ask = state;
    g_free(ask->qr);
    g_free(ask);
}

/* With no half blocks, a module is two spaces. */
static void add_ascii_qr(const SpoorQr *qr, GPtrArray *lines)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (int y = 0; y < qr->size; y++) {
        for (int x = 0; x < qr->size; x++)
            spoor_line_add(line, qr->dark[y * qr->size + x] ? SPOOR_STYLE_INK : SPOOR_STYLE_PAPER, "  ");
        spoor_lines_take(lines, line);
    }
}

static GPtrArray *qr_lines(const SpoorQr *qr)
{
    GPtrArray *lines = spoor_lines_new();
    if (spoor_theme_is_ascii()) {
        add_ascii_qr(qr, lines);
        return lines;
    }
    g_auto(GStrv) blocks = spoor_qr_to_lines(qr);
    for (char **row = blocks; *row != NULL; row++)
        spoor_lines_add_text(lines, SPOOR_STYLE_PAPER, *row);
    return lines;
}

/* The code takes the whole terminal, with the text beside it. A part of one would not scan, so none is drawn.
 */
static void draw_with_qr(SpoorUi *ui, const Ask *ask)
{
    SpoorArea whole = spoor_area_of_terminal();
    g_autoptr(GPtrArray) code = qr_lines(ask->qr);
    SpoorArea picture = {1, (whole.height - (int)code->len) / 2, spoor_line_width(code->pdata[0]),
                         (int)code->len};
    bool fits = picture.height <= whole.height && picture.width + MIN_TEXT_WIDTH + 4 <= whole.width;
    int left = fits ? picture.width + 3 : 2;
    SpoorArea text = {left, fits ? MAX(picture.y, 1) : 1, whole.width - left - 1, whole.height - 1};

    g_autoptr(GPtrArray) lines = spoor_dialog_intro(ask->request, text.width);
    g_autoptr(GString) line = g_string_new(NULL);
    if (!fits) {
        spoor_line_add(
            line, SPOOR_STYLE_WARNING,
            "The code needs %d columns and %d rows: enlarge the terminal, or make its font smaller.",
            picture.width + MIN_TEXT_WIDTH + 4, picture.height);
        spoor_lines_take(lines, line);
    }
    spoor_keymap_add_hint(ui, line, SPOOR_STYLE_PLAIN, ACT_KEYS);
    spoor_lines_take(lines, line);
    g_autoptr(GPtrArray) rows = spoor_lines_wrap(lines, text.width);
    spoor_area_clear(whole);
    spoor_area_draw_lines(text, rows);
    if (fits)
        spoor_area_draw_lines(picture, code);
}

static void draw(SpoorUi *ui, void *state)
{
    const Ask *ask = state;
    if (ask->qr != NULL) {
        draw_with_qr(ui, ask);
        return;
    }
    const char *keys = ask->is_act ? ACT_KEYS : YES_NO_KEYS;
    g_autoptr(GPtrArray) lines = spoor_dialog_intro(ask->request, spoor_dialog_width(WIDTH));
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_keymap_add_hint(ui, line, SPOOR_STYLE_PLAIN, keys);
    spoor_lines_take(lines, line);
    spoor_area_draw_lines(spoor_dialog_draw_box(ui, ask->request->title, WIDTH, (int)lines->len, keys),
                          lines);
}

/* Enter is no yes, since it may have been meant for the view when the question came up. */
static void handle(SpoorUi *ui, void *state, const SpoorUiGesture *gesture)
{
    const Ask *ask = state;
    if (g_ascii_strcasecmp(gesture->name, ask->is_act ? "Enter" : "y") == 0)
        spoor_dialog_reply(ui, "yes");
    else if (spoor_gesture_cancels(gesture) || spoor_gesture_is(gesture, "q") ||
             g_ascii_strcasecmp(gesture->name, "n") == 0)
        spoor_dialog_cancel(ui);
}

static void open_ask(SpoorUi *ui, const SpoorUiRequest *request, bool is_act, const SpoorQr *qr)
{
    static const SpoorDialogOps ops = {.draw = draw, .handle = handle, .free = ask_free};
    Ask *ask = g_new(Ask, 1);
    *ask = (Ask){.request = spoor_dialog_open(ui, &ops, request, ask, NULL),
                 .is_act = is_act,
                 .qr = spoor_qr_copy(qr)};
}

void spoor_ask_yes_no(SpoorUi *ui, const SpoorUiRequest *request)
{
    open_ask(ui, request, false, NULL);
}

static void answer(SpoorUi *ui, const char *reply, G_GNUC_UNUSED const char *context)
{
    spoor_live_answer(ui, reply);
}

static void decline(SpoorUi *ui)
{
    spoor_live_answer(ui, NULL);
}

void spoor_ask_question(SpoorUi *ui, const SpoorQuestion *question)
{
    bool is_act = question->kind == SPOOR_ASK_ACT, is_secret = question->kind == SPOOR_ASK_SECRET;
    SpoorUiRequest request = {.title = is_act ? "Your turn" : "spoor asks",
                              .text = question->text,
                              .reply = answer,
                              .cancelled = decline};
    if (is_act || question->kind == SPOOR_ASK_CONFIRM)
        open_ask(ui, &request, is_act, question->qr);
    else
        spoor_form_open(ui, &request,
                        &(SpoorField){.label = is_secret ? "Secret" : "Answer", .masked = is_secret}, 1,
                        NULL);
}
