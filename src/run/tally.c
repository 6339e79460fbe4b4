#include "run/tally.h"

#include "screen/identity.h"

enum {
    LONGEST_ABSENCE = 50, /* in the explorer's steps */
    START_UP_MS = 5000,
};

void spoor_tally_init(SpoorTally *tally)
{
    *tally = (SpoorTally){
        .mark = 1,
        .page_ids = g_hash_table_new(NULL, NULL),
        .activity_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .screen_states = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .finding_ids = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
    };
}

void spoor_tally_clear(SpoorTally *tally)
{
    g_hash_table_unref(tally->page_ids);
    g_hash_table_unref(tally->activity_names);
    g_hash_table_unref(tally->screen_states);
    g_hash_table_unref(tally->finding_ids);
}

static void extend_takeover(SpoorTally *tally, const SpoorStep *step)
{
    SpoorChooser chooser = step->event->hints.chooser;
    bool by_tester = chooser == SPOOR_BY_TESTER || chooser == SPOOR_BY_HAND;
    if (!by_tester || step->event->verb == SPOOR_VERB_LAUNCH)
        return;
    if (tally->takeover_first == 0 || tally->takeover_last != step->number - 1)
        tally->takeover_first = step->number;
    tally->takeover_last = step->number;
}

static bool add_page(SpoorTally *tally, gint64 page)
{
    bool is_new = page != 0 && g_hash_table_add(tally->page_ids, GSIZE_TO_POINTER(page));
    tally->pages += is_new;
    return is_new;
}

static void add_screen(SpoorTally *tally, SpoorStep *step)
{
    const char *activity = step->after->activity;
    guint64 state = spoor_screen_state(step->after);
    step->new_screen = g_hash_table_add(tally->screen_states, g_memdup2(&state, sizeof state));
    step->new_activity = *activity != '\0' && g_hash_table_add(tally->activity_names, g_strdup(activity));
    tally->screens += step->new_screen;
    tally->activities += step->new_activity;
    if (step->new_screen || step->new_page)
        tally->steps_at_progress = tally->steps;
}

static void add_explored(SpoorTally *tally, const SpoorStep *step)
{
    bool launches = step->event->verb == SPOOR_VERB_LAUNCH;
    bool began_in_app =
        step->before != NULL && g_hash_table_contains(tally->activity_names, step->before->activity);
    tally->explored++;
    tally->explored_away = began_in_app || (step->ends_in_app && !launches) ? 0 : tally->explored_away + 1;
    if (spoor_event_restarts(step->event)) {
        tally->relaunches++;
        tally->relaunched_ms = step->started_ms + step->duration_ms;
    }
}

void spoor_tally_add_step(SpoorTally *tally, SpoorStep *step)
{
    step->number = ++tally->number;
    tally->steps += spoor_event_counts(step->event);
    if (spoor_event_restarts(step->event)) {
        tally->mark = tally->launch = step->number;
        tally->steps_at_mark = tally->steps;
    }
    extend_takeover(tally, step);
    if (step->event->hints.chooser == SPOOR_BY_EXPLORER)
        add_explored(tally, step);
    add_page(tally, step->from_page);
    step->new_page = add_page(tally, step->page);
    if (step->ends_in_app) {
        add_screen(tally, step);
        if (spoor_event_restarts(step->event))
            tally->trail = (SpoorBackStack){0};
        spoor_back_stack_enter(&tally->trail, g_intern_string(step->page_name));
    }
}

bool spoor_tally_add_finding(SpoorTally *tally, const SpoorFinding *finding, gint64 id, gint64 found_ms)
{
    if (finding->fatal && tally->relaunched_ms > 0) {
        tally->failed_relaunches += found_ms - tally->relaunched_ms < START_UP_MS;
        tally->relaunched_ms = 0;
    }
    if (!g_hash_table_add(tally->finding_ids, g_memdup2(&id, sizeof id)))
        return false;
    tally->findings++;
    tally->failures += finding->fatal;
    tally->crashes += spoor_finding_is_crash(finding);
    return true;
}

const char *spoor_tally_why_untested(const SpoorTally *tally)
{
    /* The run may have ended before the last launch could fail. */
    int judged = tally->relaunches - (tally->relaunched_ms > 0);
    if (judged > 2 && tally->failed_relaunches == judged)
        return "it failed soon after every launch";
    if (tally->number > 0 && tally->screens == 0)
        return "it never showed";
    if (tally->explored > 1 && tally->explored_away >= MIN(tally->explored, LONGEST_ABSENCE))
        return "it did not stay in front";
    return NULL;
}

/* A mark just after a launch keeps that launch in the path. */
void spoor_tally_mark(SpoorTally *tally)
{
    if (tally->number > tally->launch)
        tally->mark = tally->number + 1;
    tally->steps_at_mark = tally->steps;
}

void spoor_tally_forget_takeover(SpoorTally *tally)
{
    tally->takeover_first = 0;
}
