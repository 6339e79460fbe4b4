#include "adb/server.h"

#include <string.h>

#include "base/text.h"
#include "instrument/private_server.h"

#define RUNNER SPOOR_SERVER_TEST_PACKAGE "/androidx.test.runner.AndroidJUnitRunner"
#define JOURNAL_NAME "session"
#define STOP_SERVER "am force-stop " SPOOR_SERVER_PACKAGE "; am force-stop " SPOOR_SERVER_TEST_PACKAGE

/* True if loopback is the only interface with an address. Every phone also has a dummy one, which leads
 * nowhere. A phone that will not tell counts as being on a network. */
#define HAS_NO_NETWORK "[ \"$(ip -o addr | cut -d' ' -f2 | grep -v ^dummy | sort -u)\" = lo ]"

enum {
    PORT = 6790,
    START_MS = 30000,
    START_POLL_MS = 100,
    PROBE_MS = 5000,
    REQUEST_MS = 45000, /* a touch waits 30 s for a frozen app */
    MOST_REVIVALS = 3,
    MOST_UNANSWERED = 2,
    MOST_BLIND = 4, /* each takes 10 s, so a frozen app alone does not get there */
    HTTP_OK = 200,
    HTTP_NOT_FOUND = 404,
};

struct SpoorServer {
    const SpoorAdbClient *client;
    SpoorJournal *journal;
    int api;
    unsigned tunings;
    bool physical;
    bool risk_accepted; /* by the tester */
    bool is_private;    /* the copy that listens on loopback alone is installed */
    bool distrusted;    /* that copy was not seen to keep to loopback */
    SpoorHttp *http;
    SpoorWire *instrumentation; /* open for as long as the server runs */
    char *session;
    int unanswered; /* requests in a row */
    int blind;      /* requests in a row that found no window */
    gint64 request_ms;
    int revivals; /* since the session last answered */
};

SpoorServer *spoor_server_new(const SpoorHandset *handset, const SpoorAdbOptions *options)
{
    SpoorServer *server = g_new(SpoorServer, 1);
    *server = (SpoorServer){.client = handset->client,
                            .journal = handset->journal,
                            .api = handset->api,
                            .tunings = options->tunings,
                            .physical = handset->physical,
                            .risk_accepted = options->driver == SPOOR_DRIVER_SERVER,
                            .http = spoor_http_new(handset->client, PORT)};
    return server;
}

void spoor_server_free(SpoorServer *server)
{
    spoor_http_free(server->http);
    g_clear_pointer(&server->instrumentation, spoor_wire_free);
    g_free(server->session);
    g_free(server);
}

bool spoor_fail_conflict(const SpoorAdbClient *client, GError **error)
{
    return spoor_fail(
        error, SPOOR_ERROR_DEVICE,
        "another UiAutomation client (Appium, Maestro, uiautomator2 or an instrumented test) holds %s, "
        "and Android admits only one; end it and try again. spoor has stopped nothing; 'adb -s %s "
        "shell am force-stop " SPOOR_SERVER_PACKAGE "' ends a server that Appium left",
        client->serial, client->serial);
}

