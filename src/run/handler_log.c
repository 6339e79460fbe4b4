#include "run/handler_log.h"

#include "base/error.h"
#include "base/text.h"
#include "library/runs.h"

enum {
    LONGEST_LIST = 1000,
    WRITE_DELAY_MS = 1100, /* InstrumentDroid writes its file once a second */
    DAY_MS = 24 * 3600 * 1000,
};

/* An entry has the time, the widget, and the handler's qualified name. Only the last is alike between runs.
 */
char *spoor_handler_log_parse(const char *text)
{
    g_autoptr(GRegex) handler = g_regex_new("([\\w$]+)[./#:]+((?:on|after|before)[A-Z]\\w*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *names = g_string_new(NULL);
    for (g_regex_match(handler, text, 0, &match); g_match_info_matches(match) && names->len < LONGEST_LIST;
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_expand_references(match, "\\1.\\2", NULL);
        g_string_append_printf(names, "%s%s", names->len > 0 ? "," : "", name);
    }
    return g_string_free(names, FALSE);
}

/* What is new in the file; NULL if it cannot be read. Caller frees. */
static char *read_tail(SpoorHandlerLog *log, SpoorSession *session, SpoorFileFacts *facts)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) tail = NULL;
    for (bool again = true; again;) {
        g_clear_pointer(&tail, g_bytes_unref);
        tail = spoor_device_read_file(spoor_session_device(session), log->filename, log->bytes_read, facts,
                                      spoor_session_cancellable(session), &error);
        /* A shorter file was begun anew, as after a wipe of the app's data. */
        again = tail != NULL && facts->size < log->bytes_read;
        log->bytes_read = again ? 0 : log->bytes_read;
    }
    if (tail == NULL) {
        if (!spoor_error_is_cancelled(error) && !spoor_error_is(error, SPOOR_ERROR_DISCONNECTED)) {
            g_warning("carrying on without the handler log: %s", error->message);
            log->filename = NULL;
        }
        return NULL;
    }
    gsize size = g_bytes_get_size(tail);
    log->bytes_read += size;
    char *text = size > 0 ? spoor_text_decode(g_bytes_get_data(tail, NULL), size, NULL) : g_strdup("");
    spoor_secrets_blank(spoor_session_secrets(session), &text);
    return text;
}

/* How long before `now_ms` an entry that starts with "18:34:50.364" was made; -1 for any other line. */
static int age_of(const char *line, int now_ms)
{
    static const int units[] = {3600000, 60000, 1000, 1};
    int made_ms = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
        char *end = NULL;
        guint64 number = g_ascii_isdigit(*line) ? g_ascii_strtoull(line, &end, 10) : G_MAXUINT64;
        if (number > (i < 3 ? 59 : 999) || *end != "::./"[i])
            return -1;
        made_ms += (int)number * units[i];
        line = end + 1;
    }
    return ((now_ms - made_ms) % DAY_MS + DAY_MS) % DAY_MS;
}

char *spoor_handler_log_read(SpoorHandlerLog *log, SpoorSession *session)
{
    gint64 ended_ms = spoor_session_now(session);
    if (log->filename == NULL || !spoor_session_sleep(session, WRITE_DELAY_MS, NULL))
        return NULL;
    SpoorFileFacts facts = {0};
    gint64 asked_ms = spoor_session_now(session);
    g_autofree char *fresh = read_tail(log, session, &facts);
    if (fresh == NULL)
        return NULL;
    g_string_append(log->text, fresh);
    /* The phone read its clock at some moment of the round trip, so both ends get the benefit of the doubt.
     */
    gint64 oldest = spoor_session_now(session) - spoor_session_times(session).sent_ms,
           youngest = asked_ms - ended_ms;
    g_autoptr(GString) own = g_string_new(NULL);
    bool in_step = true;
    char *cursor = fresh;
    for (const char *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;) {
        int age = facts.time_of_day_ms >= 0 ? age_of(line, facts.time_of_day_ms) : -1;
        in_step = age < 0 ? in_step : age >= youngest && age <= oldest;
        if (in_step)
            g_string_append_c(g_string_append(own, line), '\n');
    }
    return spoor_handler_log_parse(own->str);
}
