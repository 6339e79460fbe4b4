#include "tests/fake-adb/rig.h"

#include <glib/gstdio.h>

#include "tests/support/check.h"

static char *home, *last_read;

static void remove_tree(const char *folder)
{
    const char *argv[] = {"rm", "-rf", folder, NULL};
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
}

static void ignore_message(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                           G_GNUC_UNUSED const char *message, G_GNUC_UNUSED void *data)
{
}

int rig_group_setup(G_GNUC_UNUSED void **state)
{
    home = g_dir_make_tmp("spoor-test-XXXXXX", NULL);
    static const char *const folders[] = {"HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"};
    for (guint i = 0; i < G_N_ELEMENTS(folders); i++)
        g_setenv(folders[i], home, true);
    g_unsetenv("ANDROID_SERIAL");
    g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE, ignore_message, NULL);
    return home == NULL;
}

int rig_group_teardown(G_GNUC_UNUSED void **state)
{
    remove_tree(home);
    g_free(home);
    g_free(last_read);
    return 0;
}

int rig_setup(void **state)
{
    Rig *rig = g_new0(Rig, 1);
    rig->folder = g_mkdtemp(g_build_filename(home, "phone-XXXXXX", NULL));
    rig->fake = fake_adb_start(rig->folder);
    g_autofree char *address = g_strdup_printf("tcp:%u", fake_adb_port(rig->fake));
    g_setenv("ADB_SERVER_SOCKET", address, true);
    *state = rig;
    return 0;
}

int rig_teardown(void **state)
{
    Rig *rig = *state;
    rig_close(rig);
    fake_adb_stop(rig->fake);
    g_clear_error(&rig->error);
    g_free(rig->folder);
    g_free(rig);
    return 0;
}

void rig_set(const Rig *rig, const char *name, const char *content)
{
    g_autofree char *path = g_build_filename(rig->folder, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    if (content != NULL)
        assert_true(g_file_set_contents_full(path, content, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    else
        g_unlink(path);
}

const char *rig_get(const Rig *rig, const char *name)
{
    g_autofree char *path = g_build_filename(rig->folder, name, NULL);
    g_clear_pointer(&last_read, g_free);
    return g_file_get_contents(path, &last_read, NULL, NULL) ? last_read : "";
}

int rig_count(const Rig *rig, const char *name, const char *text)
{
    int count = 0;
    for (const char *at = strstr(rig_get(rig, name), text); at != NULL; at = strstr(at + 1, text))
        count++;
    return count;
}

bool rig_try_open(Rig *rig)
{
    rig_close(rig);
    g_clear_error(&rig->error);
    rig->device = spoor_adb_open(&rig->options, NULL, &rig->error);
    return rig->device != NULL &&
           spoor_device_open_app(rig->device, RIG_APP, NULL, NULL, &rig->error) != NULL;
}

bool rig_try(Rig *rig, SpoorInput input)
{
    g_clear_error(&rig->error);
    return spoor_device_perform(rig->device, &input, NULL, NULL, &rig->error);
}

SpoorScreen *rig_try_capture(Rig *rig)
{
    g_clear_error(&rig->error);
    return spoor_device_capture(rig->device, NULL, &rig->error);
}

void rig_do(Rig *rig, SpoorInput input)
{
    rig_try(rig, input);
    assert_no_error(rig->error);
}

void rig_launch(Rig *rig, SpoorDriver driver)
{
    rig->options.driver = driver;
    if (driver == SPOOR_DRIVER_SERVER)
        rig_set(rig, "server-installed", "");
    rig_try_open(rig);
    assert_no_error(rig->error);
    rig_do(rig, (SpoorInput){.verb = SPOOR_VERB_LAUNCH});
}

void rig_close(Rig *rig)
{
    g_clear_pointer(&rig->device, spoor_device_close);
}
