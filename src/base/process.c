#include "base/process.h"

#include <glob.h>

#include <glib/gstdio.h>

#include "base/text.h"

enum {
    MOST_OUTPUT_BYTES = 64 << 20
};

void spoor_process_result_clear(SpoorProcessResult *result)
{
    g_clear_pointer(&result->out, g_free);
    g_clear_pointer(&result->err, g_free);
}

typedef struct {
    GCancellable *stop;
    int pending;
    bool failed, flooded;
} Wait;

static void on_drained(GObject *stream, GAsyncResult *result, void *data)
{
    Wait *wait = data;
    g_autoptr(GError) error = NULL;
    wait->pending--;
    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(stream), result, &error) >= 0)
        return;
    wait->failed = true;
    wait->flooded |= g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
    g_cancellable_cancel(wait->stop);
}

static void on_exited(GObject *process, GAsyncResult *result, void *data)
{
    Wait *wait = data;
    wait->pending--;
    wait->failed |= !g_subprocess_wait_finish(G_SUBPROCESS(process), result, NULL);
}

static gboolean give_up(void *cancel)
{
    g_cancellable_cancel(cancel);
    return G_SOURCE_REMOVE;
}

static void pass_on(G_GNUC_UNUSED GCancellable *outer, void *inner)
{
    g_cancellable_cancel(inner);
}

static Wait drain(GSubprocess *process, GOutputStream *out, GOutputStream *err, guint timeout_ms,
                  GCancellable *cancel)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GCancellable) stop = g_cancellable_new();
    g_autoptr(GSource) timer = g_timeout_source_new(timeout_ms);
    g_source_set_callback(timer, give_up, stop, NULL);
    g_source_attach(timer, context);
    gulong handler = cancel != NULL ? g_cancellable_connect(cancel, G_CALLBACK(pass_on), stop, NULL) : 0;

    Wait wait = {.stop = stop, .pending = 3};
    g_main_context_push_thread_default(context);
    g_output_stream_splice_async(out, g_subprocess_get_stdout_pipe(process), 0, G_PRIORITY_DEFAULT, stop,
                                 on_drained, &wait);
    g_output_stream_splice_async(err, g_subprocess_get_stderr_pipe(process), 0, G_PRIORITY_DEFAULT, stop,
                                 on_drained, &wait);
    g_subprocess_wait_async(process, stop, on_exited, &wait);
    while (wait.pending > 0 || g_main_context_pending(context))
        g_main_context_iteration(context, wait.pending > 0);
    g_main_context_pop_thread_default(context);

    g_cancellable_disconnect(cancel, handler);
    g_source_destroy(timer);
    wait.stop = NULL;
    return wait;
}

static void *grow_within_limit(void *block, gsize size)
{
    return size <= MOST_OUTPUT_BYTES ? g_realloc(block, size) : NULL;
}

static char *decode(GOutputStream *stream)
{
    gsize size = g_memory_output_stream_get_data_size(G_MEMORY_OUTPUT_STREAM(stream));
    return size > 0 ? spoor_text_decode(g_memory_output_stream_get_data(G_MEMORY_OUTPUT_STREAM(stream)), size,
                                        NULL)
                    : g_strdup("");
}

/* The input is a nameless file, since a pipe would break when the program does not read it. */
static bool give_input(GSubprocessLauncher *launcher, const char *input, GError **error)
{
    g_autofree char *name = NULL;
    int file = g_file_open_tmp("spoor-XXXXXX", &name, error);
    if (file < 0)
        return false;
    g_subprocess_launcher_take_stdin_fd(launcher, file);
    bool written = g_file_set_contents_full(name, input, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
    g_unlink(name);
    return written;
}

static GSubprocess *start(const char *const *argv, const SpoorProcessSetup *setup, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_auto(GStrv) variables = g_listenv();
    for (char **variable = variables; setup->hidden_prefix != NULL && *variable != NULL; variable++)
        if (g_str_has_prefix(*variable, setup->hidden_prefix))
            g_subprocess_launcher_unsetenv(launcher, *variable);
    if (setup->input != NULL && !give_input(launcher, setup->input, error))
        return NULL;
    return g_subprocess_launcher_spawnv(launcher, argv, error);
}

bool spoor_process_run_with(const char *const *argv, const SpoorProcessSetup *setup, guint timeout_ms,
                            SpoorProcessResult *result, GCancellable *cancel, GError **error)
{
    g_autoptr(GSubprocess) process = start(argv, setup, error);
    if (process == NULL)
        return false;
    g_autoptr(GOutputStream) out = g_memory_output_stream_new(NULL, 0, grow_within_limit, g_free);
    g_autoptr(GOutputStream) err = g_memory_output_stream_new(NULL, 0, grow_within_limit, g_free);
    Wait wait = drain(process, out, err, timeout_ms, cancel);
    if (!wait.failed) {
        *result = (SpoorProcessResult){
            .out = decode(out), .err = decode(err), .succeeded = g_subprocess_get_successful(process)};
        return true;
    }
    g_subprocess_force_exit(process);
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return false;
    if (wait.flooded)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "%s printed more than %d MiB", argv[0],
                    MOST_OUTPUT_BYTES >> 20);
    else
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "%s did not finish within %u s", argv[0],
                    timeout_ms / 1000);
    return false;
}

bool spoor_process_run(const char *const *argv, guint timeout_ms, SpoorProcessResult *result,
                       GCancellable *cancel, GError **error)
{
    return spoor_process_run_with(argv, &(SpoorProcessSetup){0}, timeout_ms, result, cancel, error);
}

char *spoor_find_sdk_tool(const char *name)
{
    static const char *const folders[] = {"platform-tools", "build-tools/*"};
    g_autofree char *usual = g_build_filename(g_get_home_dir(), "Android", "Sdk", NULL);
    const char *roots[] = {g_getenv("ANDROID_HOME"), g_getenv("ANDROID_SDK_ROOT"), usual};
    char *path = g_find_program_in_path(name);
    for (guint root = 0; root < G_N_ELEMENTS(roots); root++) {
        for (guint i = 0; path == NULL && roots[root] != NULL && i < G_N_ELEMENTS(folders); i++) {
            g_autofree char *pattern = g_build_filename(roots[root], folders[i], name, NULL);
            glob_t found = {0};
            if (glob(pattern, 0, NULL, &found) == 0)
                path = g_strdup(found.gl_pathv[found.gl_pathc - 1]);
            globfree(&found);
        }
    }
    return path;
}
