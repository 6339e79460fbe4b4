#include "screen/forms.h"

#include "base/text.h"
#include "screen/activity.h"
#include "screen/field.h"
#include "screen/widget.h"

static const char *const user_words[] = {"user", "username", "account", "email", "e-mail",
                                         "mail", "phone",    "mobile",  "login", "账号",
                                         "帐号", "用户",     "手机",    "邮箱",  NULL};
static const char *const login_words[] = {"log in", "login", "log on", "sign in", "signin",
                                          "登录",   "登陆",  "登入",   NULL};
static const char *const onward_words[] = {"submit", "next", "continue", "ok", "done",
                                           "下一步", "确定", "提交",     NULL};
static const char *const side_words[] = {"forgot", "with", "via",  "sign up", "register", "help",
                                         "show",   "back", "up",   "cancel",  "google",   "facebook",
                                         "apple",  "忘记", "注册", "帮助",    NULL};
static const char *const new_password_words[] = {"sign up",
                                                 "signup",
                                                 "register",
                                                 "new password",
                                                 "confirm password",
                                                 "change password",
                                                 "reset password",
                                                 "注册",
                                                 "新密码",
                                                 "确认密码",
                                                 NULL};
static const char *const captcha_words[] = {"captcha",  "recaptcha", "not a robot", "slide to verify",
                                            "图形验证", "拖动滑块",  "人机验证",    NULL};
static const char *const scanner_names[] = {"scan", "scanner", "barcode", "zxing", NULL};
static const char *const scanner_words[] = {"qr code", "barcode", "viewfinder", "二维码", "条码", NULL};

static bool mentions(const SpoorWidget *widget, const char *const *phrases)
{
    return spoor_text_mentions(spoor_widget_short_id(widget), phrases) ||
           spoor_text_mentions(widget->hint, phrases) || spoor_text_mentions(widget->text, phrases) ||
           spoor_text_mentions(widget->desc, phrases);
}

static bool field_mentions(const SpoorWidget *field, const char *const *phrases)
{
    return mentions(field, phrases) || spoor_text_mentions(spoor_widget_neighbour_label(field), phrases);
}

static bool is_named(const SpoorWidget *field, bool (*names)(const char *text))
{
    return names(spoor_widget_short_id(field)) || names(field->hint) || names(field->text) ||
           names(field->desc);
}

/* A title or a tab above the fields often says "Log in" too. */
static int submit_score(const SpoorWidget *widget, const SpoorWidget *last_field)
{
    const char *label = spoor_widget_label(widget);
    bool logs_in = spoor_text_mentions(label, login_words) || mentions(widget, login_words);
    bool goes_on = spoor_text_mentions(label, onward_words) || mentions(widget, onward_words);
    return 4 * logs_in + 3 * goes_on + 3 * (widget > last_field) +
           g_str_has_suffix(widget->class_name, "Button") + (*label != '\0') -
           8 * spoor_text_mentions(label, side_words) - 8 * ((widget->flags & SPOOR_WIDGET_CHECKABLE) != 0);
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

SpoorLoginForm spoor_login_form_guess(const SpoorScreen *screen)
{
    SpoorLoginForm form = {0};
    const SpoorWidget *named_user = NULL;
    for (int i = 0; i < screen->count && form.password == NULL; i++) {
        const SpoorWidget *widget = &screen->widgets[i];
        if (!spoor_widget_is_editable(widget))
            continue;
        if ((widget->flags & SPOOR_WIDGET_PASSWORD) || is_named(widget, spoor_text_names_password))
            form.password = widget;
        else if (field_mentions(form.user = widget, user_words))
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
    const char *activity = spoor_activity_short(screen->activity);
    bool asks_password = false, sets_password = spoor_text_mentions(activity, new_password_words);
    bool asks_code = false, shows_camera = false, names_code = false;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        if (mentions(widget, captcha_words))
            return &captcha;
        if (spoor_widget_is_editable(widget)) {
            sets_password |= (asks_password && (widget->flags & SPOOR_WIDGET_PASSWORD)) ||
                             mentions(widget, new_password_words);
            asks_password |= (widget->flags & SPOOR_WIDGET_PASSWORD) != 0;
            asks_code |= is_named(widget, spoor_text_names_one_time_code) ||
                         spoor_text_names_one_time_code(spoor_widget_neighbour_label(widget));
        }
        shows_camera |= g_str_has_suffix(widget->class_name, "SurfaceView") ||
                        g_str_has_suffix(widget->class_name, "TextureView");
        names_code |= mentions(widget, scanner_words);
    }
    if (asks_code)
        return &code;
    if (asks_password && !sets_password)
        return &login;
    return shows_camera + names_code + spoor_text_mentions(activity, scanner_names) >= 2 ? &scanner : NULL;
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