/* Jansson refuses a whole reply for one bad character, and an app's text can hold any. */
static json_t *load_repaired(const GString *reply)
{
    g_autoptr(GRegex) unpaired = g_regex_new("(?:\\\\\\\\|\\\\ud[89ab]..\\\\ud[c-f]..)(*SKIP)(*FAIL)|"
                                             "\\\\ud[89a-f]..|\\\\u0000",
                                             G_REGEX_CASELESS, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(reply->str, (gssize)reply->len);
    g_autofree char *repaired = g_regex_replace_literal(unpaired, valid, -1, 0, "\\ufffd", 0, NULL);
    return repaired != NULL ? json_loads(repaired, 0, NULL) : NULL;
}

char *spoor_server_reply_text(const GString *reply, const char *key)
{
    json_t *root = json_loadb(reply->str, reply->len, 0, NULL);
    if (root == NULL)
        root = load_repaired(reply);
    const json_t *value = json_object_get(root, "value");
    char *text = g_strdup(json_string_value(key != NULL ? json_object_get(value, key) : value));
    json_decref(root);
    return text;
}

static long send_request(SpoorServer *server, SpoorHttpRequest request, GString *reply, GCancellable *cancel,
                         GError **error)
{
    gint64 began = g_get_monotonic_time();
    long status = spoor_http_send(server->http, &request, g_string_truncate(reply, 0), cancel, error);
    server->request_ms = (g_get_monotonic_time() - began) / 1000;
    return status;
}

gint64 spoor_server_last_request_ms(const SpoorServer *server)
{
    return server->request_ms;
}

/* A short request with no body. Returns whether it succeeded. */
static bool probe(SpoorServer *server, const char *method, const char *path, GString *reply,
                  GCancellable *cancel)
{
    SpoorHttpRequest request = {.method = method, .path = path, .timeout_ms = PROBE_MS};
    return send_request(server, request, reply, cancel, NULL) == HTTP_OK;
}

typedef enum {
    HOLDER_NOBODY,
    HOLDER_SPOOR,
    HOLDER_OTHER,
} Holder;

static bool listens(const SpoorServer *server, GCancellable *cancel)
{
    g_autofree char *service = g_strdup_printf("tcp:%d", PORT);
    g_autoptr(SpoorWire) wire = spoor_adb_service(server->client, service, PROBE_MS, cancel, NULL);
    return wire != NULL;
}

/* The server has one session, so a session that spoor did not open means that someone else has taken over. */
static Holder find_holder(SpoorServer *server, GCancellable *cancel)
{
    g_autofree char *noted = spoor_journal_get(server->journal, SPOOR_UNDO_SERVER, JOURNAL_NAME);
    if (noted == NULL)
        return listens(server, cancel) ? HOLDER_OTHER : HOLDER_NOBODY;
    g_autoptr(GString) reply = g_string_new("");
    if (!probe(server, "GET", "/sessions", reply, cancel) || strstr(reply->str, "\"id\"") == NULL)
        return HOLDER_SPOOR;
    bool own = *noted != '\0' ? strstr(reply->str, noted) != NULL : server->instrumentation != NULL;
    return own ? HOLDER_SPOOR : HOLDER_OTHER;
}

static bool stop_own(SpoorServer *server, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) output = g_string_new("");
    if (server->session != NULL && server->unanswered == 0) {
        g_autofree char *path = g_strconcat("/session/", server->session, NULL);
        probe(server, "DELETE", path, output, cancel);
    }
    return spoor_shell_run(server->client, STOP_SERVER, 2 * PROBE_MS, output, NULL, cancel, error);
}

static bool release(SpoorServer *server, Holder *holder, GCancellable *cancel, GError **error)
{
    *holder = find_holder(server, cancel);
    if (g_cancellable_set_error_if_cancelled(cancel, error) ||
        (*holder == HOLDER_SPOOR && !stop_own(server, cancel, error)))
        return false;
    spoor_journal_set(server->journal, SPOOR_UNDO_SERVER, JOURNAL_NAME, NULL);
    g_clear_pointer(&server->instrumentation, spoor_wire_free);
    g_clear_pointer(&server->session, g_free);
    /* Its connection would outlive it. */
    spoor_http_free(server->http);
    server->http = spoor_http_new(server->client, PORT);
    return true;
}

bool spoor_server_claim(SpoorServer *server, GCancellable *cancel, GError **error)
{
    Holder holder = HOLDER_NOBODY;
    return release(server, &holder, cancel, error) &&
           (holder != HOLDER_OTHER || spoor_fail_conflict(server->client, error));
}

bool spoor_server_stop(SpoorServer *server, GCancellable *cancel, GError **error)
{
    Holder holder = HOLDER_NOBODY;
    return !spoor_journal_has(server->journal, SPOOR_UNDO_SERVER, JOURNAL_NAME) ||
           release(server, &holder, cancel, error);
}

/* Vendors may refuse this, and the server mostly runs without it. */
static void exempt_from_doze(SpoorServer *server, GCancellable *cancel)
{
    if (server->api < 23)
        return;
    g_autofree char *exempt = spoor_shell_text(server->client, "dumpsys deviceidle whitelist", cancel, NULL);
    if (exempt == NULL || strstr(exempt, SPOOR_SERVER_PACKAGE) != NULL)
        return;
    spoor_journal_set(server->journal, SPOOR_UNDO_SHELL, "doze",
                      "dumpsys deviceidle whitelist -" SPOOR_SERVER_PACKAGE " -" SPOOR_SERVER_TEST_PACKAGE);
    spoor_shell_do(server->client,
                   "dumpsys deviceidle whitelist +" SPOOR_SERVER_PACKAGE " +" SPOOR_SERVER_TEST_PACKAGE,
                   cancel, NULL);
}

