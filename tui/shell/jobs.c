#include "tui/shell/jobs.h"

#include <gio/gio.h>

#include "tui/shell/notices.h"

typedef struct {
    const char *what;
    SpoorJobFunc func;
    char **words;
    const char *library_filename;
    GString *out;
    GError *error;
} Job;

/* Its head is the job that is running. */
SPOOR_UI_STATE(GQueue, queue_of, NULL, NULL)

static void tell_result(SpoorUi *ui, const GString *out, const GError *error)
{
    spoor_notify(ui, SPOOR_STYLE_PLAIN, "%s", out->str);
    spoor_notify_error(ui, error);
    spoor_ui_mark_stale(ui);
    spoor_ui_draw_soon(ui);
}

static void work(GTask *task, G_GNUC_UNUSED void *source, void *data, G_GNUC_UNUSED GCancellable *cancel)
{
    Job *job = data;
    SpoorLibrary *library = spoor_library_open(job->library_filename, &job->error);
    if (library != NULL)
        job->func(library, (const char *const *)job->words, job->out, &job->error);
    spoor_library_close(library);
    g_task_return_boolean(task, TRUE);
}

static void start_head(SpoorUi *ui);

static void on_done(G_GNUC_UNUSED GObject *source, G_GNUC_UNUSED GAsyncResult *result, void *ui)
{
    Job *job = g_queue_pop_head(queue_of(ui));
    tell_result(ui, job->out, job->error);
    g_strfreev(job->words);
    g_string_free(job->out, TRUE);
    g_clear_error(&job->error);
    g_free(job);
    if (queue_of(ui)->length > 0)
        start_head(ui);
}

static void start_head(SpoorUi *ui)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_done, ui);
    g_task_set_task_data(task, g_queue_peek_head(queue_of(ui)), NULL);
    g_task_run_in_thread(task, work);
}

void spoor_job_start(SpoorUi *ui, const char *what, SpoorJobFunc func, const char *const *words)
{
    Job *job = g_new(Job, 1);
    *job = (Job){.what = what,
                 .func = func,
                 .words = g_strdupv((char **)words),
                 .library_filename = spoor_library_filename(spoor_ui_library(ui)),
                 .out = g_string_new(NULL)};
    g_queue_push_tail(queue_of(ui), job);
    if (queue_of(ui)->length == 1)
        start_head(ui);
}

bool spoor_job_run(SpoorUi *ui, SpoorJobFunc func, const char *const *words)
{
    if (spoor_jobs_current(ui) != NULL) {
        spoor_job_start(ui, "Changing the library", func, words);
        return true;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    bool done = func(spoor_ui_library(ui), words, out, &error);
    tell_result(ui, out, error);
    return done;
}

const char *spoor_jobs_current(SpoorUi *ui)
{
    const Job *job = g_queue_peek_head(queue_of(ui));
    return job != NULL ? job->what : NULL;
}

void spoor_jobs_finish(SpoorUi *ui)
{
    while (spoor_jobs_current(ui) != NULL)
        g_main_context_iteration(NULL, TRUE);
}
