#include "base/process.h"

#include <glob.h>

#include "base/text.h"

void spoor_process_result_clear(SpoorProcessResult *result)
{
    g_clear_pointer(&result->out, g_free);
    g_clear_pointer(&result->err, g_free);
}

static void keep_result(G_GNUC_UNUSED GObject *process, GAsyncResult *result, void *slot)
{
    *(GAsyncResult **)slot = g_object_ref(result);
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

static GAsyncResult *communicate(GSubprocess *process, guint timeout_ms, GCancellable *cancel)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GCancellable) stop = g_cancellable_new();
    g_autoptr(GSource) timer = g_timeout_source_new(timeout_ms);
    g_source_set_callback(timer, give_up, stop, NULL);
    g_source_attach(timer, context);
    gulong handler = cancel != NULL ? g_cancellable_connect(cancel, G_CALLBACK(pass_on), stop, NULL) : 0;

    GAsyncResult *result = NULL;
    g_main_context_push_thread_default(context);
    g_subprocess_communicate_async(process, NULL, stop, keep_result, &result);
    while (result == NULL || g_main_context_pending(context))
        g_main_context_iteration(context, result == NULL);
    g_main_context_pop_thread_default(context);

    g_cancellable_disconnect(cancel, handler);
    g_source_destroy(timer);
    return result;
}

static char *decode(GBytes *bytes)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    return size > 0 ? spoor_text_decode(data, size, NULL) : g_strdup("");
}

bool spoor_process_run(const char *const *argv, guint timeout_ms, SpoorProcessResult *result,
                       GCancellable *cancel, GError **error)
{
    g_autoptr(GSubprocess) process =
        g_subprocess_newv(argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error);
    if (process == NULL)
        return false;
    g_autoptr(GAsyncResult) ending = communicate(process, timeout_ms, cancel);
    g_autoptr(GBytes) out = NULL;
    g_autoptr(GBytes) err = NULL;
    if (!g_subprocess_communicate_finish(process, ending, &out, &err, NULL)) {
        g_subprocess_force_exit(process);
        if (!g_cancellable_set_error_if_cancelled(cancel, error))
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "%s did not finish within %u s", argv[0],
                        timeout_ms / 1000);
        return false;
    }
    *result = (SpoorProcessResult){
        .out = decode(out), .err = decode(err), .succeeded = g_subprocess_get_successful(process)};
    return true;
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