static bool fail_start(const SpoorServer *server, const GString *output, GError **error)
{
    g_autofree char *text = spoor_shell_clean(output->str, output->len);
    if (strstr(text, "already registered") != NULL)
        return spoor_fail_conflict(server->client, error);
    return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the UiAutomator2 server did not start: %.200s",
                      *text != '\0' ? g_strdelimit(text, "\n", ' ') : "it gave no reason");
}

static bool await_ready(SpoorServer *server, GCancellable *cancel, GError **error)
{
    g_autoptr(GString) output = g_string_new("");
    g_autoptr(GString) reply = g_string_new("");
    gint64 deadline = spoor_deadline(START_MS);
    while (spoor_wire_poll(server->instrumentation, output) && g_get_monotonic_time() < deadline) {
        if (!spoor_pause(START_POLL_MS, cancel, error))
            return false;
        if (probe(server, "GET", "/status", reply, cancel))
            return true;
    }
    return fail_start(server, output, error);
}

static long post(SpoorServer *server, const char *path, const char *body, GString *reply,
                 GCancellable *cancel, GError **error)
{
    SpoorHttpRequest request = {.method = "POST", .path = path, .body = body, .timeout_ms = REQUEST_MS};
    return send_request(server, request, reply, cancel, error);
}

/* spoor judges for itself when a screen has settled, and a simulated unplug must not stop the server. Only
 * all windows together hold dropdowns, and a view within Compose may lie under a parent that is marked
 * invisible. */
static char *session_settings(unsigned tunings)
{
    json_t *body = json_pack(
        "{s{si si si si si sb ss sb sb sb}}", "settings", "waitForIdleTimeout", 0, "waitForSelectorTimeout",
        0, "actionAcknowledgmentTimeout", 0, "scrollAcknowledgmentTimeout", 0, "snapshotMaxDepth", 200,
        "shutdownOnPowerDisconnect", false, "alwaysTraversableViewClasses",
        "androidx.compose.ui.viewinterop.*", "enableMultiWindows", (tunings & SPOOR_TUNING_ONE_WINDOW) == 0,
        "simpleBoundsCalculation", (tunings & SPOOR_TUNING_SIMPLE_BOUNDS) != 0,
        "deferAccessibilityCacheReset", (tunings & SPOOR_TUNING_KEEP_CACHE) != 0);
    char *text = json_dumps(body, 0);
    json_decref(body);
    return text;
}

static bool open_session(SpoorServer *server, GCancellable *cancel, GError **error)
{
    g_autofree char *settings = session_settings(server->tunings);
    g_autoptr(GString) reply = g_string_new("");
    spoor_journal_set(server->journal, SPOOR_UNDO_SERVER, JOURNAL_NAME, "");
    if (post(server, "/session", "{\"capabilities\": {\"firstMatch\": [{}], \"alwaysMatch\": {}}}", reply,
             cancel, error) == 0)
        return false;
    spoor_text_take(&server->session, spoor_server_reply_text(reply, "sessionId"));
    if (server->session == NULL)
        return fail_start(server, reply, error);
    spoor_journal_set(server->journal, SPOOR_UNDO_SERVER, JOURNAL_NAME, server->session);
    g_autofree char *path = g_strdup_printf("/session/%s/appium/settings", server->session);
    long status = post(server, path, settings, reply, cancel, error);
    return status == HTTP_OK || (status != 0 && fail_start(server, reply, error));
}

/* Whether it may run only while the device has no network. */
static bool needs_isolation(const SpoorServer *server)
{
    return server->physical && !server->risk_accepted && !server->is_private;
}

bool spoor_server_is_exposed(const SpoorServer *server)
{
    return server->risk_accepted && !server->is_private;
}

