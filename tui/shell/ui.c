#include "tui/shell/ui.h"

enum {
    FRAME_MS = 30
};

typedef struct {
    void *data;
    GDestroyNotify clear;
} State;

struct SpoorUi {
    SpoorLibrary *library;
    const char *inspected;
    bool stale;
    GHashTable *states;

    GMainLoop *loop;
    bool quitting;
    SpoorUiFunc draw;
    guint frame_timer;
};

static void state_free(void *data)
{
    State *state = data;
    if (state->clear != NULL)
        state->clear(state->data);
    g_free(state->data);
    g_free(state);
}

SpoorUi *spoor_ui_new(SpoorLibrary *library, const char *inspected, SpoorUiFunc draw)
{
    SpoorUi *ui = g_new(SpoorUi, 1);
    *ui = (SpoorUi){.library = library,
                    .inspected = inspected,
                    .states = g_hash_table_new_full(NULL, NULL, NULL, state_free),
                    .loop = g_main_loop_new(NULL, FALSE),
                    .draw = draw};
    return ui;
}

void spoor_ui_free(SpoorUi *ui)
{
    g_hash_table_unref(ui->states);
    while (g_source_remove_by_user_data(ui))
        continue;
    spoor_library_close(ui->library);
    g_main_loop_unref(ui->loop);
    g_free(ui);
}

SpoorLibrary *spoor_ui_library(const SpoorUi *ui)
{
    return ui->library;
}

const char *spoor_ui_inspected(const SpoorUi *ui)
{
    return ui->inspected;
}

void *spoor_ui_state(SpoorUi *ui, const void *key, gsize size, GDestroyNotify init, GDestroyNotify clear)
{
    State *state = g_hash_table_lookup(ui->states, key);
    if (state == NULL) {
        state = g_new(State, 1);
        *state = (State){.data = g_malloc0(size), .clear = clear};
        g_hash_table_insert(ui->states, (void *)key, state);
        if (init != NULL)
            init(state->data);
    }
    return state->data;
}

void spoor_ui_mark_stale(SpoorUi *ui)
{
    ui->stale = true;
}

bool spoor_ui_take_stale(SpoorUi *ui)
{
    bool stale = ui->stale;
    ui->stale = false;
    return stale;
}

void spoor_ui_draw(SpoorUi *ui)
{
    g_clear_handle_id(&ui->frame_timer, g_source_remove);
    ui->draw(ui);
}

static gboolean on_frame(void *ui)
{
    spoor_ui_draw(ui);
    return G_SOURCE_REMOVE;
}

void spoor_ui_draw_soon(SpoorUi *ui)
{
    if (ui->frame_timer == 0)
        ui->frame_timer = g_timeout_add(FRAME_MS, on_frame, ui);
}

void spoor_ui_loop(SpoorUi *ui)
{
    spoor_ui_draw(ui);
    g_main_loop_run(ui->loop);
}

void spoor_ui_quit(SpoorUi *ui)
{
    ui->quitting = true;
    g_main_loop_quit(ui->loop);
}

bool spoor_ui_is_quitting(const SpoorUi *ui)
{
    return ui->quitting;
}
