#include "drive/hands.h"

#include "base/error.h"
#include "drive/touches.h"
#include "path/event_text.h"
#include "run/pipeline.h"
#include "screen/identity.h"
#include "screen/label.h"
#include "screen/title.h"
#include "screen/widget.h"

enum {
    LATE_EFFECT_MS = 3000
};

struct SpoorHands {
    SpoorSession *session;
    GPtrArray *events;   /* of SpoorEvent: read from the touches, and not yet recorded */
    GHashTable *screens; /* those that they were read on, by digest */
    gint64 touched_ms;
    bool watching;
    bool unable; /* the device cannot report touches */
};

SpoorHands *spoor_hands_new(SpoorSession *session)
{
    SpoorHands *hands = g_new0(SpoorHands, 1);
    hands->session = session;
    hands->events = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_event_free);
    hands->screens =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)spoor_screen_unref);
    return hands;
}

void spoor_hands_free(SpoorHands *hands)
{
    g_ptr_array_unref(hands->events);
    g_hash_table_unref(hands->screens);
    g_free(hands);
}

bool spoor_hands_are_watching(const SpoorHands *hands)
{
    return hands->watching;
}

guint spoor_hands_count(const SpoorHands *hands)
{
    return hands->events->len;
}

static void start_watching(SpoorHands *hands)
{
    if (hands->watching || hands->unable)
        return;
    g_autoptr(GError) error = NULL;
    hands->watching = spoor_device_watch_touches(spoor_session_device(hands->session), true,
                                                 spoor_session_cancellable(hands->session), &error);
    hands->unable = spoor_error_is(error, SPOOR_ERROR_UNSUPPORTED);
}

void spoor_hands_rest(SpoorHands *hands)
{
    if (hands->watching)
        spoor_device_watch_touches(spoor_session_device(hands->session), false, NULL, NULL);
    hands->watching = false;
}

/* Whether it shows a progress bar, a logo, or words such as "Opening your files…" and little else. */
static bool is_at_work(const SpoorScreen *screen)
{
    int labels = 0;
    bool trails_off = false;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        if (spoor_widget_says_loading(widget))
            return true;
        labels += *widget->text != '\0';
        trails_off |= spoor_label_trails_off(widget->text);
    }
    return (trails_off && labels <= 2) || spoor_screen_looks_busy(screen) ||
           spoor_screen_looks_like_splash(screen);
}

/* A change soon after a step or a touch, or while the app is at work, is a late effect and needs no
 * explaining. Typing may come at any time. */
static bool is_late_effect(const SpoorHands *hands, const SpoorScreen *before, gint64 before_ms)
{
    const SpoorSession *session = hands->session;
    bool soon =
        before_ms - MAX(spoor_session_times(session).step_ended_ms, hands->touched_ms) < LATE_EFFECT_MS;
    return (soon || is_at_work(before)) && spoor_screen_focused_field(before) == NULL;
}

bool spoor_hands_watch(SpoorHands *hands, GError **error)
{
    SpoorSession *session = hands->session;
    start_watching(hands);
    g_autoptr(SpoorScreen) before = spoor_screen_ref(spoor_session_screen(session));
    gint64 before_ms = spoor_session_times(session).seen_ms;
    g_autoptr(GPtrArray) findings = spoor_pipeline_look(session, true, error);
    if (findings == NULL)
        return false;
    g_autoptr(GArray) touches = spoor_device_take_touches(spoor_session_device(session));
    if (touches->len > 0) {
        /* The last touch may have come after the capture. */
        GPtrArray *later = spoor_pipeline_settle(session, before, error);
        if (later == NULL)
            return false;
        hands->touched_ms = spoor_session_times(session).seen_ms;
        g_ptr_array_extend_and_steal(findings, later);
    }
    const SpoorScreen *after = spoor_session_screen(session);
    bool failed = spoor_findings_any_fatal(findings);
    bool changed_unexplained =
        !failed && spoor_screen_reacted(before, after) && !is_late_effect(hands, before, before_ms);
    if (touches->len > 0 || changed_unexplained) {
        spoor_touches_interpret(before, after, touches, hands->events);
        const SpoorEvent *last = hands->events->len > 0 ? hands->events->pdata[hands->events->len - 1] : NULL;
        if (last != NULL && last->hints.before.digest == before->digest)
            g_hash_table_replace(hands->screens, &before->digest, spoor_screen_ref(before));
    }
    /* A crash is worth little without the steps that led to it, so those are kept unasked. */
    if (failed && !spoor_hands_record(hands, true, error))
        return false;
    return spoor_pipeline_take_in(session, findings, error);
}

static SpoorScreen *screen_before(const SpoorHands *hands, guint position)
{
    if (position >= hands->events->len)
        return spoor_session_screen(hands->session);
    const SpoorEvent *event = hands->events->pdata[position];
    return g_hash_table_lookup(hands->screens, &event->hints.before.digest);
}

bool spoor_hands_record(SpoorHands *hands, bool keep, GError **error)
{
    bool recorded = true;
    for (guint i = 0; keep && recorded && i < hands->events->len; i++)
        recorded = spoor_pipeline_record_by_hand(hands->session, spoor_event_copy(hands->events->pdata[i]),
                                                 screen_before(hands, i), screen_before(hands, i + 1), error);
    SpoorScreen *first = screen_before(hands, 0), *last = spoor_session_screen(hands->session);
    if (!keep && spoor_screen_reacted(first, last))
        recorded = spoor_pipeline_record_by_hand(hands->session, spoor_event_for_gap(first, last), first,
                                                 last, error);
    g_ptr_array_set_size(hands->events, 0);
    g_hash_table_remove_all(hands->screens);
    return recorded;
}

char **spoor_hands_lines(const SpoorHands *hands)
{
    char **lines = g_new0(char *, hands->events->len + 1);
    for (guint i = 0; i < hands->events->len; i++)
        lines[i] = spoor_event_format(hands->events->pdata[i]);
    return lines;
}
