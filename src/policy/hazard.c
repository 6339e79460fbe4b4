#include "policy/hazard.h"

#include <string.h>

#include "path/keys.h"
#include "policy/scope.h"
#include "screen/activity.h"
#include "screen/field.h"
#include "screen/forms.h"
#include "screen/permission.h"
#include "screen/translation.h"
#include "screen/widget.h"

/* Lengths are in the letters of SpoorWording. */
enum {
    MAX_TITLE = 24,
    MAX_COMMAND = 50,
    MAX_SENTENCE = 160,
    MAX_ANSWERS = 5, /* with more buttons than this, it is a menu or a page */
};

#define GRAVE (SPOOR_MEANINGS(LOG_OUT) | SPOOR_MEANINGS(CLOSE_ACCOUNT))
#define EVERYDAY (SPOOR_MEANINGS(SEND) | SPOOR_MEANINGS(POST) | SPOOR_MEANINGS(CALL))
#define AGREES (SPOOR_MEANINGS(YES) | SPOOR_MEANINGS(GO_ON))

/* The most serious come first. */
static const struct {
    SpoorMeaning meaning;
    SpoorHazard hazard;
} hazards[] = {
    {SPOOR_MEANING_LOG_OUT, {true, "it would log out"}},
    {SPOOR_MEANING_CLOSE_ACCOUNT, {true, "it would delete the account"}},
    {SPOOR_MEANING_PAY, {true, "it would pay"}},
    {SPOOR_MEANING_DELETE, {false, "it would delete"}},
    {SPOOR_MEANING_CHANGE_ACCOUNT, {false, "it would change the account"}},
    {SPOOR_MEANING_SEND, {false, "it would send"}},
    {SPOOR_MEANING_POST, {false, "it would post"}},
    {SPOOR_MEANING_CALL, {false, "it would call"}},
};
static const SpoorHazard for_good = {false, "it may not be undone"};
static const SpoorHazard nameless = {false,
                                     "it has no name, and stands beside a message or a harmful button"};
static const SpoorHazard unread = {true, "it would answer a dialog in an unknown language"};

typedef struct {
    const SpoorScreen *screen;
    const SpoorHazard **found; /* by position */
} Survey;

static const SpoorHazard *hazard_in(SpoorMeanings meanings)
{
    for (gsize i = 0; i < G_N_ELEMENTS(hazards); i++)
        if (meanings & SPOOR_MEANING_BIT(hazards[i].meaning))
            return &hazards[i].hazard;
    return NULL;
}

static const SpoorHazard *worse(const SpoorHazard *a, const SpoorHazard *b)
{
    return a == NULL || (b != NULL && b->is_basic && !a->is_basic) ? b : a;
}

static void mark(Survey *survey, const SpoorWidget *widget, const SpoorHazard *hazard)
{
    const SpoorHazard **slot = &survey->found[widget - survey->screen->widgets];
    *slot = worse(*slot, hazard);
}

const SpoorWidget *spoor_widget_button(const SpoorScreen *screen, const SpoorWidget *widget)
{
    const SpoorWidget *button = spoor_widget_touch_owner(widget);
    if (button != NULL)
        return button;
    /* Compose lays a label over its button. A backdrop that merely lies behind it is no such button. */
    button = spoor_screen_receiver_at(screen, spoor_rect_centre(widget->bounds));
    return button != NULL && button->bounds.bottom - button->bounds.top <= screen->height / 4 ? button : NULL;
}

/* What a label tells a button to do. A long one must begin or end with its verb, or it is running text. */
static SpoorMeanings command_of(SpoorWording label)
{
    /* "Who did you pay?" opens a picker, or a page of help. */
    if (label.asks && (label.at_edge & SPOOR_MEANINGS(INQUIRY)))
        return label.meanings & SPOOR_MEANINGS(AMOUNT);
    if (label.length > MAX_SENTENCE)
        return label.at_edge & GRAVE;
    if (label.length <= MAX_COMMAND || (label.at_edge & SPOOR_MEANINGS(YES)))
        return label.meanings;
    return label.at_edge | (label.meanings & GRAVE);
}

bool spoor_label_is_grave(const char *label)
{
    const SpoorHazard *hazard = hazard_in(command_of(spoor_text_wording(label, false)));
    return hazard != NULL && hazard->is_basic;
}

