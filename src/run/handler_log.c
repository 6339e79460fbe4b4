#include "run/handler_log.h"

#include "base/error.h"
#include "base/text.h"
#include "library/runs.h"

enum {
    LONGEST_LIST = 1000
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

char *spoor_handler_log_read(SpoorHandlerLog *log, SpoorSession *session)
{
    if (log->filename == NULL)
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = spoor_device_read_file(spoor_session_device(session), log->filename,
                                                    spoor_session_cancellable(session), &error);
    if (file == NULL) {
        if (!spoor_error_is_cancelled(error) && !spoor_error_is(error, SPOOR_ERROR_DISCONNECTED)) {
            g_warning("carrying on without the handler log: %s", error->message);
            log->filename = NULL;
        }
        return NULL;
    }
    gsize size = g_bytes_get_size(file);
    /* A shorter file was begun anew, as after a wipe of the app's data. */
    gsize start = size >= log->bytes_read ? log->bytes_read : 0;
    log->bytes_read = size;
    if (size == start)
        return g_strdup("");
    g_autofree char *fresh =
        spoor_text_decode((const char *)g_bytes_get_data(file, NULL) + start, size - start, NULL);
    spoor_secrets_blank(spoor_session_secrets(session), &fresh);
    g_string_append(log->text, fresh);
    return spoor_handler_log_parse(fresh);
}