/* Appium replaces the copy with its own whenever it runs, so the installed file itself is asked. */
static bool is_private_copy(const SpoorServer *server, const char *facts, GCancellable *cancel)
{
    const char *line = strstr(facts, "package:/");
    if (line == NULL || !server->physical || server->distrusted)
        return false;
    g_autofree char *path = g_strndup(strchr(line, '/'), strcspn(strchr(line, '/'), "\n"));
    g_autoptr(GString) script = g_string_new("");
    g_autoptr(GString) ending = g_string_new("");
    spoor_shell_append(script, "exec 2>/dev/null; tail -c 4096", path, NULL);
    return spoor_shell_run(server->client, script->str, SPOOR_SHELL_MS, ending, NULL, cancel, NULL) &&
           memmem(ending->str, ending->len, SPOOR_PRIVATE_SERVER_MARK, strlen(SPOOR_PRIVATE_SERVER_MARK)) !=
               NULL;
}

/* The kernel lists sockets in hex: 0A is listening, 1A86 and 1E82 are the server's two ports, and the three
 * addresses are loopback. A phone that hides the list gives no proof. */
static bool check_loopback_only(SpoorServer *server, GCancellable *cancel, GError **error)
{
    static const char exposed[] =
        "^ *\\d+: (?!(0100007F|0{16}FFFF00000100007F|0{24}01000000):)\\w+:(1A86|1E82) \\S+ 0A ";
    g_autofree char *sockets =
        spoor_shell_text(server->client, "cat /proc/net/tcp /proc/net/tcp6", cancel, error);
    if (sockets == NULL)
        return false;
    server->distrusted = strstr(sockets, "local_address") == NULL || strstr(sockets, "denied") != NULL ||
                         g_regex_match_simple(exposed, sockets, G_REGEX_MULTILINE, 0);
    return !server->distrusted ||
           spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                      "the UiAutomator2 server was not seen to listen on loopback alone");
}

static bool check_may_start(SpoorServer *server, GCancellable *cancel, GError **error)
{
    g_autofree char *facts = spoor_shell_text(server->client,
                                              "pm list instrumentation; pm path " SPOOR_SERVER_PACKAGE
                                              "; " HAS_NO_NETWORK " && echo isolated",
                                              cancel, error);
    if (facts == NULL)
        return false;
    if (strstr(facts, RUNNER) == NULL)
        return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the UiAutomator2 server is not installed; %s",
                          server->api >= SPOOR_SERVER_OLDEST_API
                              ? "'spoor doctor --install-server' installs it"
                              : "its current release needs Android 8");
    server->is_private = is_private_copy(server, facts, cancel);
    if (!needs_isolation(server) || g_str_has_suffix(facts, "isolated"))
        return true;
    return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED,
                      "the phone is on a network, where anyone could watch and control it through the "
                      "UiAutomator2 server%s; "
                      "%sturn off its Wi-Fi and mobile data, or accept that with --driver server",
                      server->distrusted ? ", which was not seen to keep to loopback" : "",
                      server->distrusted ? ""
                                         : "install a private copy with 'spoor doctor --install-server', ");
}

/* The phone's own shell stops the server when spoor is killed or the cable is pulled, for adb then sends it
 * SIGHUP. It also does so within a second of joining a network, whatever spoor is doing. */
static char *instrumentation_service(const SpoorServer *server)
{
    GString *script = g_string_new("exec:end_server() { " STOP_SERVER "; }; trap end_server HUP; ");
    if (needs_isolation(server))
        g_string_append(script, "while sleep 1; do " HAS_NO_NETWORK
                                " || end_server; done >/dev/null 2>&1 & guard=$!; ");
    g_string_append(script, "am instrument -w");
    if (server->api >= 28)
        g_string_append(script, " --no-hidden-api-checks");
    g_string_append(script, " -e disableAnalytics true " RUNNER " & wait $!; kill $guard 2>/dev/null");
    return g_string_free(script, false);
}

static bool start_once(SpoorServer *server, GCancellable *cancel, GError **error)
{
    g_autofree char *service = instrumentation_service(server);
    spoor_journal_set(server->journal, SPOOR_UNDO_SERVER, JOURNAL_NAME, "");
    server->unanswered = server->blind = 0;
    server->instrumentation = spoor_adb_service(server->client, service, SPOOR_NO_DEADLINE, cancel, error);
    if (server->instrumentation != NULL && await_ready(server, cancel, error) &&
        (!server->is_private || check_loopback_only(server, cancel, error)) &&
        open_session(server, cancel, error))
        return true;
    spoor_server_stop(server, NULL, NULL);
    return false;
}

