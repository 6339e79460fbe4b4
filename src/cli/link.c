#include "cli/link.h"

#include <gio/gunixsocketaddress.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "command/channel.h"
#include "exchange/json.h"

enum {
    GREETING_TIMEOUT_S = 5 /* a UI that Ctrl-Z has stopped never greets */
};

static json_t *receive(GBufferedInputStream *input, GCancellable *cancel)
{
    g_autofree char *line = spoor_channel_read(input, SPOOR_MAX_IMPORT_BYTES, &(bool){false}, cancel);
    return line != NULL ? json_loads(line, 0, NULL) : NULL;
}

static bool says(const json_t *greeting, const char *key, const char *text)
{
    return g_strcmp0(spoor_json_text_at(greeting, key), text) == 0;
}

/* Keeps the connection if that UI has the device and the app. */
static bool try_ui(SpoorLink *link, const char *filename, GError **error)
{
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(filename);
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, error);
    g_autoptr(GError) cause = NULL;
    if (socket == NULL)
        return false;
    g_socket_set_timeout(socket, GREETING_TIMEOUT_S);
    if (!g_socket_connect(socket, address, link->own.cancel, &cause)) {
        if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
            g_unlink(filename); /* its UI was killed */
        return true;
    }
    g_autoptr(GIOStream) ui = G_IO_STREAM(g_socket_connection_factory_create_connection(socket));
    g_autoptr(GInputStream) input = g_buffered_input_stream_new(g_io_stream_get_input_stream(ui));
    json_auto_t *greeting = receive(G_BUFFERED_INPUT_STREAM(input), link->own.cancel);
    const char *serial = spoor_adb_wanted_serial(&link->own.cli->options.device);
    bool has_device = serial == NULL || says(greeting, "serial", serial) || says(greeting, "spec", serial);
    if (greeting == NULL || !has_device ||
        (link->package != NULL && !says(greeting, "package", link->package)))
        return true;
    if (link->ui != NULL)
        return spoor_fail(error, SPOOR_ERROR_DEVICE,
                          "the UI is open more than once; name the device with -s");
    g_socket_set_timeout(socket, 0);
    link->ui = g_steal_pointer(&ui);
    link->from_ui = G_BUFFERED_INPUT_STREAM(g_steal_pointer(&input));
    return true;
}

static void leave_ui(SpoorLink *link)
{
    g_clear_object(&link->from_ui);
    g_clear_object(&link->ui);
}

static bool join_ui(SpoorLink *link, GError **error)
{
    g_autofree char *folder = spoor_channel_folder(NULL);
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name = NULL; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *filename = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".sock") && !try_ui(link, filename, error)) {
            leave_ui(link);
            return false;
        }
    }
    if (link->ui != NULL)
        g_message("joined the session of the UI, whose settings hold");
    return true;
}

/* Which app an agent may use is the tester's choice. Interned. */
static const char *only_app(const SpoorLink *link, GError **error)
{
    SpoorDevice *device = spoor_connect(&link->own.cli->options, link->own.cancel, error);
    g_auto(GStrv) apps = device != NULL ? spoor_device_list_apps(device, link->own.cancel, error) : NULL;
    g_clear_pointer(&device, spoor_device_close);
    if (apps != NULL && g_strv_length(apps) == 1)
        return g_intern_string(apps[0]);
    if (apps != NULL)
        spoor_fail(error, SPOOR_ERROR_INPUT,
                   "no app is chosen; the tester must open the UI, or start this as 'spoor mcp PACKAGE'");
    return NULL;
}

bool spoor_link_open(SpoorLink *link, GError **error)
{
    if (link->ui != NULL || link->own.interpreter != NULL)
        return true;
    if (!join_ui(link, error) || link->ui != NULL)
        return link->ui != NULL;
    const char *package = link->package != NULL ? link->package : only_app(link, error);
    return package != NULL && spoor_headless_open(&link->own, package, "agent", error);
}

/* Only between lines may the wait be given up, or half of one would be lost. */
static bool await_line(const SpoorLink *link)
{
    GSocket *socket = g_socket_connection_get_socket(G_SOCKET_CONNECTION(link->ui));
    return g_buffered_input_stream_get_available(link->from_ui) > 0 ||
           g_socket_condition_wait(socket, G_IO_IN, link->own.cancel, NULL);
}

static json_t *call_ui(SpoorLink *link, json_t *request)
{
    bool has_cancelled = false;
    for (bool is_there = spoor_channel_send(link->ui, json_incref(request), NULL); is_there;) {
        if (!has_cancelled && (g_cancellable_is_cancelled(link->own.cancel) || !await_line(link)))
            has_cancelled = spoor_channel_send(link->ui, json_null(), NULL);
        json_auto_t *reply = receive(link->from_ui, spoor_cli_catch_signals());
        const json_t *step = json_object_get(reply, "progress");
        if (reply != NULL && step == NULL)
            return json_incref(reply);
        if (json_is_string(step) && link->caller.progress != NULL)
            link->caller.progress(json_string_value(step), link->caller.data);
        is_there = reply != NULL;
    }
    leave_ui(link);
    return spoor_call_refusal("the tester has closed the UI");
}

static json_t *call_own(SpoorLink *link, const json_t *request)
{
    SpoorCall *call = spoor_call_new(link->own.interpreter, request, &link->caller);
    while (spoor_call_advance(call))
        continue;
    return spoor_call_end(call, "cancelled");
}

json_t *spoor_link_call(SpoorLink *link, const char *agent, json_t *request)
{
    json_auto_t *owned = request;
    g_autoptr(GError) error = NULL;
    /* A tester who has closed the UI does not expect the phone to go on by itself. */
    if (link->has_lost_ui && link->ui == NULL && join_ui(link, &error) && link->ui == NULL)
        return spoor_call_refusal("the tester has closed the UI");
    if (error != NULL || !spoor_link_open(link, &error))
        return spoor_call_refusal(error->message);
    const char *folder = link->own.cli->options.agent_folder;
    g_autofree char *absolute = folder != NULL ? g_canonicalize_filename(folder, NULL) : NULL;
    json_object_set_new(owned, "folder", spoor_json_text(absolute));
    json_object_set_new(owned, "agent", spoor_json_text(agent));
    bool joined = link->ui != NULL;
    json_t *answer = joined ? call_ui(link, owned) : call_own(link, owned);
    link->has_lost_ui = joined && link->ui == NULL;
    link->app_failed |= json_is_true(json_object_get(answer, "app_failed"));
    link->diverged |= json_is_true(json_object_get(answer, "diverged"));
    return answer;
}

bool spoor_link_close(SpoorLink *link, SpoorCli *cli, GError **error)
{
    leave_ui(link);
    if (link->own.interpreter != NULL) {
        g_cancellable_set_error_if_cancelled(spoor_cli_catch_signals(), error);
        spoor_headless_end(&link->own, "the agent left", error);
        link->app_failed |= spoor_session_has_failed(link->own.session);
    }
    spoor_headless_clear(&link->own);
    if (link->diverged || link->has_lost_ui)
        cli->exit_code = SPOOR_EXIT_NOT_TESTED;
    return spoor_headless_judge(cli, link->app_failed, error);
}
