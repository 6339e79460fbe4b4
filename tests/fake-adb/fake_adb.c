#include "tests/fake-adb/fake_adb.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib-unix.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_MS = 10,
    CHUNK_BYTES = 4096,
};

struct FakeAdb {
    char *folder;
    GSocket *listeners[2];
    guint16 port, console_port;
    GCancellable *stop;
    GThread *acceptor;
    GThreadPool *connections;
};

static char *read_state(const FakeAdb *fake, const char *name, const char *fallback)
{
    g_autofree char *path = g_build_filename(fake->folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup(fallback);
}

static bool has_state(const FakeAdb *fake, const char *name)
{
    g_autofree char *text = read_state(fake, name, NULL);
    return text != NULL;
}

static void append_state(const FakeAdb *fake, const char *name, const char *line)
{
    g_autofree char *path = g_build_filename(fake->folder, name, NULL);
    FILE *file = fopen(path, "ae");
    g_assert(file != NULL);
    fprintf(file, "%s\n", line);
    fclose(file);
}

static bool has_shell_v2(const FakeAdb *fake)
{
    g_autofree char *api = read_state(fake, "api", "34");
    return g_ascii_strtoll(api, NULL, 10) >= 24;
}

static void put(int socket, const void *data, gsize size)
{
    send(socket, data, size, MSG_NOSIGNAL);
}

static void put_string(int socket, const char *status, const char *text)
{
    g_autofree char *reply = g_strdup_printf("%s%04zx%s", status, strlen(text), text);
    put(socket, reply, strlen(reply));
}

static void put_block(int socket, const char *id, guint32 number, const void *data)
{
    guint32 encoded = GUINT32_TO_LE(number);
    put(socket, id, strlen(id));
    put(socket, &encoded, sizeof encoded);
    if (data != NULL)
        put(socket, data, number);
}

/* Exactly `size` bytes and a NUL, or NULL. */
static char *get(int socket, gsize size)
{
    g_autofree char *data = g_malloc0(size + 1);
    return size == 0 || recv(socket, data, size, MSG_WAITALL) == (gssize)size ? g_steal_pointer(&data) : NULL;
}

static char *get_request(const FakeAdb *fake, int socket)
{
    g_autofree char *length = get(socket, 4);
    char *request = length != NULL ? get(socket, g_ascii_strtoull(length, NULL, 16)) : NULL;
    if (request != NULL)
        append_state(fake, "requests", request);
    while (has_state(fake, "hang") && !g_cancellable_is_cancelled(fake->stop))
        g_usleep(TICK_MS * 1000);
    return request;
}

/* A sync message's id in `id`, and the data that its number counts. */
static GBytes *get_block(int socket, char id[5])
{
    g_autofree char *header = get(socket, 8);
    if (header == NULL)
        return NULL;
    guint32 size = 0;
    memcpy(&size, header + 4, sizeof size);
    g_strlcpy(id, header, 5);
    size = strcmp(id, "DONE") == 0 ? 0 : GUINT32_FROM_LE(size);
    char *data = get(socket, size);
    return data != NULL ? g_bytes_new_take(data, size) : NULL;
}

static void receive_file(int socket, const char *path)
{
    g_autoptr(GString) content = g_string_new("");
    for (char id[5] = "DATA"; strcmp(id, "DATA") == 0;) {
        g_autoptr(GBytes) block = get_block(socket, id);
        if (block == NULL)
            return;
        g_string_append_len(content, g_bytes_get_data(block, NULL), (gssize)g_bytes_get_size(block));
    }
    g_autofree char *folder = g_path_get_dirname(path);
    if (strstr(folder, "/sdcard/") != NULL)
        g_mkdir_with_parents(folder, 0700);
    if (g_file_set_contents(path, content->str, (gssize)content->len, NULL))
        put_block(socket, "OKAY", 0, NULL);
    else
        put_block(socket, "FAIL", strlen("Read-only"), "Read-only");
}

static void send_file(int socket, const char *path)
{
    g_autofree char *content = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &content, &size, NULL)) {
        put_block(socket, "FAIL", strlen("No such file"), "No such file");
        return;
    }
    for (gsize sent = 0; sent < size; sent += CHUNK_BYTES)
        put_block(socket, "DATA", MIN(size - sent, CHUNK_BYTES), content + sent);
    put_block(socket, "DONE", 0, NULL);
}