bool spoor_server_start(SpoorServer *server, GCancellable *cancel, GError **error)
{
    if (!check_may_start(server, cancel, error))
        return false;
    exempt_from_doze(server, cancel);
    /* The first start after an installation often fails, and a conflict just shows again. */
    return start_once(server, cancel, NULL) ||
           (check_may_start(server, cancel, error) && start_once(server, cancel, error));
}

static bool is_healthy(SpoorServer *server, GCancellable *cancel)
{
    g_autoptr(GString) output = g_string_new("");
    if (server->session == NULL || server->instrumentation == NULL || server->unanswered >= MOST_UNANSWERED)
        return false;
    return spoor_wire_poll(server->instrumentation, output) &&
           probe(server, "GET", "/status", output, cancel);
}

bool spoor_server_revive(SpoorServer *server, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) cause = NULL;
    while (server->revivals < MOST_REVIVALS) {
        g_clear_error(&cause);
        bool runs = is_healthy(server, cancel) || (spoor_server_claim(server, cancel, &cause) &&
                                                   spoor_server_start(server, cancel, &cause));
        if (!runs && !spoor_error_is(cause, SPOOR_ERROR_UNSUPPORTED))
            return spoor_fail_with(error, cause);
        server->revivals++;
        if (runs)
            return true;
    }
    return spoor_server_claim(server, cancel, error) &&
           spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "%s",
                      cause != NULL ? cause->message : "the UiAutomator2 server keeps failing");
}

static long ask_once(SpoorServer *server, const char *route, const char *body, GString *reply,
                     GCancellable *cancel, GError **error)
{
    g_autofree char *path = g_strconcat("/session/", server->session, route, NULL);
    g_autoptr(GError) cause = NULL;
    SpoorHttpRequest request = {
        .method = body != NULL ? "POST" : "GET", .path = path, .body = body, .timeout_ms = REQUEST_MS};
    long status = server->session != NULL ? send_request(server, request, reply, cancel, &cause) : 0;
    if (status != 0) {
        /* It can lose touch with the screen for good, and then only a restart helps. */
        bool blind =
            status != HTTP_OK && strstr(reply->str, "waiting for the root AccessibilityNodeInfo") != NULL;
        server->blind = blind ? server->blind + 1 : 0;
        server->unanswered = server->blind >= MOST_BLIND ? MOST_UNANSWERED : 0;
        server->revivals = 0;
    } else if (cause == NULL || spoor_error_is(cause, SPOOR_ERROR_UNSUPPORTED)) {
        spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "the UiAutomator2 server has stopped");
    } else {
        server->unanswered += !spoor_error_is_cancelled(cause);
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return status;
}

long spoor_server_ask(SpoorServer *server, const char *route, json_t *json, GString *reply,
                      GCancellable *cancel, GError **error)
{
    g_autofree char *body = json != NULL ? json_dumps(json, JSON_COMPACT) : NULL;
    json_decref(json);
    g_autoptr(GError) cause = NULL;
    long status = 0;
    if (server->unanswered < MOST_UNANSWERED || spoor_server_revive(server, cancel, &cause))
        status = ask_once(server, route, body, reply, cancel, &cause);
    if (status == HTTP_NOT_FOUND && strstr(reply->str, "invalid session id") != NULL) {
        bool renewed = find_holder(server, cancel) == HOLDER_OTHER
                           ? spoor_fail_conflict(server->client, &cause)
                           : open_session(server, cancel, &cause);
        status = renewed ? ask_once(server, route, body, reply, cancel, &cause) : 0;
    }
    if (status != 0 && status != HTTP_OK && strstr(reply->str, "already registered") != NULL) {
        spoor_fail_conflict(server->client, error);
        return 0;
    }
    if (spoor_error_is(cause, SPOOR_ERROR_UNSUPPORTED))
        spoor_fail(error, SPOOR_ERROR_DISCONNECTED, "%s", cause->message);
    else if (cause != NULL)
        g_propagate_error(error, g_steal_pointer(&cause));
    return status;
}
