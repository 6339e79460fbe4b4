#include "tui/shell/notices.h"

#include "base/text.h"

enum {
    MAX_MESSAGES = 2000,
    /* Notices this close in time belong together, so the later does not replace the earlier. */
    BURST_US = 1000000,
};

typedef struct {
    GPtrArray *current, *all;
    gint64 burst_start;

    /* These do not change while other threads run. */
    SpoorUi *ui;
    GAsyncQueue *logged; /* of texts, each behind the byte of its style */
    guint log_handler;
} Notices;

static void init(Notices *notices)
{
    *notices =
        (Notices){.current = spoor_lines_new(), .all = spoor_lines_new(), .logged = g_async_queue_new()};
}

static void clear(Notices *notices)
{
    g_log_remove_handler(G_LOG_DOMAIN, notices->log_handler);
    for (char *entry; (entry = g_async_queue_try_pop(notices->logged)) != NULL; g_free(entry)) {
        g_autofree char *text = spoor_text_printable_lines(entry + 1);
        g_printerr("spoor: %s\n", text);
    }
    g_async_queue_unref(notices->logged);
    g_ptr_array_unref(notices->current);
    g_ptr_array_unref(notices->all);
}

SPOOR_UI_STATE(Notices, notices_of, init, clear)

static gboolean show_logged(void *ui)
{
    for (char *entry; (entry = g_async_queue_try_pop(notices_of(ui)->logged)) != NULL; g_free(entry))
        spoor_notify(ui, (SpoorStyle)entry[0], "%s", entry + 1);
    return G_SOURCE_REMOVE;
}

static void on_log(G_GNUC_UNUSED const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    const Notices *notices = data;
    SpoorStyle style = level & G_LOG_LEVEL_WARNING ? SPOOR_STYLE_WARNING : SPOOR_STYLE_PLAIN;
    g_async_queue_push(notices->logged, g_strdup_printf("%c%s", style, message));
    g_idle_add(show_logged, notices->ui);
}

void spoor_notices_start(SpoorUi *ui)
{
    Notices *notices = notices_of(ui);
    notices->ui = ui;
    notices->log_handler =
        g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE | G_LOG_LEVEL_WARNING, on_log, notices);
}

static void keep(GPtrArray *lines, SpoorStyle style, const char *text)
{
    if (lines->len > MAX_MESSAGES)
        g_ptr_array_remove_range(lines, 0, lines->len - MAX_MESSAGES / 2);
    spoor_lines_add_text(lines, style, text);
}

void spoor_notify(SpoorUi *ui, SpoorStyle style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strchomp(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    if (*text == '\0')
        return;

    Notices *notices = notices_of(ui);
    if (notices->current->len == 0 || g_get_monotonic_time() - notices->burst_start > BURST_US) {
        spoor_notices_dismiss(ui);
        notices->burst_start = g_get_monotonic_time();
    }
    keep(notices->current, style, text);
    keep(notices->all, style, text);
    spoor_ui_draw_soon(ui);
}

void spoor_notify_error(SpoorUi *ui, const GError *error)
{
    if (error != NULL)
        spoor_notify(ui, SPOOR_STYLE_BAD, "%s", error->message);
}

void spoor_notices_log_command(SpoorUi *ui, const char *line)
{
    g_autofree char *entry = g_strconcat(": ", line, NULL);
    keep(notices_of(ui)->all, SPOOR_STYLE_ACCENT, entry);
}

const GPtrArray *spoor_notices_current(SpoorUi *ui)
{
    return notices_of(ui)->current;
}

void spoor_notices_dismiss(SpoorUi *ui)
{
    g_ptr_array_set_size(notices_of(ui)->current, 0);
}

const GPtrArray *spoor_notices_all(SpoorUi *ui)
{
    return notices_of(ui)->all;
}
