#include "command/door.h"

#include <gio/gunixsocketaddress.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/text.h"
#include "command/call.h"
#include "command/channel.h"
#include "exchange/json.h"

#define HELD "the tester has paused you, and may have taken over; look, and try again later"

enum {
    LONGEST_PROGRESS = 200
};

/* One request. It belongs to its connection's thread, which waits for the answer. */
typedef struct {
    const json_t *request;
    SpoorCaller *caller;
    GCancellable *answered;
    json_t *answer;
    bool withdrawn;
} Visit;

struct SpoorDoor {
    SpoorInterpreter *interpreter;
    void (*knock)(void *data);
    void *data;
    char *filename;
    json_t *greeting;
    GSocketListener *listener;
    GThread *porter;
    GThreadPool *guests;
    GCancellable *closing, *session_cancel;
    SpoorCall *call; /* of the oldest visit, once begun; the worker's alone */

    GMutex lock; /* guards the rest, and the last two fields of each visit */
    GCond answered;
    GQueue visits;
    bool is_advancing;
    int connected;
    char *name;
};

/* The worker never waits for an agent that does not read. */
static void send_progress(const char *step, void *connection)
{
    g_autofree char *start = g_strndup(step, LONGEST_PROGRESS);
    if (g_socket_condition_check(g_socket_connection_get_socket(connection), G_IO_OUT) == G_IO_OUT)
        spoor_channel_send(connection, json_pack("{so}", "progress", spoor_json_text(start)), NULL);
}

static json_t *await_answer(SpoorDoor *door, Visit *visit, GSocket *socket, GBufferedInputStream *input)
{
    g_mutex_lock(&door->lock);
    bool is_open = !g_cancellable_is_cancelled(door->closing);
    if (is_open)
        g_queue_push_tail(&door->visits, visit);
    g_mutex_unlock(&door->lock);
    if (!is_open)
        return spoor_call_refusal("the tester has closed the UI");
    door->knock(door->data);
    if (g_buffered_input_stream_get_available(input) == 0)
        g_socket_condition_wait(socket, G_IO_IN, visit->answered, NULL);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&door->lock);
    visit->withdrawn = true;
    if (door->is_advancing && g_queue_peek_head(&door->visits) == visit)
        g_cancellable_cancel(door->session_cancel);
    while (visit->answer == NULL)
        g_cond_wait(&door->answered, &door->lock);
    return visit->answer;
}

static void count_guest(SpoorDoor *door, int change)
{
    g_mutex_lock(&door->lock);
    door->connected += change;
    g_mutex_unlock(&door->lock);
    door->knock(door->data);
}

static void serve_guest(gpointer accepted, gpointer data)
{
    SpoorDoor *door = data;
    g_autoptr(GIOStream) connection = accepted;
    g_autoptr(GInputStream) buffered = g_buffered_input_stream_new(g_io_stream_get_input_stream(connection));
    GBufferedInputStream *input = G_BUFFERED_INPUT_STREAM(buffered);
    SpoorCaller caller = {send_progress, connection};
    bool is_counted = false;
    for (bool is_there = spoor_channel_send(connection, json_deep_copy(door->greeting), door->closing);
         is_there;) {
        g_autofree char *line =
            spoor_channel_read(input, SPOOR_MAX_REQUEST_BYTES * 8, &(bool){false}, door->closing);
        json_auto_t *request = line != NULL ? json_loads(line, 0, NULL) : NULL;
        is_there = line != NULL;
        if (request == NULL) /* a cancelling line that came late */
            continue;
        if (!is_counted)
            count_guest(door, 1);
        is_counted = true;
        g_autoptr(GCancellable) answered = g_cancellable_new();
        Visit visit = {request, &caller, answered};
        json_t *answer = await_answer(door, &visit, g_socket_connection_get_socket(accepted), input);
        is_there = spoor_channel_send(connection, answer, door->closing);
    }
    if (is_counted)
        count_guest(door, -1);
}

static gpointer admit_guests(gpointer data)
{
    SpoorDoor *door = data;
    GSocketConnection *connection = NULL;
    while ((connection = g_socket_listener_accept(door->listener, NULL, door->closing, NULL)) != NULL)
        g_thread_pool_push(door->guests, connection, NULL);
    return NULL;
}

