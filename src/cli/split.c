#include "cli/split.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

bool spoor_split_check(const SpoorCli *cli, GError **error)
{
    for (const char **serial = cli->serials; *serial != NULL; serial++)
        if (!g_str_has_prefix(*serial, "sim:") && g_strv_contains(serial + 1, *serial))
            return spoor_fail(error, SPOOR_ERROR_INPUT, "the device %s is named twice; name it once",
                              *serial);
    bool has_stream = cli->options.rc != NULL && spoor_file_is_stream(cli->options.rc);
    for (char **operand = cli->operands; *operand != NULL; operand++)
        has_stream |= spoor_file_is_stream(*operand);
    return !has_stream || spoor_fail(error, SPOOR_ERROR_INPUT,
                                     "several devices cannot share a pipe; name a file in its place");
}

static GSubprocess *start_part(const SpoorCli *cli, int position, const char *stem, GError **error)
{
    g_autofree char *part = g_strdup_printf("--" SPOOR_PART_OPTION "=%d:%s", position, stem);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, cli->argv[0], part, "--library", spoor_library_filename(cli->library),
                            NULL);
    g_strv_builder_addv(builder, (const char **)cli->argv + 1);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return g_subprocess_newv((const char *const *)argv, G_SUBPROCESS_FLAGS_NONE, error);
}

static void stop_parts(const GPtrArray *parts)
{
    for (guint i = 0; i < parts->len; i++)
        g_subprocess_send_signal(parts->pdata[i], SIGTERM);
}

static void collect_part(const char *stem, int position, SpoorPartFunc collect, void *data)
{
    g_autofree char *json_file = g_strconcat(stem, ".json", NULL), *junit = g_strconcat(stem, ".xml", NULL);
    json_auto_t *json = json_load_file(json_file, 0, NULL);
    collect(position, json, json != NULL ? junit : NULL, data);
    g_unlink(json_file);
    g_unlink(junit);
}

bool spoor_split_run(SpoorCli *cli, int count, SpoorPartFunc collect, void *data, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("spoor-parts-XXXXXX", error);
    if (folder == NULL)
        return false;
    GCancellable *cancel = spoor_cli_catch_signals();
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_object_unref),
                         stems = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < count; i++) {
        spoor_texts_add(stems, "%s/%d", folder, i);
        GSubprocess *part = *error == NULL ? start_part(cli, i, stems->pdata[i], error) : NULL;
        if (part != NULL)
            g_ptr_array_add(parts, part);
    }
    for (guint i = 0; i < parts->len; i++) {
        GSubprocess *part = parts->pdata[i];
        /* Each puts its device back before it ends. */
        if (!g_subprocess_wait(part, cancel, NULL)) {
            stop_parts(parts);
            g_subprocess_wait(part, NULL, NULL);
        }
        int code =
            g_subprocess_get_if_exited(part) ? g_subprocess_get_exit_status(part) : SPOOR_EXIT_NOT_TESTED;
        if (cli->exit_code == SPOOR_EXIT_OK || code == SPOOR_EXIT_APP_FAILED)
            cli->exit_code = (SpoorExit)code;
    }
    for (int i = 0; i < count; i++)
        collect_part(stems->pdata[i], i, collect, data);
    g_rmdir(folder);
    return *error == NULL;
}
