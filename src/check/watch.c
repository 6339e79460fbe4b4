#include "check/watch.h"

#include "base/error.h"
#include "path/event_text.h"

struct SpoorWatch {
    GArray *nevers;
    GHashTable *never_lines;
    GHashTable *signatures;
    GHashTable *typed;
    SpoorTextSource *earlier; /* NULL once it has been read */
    void *data;
    SpoorStep *last_step;
    guint64 last_digest;
    SpoorFormState form;
};

static GHashTable *text_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

SpoorWatch *spoor_watch_new(SpoorTextSource *earlier, void *data)
{
    SpoorWatch *watch = g_new(SpoorWatch, 1);
    *watch = (SpoorWatch){
        .nevers = g_array_new(FALSE, FALSE, sizeof(SpoorParsedOrder)),
        .never_lines = text_set_new(),
        .signatures = text_set_new(),
        .typed = text_set_new(),
        .earlier = earlier,
        .data = data,
        .form.entered = text_set_new(),
    };
    g_array_set_clear_func(watch->nevers, (GDestroyNotify)spoor_order_clear);
    return watch;
}

void spoor_watch_free(SpoorWatch *watch)
{
    g_array_unref(watch->nevers);
    g_hash_table_unref(watch->never_lines);
    g_hash_table_unref(watch->signatures);
    g_hash_table_unref(watch->typed);
    g_hash_table_unref(watch->form.entered);
    g_clear_pointer(&watch->form.before, spoor_screen_unref);
    g_clear_pointer(&watch->last_step, spoor_step_unref);
    g_free(watch);
}

bool spoor_watch_add_never(SpoorWatch *watch, const char *line, GError **error)
{
    g_auto(SpoorParsedOrder) order = {0};
    if (!spoor_order_parse(&order, line, error))
        return false;
    if (order.kind != SPOOR_ORDER_NEVER)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' is no never order", line);
    if (g_hash_table_add(watch->never_lines, spoor_order_format(&order))) {
        g_array_append_val(watch->nevers, order);
        order = (SpoorParsedOrder){0};
    }
    return true;
}

const GArray *spoor_watch_nevers(const SpoorWatch *watch)
{
    return watch->nevers;
}

static void add_texts(SpoorWatch *watch, const SpoorEvent *event)
{
    if (event->verb != SPOOR_VERB_TYPE && !spoor_verb_spec(event->verb)->intervention)
        return;
    for (guint i = 0; i < event->arguments->len; i++)
        g_hash_table_add(watch->typed, g_strstrip(g_strdup(spoor_event_argument(event, i))));
}

static bool is_replayed(const SpoorStep *step)
{
    return step != NULL && step->event->hints.chooser == SPOOR_BY_REPLAY;
}

void spoor_watch_add_step(SpoorWatch *watch, const SpoorStep *step)
{
    if (spoor_event_restarts(step->event) || (is_replayed(step) && !is_replayed(watch->last_step))) {
        g_hash_table_remove_all(watch->signatures);
        watch->last_digest = 0;
    }
    add_texts(watch, step->event);
    g_clear_pointer(&watch->last_step, spoor_step_unref);
    watch->last_step = spoor_step_ref((SpoorStep *)step);
}

bool spoor_watch_add_screen(SpoorWatch *watch, const SpoorScreen *screen)
{
    bool is_new = screen->digest != watch->last_digest;
    watch->last_digest = screen->digest;
    return is_new;
}

bool spoor_watch_add_signature(SpoorWatch *watch, const char *signature)
{
    return g_hash_table_add(watch->signatures, g_strdup(signature));
}

const SpoorStep *spoor_watch_last_step(const SpoorWatch *watch)
{
    return watch->last_step;
}

GHashTable *spoor_watch_typed(SpoorWatch *watch)
{
    g_auto(GStrv) lines = watch->earlier != NULL ? watch->earlier(watch->data) : NULL;
    watch->earlier = NULL;
    for (char **line = lines; line != NULL && *line != NULL; line++) {
        g_autoptr(SpoorEvent) event = spoor_event_parse(*line, NULL);
        if (event != NULL)
            add_texts(watch, event);
    }
    return watch->typed;
}

SpoorFormState *spoor_watch_form(SpoorWatch *watch)
{
    return &watch->form;
}
