#include "tui/shell/notices.h"

#include "base/text.h"
#include "tui/dialogs/pager.h"

enum {
    MAX_MESSAGES = 2000,
    /* Notices that follow each other this closely belong together, so the later does not replace the earlier.
     */
    BURST_US = 1000000,
};

typedef struct SpoorNotices {
    GPtrArray *current, *all;
    gint64 burst_start;
    GAsyncQueue *logged; /* of texts, each behind the byte of its style */
    guint handler;
} SpoorNotices;

static gboolean show_logged(void *data)
{
    SpoorNotices *notices = ((SpoorUi *)data)->notices;
    for (char *entry; (entry = g_async_queue_try_pop(notices->logged)) != NULL; g_free(entry))
        spoor_notify(data, (SpoorStyle)entry[0], "%s", entry + 1);
    return G_SOURCE_REMOVE;
}

static void on_log(G_GNUC_UNUSED const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    SpoorUi *ui = data;
    SpoorStyle style = level & G_LOG_LEVEL_WARNING ? SPOOR_STYLE_WARNING : SPOOR_STYLE_PLAIN;
    g_async_queue_push(ui->notices->logged, g_strdup_printf("%c%s", style, message));
    g_idle_add(show_logged, ui);
}

void spoor_notices_init(SpoorUi *ui)
{
    ui->notices = g_new0(SpoorNotices, 1);
    ui->notices->current = spoor_lines_new();
    ui->notices->all = spoor_lines_new();
    ui->notices->logged = g_async_queue_new();
    ui->notices->handler =
        g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE | G_LOG_LEVEL_WARNING, on_log, ui);
}

void spoor_notices_clear(SpoorUi *ui)
{
    SpoorNotices *notices = ui->notices;
    g_log_remove_handler(G_LOG_DOMAIN, notices->handler);
    for (char *entry; (entry = g_async_queue_try_pop(notices->logged)) != NULL; g_free(entry)) {
        g_autofree char *text = spoor_text_printable_lines(entry + 1);
        g_printerr("spoor: %s\n", text);
    }
    g_async_queue_unref(notices->logged);
    g_ptr_array_unref(notices->current);
    g_ptr_array_unref(notices->all);
    g_clear_pointer(&ui->notices, g_free);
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

    SpoorNotices *notices = ui->notices;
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
    keep(ui->notices->all, SPOOR_STYLE_ACCENT, entry);
}

const GPtrArray *spoor_notices_current(const SpoorUi *ui)
{
    return ui->notices->current;
}

void spoor_notices_dismiss(SpoorUi *ui)
{
    g_ptr_array_set_size(ui->notices->current, 0);
}

void spoor_notices_show_all(SpoorUi *ui)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_copy(ui->notices->all, (GCopyFunc)(GCallback)g_strdup, NULL);
    if (lines->len == 0)
        spoor_lines_add_text(lines, SPOOR_STYLE_FAINT, "No command has been run yet.");
    spoor_pager_open(ui, "Messages", lines)->top = G_MAXINT / 2;
}
