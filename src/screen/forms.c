#include "screen/forms.h"

#include "screen/activity.h"
#include "screen/field.h"
#include "screen/widget.h"

#define NAMES_USER (SPOOR_MEANINGS(USER) | SPOOR_MEANINGS(EMAIL) | SPOOR_MEANINGS(PHONE))
#define SETS_PASSWORD (SPOOR_MEANINGS(NEW_PASSWORD) | SPOOR_MEANINGS(SIGN_UP))
#define SENDS_FORM \
    (SPOOR_MEANINGS(LOG_IN) | SPOOR_MEANINGS(SIGN_UP) | SPOOR_MEANINGS(GO_ON) | SPOOR_MEANINGS(SUBMIT) | \
     SPOOR_MEANINGS(SAVE))

enum {
    BUTTON_REACH = 8 /* how many widgets after the last field a button with unknown words may come */
};

/* Of its id, hint, text and description together. */
static SpoorMeanings all_meanings(const SpoorWidget *widget)
{
    return spoor_text_meanings(spoor_widget_short_id(widget)) | spoor_text_meanings(widget->hint) |
           spoor_text_meanings(widget->text) | spoor_text_meanings(widget->desc);
}

static SpoorMeanings field_meanings(const SpoorWidget *field)
{
    return all_meanings(field) | spoor_text_meanings(spoor_widget_neighbour_label(field));
}

/* Its place counts as much as its words, since a title or a tab above the fields often says "Log in" too. */
static int submit_score(const SpoorWidget *widget, const SpoorWidget *last_field)
{
    const char *label = spoor_widget_label(widget);
    SpoorMeanings said = spoor_text_meanings(label), meant = said | all_meanings(widget);
    bool logs_in = meant & SPOOR_MEANINGS(LOG_IN), goes_on = meant & SPOOR_MEANINGS(GO_ON);
    bool leads_elsewhere = said & (SPOOR_MEANINGS(SIDE_LINK) | SPOOR_MEANINGS(SIGN_UP));
    bool is_check_box = widget->flags & SPOOR_WIDGET_CHECKABLE;
    return 4 * logs_in + 3 * goes_on + 3 * (widget > last_field) +
           g_str_has_suffix(widget->class_name, "Button") + (*label != '\0') - 8 * leads_elsewhere -
           8 * is_check_box;
}

static const SpoorWidget *guess_submit(const SpoorScreen *screen, const SpoorWidget *last_field)
{
    const SpoorWidget *best = NULL;
    int best_score = 3;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        bool holds_field = widget <= last_field && last_field < widget->end;
        if (!spoor_widget_takes_touch(widget) || spoor_widget_is_editable(widget) || holds_field)
            continue;
        int score = submit_score(widget, last_field);
        if (score > best_score) {
            best = widget;
            best_score = score;
        }
    }
    return best;
}

SpoorForm spoor_screen_form(const SpoorScreen *screen)
{
    SpoorForm form = {0};
    for (int i = 0; i < screen->count; i++)
        if (spoor_widget_is_editable(&screen->widgets[i]))
            form.last_field = &screen->widgets[i];
    if (form.last_field != NULL)
        form.submit = guess_submit(screen, form.last_field);
    return form;
}

bool spoor_form_is_sent_by(const SpoorForm *form, const SpoorWidget *widget)
{
    if (form->last_field == NULL)
        return false;
    if ((spoor_widget_meanings(widget) & SENDS_FORM) || g_str_has_suffix(widget->id, ":id/button1"))
        return true;
    /* The guess alone could be the first row under a search field. */
    return widget == form->submit && g_str_has_suffix(widget->class_name, ".Button") &&
           widget - form->last_field <= BUTTON_REACH;
}

SpoorLoginForm spoor_login_form_guess(const SpoorScreen *screen)
{
    SpoorLoginForm form = {0};
    const SpoorWidget *named_user = NULL;
    for (int i = 0; i < screen->count; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        if (!spoor_widget_is_editable(widget))
            continue;
        if (spoor_widget_is_password(widget) || spoor_field_kind(widget) == SPOOR_MEANING_PASSWORD) {
            form.password = widget;
            break;
        }
        form.user = widget;
        if (field_meanings(widget) & NAMES_USER)
            named_user = widget;
    }
    if (named_user != NULL || form.password == NULL)
        form.user = named_user;
    if (form.user != NULL || form.password != NULL)
        form.submit = guess_submit(screen, form.password != NULL ? form.password : form.user);
    return form;
}

static const SpoorNeed login = {"login", "This looks like a login. Log in once, then make that a rule",
                                "login"};

const SpoorNeed *spoor_screen_need(const SpoorScreen *screen)
{
    static const SpoorNeed code = {
        "code", "This screen wants a one-time code. Type $OTP, and a rule can reuse the step", "sms"};
    static const SpoorNeed captcha = {"captcha", "This looks like a CAPTCHA, which only a person can solve",
                                      "manual \"Solve the CAPTCHA\""};
    static const SpoorNeed scanner = {"scanner", "This looks like a scanner. Show it a QR code", "qr"};
    SpoorMeanings of_activity = spoor_text_meanings(spoor_activity_short(screen->activity));
    SpoorMeanings of_widgets = 0, of_fields = 0;
    bool asks_code = false, shows_camera = false;
    int passwords = 0;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        of_widgets |= all_meanings(widget);
        if (spoor_widget_is_editable(widget)) {
            of_fields |= all_meanings(widget);
            passwords += spoor_widget_is_password(widget);
            asks_code |= (field_meanings(widget) & SPOOR_MEANINGS(ONE_TIME_CODE)) != 0;
        }
        shows_camera |= g_str_has_suffix(widget->class_name, "SurfaceView") ||
                        g_str_has_suffix(widget->class_name, "TextureView");
    }
    if (of_widgets & SPOOR_MEANINGS(CAPTCHA))
        return &captcha;
    if (asks_code)
        return &code;
    if (passwords == 1 && !((of_activity | of_fields) & SETS_PASSWORD))
        return &login;
    bool names_barcode = of_widgets & SPOOR_MEANINGS(BARCODE),
         named_scanner = of_activity & SPOOR_MEANINGS(SCANNER);
    return shows_camera + names_barcode + named_scanner >= 2 ? &scanner : NULL;
}

bool spoor_screen_is_login(const SpoorScreen *screen)
{
    return spoor_screen_need(screen) == &login;
}

const SpoorNeed *spoor_need_stalled(void)
{
    static const SpoorNeed stalled = {
        "stalled", "Nothing new has shown for a long while. A login, a link or a message may open more",
        NULL};
    return &stalled;
}
