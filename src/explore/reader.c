#include "explore/reader.h"

#include "explore/forms.h"

struct SpoorReader {
    SpoorModel *model;
    SpoorGuard *guard;
    const SpoorWeights *weights;
    SpoorReading *readings[2]; /* of the latest screens, the newest first */
};

SpoorReader *spoor_reader_new(SpoorModel *model, SpoorGuard *guard, const SpoorWeights *weights)
{
    SpoorReader *reader = g_new(SpoorReader, 1);
    *reader = (SpoorReader){.model = model, .guard = guard, .weights = weights};
    return reader;
}

void spoor_reader_free(SpoorReader *reader)
{
    g_clear_pointer(&reader->readings[0], spoor_reading_free);
    g_clear_pointer(&reader->readings[1], spoor_reading_free);
    g_free(reader);
}

SpoorReading *spoor_reader_read(SpoorReader *reader, SpoorScreen *screen)
{
    if (screen == NULL || !spoor_guard_may_stay(reader->guard, screen) ||
        screen->overlay == SPOOR_OVERLAY_ERROR_DIALOG || screen->overlay == SPOOR_OVERLAY_SYSTEM)
        return NULL;
    SpoorReading **readings = reader->readings;
    if (readings[0] == NULL || readings[0]->screen->digest != screen->digest) {
        SpoorReading *other = readings[1];
        if (other != NULL && other->screen->digest != screen->digest)
            g_clear_pointer(&other, spoor_reading_free);
        readings[1] = readings[0];
        readings[0] = other != NULL ? other : spoor_reading_new(reader->model, screen);
    }
    /* Choices must point into the very screen that was given. */
    SpoorScreen *equal = readings[0]->screen;
    readings[0]->screen = spoor_screen_ref(screen);
    spoor_screen_unref(equal);
    return readings[0];
}

static bool allows(SpoorReader *reader, const SpoorReading *reading, guint position)
{
    const SpoorAction *action = reading->actions[position];
    SpoorGuard *guard = reader->guard;
    return action != NULL && action->refused_at != spoor_guard_revision(guard) + 1 &&
           spoor_guard_forbids_widget(guard, reading->screen, spoor_reading_widget(reading, position)) ==
               NULL &&
           (action->leads_to == NULL ||
            spoor_guard_forbids_activity(guard, action->leads_to->name) == NULL) &&
           !spoor_forms_risk_lockout(reading, position);
}

SpoorReading *spoor_reader_arrive(SpoorReader *reader, SpoorScreen *screen)
{
    SpoorReading *reading = spoor_reader_read(reader, screen);
    if (reading == NULL)
        return NULL;
    for (guint i = 0; i < reading->offers->len; i++) {
        SpoorGesture gesture = spoor_reading_offer(reading, i)->gesture;
        reading->allowed[i] = allows(reader, reading, i);
        if (reading->allowed[i])
            reading->actions[i]->bias =
                spoor_weights_get(reader->weights, spoor_reading_widget(reading, i), gesture) /
                spoor_weights_default(gesture);
    }
    spoor_reading_open_options(reading, reader->model);
    spoor_model_move_to(reader->model, reading->view);
    return reading;
}
