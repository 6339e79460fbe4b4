#include "tui/dialogs/prompt.h"

#include <string.h>

#include "tui/term/editor.h"
#include "tui/term/line.h"

enum {
    MAX_CANDIDATE_ROWS = 8,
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
    prompt->request = spoor_dialog_open(ui, &ops, request, prompt, NULL);
    spoor_editor_begin(options->initial != NULL ? options->initial : "", options->history);
}
