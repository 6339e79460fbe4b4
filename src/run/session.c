#include "run/session_private.h"

#include <string.h>

#include "base/error.h"
#include "screen/activity.h"

const SpoorOptions *spoor_session_options(const SpoorSession *session)
{
    return &session->options;
}

const SpoorApp *spoor_session_app(const SpoorSession *session)
{
    return session->app;
}

SpoorLibrary *spoor_session_library(const SpoorSession *session)
{
    return session->library;
}

SpoorDevice *spoor_session_device(const SpoorSession *session)
{
    return session->device;
}

SpoorExplorer *spoor_session_explorer(const SpoorSession *session)
{
    return session->explorer;
}

SpoorGuard *spoor_session_guard(const SpoorSession *session)
{
    return session->guard;
}

SpoorWatch *spoor_session_watch(const SpoorSession *session)
{
    return session->watch;
}

SpoorSecrets *spoor_session_secrets(const SpoorSession *session)
{
    return session->secrets;
}

GCancellable *spoor_session_cancellable(const SpoorSession *session)
{
    return session->cancel;
}

void spoor_session_set_strategy(SpoorSession *session, SpoorStrategy strategy)
{
    session->options.strategy = strategy;
    spoor_explorer_set_strategy(session->explorer, strategy);
}

void spoor_session_choose_guard(SpoorSession *session, SpoorGuardLevel level)
{
    session->guard_chosen = true;
    spoor_guard_set_level(session->guard, level);
}

bool spoor_session_guard_is_chosen(const SpoorSession *session)
{
    return session->guard_chosen;
}

gint64 spoor_session_wait_limit(const SpoorSession *session)
{
    return session->wait_limit_ms;
}

void spoor_session_set_wait_limit(SpoorSession *session, gint64 ms)
{
    session->wait_limit_ms = ms;
}

void spoor_session_ignore_cancel(SpoorSession *session)
{
    session->cancel = NULL;
}

void spoor_session_set_hooks(SpoorSession *session, const SpoorSessionHooks *hooks)
{
    session->hooks = *hooks;
}

bool spoor_session_apply_rules(SpoorSession *session, bool guarded, bool *applied, GError **error)
{
    const SpoorSessionHooks *hooks = &session->hooks;
    *applied = false;
    return hooks->apply_rules == NULL || hooks->apply_rules(guarded, applied, hooks->data, error);
}

const char *spoor_session_describe_sender(const SpoorSession *session, const char *friend_name)
{
    const SpoorSessionHooks *hooks = &session->hooks;
    return hooks->describe_sender != NULL ? hooks->describe_sender(friend_name, hooks->data) : NULL;
}

gint64 spoor_session_run(const SpoorSession *session)
{
    return session->recorder.run;
}

const SpoorTally *spoor_session_tally(const SpoorSession *session)
{
    return &session->recorder.tally;
}

void spoor_session_set_untested(SpoorSession *session, const char *why)
{
    if (session->untested == NULL)
        session->untested = g_strdup(why);
}

bool spoor_session_check_tested(const SpoorSession *session, GError **error)
{
    const char *why =
        session->untested != NULL ? session->untested : spoor_tally_why_untested(&session->recorder.tally);
    int pages = session->recorder.tally.pages;
    if (why == NULL && pages < session->options.min_pages)
        return spoor_fail(
            error, SPOOR_ERROR_DIVERGED,
            "%s was not tested as asked: the run reached %d of the %d pages that --min-pages demands",
            session->app->package, pages, session->options.min_pages);
    if (why == NULL)
        return true;
    const SpoorScreen *screen = session->observer.screen;
    bool other_app = session->untested == NULL && screen != NULL && !spoor_session_is_in_app(session, screen);
    g_autofree char *front = other_app ? g_strdup_printf(" (%s is in front)", screen->package) : g_strdup("");
    return spoor_fail(error, SPOOR_ERROR_DIVERGED, "%s was not tested: %s%s", session->app->package, why,
                      front);
}

void spoor_session_mark(SpoorSession *session)
{
    spoor_tally_mark(&session->recorder.tally);
}

void spoor_session_forget_takeover(SpoorSession *session)
{
    spoor_tally_forget_takeover(&session->recorder.tally);
}

SpoorScreen *spoor_session_screen(const SpoorSession *session)
{
    return session->observer.screen;
}

bool spoor_session_is_in_app(const SpoorSession *session, const SpoorScreen *screen)
{
    return screen != NULL && strcmp(screen->package, session->app->package) == 0;
}

gint64 spoor_session_page(SpoorSession *session, const char **name)
{
    SpoorScreen *screen = session->observer.screen;
    if (name != NULL)
        *name = NULL;
    /* A library that cannot be written is reported by the next step. */
    return spoor_session_is_in_app(session, screen)
               ? spoor_page_book_place(&session->recorder.pages, screen, name, NULL)
               : 0;
}

const char *spoor_session_place_name(SpoorSession *session)
{
    const char *page = NULL;
    spoor_session_page(session, &page);
    return page != NULL ? page : spoor_activity_short(session->observer.screen->activity);
}