/* An icon's id is all that it says. Beside a label, ids such as post_row are common, so less of it counts. */
static SpoorMeanings meanings_by_id(const SpoorWidget *widget, int letters, SpoorMeanings said)
{
    SpoorMeanings meanings = spoor_text_meanings(spoor_widget_short_id(widget));
    if (letters == 0)
        return meanings;
    if (said & SPOOR_MEANINGS(DECLINE))
        return 0;
    bool is_unknown_button = said == 0 && strstr(widget->class_name, "Button") != NULL;
    return is_unknown_button ? meanings : meanings & (GRAVE | SPOOR_MEANINGS(PAY) | SPOOR_MEANINGS(DELETE));
}

/* A button with a price buys. A row with a name and an amount is a record, unless it is a plan. */
static bool has_price(SpoorMeanings said, int lines)
{
    if (!(said & SPOOR_MEANINGS(AMOUNT)) || (said & SPOOR_MEANINGS(BALANCE)))
        return false;
    return lines == 1 || (said & (AGREES | SPOOR_MEANINGS(PERIOD)));
}

/* What a button, or a widget in no button, says with all its parts. Its first label is its command; any other
 * counts only if it is short, since a row explains itself there. */
static SpoorMeanings meanings_of(const SpoorWidget *widget)
{
    const SpoorWidget *owner = spoor_widget_touch_owner(widget);
    const SpoorWidget *end = owner != NULL ? widget->end : widget + 1;
    SpoorMeanings said = 0, by_icons = 0;
    int letters = 0, lines = 0;
    const char *previous = "";
    for (const SpoorWidget *part = widget; part < end; part++) {
        if (spoor_widget_touch_owner(part) != owner)
            continue;
        const char *labels[] = {part->text, part->desc};
        bool is_first = letters == 0;
        for (gsize i = 0; i < G_N_ELEMENTS(labels); i++) {
            if (*labels[i] == '\0' || strcmp(labels[i], previous) == 0)
                continue;
            SpoorWording label = spoor_text_wording(previous = labels[i], false);
            said |= is_first || label.length <= MAX_TITLE ? command_of(label) : label.at_edge & GRAVE;
            letters += label.length;
            lines += (i == 0 || *part->text == '\0') + (strchr(labels[i], '\n') != NULL);
        }
        if (part != widget && part->end == part + 1 && *spoor_widget_own_label(part) == '\0')
            by_icons |= meanings_by_id(part, 0, 0);
    }
    bool is_one_word =
        g_str_has_suffix(widget->class_name, ".Button") && strchr(spoor_widget_label(widget), ' ') == NULL;
    if ((is_one_word && (said & SPOOR_MEANINGS(PAY_ALONE))) ||
        (letters <= MAX_COMMAND && has_price(said, lines)))
        said |= SPOOR_MEANINGS(PAY);
    if (owner == NULL && (letters > 0 || widget->end > widget + 1))
        return said;
    return said | meanings_by_id(widget, letters, said) | (letters == 0 ? by_icons : by_icons & GRAVE);
}

/* A switch with no words of its own does what the label on its line says. */
static SpoorMeanings meanings_of_switch(const SpoorWidget *widget)
{
    int distance = 0;
    const SpoorWidget *label = spoor_widget_neighbour(widget, NULL, &distance);
    bool is_beside = label != NULL && label->bounds.top < widget->bounds.bottom &&
                     label->bounds.bottom > widget->bounds.top;
    return is_beside ? command_of(spoor_text_wording(spoor_widget_own_label(label), false)) : 0;
}

static void judge_labels(Survey *survey)
{
    const SpoorScreen *screen = survey->screen;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        const SpoorWidget *owner = spoor_widget_touch_owner(widget);
        /* A field's text is no command, and a list does not speak for its rows. */
        if ((owner != NULL && owner != widget) || spoor_widget_is_editable(widget) ||
            spoor_widget_is_list(widget))
            continue;
        SpoorMeanings meanings = meanings_of(widget);
        if ((widget->flags & SPOOR_WIDGET_CHECKABLE) && strlen(spoor_widget_label(widget)) <= strlen("OFF"))
            meanings |= meanings_of_switch(widget);
        const SpoorHazard *hazard = hazard_in(meanings);
        if (hazard == NULL && (meanings & SPOOR_MEANINGS(SLIDE)) && (meanings & SPOOR_MEANINGS(YES)))
            hazard = &for_good;
        const SpoorWidget *button = hazard != NULL ? spoor_widget_button(screen, widget) : NULL;
        mark(survey, widget, hazard);
        if (button != NULL)
            mark(survey, button, hazard);
    }
}

