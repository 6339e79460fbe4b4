#include "tui/dialogs/prompt.h"

#include <string.h>

#include "tui/shell/notices.h"
#include "tui/term/editor.h"

enum {
    MAX_CANDIDATE_ROWS = 8,
    /* A run can have a million rows, each read from the library, and keys wait meanwhile. */
    SEARCHED_AT_EACH_KEY = 2000,
    SEARCHED_AT_ONCE = 50000,
};

typedef struct {
    const SpoorUiRequest *request;
    SpoorPromptOptions options;
    char **candidates; /* those on show; nullable */
    int start;         /* of the word that they complete */
    int chosen;        /* the one in the line, or -1 */
} Prompt;

static void prompt_free(void *state)
{
    Prompt *prompt = state;
    g_strfreev(prompt->candidates);
    g_free(prompt);
}

/* Draws the page of candidates that holds the chosen one, in columns that end above row `bottom`. */
static void draw_candidates(const Prompt *prompt, int bottom)
{
    int room = spoor_area_of_terminal().width - 1, width = 1;
    int count = (int)g_strv_length(prompt->candidates);
    for (int i = 0; i < count; i++)
        width = CLAMP(spoor_line_width(prompt->candidates[i]) + 2, width, room / 2);
    int columns = room / width;
    int rows = MIN((count + columns - 1) / columns, MAX_CANDIDATE_ROWS);
    int first = MAX(prompt->chosen, 0) / (rows * columns) * (rows * columns);
    spoor_area_clear((SpoorArea){0, bottom - rows, room + 1, rows});
    for (int i = 0; i < MIN(count - first, rows * columns); i++) {
        g_autoptr(GString) line = g_string_new(NULL);
        spoor_line_add(line, first + i == prompt->chosen ? SPOOR_STYLE_CURSOR : SPOOR_STYLE_ACCENT, "%s",
                       prompt->candidates[first + i]);
        spoor_line_draw(1 + i % columns * width, bottom - rows + i / columns, width - 1, line->str);
    }
}

static void draw(SpoorUi *ui, void *state)
{
    const Prompt *prompt = state;
    SpoorArea whole = spoor_area_of_terminal();
    g_autoptr(GString) line = g_string_new(NULL);
    if (prompt->options.explain != NULL)
        prompt->options.explain(ui, spoor_editor_text(), line);
    else if (prompt->request->text != NULL)
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", prompt->request->text);
    spoor_area_clear((SpoorArea){0, whole.height - 2, whole.width, 2});
    spoor_line_draw(1, whole.height - 2, whole.width - 1, line->str);
    if (prompt->candidates != NULL)
        draw_candidates(prompt, whole.height - 2);
    spoor_editor_draw((SpoorArea){1, whole.height - 1, whole.width - 1, 1}, prompt->request->title);
}

static char *common_start(char **words)
{
    gsize length = strlen(words[0]);
    for (char **word = words; *word != NULL; word++) {
        while (strncmp(*word, words[0], length) != 0)
            length = g_utf8_prev_char(words[0] + length) - words[0];
    }
    return g_strndup(words[0], length);
}

/* The first Tab completes as far as the candidates agree and lists them; further ones go through them. */
static void complete(SpoorUi *ui, Prompt *prompt, bool backwards)
{
    if (prompt->candidates != NULL) {
        int count = (int)g_strv_length(prompt->candidates);
        prompt->chosen = (backwards ? MAX(prompt->chosen, 0) + count - 1 : prompt->chosen + 1) % count;
        spoor_editor_replace(prompt->start, prompt->candidates[prompt->chosen]);
        return;
    }
    g_autofree char *typed = spoor_editor_text_before_cursor();
    g_auto(GStrv) found = prompt->options.complete(ui, typed, &prompt->start);
    if (found == NULL || found[0] == NULL)
        return;
    g_autofree char *common = common_start(found);
    if (found[1] == NULL) {
        g_autofree char *word = g_strconcat(common, g_str_has_suffix(common, "=") ? "" : " ", NULL);
        spoor_editor_replace(prompt->start, word);
        return;
    }
    if (strlen(common) > strlen(typed + prompt->start))
        spoor_editor_replace(prompt->start, common);
    prompt->candidates = g_steal_pointer(&found);
    prompt->chosen = -1;
}

