/* fake-adb FOLDER: serves until SIGTERM. Writes FOLDER/pid once it listens, and removes it at the end. */
#include <glib-unix.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "tests/fake-adb/fake_adb.h"

static gboolean quit(void *loop)
{
    g_main_loop_quit(loop);
    return G_SOURCE_REMOVE;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    g_unix_signal_add(SIGTERM, quit, loop);
    FakeAdb *fake = fake_adb_start(argv[1]);
    g_autofree char *pid_file = g_build_filename(argv[1], "pid", NULL);
    g_autofree char *pid = g_strdup_printf("%d\n", getpid());
    g_file_set_contents(pid_file, pid, -1, NULL);
    g_main_loop_run(loop);
    /* First, since a client that loses this server may start the next at once. */
    int status = g_unlink(pid_file);
    fake_adb_stop(fake);
    return status;
}