static gint64 page_called(SpoorSession *session, const char *name)
{
    g_autoptr(SpoorPageRecord) page =
        spoor_library_find_page(session->library, session->app->package, name, NULL);
    return page != NULL ? page->id : 0;
}

bool spoor_session_has_met_page(SpoorSession *session, const char *name)
{
    g_autoptr(SpoorPageRecord) page =
        spoor_library_find_page(session->library, session->app->package, name, NULL);
    return page != NULL && page->digest != 0;
}

bool spoor_session_is_at(SpoorSession *session, const SpoorScreen *screen, const char *place)
{
    const char *name = spoor_place_page(place);
    if (name == NULL)
        return spoor_activity_matches(place, screen->activity);
    /* Placing comes first, since it may give the page its name. */
    gint64 here = spoor_session_is_in_app(session, screen)
                      ? spoor_page_book_place(&session->recorder.pages, (SpoorScreen *)screen, NULL, NULL)
                      : 0;
    return here != 0 && here == page_called(session, name);
}

SpoorStep *spoor_session_last_step(const SpoorSession *session)
{
    return session->recorder.last_step;
}

guint spoor_session_finding_count(const SpoorSession *session)
{
    return session->recorder.findings->len;
}

const SpoorFinding *spoor_session_next_finding(const SpoorSession *session, guint *cursor)
{
    const GPtrArray *findings = session->recorder.findings;
    return *cursor < findings->len ? findings->pdata[(*cursor)++] : NULL;
}

bool spoor_session_has_failed(const SpoorSession *session)
{
    const GPtrArray *findings = session->recorder.findings;
    for (guint i = 0; i < findings->len; i++)
        if (spoor_finding_fails(findings->pdata[i], session->options.failing))
            return true;
    return false;
}

SpoorLanguageMatch spoor_session_language(const SpoorSession *session)
{
    return session->language;
}

void spoor_session_set_language(SpoorSession *session, SpoorLanguageMatch language)
{
    session->language = language;
}

char *spoor_session_code_coverage(const SpoorSession *session)
{
    const SpoorProbeLog *log = &session->probe_log;
    bool is_known = log->probes != NULL && log->probes_run->len > 0;
    return is_known ? spoor_code_counts_describe(spoor_probes_counts(log->probes)) : NULL;
}

const char *spoor_session_handler_log(const SpoorSession *session)
{
    return session->handler_log.text->str;
}

SpoorTimes spoor_session_times(const SpoorSession *session)
{
    return (SpoorTimes){
        .began_ms = session->recorder.began_ms,
        .sent_ms = session->recorder.sent_ms,
        .step_ended_ms = session->recorder.step_ended_ms,
        .seen_ms = session->observer.seen_ms,
        .capture_ms = session->observer.capture_ms,
    };
}

gint64 spoor_session_now(const SpoorSession *session)
{
    return spoor_device_now_ms(session->device);
}

bool spoor_session_sleep(SpoorSession *session, gint64 ms, GError **error)
{
    return !g_cancellable_set_error_if_cancelled(session->cancel, error) &&
           (ms <= 0 || spoor_device_sleep(session->device, ms, session->cancel, error));
}

bool spoor_session_is_watched(const SpoorSession *session)
{
    return session->front_end.live;
}

static void say(SpoorSession *session, const char *plain, bool ring)
{
    g_autofree char *text = g_strdup(plain);
    spoor_secrets_blank(session->secrets, &text);
    if (session->agent != NULL && session->agent->heard != NULL)
        g_string_append_printf(session->agent->heard, "%s\n", text);
    if (session->front_end.say != NULL)
        session->front_end.say(text, ring, session->front_end.data);
}

void spoor_session_say(SpoorSession *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    say(session, text, false);
}

void spoor_session_alert(SpoorSession *session, const char *text)
{
    say(session, text, true);
}

void spoor_session_busy(SpoorSession *session, const char *what)
{
    if (session->front_end.busy != NULL)
        session->front_end.busy(what, session->front_end.data);
}

bool spoor_session_can_ask(const SpoorSession *session)
{
    return session->front_end.ask != NULL;
}

char *spoor_session_ask(SpoorSession *session, const SpoorQuestion *question)
{
    return spoor_session_can_ask(session) ? session->front_end.ask(question, session->front_end.data) : NULL;
}

bool spoor_session_confirm(SpoorSession *session, const char *question, GError **error)
{
    if (session->options.yes)
        return true;
    if (!spoor_session_can_ask(session))
        return spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON,
                          "%s There is no terminal to ask on; pass --yes to agree", question);
    g_autofree char *answer =
        spoor_session_ask(session, &(SpoorQuestion){.kind = SPOOR_ASK_CONFIRM, .text = question});
    if (answer == NULL)
        return spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON, "declined, so nothing was done");
    g_hash_table_add(session->consents, g_strdup(question));
    return true;
}

bool spoor_session_has_consent(const SpoorSession *session, const char *question)
{
    return session->options.yes || g_hash_table_contains(session->consents, question);
}

GHashTable *spoor_session_repairs(const SpoorSession *session)
{
    return session->repairs;
}
