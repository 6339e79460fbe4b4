#include "run/probe_log.h"

#include <string.h>

#include "base/text.h"
#include "library/runs.h"
#include "screen/activity.h"

enum {
    LONGEST_LIST = 1000,
    STEPS_BEFORE_WARNING = 3,
};

/* NULL if the device does not answer; the next read gets it then. */
static GBytes *read_from(SpoorSession *session, gsize offset, SpoorFileFacts *facts)
{
    g_autofree char *filename = g_strdup_printf(SPOOR_PROBE_LOG_FORMAT, spoor_session_app(session)->package);
    return spoor_device_read_file(spoor_session_device(session), filename, offset, facts,
                                  spoor_session_cancellable(session), NULL);
}

void spoor_probe_log_open(SpoorProbeLog *log, SpoorSession *session)
{
    const SpoorApk *apk = spoor_session_app(session)->apk;
    if (apk == NULL || (log->probes = spoor_probes_new(apk->probes)) == NULL)
        return;
    SpoorFileFacts facts = {0};
    g_bytes_unref(read_from(session, G_MAXINT - 1, &facts));
    log->bytes_read = facts.size;
    log->probes_run = g_string_new(NULL);
}

/* The whole lines that are new. Caller frees. */
static char *read_lines(SpoorProbeLog *log, SpoorSession *session)
{
    SpoorFileFacts facts = {0};
    g_autoptr(GBytes) tail = read_from(session, log->bytes_read, &facts);
    if (tail != NULL && facts.size < log->bytes_read) {
        log->bytes_read = 0;
        return read_lines(log, session);
    }
    gsize size = 0;
    const char *bytes = tail != NULL ? g_bytes_get_data(tail, &size) : NULL;
    while (size > 0 && bytes[size - 1] != '\n')
        size--;
    log->bytes_read += size;
    return size > 0 ? spoor_text_decode(bytes, size, NULL) : g_strdup("");
}

/* A handler's line is the time, a space and its name. Gives "Main.onClick,Row.onClick", with each once. */
static char *take_handlers(char *text, GString *handlers)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GString *names = g_string_new(NULL);
    for (char *line = NULL; (line = spoor_text_next_line(&text)) != NULL;) {
        char *name = strchr(line, ' '), *method = strrchr(line, '.');
        if (name == NULL || method == NULL || method < name)
            continue;
        g_string_append_printf(handlers, "%s\n", line);
        if (!g_hash_table_add(seen, name) || names->len > LONGEST_LIST)
            continue;
        g_autofree char *class = g_strndup(name + 1, method - name - 1);
        g_string_append_printf(names, "%s%s%s", names->len > 0 ? "," : "", spoor_activity_short(class),
                               method);
    }
    return g_string_free(names, FALSE);
}

static int code_run(const SpoorProbeLog *log)
{
    SpoorCodeCounts counts = spoor_probes_counts(log->probes);
    return counts.lines > 0 ? counts.lines_run : counts.methods_run;
}

void spoor_probe_log_read(SpoorProbeLog *log, SpoorSession *session, SpoorStep *step, GString *handlers)
{
    if (log->probes == NULL)
        return;
    g_autofree char *text = read_lines(log, session);
    int before = code_run(log);
    spoor_probes_read_log(log->probes, text, log->probes_run);
    g_autofree char *names = take_handlers(text, handlers);
    /* Until the app has been heard from, silence does not say that no handler ran. */
    bool is_heard = log->probes_run->len > 0;
    if (step != NULL && is_heard) {
        step->new_code = code_run(log) - before;
        step->event->hints.handlers = g_steal_pointer(&names);
    }
    if (!is_heard && !log->has_warned && spoor_session_tally(session)->number >= STEPS_BEFORE_WARNING) {
        log->has_warned = true;
        g_warning("the app is instrumented, but " SPOOR_PROBE_LOG_FORMAT
                  " cannot be read, so its handlers and "
                  "coverage are unknown; run it as the phone's first user",
                  spoor_session_app(session)->package);
    }
}

bool spoor_probe_log_store(const SpoorProbeLog *log, SpoorSession *session, GError **error)
{
    if (log->probes == NULL || log->probes_run->len == 0)
        return true;
    SpoorLibrary *library = spoor_session_library(session);
    gint64 run = spoor_session_run(session);
    return spoor_library_attach_text(library, run, SPOOR_ATTACHED_PROBES,
                                     spoor_session_app(session)->apk->probes, error) &&
           spoor_library_attach_text(library, run, SPOOR_ATTACHED_PROBES_RUN, log->probes_run->str, error);
}

void spoor_probe_log_clear(SpoorProbeLog *log)
{
    if (log->probes == NULL)
        return;
    spoor_probes_free(log->probes);
    g_string_free(log->probes_run, TRUE);
}