static void handle(SpoorUi *ui, void *state, const SpoorUiGesture *gesture)
{
    Prompt *prompt = state;
    bool backwards = spoor_gesture_is(gesture, "Shift-Tab");
    if (prompt->options.complete != NULL && (backwards || spoor_gesture_is(gesture, "Tab"))) {
        complete(ui, prompt, backwards);
        return;
    }
    g_clear_pointer(&prompt->candidates, g_strfreev);
    if (spoor_gesture_cancels(gesture))
        spoor_dialog_cancel(ui);
    else if (spoor_editor_feed(gesture))
        spoor_dialog_reply(ui, spoor_editor_text());
    else if (prompt->options.changed != NULL)
        prompt->options.changed(ui, spoor_editor_text(), prompt->request->context);
}

void spoor_prompt_open(SpoorUi *ui, const SpoorUiRequest *request, const SpoorPromptOptions *options)
{
    static const SpoorDialogOps ops = {.draw = draw, .handle = handle, .free = prompt_free, .edits = true};
    Prompt *prompt = g_new0(Prompt, 1);
    prompt->options = *options;
    spoor_dialog_open(ui, &ops, prompt, NULL);
    prompt->request = spoor_dialog_keep_request(ui, request);
    spoor_editor_begin(options->initial != NULL ? options->initial : "", options->history);
}

static void return_to_origin(SpoorUi *ui)
{
    spoor_pane_go_to(ui, spoor_ui_focus(ui), ui->search_origin);
}

static void search_as_typed(SpoorUi *ui, const char *text, G_GNUC_UNUSED const char *context)
{
    if (!spoor_pane_find(ui, spoor_ui_focus(ui), text, ui->search_origin, 1, SEARCHED_AT_EACH_KEY))
        return_to_origin(ui);
}

static void find_or_say(SpoorUi *ui, int start, int direction)
{
    if (ui->search == NULL) {
        spoor_notify(ui, SPOOR_STYLE_WARNING, "Nothing has been searched for yet.");
        return;
    }
    SpoorPane *pane = spoor_ui_focus(ui);
    int count = spoor_pane_count(ui, pane);
    if (spoor_pane_find(ui, pane, ui->search, start, direction, SEARCHED_AT_ONCE))
        return;
    if (count <= SEARCHED_AT_ONCE) {
        spoor_notify(ui, SPOOR_STYLE_WARNING, "No row holds \"%s\".", ui->search);
        return;
    }
    spoor_pane_go_to(ui, pane, (start + (SEARCHED_AT_ONCE - 1) * direction + count) % count);
    spoor_notify(ui, SPOOR_STYLE_WARNING,
                 "None of the %d rows up to here holds \"%s\"; search again to go on.", SEARCHED_AT_ONCE,
                 ui->search);
}

static void keep_search(SpoorUi *ui, const char *text, G_GNUC_UNUSED const char *context)
{
    if (*text != '\0') {
        g_free(ui->search);
        ui->search = g_strdup(text);
    }
    find_or_say(ui, ui->search_origin, 1);
}

/* A pane with no rows shares its selection with the view's first, which is searched in its place. */
static int searched_row(SpoorUi *ui)
{
    if (spoor_ui_focus(ui)->ops->draw != NULL)
        spoor_ui_set_focus(ui, spoor_ui_view(ui->view)->first_focus);
    const SpoorPane *pane = spoor_ui_focus(ui);
    return pane->cursor >= 0 ? pane->cursor : pane->top;
}

void spoor_prompt_search(SpoorUi *ui)
{
    ui->search_origin = searched_row(ui);
    spoor_prompt_open(ui,
                      &(SpoorUiRequest){"/",
                                        "The cursor moves as you type. Enter stays there; Esc goes back.",
                                        keep_search, .cancelled = return_to_origin},
                      &(SpoorPromptOptions){.changed = search_as_typed});
}

void spoor_prompt_search_again(SpoorUi *ui, int direction)
{
    find_or_say(ui, searched_row(ui) + direction, direction);
}