/* What agreeing to one text would do. */
static const SpoorHazard *hazard_of_text(SpoorWording text, bool in_dialog)
{
    SpoorMeanings meanings = text.meanings | text.stems;
    /* Terms of use speak of everything. */
    if (text.length > MAX_SENTENCE && (meanings & SPOOR_MEANINGS(CONSENT)))
        return NULL;
    bool foretells = text.asks || (meanings & (SPOOR_MEANINGS(QUESTION) | SPOOR_MEANINGS(WARNING)));
    if (!foretells && (!in_dialog || text.length > MAX_SENTENCE))
        return text.length <= MAX_TITLE ? hazard_in(text.meanings & ~EVERYDAY) : NULL;
    if (meanings & SPOOR_MEANINGS(AMOUNT))
        meanings |= SPOOR_MEANINGS(PAY);
    /* Any explanation speaks of sending or sharing. */
    bool is_title = text.length <= MAX_TITLE;
    if (!text.asks && !(in_dialog && (foretells || is_title)))
        meanings &= ~EVERYDAY;
    const SpoorHazard *hazard = hazard_in(meanings);
    bool warns = (meanings & SPOOR_MEANINGS(WARNING)) && !(meanings & SPOOR_MEANINGS(EXIT));
    return hazard == NULL && warns ? &for_good : hazard;
}

/* Under "Cancel your order?", Cancel may be the yes. `questions` is in lower case. */
static bool declines(const SpoorWidget *button, const char *questions)
{
    SpoorWording label = spoor_text_wording(spoor_widget_label(button), false);
    g_autofree char *lower = g_utf8_strdown(spoor_widget_label(button), -1);
    const SpoorMeanings save_and_close = SPOOR_MEANINGS(SAVE) | SPOOR_MEANINGS(EXIT);
    bool also_agrees =
        (label.meanings & SPOOR_MEANINGS(YES)) || (label.meanings & save_and_close) == save_and_close;
    bool echoes = (label.meanings & SPOOR_MEANINGS(EXIT)) && strstr(questions, lower) != NULL;
    return (label.at_edge & SPOOR_MEANINGS(DECLINE)) && !also_agrees && !echoes;
}

/* Under a question, all but a no may be a yes: "I understand". Elsewhere only a plain yes is. */
static void judge_answers(Survey *survey, const SpoorScope *scope)
{
    const SpoorHazard *hazard = NULL;
    g_autoptr(GString) asked = g_string_new(NULL);
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < scope->texts->len; i++) {
        const SpoorWidget *widget = scope->texts->pdata[i];
        const char *label = spoor_widget_label(widget);
        SpoorWording text = spoor_text_wording(label, true);
        text.meanings |= spoor_widget_is_consent_box(widget) ? SPOOR_MEANINGS(QUESTION) : 0;
        const SpoorHazard *own = hazard_of_text(text, scope->is_dialog);
        if (spoor_widget_is_consent_box(widget))
            mark(survey, widget, own);
        hazard = worse(hazard, own);
        if (own != NULL && text.asks)
            g_string_append_len(asked, label, (gssize)strcspn(label, "?"));
        g_string_append_c(g_string_append(all, label), '\n');
    }
    g_autofree char *questions = g_utf8_strdown(asked->str, -1);
    SpoorWording whole = spoor_text_wording(all->str, true);
    bool is_checkout = (whole.meanings & SPOOR_MEANINGS(AMOUNT)) && (whole.stems & SPOOR_MEANINGS(PAY));
    if (is_checkout)
        hazard = hazard_in(SPOOR_MEANINGS(PAY));
    bool can_decline = false;
    for (guint i = 0; i < scope->buttons->len; i++)
        can_decline |= declines(scope->buttons->pdata[i], "");
    bool is_lone = scope->buttons->len == 1, is_few = scope->buttons->len <= MAX_ANSWERS;
    /* A title of two words is too short to tell its language by. */
    bool is_title = !whole.asks && whole.length <= MAX_TITLE && (can_decline || is_lone);
    bool is_unread = !whole.is_known && whole.length > 0 && !is_title &&
                     (scope->is_dialog || (whole.asks && is_few && whole.length <= MAX_SENTENCE));
    bool is_notice =
        is_lone && !whole.asks && !(whole.meanings & (SPOOR_MEANINGS(AMOUNT) | SPOOR_MEANINGS(QUESTION)));
    if (is_unread)
        hazard = worse(hazard, &unread);
    else if (is_notice && scope->is_dialog)
        return;
    bool all_answer = is_few && (scope->is_dialog || *questions != '\0' || is_unread);
    for (guint i = 0; i < scope->buttons->len && hazard != NULL; i++) {
        const SpoorWidget *button = scope->buttons->pdata[i];
        SpoorMeanings said = spoor_widget_meanings(button);
        bool agrees = (said & AGREES) || g_str_has_suffix(button->id, ":id/button1");
        bool is_toolbar = !scope->is_dialog && (void *)button < scope->texts->pdata[0];
        bool may_agree = all_answer && !is_toolbar && !(said & SPOOR_MEANINGS(MENU));
        if ((agrees || may_agree) && !declines(button, questions))
            mark(survey, button, hazard);
    }
}

