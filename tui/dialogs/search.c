#include "tui/dialogs/search.h"

#include "base/text.h"
#include "tui/dialogs/prompt.h"
#include "tui/shell/notices.h"
#include "tui/shell/view.h"

/* A run can have a million rows, each read from the library, and keys wait meanwhile. */
enum {
    SEARCHED_AT_EACH_KEY = 2000,
    SEARCHED_AT_ONCE = 50000,
};

typedef struct {
    char *text; /* of the last search; nullable */
    int origin; /* the row where the search that is being typed began */
} Search;

static void clear(Search *search)
{
    g_free(search->text);
}

SPOOR_UI_STATE(Search, search_of, NULL, clear)

static void return_to_origin(SpoorUi *ui)
{
    spoor_pane_go_to(ui, spoor_view_focus(ui), search_of(ui)->origin);
}

static void search_as_typed(SpoorUi *ui, const char *text, G_GNUC_UNUSED const char *context)
{
    if (!spoor_pane_find(ui, spoor_view_focus(ui), text, search_of(ui)->origin, 1, SEARCHED_AT_EACH_KEY))
        return_to_origin(ui);
}

static void find_or_say(SpoorUi *ui, int start, int direction)
{
    const char *text = search_of(ui)->text;
    if (text == NULL) {
        spoor_notify(ui, SPOOR_STYLE_WARNING, "Nothing has been searched for yet.");
        return;
    }
    SpoorPane *pane = spoor_view_focus(ui);
    int count = spoor_pane_count(ui, pane);
    if (spoor_pane_find(ui, pane, text, start, direction, SEARCHED_AT_ONCE))
        return;
    if (count <= SEARCHED_AT_ONCE) {
        spoor_notify(ui, SPOOR_STYLE_WARNING, "No row holds \"%s\".", text);
        return;
    }
    spoor_pane_go_to(ui, pane, (start + (SEARCHED_AT_ONCE - 1) * direction + count) % count);
    spoor_notify(ui, SPOOR_STYLE_WARNING,
                 "None of the %d rows up to here holds \"%s\"; search again to go on.", SEARCHED_AT_ONCE,
                 text);
}

static void keep_search(SpoorUi *ui, const char *text, G_GNUC_UNUSED const char *context)
{
    if (*text != '\0')
        spoor_text_set(&search_of(ui)->text, text);
    find_or_say(ui, search_of(ui)->origin, 1);
}

/* A pane with no rows shares its selection with the view's first, which is searched in its place. */
static int searched_row(SpoorUi *ui)
{
    if (spoor_view_focus(ui)->ops->draw != NULL)
        spoor_view_focus_first(ui);
    const SpoorPane *pane = spoor_view_focus(ui);
    return pane->cursor >= 0 ? pane->cursor : pane->top;
}

void spoor_search_open(SpoorUi *ui)
{
    search_of(ui)->origin = searched_row(ui);
    spoor_prompt_open(
        ui,
        &(SpoorUiRequest){.title = "/",
                          .text = "The cursor moves as you type. Enter stays there; Esc goes back.",
                          .reply = keep_search,
                          .cancelled = return_to_origin},
        &(SpoorPromptOptions){.changed = search_as_typed});
}

void spoor_search_again(SpoorUi *ui, int direction)
{
    find_or_say(ui, searched_row(ui) + direction, direction);
}
