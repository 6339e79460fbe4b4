#include "tests/support/small_app.h"

#include <glib/gstdio.h>

#include "command/command.h"
#include "command/script.h"
#include "library/paths.h"
#include "library/target.h"
#include "path/event_text.h"

static void on_say(const char *text, bool ring G_GNUC_UNUSED, void *data)
{
    TestApp *app = data;
    g_string_append_printf(app->said, "%s\n", text);
}

static void on_warning(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED, const char *text,
                       gpointer data)
{
    on_say(text, false, data);
}

static void on_step(SpoorStep *step, void *data)
{
    TestApp *app = data;
    g_autofree char *line = spoor_event_format(step->event);
    g_string_append_printf(app->sent, "%s; ", line);
}

static void forget_output(TestApp *app)
{
    g_string_truncate(app->sent, 0);
    g_string_truncate(app->said, 0);
}

int test_app_setup(void **state)
{
    TestApp *app = *state = g_new0(TestApp, 1);
    app->folder = g_dir_make_tmp("spoor-app-XXXXXX", NULL);
    app->sent = g_string_new(NULL);
    app->said = g_string_new(NULL);
    g_log_set_default_handler(on_warning, app);
    return 0;
}

static void close_session(TestApp *app)
{
    if (app->interpreter == NULL)
        return;
    g_autoptr(GError) error = NULL;
    spoor_interpreter_end(app->interpreter, "the test ended", &error);
    assert_no_error(error);
    g_clear_pointer(&app->interpreter, spoor_interpreter_free);
}

int test_app_teardown(void **state)
{
    TestApp *app = *state;
    close_session(app);
    g_log_set_default_handler(g_log_default_handler, NULL);
    g_autoptr(GDir) folder = g_dir_open(app->folder, 0, NULL);
    for (const char *name = NULL; (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *file = g_build_filename(app->folder, name, NULL);
        g_remove(file);
    }
    int result = g_rmdir(app->folder);
    g_string_free(app->sent, TRUE);
    g_string_free(app->said, TRUE);
    g_free(app->folder);
    g_free(app);
    return result;
}

void test_app_install(TestApp *app, const char *model)
{
    close_session(app);
    g_autofree char *xml = g_strconcat("<app package='" TEST_APP "'>", model, "</app>", NULL);
    g_autofree char *file = g_build_filename(app->folder, "app.xml", NULL);
    g_autofree char *serial = g_strconcat("sim:", file, NULL);
    g_autofree char *library = g_build_filename(app->folder, "library.db", NULL);
    assert_true(g_file_set_contents(file, xml, -1, NULL));
    SpoorOptions options = {
        .device.serial = g_intern_string(serial),
        .package = TEST_APP,
        .library = g_intern_string(library),
        .rc = "/dev/null",
        .checks = app->checks,
        .seed = 1,
        .reset = SPOOR_RESET_RESTART,
    };
    SpoorFrontEnd front_end = {.say = on_say, .step = on_step, .data = app};
    g_autoptr(GError) error = NULL;
    app->interpreter = spoor_setup_interpreter(&options, "script", &front_end, NULL, &error);
    assert_no_error(error);
    app->session = spoor_interpreter_session(app->interpreter);
    forget_output(app);
}

void test_app_run(TestApp *app, const char *lines)
{
    g_auto(GStrv) split = g_strsplit(lines, "\n", -1);
    for (char **line = split; *line != NULL; line++) {
        g_autoptr(GError) error = NULL;
        if (spoor_command_run_line(app->interpreter, *line, &error))
            spoor_interpreter_finish(app->interpreter, &error);
        assert_no_error(error);
    }
}

SpoorPath *test_app_record(TestApp *app, const char *lines)
{
    test_app_run(app, lines);
    g_autofree char *target = g_strdup_printf("run:%" G_GINT64_FORMAT, spoor_session_run(app->session));
    g_autoptr(GError) error = NULL;
    SpoorPath *path = spoor_library_target(spoor_session_library(app->session), target, &error);
    assert_no_error(error);
    return path;
}

SpoorPath *test_app_path(const char *lines)
{
    g_autofree char *text = g_strconcat("spoor-path 1\napp " TEST_APP "\n", lines, "\n", NULL);
    g_autoptr(GError) error = NULL;
    SpoorPath *path = spoor_path_parse(text, "test", &error);
    assert_no_error(error);
    return path;
}

void test_app_save(TestApp *app, const char *name, const char *lines)
{
    g_autoptr(SpoorPath) path = test_app_path(lines);
    path->name = g_strdup(name);
    assert_true(spoor_library_save_path(spoor_session_library(app->session), path, false, NULL));
}

void test_path_credit_explorer(SpoorPath *path)
{
    for (guint i = 0; i < path->events->len; i++) {
        SpoorEvent *event = path->events->pdata[i];
        event->hints.chooser = SPOOR_BY_EXPLORER;
    }
}

SpoorVerdict test_app_replay(TestApp *app, const SpoorPath *path, SpoorReplaySettings settings)
{
    forget_output(app);
    g_autoptr(SpoorReplay) replay = spoor_replay_new(app->session, path, "it", &settings);
    g_autoptr(GError) error = NULL;
    spoor_replay_finish(replay, &error);
    assert_no_error(error);
    g_autofree char *headline = spoor_verdict_headline(replay);
    g_autofree char *details = spoor_verdict_details(replay, false);
    g_string_append_printf(app->said, "%s\n%s", headline, details);
    return spoor_verdict_of(replay);
}

int test_count(const GString *text, const char *part)
{
    int count = 0;
    for (const char *at = text->str; (at = strstr(at, part)) != NULL; at += strlen(part))
        count++;
    return count;
}