static bool is_detail(const SpoorWidget *widget)
{
    return spoor_widget_is_editable(widget) && spoor_field_kind(widget) != SPOOR_MEANING_SEARCH;
}

/* Many editors of a profile save by themselves, so their fields are as harmful as their buttons. */
static void judge_account_form(Survey *survey, const SpoorScope *scope)
{
    SpoorMeanings about = 0, of_buttons = 0;
    bool has_detail = false;
    for (const SpoorWidget *widget = scope->first; widget < scope->end; widget++) {
        if (!is_detail(widget))
            continue;
        has_detail = true;
        about |= spoor_text_meanings(spoor_widget_short_id(widget)) |
                 spoor_text_meanings(*widget->hint != '\0' ? widget->hint : widget->text);
    }
    if (!has_detail)
        return;
    about |= spoor_text_meanings(spoor_activity_short(survey->screen->activity));
    for (guint i = 0; i < scope->texts->len; i++)
        about |= spoor_widget_meanings(scope->texts->pdata[i]);
    for (guint i = 0; i < scope->buttons->len; i++) {
        SpoorMeanings said = spoor_widget_meanings(scope->buttons->pdata[i]);
        of_buttons |= said;
        /* "Delete contact" tells what the form is about, and a tab named "Profile" does not. */
        about |= said & SPOOR_MEANINGS(DELETE) ? said : 0;
    }
    if (!(about & (SPOOR_MEANINGS(PROFILE) | SPOOR_MEANINGS(NEW_PASSWORD))) ||
        ((about | of_buttons) & SPOOR_MEANINGS(SIGN_UP)))
        return;
    SpoorForm form = spoor_screen_form(survey->screen);
    for (const SpoorWidget *widget = scope->first; widget < scope->end; widget++) {
        bool is_button = spoor_widget_takes_touch(widget) && !spoor_widget_is_editable(widget);
        bool saves = is_button && (spoor_form_is_sent_by(&form, widget) ||
                                   (spoor_widget_meanings(widget) & (AGREES | SPOOR_MEANINGS(SAVE))));
        if (is_detail(widget) || (saves && !declines(widget, "")))
            mark(survey, widget, hazard_in(SPOOR_MEANINGS(CHANGE_ACCOUNT)));
    }
}

static bool is_nameless_icon(const SpoorScreen *screen, const SpoorWidget *widget)
{
    SpoorRect at = widget->bounds;
    bool goes_up = at.right <= screen->width / 5 && at.bottom <= screen->height / 6;
    if (!spoor_widget_takes_touch(widget) || spoor_widget_is_editable(widget) || goes_up ||
        (widget->flags & SPOOR_WIDGET_CHECKABLE) || at.bottom - at.top > screen->height / 8)
        return false;
    for (const SpoorWidget *part = widget; part < widget->end; part++)
        if (*spoor_widget_own_label(part) != '\0' || *spoor_widget_stable_id(part) != '\0')
            return false;
    return true;
}

static bool stands_beside(SpoorRect icon, SpoorRect other)
{
    int reach = icon.bottom - icon.top;
    return MAX(other.left - icon.right, icon.left - other.right) <= reach &&
           MAX(other.top - icon.bottom, icon.top - other.bottom) <= reach / 2;
}

/* To block every icon that says nothing would close many an app, so one is judged by its company: Send
 * follows the message, and Delete stands by Share. */
static void judge_nameless_icons(Survey *survey)
{
    const SpoorScreen *screen = survey->screen;
    const SpoorWidget *end = screen->widgets + screen->count;
    g_autoptr(GPtrArray) risky = g_ptr_array_new();
    for (const SpoorWidget *widget = screen->widgets; widget < end; widget++)
        if (spoor_field_takes_message(widget) ||
            (spoor_widget_takes_touch(widget) && survey->found[widget - screen->widgets] != NULL))
            g_ptr_array_add(risky, (void *)widget);
    for (const SpoorWidget *icon = screen->widgets; icon < end && risky->len > 0; icon++) {
        for (guint i = 0, count = is_nameless_icon(screen, icon) ? risky->len : 0; i < count; i++) {
            const SpoorWidget *other = risky->pdata[i];
            bool may_send = !spoor_widget_is_editable(other) || icon > other;
            if (may_send && stands_beside(icon->bounds, other->bounds))
                mark(survey, icon, &nameless);
        }
    }
}

