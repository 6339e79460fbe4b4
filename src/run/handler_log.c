#include "run/handler_log.h"

#include "base/error.h"
#include "base/text.h"
#include "run/session_private.h"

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

char *spoor_handler_log_read(SpoorSession *session)
{
    if (session->options.handler_log == NULL)
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file =
        spoor_device_read_file(session->device, session->options.handler_log, session->cancel, &error);
    if (file == NULL) {
        if (!spoor_error_is_cancelled(error) && !spoor_error_is(error, SPOOR_ERROR_DISCONNECTED)) {
            g_warning("carrying on without the handler log: %s", error->message);
            session->options.handler_log = NULL;
        }
        return NULL;
    }
    gsize size = g_bytes_get_size(file);
    gsize start = size >= session->handler_log_read ? session->handler_log_read : 0;
    session->handler_log_read = size;
    if (size == start)
        return g_strdup("");
    g_autofree char *fresh =
        spoor_text_decode((const char *)g_bytes_get_data(file, NULL) + start, size - start, NULL);
    spoor_secrets_blank(session->secrets, &fresh);
    g_string_append(session->handler_log, fresh);
    return spoor_handler_log_parse(fresh);
}
