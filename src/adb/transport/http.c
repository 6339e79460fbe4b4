#include "adb/transport/http.h"

#include <curl/curl.h>
#include <fcntl.h>
#include <string.h>

#include "base/limits.h"

enum {
    MAX_IDLE_S = 30, /* the server hangs up after 60 */
    POLL_MS = 1000,
};

struct SpoorHttp {
    const SpoorAdbClient *client;
    int port;
    CURLM *multi;
    CURL *easy;
    struct curl_slist *headers;

    /* Of the request under way. */
    GCancellable *cancel;
    GError *link_error;
    int sends_left;
};

static curl_socket_t open_stream(void *data, G_GNUC_UNUSED curlsocktype purpose,
                                 G_GNUC_UNUSED struct curl_sockaddr *address)
{
    SpoorHttp *http = data;
    g_autofree char *service = g_strdup_printf("tcp:%d", http->port);
    g_clear_error(&http->link_error);
    if (http->sends_left == 0)
        return CURL_SOCKET_BAD;
    g_autoptr(SpoorWire) wire =
        spoor_adb_service(http->client, service, SPOOR_NO_DEADLINE, http->cancel, &http->link_error);
    return wire != NULL ? fcntl(spoor_wire_fd(wire), F_DUPFD_CLOEXEC, 0) : CURL_SOCKET_BAD;
}

static int say_connected(G_GNUC_UNUSED void *data, G_GNUC_UNUSED curl_socket_t socket,
                         G_GNUC_UNUSED curlsocktype purpose)
{
    return CURL_SOCKOPT_ALREADY_CONNECTED;
}

/* libcurl sends a request again when a reused connection dies unanswered, which would double a tap. */
static int count_send(void *data, G_GNUC_UNUSED char *peer, G_GNUC_UNUSED char *local,
                      G_GNUC_UNUSED int peer_port, G_GNUC_UNUSED int local_port)
{
    SpoorHttp *http = data;
    return http->sends_left-- > 0 ? CURL_PREREQFUNC_OK : CURL_PREREQFUNC_ABORT;
}

static size_t keep_bytes(char *bytes, size_t size, size_t count, void *data)
{
    GString *reply = data;
    g_string_append_len(reply, bytes, (gssize)(size * count));
    return reply->len <= 2 * (gsize)SPOOR_MAX_DUMP_BYTES ? size * count : 0;
}

SpoorHttp *spoor_http_new(const SpoorAdbClient *client, int port)
{
    static gsize initialised;
    if (g_once_init_enter(&initialised)) {
        curl_global_init(CURL_GLOBAL_NOTHING);
        g_once_init_leave(&initialised, 1);
    }
    SpoorHttp *http = g_new(SpoorHttp, 1);
    *http = (SpoorHttp){.client = client, .port = port, .multi = curl_multi_init(), .easy = curl_easy_init()};
    http->headers = curl_slist_append(curl_slist_append(NULL, "Content-Type: application/json"), "Expect:");
    curl_easy_setopt(http->easy, CURLOPT_HTTPHEADER, http->headers);
    curl_easy_setopt(http->easy, CURLOPT_PROXY, "");
    curl_easy_setopt(http->easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(http->easy, CURLOPT_MAXAGE_CONN, (long)MAX_IDLE_S);
    curl_easy_setopt(http->easy, CURLOPT_OPENSOCKETFUNCTION, open_stream);
    curl_easy_setopt(http->easy, CURLOPT_OPENSOCKETDATA, http);
    curl_easy_setopt(http->easy, CURLOPT_SOCKOPTFUNCTION, say_connected);
    curl_easy_setopt(http->easy, CURLOPT_PREREQFUNCTION, count_send);
    curl_easy_setopt(http->easy, CURLOPT_PREREQDATA, http);
    curl_easy_setopt(http->easy, CURLOPT_WRITEFUNCTION, keep_bytes);
    return http;
}

static CURLcode transfer(SpoorHttp *http, int timeout_ms)
{
    GPollFD wake = {0};
    bool wakeable = g_cancellable_make_pollfd(http->cancel, &wake);
    struct curl_waitfd extra = {.fd = wake.fd, .events = CURL_WAIT_POLLIN};
    gint64 deadline = spoor_deadline(timeout_ms);
    int running = 1, queued = 0;
    curl_multi_add_handle(http->multi, http->easy);
    while (curl_multi_perform(http->multi, &running) == CURLM_OK && running > 0 &&
           !g_cancellable_is_cancelled(http->cancel) && g_get_monotonic_time() < deadline)
        curl_multi_poll(http->multi, &extra, wakeable, POLL_MS, NULL);
    const CURLMsg *ending = curl_multi_info_read(http->multi, &queued);
    CURLcode result = ending != NULL ? ending->data.result : CURLE_OPERATION_TIMEDOUT;
    curl_multi_remove_handle(http->multi, http->easy);
    if (wakeable)
        g_cancellable_release_fd(http->cancel);
    return result;
}

long spoor_http_send(SpoorHttp *http, const SpoorHttpRequest *request, GString *reply, GCancellable *cancel,
                     GError **error)
{
    if (g_cancellable_set_error_if_cancelled(cancel, error))
        return 0;
    /* The address is the device's own loopback; libcurl never connects to it. */
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%d%s", http->port, request->path);
    curl_easy_setopt(http->easy, CURLOPT_URL, url);
    curl_easy_setopt(http->easy, CURLOPT_POSTFIELDS, request->body);
    if (request->body == NULL)
        curl_easy_setopt(http->easy, CURLOPT_HTTPGET, 1L);
    curl_easy_setopt(http->easy, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(http->easy, CURLOPT_WRITEDATA, reply);
    http->cancel = cancel;
    http->sends_left = strcmp(request->method, "GET") == 0 ? 2 : 1;

    CURLcode result = transfer(http, request->timeout_ms);
    g_autoptr(GError) link_error = g_steal_pointer(&http->link_error);
    long status = 0;
    if (result == CURLE_OK)
        curl_easy_getinfo(http->easy, CURLINFO_RESPONSE_CODE, &status);
    else if (link_error != NULL)
        g_propagate_error(error, g_steal_pointer(&link_error));
    else if (!g_cancellable_set_error_if_cancelled(cancel, error))
        spoor_fail(error, SPOOR_ERROR_DISCONNECTED, "%s",
                   result == CURLE_OPERATION_TIMEDOUT ? "the device did not answer in time"
                                                      : "the link to the device dropped");
    return status;
}

void spoor_http_free(SpoorHttp *http)
{
    curl_easy_cleanup(http->easy);
    curl_multi_cleanup(http->multi);
    curl_slist_free_all(http->headers);
    g_free(http);
}