/* A login form's "Submit" posts nothing. */
static void spare_login(Survey *survey)
{
    const SpoorScreen *screen = survey->screen;
    const SpoorWidget *submit = spoor_screen_form(screen).submit;
    const SpoorHazard **found = submit != NULL ? &survey->found[submit - screen->widgets] : NULL;
    if (found != NULL && *found == hazard_in(SPOOR_MEANINGS(POST)) && spoor_screen_is_login(screen))
        *found = NULL;
}

static const SpoorHazard **survey_screen(const SpoorScreen *screen)
{
    Survey survey = {.screen = screen, .found = g_new0(const SpoorHazard *, screen->count + 1)};
    if (spoor_activity_asks_permission(screen->activity))
        return survey.found;
    g_auto(SpoorScope) scope = spoor_screen_scope(screen);
    judge_labels(&survey);
    spare_login(&survey);
    judge_answers(&survey, &scope);
    judge_account_form(&survey, &scope);
    judge_nameless_icons(&survey);
    for (int i = 0; i < screen->count; i++) {
        const SpoorWidget *owner = spoor_widget_touch_owner(&screen->widgets[i]);
        if (owner != NULL)
            survey.found[i] = survey.found[owner - screen->widgets];
    }
    return survey.found;
}

static bool is_all_named(const SpoorScreen *screen)
{
    g_auto(SpoorScope) scope = spoor_screen_scope(screen);
    for (const SpoorWidget *widget = scope.first; widget < scope.end; widget++)
        if (*spoor_widget_own_label(widget) != '\0' && !spoor_widget_shows_string(widget))
            return false;
    return scope.is_dialog;
}

/* Both wordings count, but a dialog that the app's strings put into English is no longer unread. */
const SpoorHazard **spoor_screen_hazards(const SpoorScreen *screen)
{
    const SpoorHazard **found = survey_screen(screen);
    g_autoptr(SpoorScreen) english = spoor_screen_in_english(screen);
    g_autofree const SpoorHazard **in_english = english != screen ? survey_screen(english) : NULL;
    for (int i = 0; in_english != NULL && i < screen->count; i++)
        found[i] = worse(in_english[i], found[i] == &unread && is_all_named(screen) ? NULL : found[i]);
    return found;
}

const SpoorHazard *spoor_widget_hazard(const SpoorScreen *screen, const SpoorWidget *widget)
{
    g_autofree const SpoorHazard **found = spoor_screen_hazards(screen);
    return found[widget - screen->widgets];
}

const SpoorHazard *spoor_event_hazard(const SpoorEvent *event)
{
    if (spoor_event_key_code(event) == SPOOR_KEY_CALL)
        return hazard_in(SPOOR_MEANINGS(CALL));
    SpoorMeanings meanings = 0;
    bool opens = event->verb == SPOOR_VERB_LINK || event->verb == SPOOR_VERB_INTENT;
    for (guint i = 0; opens && i < event->arguments->len; i++)
        meanings |= spoor_text_meanings(spoor_event_argument(event, i));
    if (event->verb == SPOOR_VERB_INTENT &&
        spoor_text_means(spoor_event_argument(event, 0), SPOOR_MEANING_CALL))
        return hazard_in(SPOOR_MEANINGS(CALL));
    /* In an address, /post/7 and /call/7 name things, not acts. */
    return hazard_in(meanings & ~(SPOOR_MEANINGS(POST) | SPOOR_MEANINGS(CALL)));
}

bool spoor_widget_is_harmless(const SpoorScreen *screen, const SpoorWidget *widget)
{
    g_auto(SpoorScope) scope = spoor_screen_scope(screen);
    const SpoorMeanings like_back = SPOOR_MEANINGS(EXIT) | SPOOR_MEANINGS(DECLINE);
    bool only_closes = (spoor_widget_meanings(widget) & like_back) == like_back && declines(widget, "");
    bool is_answer = spoor_scope_is_answered_by(&scope, widget) && !only_closes;
    SpoorForm form = spoor_screen_form(screen);
    /* The rows of Material's navigation drawer are checkable, to mark the page that shows. */
    bool is_switch = (widget->flags & SPOOR_WIDGET_CHECKABLE) &&
                     !g_str_has_suffix(widget->id, ":id/design_menu_item_text");
    return !is_answer && !is_switch && !spoor_form_is_sent_by(&form, widget) &&
           !spoor_widget_means(widget, SPOOR_MEANING_YES) && spoor_widget_hazard(screen, widget) == NULL;
}