static void serve_sync(const FakeAdb *fake, int socket)
{
    for (;;) {
        char id[5];
        g_autoptr(GBytes) name = get_block(socket, id);
        if (name == NULL || strcmp(id, "QUIT") == 0)
            return;
        g_autofree char *path = g_build_filename(fake->folder, "root", g_bytes_get_data(name, NULL), NULL);
        if (strcmp(id, "SEND") == 0) {
            *strrchr(path, ',') = '\0';
            receive_file(socket, path);
        } else {
            send_file(socket, path);
        }
    }
}

static void detach(G_GNUC_UNUSED void *data)
{
    setsid();
    signal(SIGINT, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
}

static bool has_hung_up(int socket)
{
    char next = 0;
    gssize count = recv(socket, &next, 1, MSG_PEEK | MSG_DONTWAIT);
    return count == 0 || (count < 0 && errno == ECONNRESET);
}

/* Copies a command's output to the client. False if the stream broke before the command ended. */
static bool relay(const FakeAdb *fake, int socket, int output, bool framed)
{
    struct pollfd watched[] = {{output, POLLIN, 0}};
    for (;;) {
        poll(watched, G_N_ELEMENTS(watched), TICK_MS);
        if (has_hung_up(socket) || has_state(fake, "offline") || g_cancellable_is_cancelled(fake->stop))
            return false;
        char chunk[CHUNK_BYTES];
        gssize count = watched[0].revents != 0 ? read(output, chunk, sizeof chunk) : -1;
        if (count == 0)
            return true;
        if (count > 0 && framed)
            put_block(socket, "\1", count, chunk);
        else if (count > 0)
            put(socket, chunk, count);
    }
}

static void run_phone(const FakeAdb *fake, int socket, const char *script, bool framed)
{
    g_autofree char *phone =
        g_build_filename(g_getenv("SPOOR_SOURCE"), "tests", "fake-adb", "phone.bash", NULL);
    const char *argv[] = {"bash", phone, fake->folder, script, NULL};
    GPid pid = 0;
    int output = -1, status = 0;
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, detach, NULL, socket, -1, -1, NULL,
        NULL, 0, &pid, NULL, &output, NULL, NULL);
    g_assert(started);
    bool ended = relay(fake, socket, output, framed);
    if (!ended)
        kill(-pid, SIGKILL);
    waitpid(pid, &status, 0);
    close(output);
    guchar code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    if (ended && framed)
        put_block(socket, "\3", 1, &code);
}

static void serve_device(const FakeAdb *fake, int socket, const char *service)
{
    const char *argument = strchr(service, ':') + 1;
    g_autofree char *listening = g_strconcat("listening-", argument, NULL);
    g_autofree char *serve_port = g_strconcat("serve_", argument, NULL);
    bool framed = g_str_has_prefix(service, "shell,v2"), port = g_str_has_prefix(service, "tcp:");
    if ((framed && !has_shell_v2(fake)) || (port && !has_state(fake, listening))) {
        put_string(socket, "FAIL", "closed");
        return;
    }
    put(socket, "OKAY", 4);
    if (strcmp(service, "sync:") == 0)
        serve_sync(fake, socket);
    else
        run_phone(fake, socket, port ? serve_port : argument, framed);
}

