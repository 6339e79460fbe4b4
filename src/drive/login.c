#include "drive/login.h"

#include "base/error.h"
#include "path/event_text.h"
#include "replay/recovery.h"
#include "screen/forms.h"

void spoor_account_free(SpoorAccount *account)
{
    g_free(account->user.text);
    g_free(account->password);
    g_free(account);
}

static void add_step(SpoorPath *path, const SpoorScreen *screen, const SpoorWidget *widget, const char *text,
                     bool reference)
{
    SpoorEvent *event = spoor_event_new(text != NULL ? SPOOR_VERB_TYPE : SPOOR_VERB_TAP, NULL);
    spoor_event_aim(event, screen, widget);
    if (text != NULL)
        spoor_event_add_argument(event, text, reference);
    g_ptr_array_add(path->events, event);
}

static bool show_guess(SpoorSession *session, const SpoorPath *path, GError **error)
{
    g_autoptr(GString) text = g_string_new("Log in with these steps");
    g_string_append_c(text, spoor_session_is_watched(session) ? '?' : ':');
    for (guint i = 0; i < path->events->len; i++) {
        g_autofree char *line = spoor_event_format(path->events->pdata[i]);
        g_string_append_printf(text, "\n  %s", line);
    }
    if (spoor_session_is_watched(session))
        return spoor_session_confirm(session, text->str, error);
    spoor_session_say(session, "%s", text->str);
    return true;
}

static char *ask_user_name(SpoorSession *session, GError **error)
{
    SpoorQuestion question = {.kind = SPOOR_ASK_TEXT, .text = "User name"};
    char *name = spoor_session_ask(session, &question);
    if (name == NULL)
        spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON,
                   "login has no user name; add 'account NAME \"USER\" $PASSWORD' to the rc file");
    return name;
}

static bool fill(SpoorSession *session, const SpoorAccount *account, SpoorLoginForm form, GError **error)
{
    g_autoptr(SpoorScreen) screen = spoor_screen_ref(spoor_session_screen(session));
    g_autoptr(SpoorPath) path = spoor_path_new(spoor_session_app(session)->package, SPOOR_RESET_NONE);
    if (form.user != NULL) {
        g_autofree char *user =
            account->user.text != NULL ? g_strdup(account->user.text) : ask_user_name(session, error);
        if (user == NULL)
            return false;
        add_step(path, screen, form.user, user, account->user.reference);
    }
    if (form.password != NULL)
        add_step(path, screen, form.password, account->password, true);
    if (form.submit != NULL)
        add_step(path, screen, form.submit, NULL, false);
    else
        g_ptr_array_add(path->events, spoor_event_new(SPOOR_VERB_KEY, "enter", NULL));
    SpoorWalkStyle style = {.chooser = SPOOR_BY_TESTER, .reason = "login"};
    return show_guess(session, path, error) && spoor_walk_path(session, path, &style, error);
}

bool spoor_login(SpoorSession *session, const SpoorAccount *account, GError **error)
{
    const SpoorScreen *screen = spoor_session_screen(session);
    SpoorLoginForm form = spoor_login_form_guess(screen);
    if (form.user == NULL && form.password == NULL)
        return spoor_fail(error, SPOOR_ERROR_DIVERGED,
                          "%s has no field for a user or a password; open the login first",
                          spoor_session_place_name(session));
    if (!fill(session, account, form, error))
        return false;
    if (form.password != NULL)
        return true;
    SpoorLoginForm next = spoor_login_form_guess(spoor_session_screen(session));
    next.user = NULL;
    return next.password == NULL || fill(session, account, next, error);
}