SpoorDoor *spoor_door_open(SpoorInterpreter *interpreter, void (*knock)(void *data), void *data,
                           GError **error)
{
    g_autofree char *folder = spoor_channel_folder(error);
    if (folder == NULL)
        return NULL;
    g_autofree char *filename = g_strdup_printf("%s/%d.sock", folder, (int)getpid());
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(filename);
    g_autoptr(GSocketListener) listener = g_socket_listener_new();
    g_unlink(filename); /* that of a killed process with the same id */
    if (!g_socket_listener_add_address(listener, address, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT,
                                       NULL, NULL, error))
        return NULL;
    g_chmod(filename, 0600);

    SpoorSession *session = spoor_interpreter_session(interpreter);
    SpoorDoor *door = g_new(SpoorDoor, 1);
    *door = (SpoorDoor){
        .interpreter = interpreter,
        .knock = knock,
        .data = data,
        .filename = g_steal_pointer(&filename),
        .greeting = json_pack(
            "{so so ss}", "serial", spoor_json_text(spoor_device_info(spoor_session_device(session))->serial),
            "spec", spoor_json_text(spoor_adb_wanted_serial(&spoor_session_options(session)->device)),
            "package", spoor_session_app(session)->package),
        .listener = g_steal_pointer(&listener),
        .guests = g_thread_pool_new(serve_guest, door, -1, FALSE, NULL),
        .closing = g_cancellable_new(),
        .session_cancel = spoor_session_cancellable(session),
    };
    g_mutex_init(&door->lock);
    g_cond_init(&door->answered);
    door->porter = g_thread_new("door", admit_guests, door);
    return door;
}

/* Answers the oldest visit. False if there is none. */
static bool answer(SpoorDoor *door, const char *why)
{
    json_t *value =
        door->call != NULL ? spoor_call_end(g_steal_pointer(&door->call), why) : spoor_call_refusal(why);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&door->lock);
    Visit *visit = g_queue_pop_head(&door->visits);
    if (visit == NULL) {
        json_decref(value);
        return false;
    }
    visit->answer = value;
    g_cancellable_cancel(visit->answered);
    g_cond_broadcast(&door->answered);
    return true;
}

void spoor_door_close(SpoorDoor *door)
{
    g_unlink(door->filename);
    g_cancellable_cancel(door->closing);
    g_thread_join(door->porter);
    while (answer(door, "the tester has closed the UI"))
        continue;
    g_thread_pool_free(door->guests, FALSE, TRUE);
    g_socket_listener_close(door->listener);
    g_object_unref(door->listener);
    g_object_unref(door->closing);
    json_decref(door->greeting);
    g_mutex_clear(&door->lock);
    g_cond_clear(&door->answered);
    g_free(door->filename);
    g_free(door->name);
    g_free(door);
}

static bool is_held(const SpoorDoor *door)
{
    return spoor_interpreter_settings(door->interpreter)->holds_agents;
}

/* Returns the oldest visit. */
static Visit *set_advancing(SpoorDoor *door, bool is_advancing, bool *withdrawn)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&door->lock);
    Visit *visit = g_queue_peek_head(&door->visits);
    door->is_advancing = is_advancing;
    *withdrawn = visit->withdrawn;
    if (door->call == NULL)
        spoor_text_take(&door->name, spoor_call_agent_name(visit->request));
    return visit;
}

bool spoor_door_has_visit(SpoorDoor *door)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&door->lock);
    return door->visits.length > 0;
}

void spoor_door_advance(SpoorDoor *door)
{
    bool withdrawn = false;
    Visit *visit = set_advancing(door, true, &withdrawn);
    if (door->call == NULL)
        door->call = spoor_call_new(door->interpreter, visit->request, visit->caller);
    bool may_go_on = !withdrawn && (!is_held(door) || spoor_call_only_reads(visit->request));
    bool has_more = may_go_on && spoor_call_advance(door->call);
    set_advancing(door, false, &withdrawn);
    if (!has_more)
        answer(door, withdrawn ? "cancelled" : HELD);
}

bool spoor_door_is_serving(const SpoorDoor *door)
{
    return door->call != NULL;
}

void spoor_door_obey_hold(SpoorDoor *door)
{
    if (door->call != NULL && is_held(door))
        answer(door, HELD);
}

char *spoor_door_agent(SpoorDoor *door)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&door->lock);
    return door->connected > 0 ? g_strdup(door->name) : NULL;
}