static void serve_host(const FakeAdb *fake, int socket)
{
    g_autofree char *request = get_request(fake, socket);
    if (request == NULL)
        return;
    g_autofree char *devices =
        read_state(fake, "devices", "FAKE1                  device model:Fake_Phone\n");
    if (strcmp(request, "host:devices-l") == 0) {
        put_string(socket, "OKAY", devices);
    } else if (has_state(fake, "offline")) {
        put_string(socket, "FAIL", "device offline");
    } else if (g_str_has_suffix(request, ":features")) {
        put_string(socket, "OKAY", has_shell_v2(fake) ? "cmd,shell_v2" : "");
    } else if (g_str_has_suffix(request, ":get-state")) {
        put_string(socket, "OKAY", "device");
    } else if (g_str_has_prefix(request, "host:transport:")) {
        put(socket, "OKAY", 4);
        g_autofree char *service = get_request(fake, socket);
        if (service != NULL)
            serve_device(fake, socket, service);
    } else {
        put_string(socket, "FAIL", "unknown host service");
    }
}

static void serve(void *data, void *server)
{
    const FakeAdb *fake = server;
    g_autoptr(GSocket) socket = data;
    g_autoptr(GSocketAddress) local = g_socket_get_local_address(socket, NULL);
    int descriptor = g_socket_get_fd(socket);
    g_unix_set_fd_nonblocking(descriptor, false, NULL);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1, NULL);
    if (g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(local)) == fake->console_port)
        run_phone(fake, descriptor, "serve_console", false);
    else
        serve_host(fake, descriptor);
}

static void *accept_all(void *data)
{
    FakeAdb *fake = data;
    struct pollfd watched[] = {{g_socket_get_fd(fake->listeners[0]), POLLIN, 0},
                               {g_socket_get_fd(fake->listeners[1]), POLLIN, 0}};
    while (!g_cancellable_is_cancelled(fake->stop)) {
        poll(watched, G_N_ELEMENTS(watched), TICK_MS);
        for (guint i = 0; i < G_N_ELEMENTS(watched); i++) {
            GSocket *socket =
                watched[i].revents != 0 ? g_socket_accept(fake->listeners[i], fake->stop, NULL) : NULL;
            if (socket != NULL)
                g_thread_pool_push(fake->connections, socket, NULL);
        }
    }
    return NULL;
}

static guint16 listen_on(FakeAdb *fake, const char *name, GSocket **listener)
{
    g_autofree char *known = read_state(fake, name, "0");
    g_autoptr(GSocketAddress) wanted =
        g_inet_socket_address_new_from_string("127.0.0.1", g_ascii_strtoull(known, NULL, 10));
    g_autoptr(GError) error = NULL;
    *listener = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
    if (!g_socket_bind(*listener, wanted, true, &error) || !g_socket_listen(*listener, &error))
        g_error("%s", error->message);
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(*listener, NULL);
    guint16 port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    g_autofree char *text = g_strdup_printf("%u", port);
    if (!has_state(fake, name))
        append_state(fake, name, text);
    return port;
}

FakeAdb *fake_adb_start(const char *folder)
{
    static const char *const places[] = {"data/local/tmp", "sdcard/Pictures"};
    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, "root", places[i], NULL);
        g_mkdir_with_parents(path, 0700);
    }
    FakeAdb *fake = g_new0(FakeAdb, 1);
    fake->folder = g_canonicalize_filename(folder, NULL);
    fake->stop = g_cancellable_new();
    fake->console_port = listen_on(fake, "console-port", &fake->listeners[0]);
    fake->port = listen_on(fake, "port", &fake->listeners[1]);
    fake->connections = g_thread_pool_new(serve, fake, -1, false, NULL);
    fake->acceptor = g_thread_new("fake-adb", accept_all, fake);
    return fake;
}

guint16 fake_adb_port(const FakeAdb *fake)
{
    return fake->port;
}

void fake_adb_stop(FakeAdb *fake)
{
    g_cancellable_cancel(fake->stop);
    g_thread_join(fake->acceptor);
    g_object_unref(fake->listeners[0]);
    g_object_unref(fake->listeners[1]);
    g_thread_pool_free(fake->connections, false, true);
    g_object_unref(fake->stop);
    g_free(fake->folder);
    g_free(fake);
}
