/* The arrays here borrow their SpoorEvent items. */
#include "replay/shorten.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "path/event_text.h"
#include "replay/atlas.h"
#include "replay/recovery.h"
#include "replay/verdict.h"
#include "screen/identity.h"

enum {
    CONFIRMING_TRIES = 2,
    RACING_STEPS = 2,
    WAYS_TRIED = 3,
    LONGEST_TAIL = 4,
    SMALL_STRETCH = 4,
    SHORT_PATH = 24, /* up to here, every small stretch is worth a trial */
};

typedef struct {
    SpoorSession *session;
    SpoorPath *best;
    bool proven; /* `best` has been seen to end as it should */
    bool exact;  /* the last screen's text is the same each time, so it is part of the outcome */
    bool racing; /* the last steps keep their recorded gaps */
    int count;
    bool by_device; /* whose clock counts; else the host's, which is the tester's */
    gint64 deadline_ms;
    GHashTable *tried; /* of guint64, to the number of times that candidate has failed */
    int most_failures; /* that many rule a candidate out */
    GError *error;     /* what ended the search early */
} Trials;

static gint64 now_ms(const Trials *trials)
{
    return trials->by_device ? spoor_session_now(trials->session) : g_get_monotonic_time() / 1000;
}

static bool is_over(const Trials *trials)
{
    return trials->error != NULL || now_ms(trials) >= trials->deadline_ms;
}

static bool ended_right(const Trials *trials, const SpoorWalkResult *result, const SpoorPath *taken)
{
    const SpoorPath *best = trials->best;
    if (spoor_path_sought(best) != NULL)
        return spoor_finding_matches(result->finding, best->expected);
    if (result->state != SPOOR_WALK_DONE || spoor_path_expectations(taken) != spoor_path_expectations(best))
        return false;
    const SpoorEvent *last = best->events->pdata[best->events->len - 1];
    const SpoorScreen *screen = spoor_session_screen(trials->session);
    if (trials->exact)
        return spoor_screen_content(screen) == last->hints.after.content;
    return spoor_screen_shape(screen) == last->hints.after.shape;
}

/* Whether it uses a name of the best path's without reading it first. */
static bool lacks_reading(const Trials *trials, const SpoorPath *path)
{
    g_autoptr(SpoorPath) so_far = spoor_path_copy_header(path);
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        spoor_event_list_names(event, true, names);
        spoor_event_list_names(event, false, names);
        for (guint j = 0; j < names->len; j++)
            if (spoor_path_gives_name(trials->best, names->pdata[j]) &&
                !spoor_path_gives_name(so_far, names->pdata[j]))
                return true;
        if (event->verb == SPOOR_VERB_READ)
            g_ptr_array_add(so_far->events, spoor_event_copy(event));
    }
    return false;
}

/* The steps that were taken, if they ended as they should. */
static SpoorPath *walk_once(Trials *trials, const SpoorPath *path)
{
    if (lacks_reading(trials, path))
        return NULL;
    int length = spoor_path_length(path);
    g_autofree char *reason = g_strdup_printf("trial %d, of %d step%s; the best has %d", ++trials->count,
                                              length, spoor_plural(length), spoor_path_length(trials->best));
    SpoorWalkStyle style = {
        .chooser = SPOOR_BY_REPLAY,
        .reason = reason,
        .start = SPOOR_START_AS_PATH,
        .guarded = true,
    };
    g_autoptr(SpoorWalk) walk =
        spoor_walk_new(trials->session, path, &spoor_policy_hasty, &style, &trials->error);
    if (walk == NULL)
        return NULL;
    const SpoorWalkResult *result = spoor_walk_result(walk);
    while (result->state == SPOOR_WALK_GOING && !is_over(trials))
        if (spoor_walk_advance(walk, &trials->error) == NULL)
            return NULL;
    g_autoptr(SpoorPath) taken = spoor_walk_taken_path(walk, path);
    return ended_right(trials, result, taken) ? g_steal_pointer(&taken) : NULL;
}

/* The same, if they do so a second time. That second walk may be unlucky once. */
static SpoorPath *walk_and_confirm(Trials *trials, const SpoorPath *path)
{
    g_autoptr(SpoorPath) taken = walk_once(trials, path);
    for (int i = 0; taken != NULL && i < CONFIRMING_TRIES && !is_over(trials); i++) {
        SpoorPath *confirmed = walk_once(trials, taken);
        if (confirmed != NULL)
            return confirmed;
    }
    return NULL;
}

static SpoorPath *candidate_from(const Trials *trials, const GPtrArray *events, guint64 *key)
{
    SpoorPath *path = spoor_path_copy_header(trials->best);
    *key = SPOOR_HASH_SEED;
    for (guint i = 0; i < events->len; i++) {
        SpoorEvent *event = spoor_event_copy(events->pdata[i]);
        bool keeps_delay = trials->racing && i + RACING_STEPS >= events->len;
        if (keeps_delay && !event->has_gap && spoor_event_may_race(event)) {
            event->has_gap = true;
            event->gap_ms = event->hints.delay_ms;
        }
        g_autofree char *line = spoor_event_format(event);
        *key = spoor_hash_text(*key, line);
        g_ptr_array_add(path->events, event);
    }
    return path;
}

/* If the events end as they should and are fewer than the best, they become the best, as they were just
 * recorded. Pointers into the old best are then invalid. */
static bool try_events(Trials *trials, const GPtrArray *events)
{
    bool is_better = events->len > 0 && (!trials->proven || events->len < trials->best->events->len);
    if (!is_better || is_over(trials))
        return false;
    guint64 key = 0;
    g_autoptr(SpoorPath) candidate = candidate_from(trials, events, &key);
    int failures = GPOINTER_TO_INT(g_hash_table_lookup(trials->tried, &key));
    if (failures >= trials->most_failures)
        return false;
    g_autoptr(SpoorPath) confirmed = walk_and_confirm(trials, candidate);
    if (confirmed == NULL) {
        g_hash_table_insert(trials->tried, g_memdup2(&key, sizeof key), GINT_TO_POINTER(failures + 1));
        return false;
    }
    int length = spoor_path_length(confirmed);
    spoor_path_free(trials->best);
    trials->best = g_steal_pointer(&confirmed);
    trials->proven = true;
    if (!trials->by_device)
        spoor_session_say(trials->session, "%d step%s after %d trials", length, spoor_plural(length),
                          trials->count);
    return true;
}

static const SpoorEvent *event_at(const GPtrArray *events, guint position)
{
    return events->pdata[position];
}

static void append_range(GPtrArray *to, const GPtrArray *from, guint start, guint end)
{
    for (guint i = start; i < end; i++)
        g_ptr_array_add(to, from->pdata[i]);
}

/* Whether a secret is typed among the steps on one activity, from `position` on in this `direction`. */
static bool secret_is_typed_nearby(const GPtrArray *events, guint position, int direction)
{
    const char *activity = event_at(events, position)->hints.before.activity;
    for (guint i = position; i < events->len; i += (guint)direction) {
        const SpoorEvent *event = event_at(events, i);
        if (event->verb == SPOOR_VERB_LAUNCH || g_strcmp0(event->hints.before.activity, activity) != 0)
            return false;
        if (spoor_event_uses_secret(event))
            return true;
    }
    return false;
}

/* A login goes or stays as one: a rule's steps, or the tester's on the screen where a secret is typed. */
static bool belongs_to_login(const GPtrArray *events, guint position)
{
    SpoorChooser chooser = event_at(events, position)->hints.chooser;
    if (chooser == SPOOR_BY_RULE || chooser == SPOOR_BY_EXPLORER)
        return chooser == SPOOR_BY_RULE;
    return secret_is_typed_nearby(events, position, -1) || secret_is_typed_nearby(events, position, 1);
}

static bool can_cut_before(const GPtrArray *events, guint position)
{
    return position >= events->len || !belongs_to_login(events, position) ||
           !belongs_to_login(events, position - 1);
}

static bool needs_person(const SpoorEvent *event)
{
    return event->verb == SPOOR_VERB_MANUAL || spoor_event_uses_secret(event);
}

/* Where the tester's own part ends: the last login or manual step. The launch, if there is none. */
static guint end_of_lead_in(const GPtrArray *events)
{
    guint last = 0;
    for (guint i = 1; i + 1 < events->len; i++) {
        bool continues_login = last > 0 && i == last + 1 && !can_cut_before(events, i);
        if (continues_login || needs_person(event_at(events, i)))
            last = i;
    }
    return last;
}

/* A guess must hold each login either whole or not at all, so what it lacks of one is put back. */
static bool try_guess(Trials *trials, const GPtrArray *guess)
{
    const GPtrArray *events = trials->best->events;
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < guess->len; i++)
        g_hash_table_add(chosen, guess->pdata[i]);
    g_autoptr(GPtrArray) whole = g_ptr_array_new();
    for (guint start = 0, end = 0; start < events->len; start = end) {
        bool wanted = false;
        do
            wanted |= g_hash_table_contains(chosen, events->pdata[end++]);
        while (!can_cut_before(events, end));
        if (wanted)
            append_range(whole, events, start, end);
    }
    return try_events(trials, whole);
}

static GPtrArray *since_last_launch(const GPtrArray *events)
{
    GPtrArray *guess = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++) {
        if (spoor_event_restarts(events->pdata[i]))
            g_ptr_array_set_size(guess, 0);
        g_ptr_array_add(guess, events->pdata[i]);
    }
    return guess;
}

static GPtrArray *without_idle_steps(const GPtrArray *events)
{
    GPtrArray *guess = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++) {
        const SpoorEvent *event = events->pdata[i];
        if (event->hints.effect != SPOOR_EFFECT_NONE || i + 1 == events->len || spoor_event_only_looks(event))
            g_ptr_array_add(guess, events->pdata[i]);
    }
    return guess;
}

static const guint64 *node_of(const SpoorSighting *sighting, bool exact)
{
    return exact ? &sighting->content : &sighting->shape;
}

/* Typing and ticking leave the shape as it was, and yet what follows depends on them. */
static bool fills_in(const SpoorEvent *event)
{
    return event->verb == SPOOR_VERB_TYPE || spoor_event_only_looks(event) ||
           event->verb == SPOOR_VERB_LAUNCH;
}

/* A loop comes back to a screen of the shape, or with `exact` the content, that it left. */
static GPtrArray *without_loops(const GPtrArray *events, bool exact)
{
    g_autoptr(GHashTable) last_visit = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < events->len; i++) {
        const SpoorEvent *event = events->pdata[i];
        if (*node_of(&event->hints.before, exact) != 0)
            g_hash_table_insert(last_visit, (gpointer)node_of(&event->hints.before, exact),
                                GUINT_TO_POINTER(i));
    }
    GPtrArray *guess = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++) {
        const SpoorEvent *event = events->pdata[i];
        const guint64 *node = node_of(&event->hints.before, exact);
        guint last = i > 0 && !fills_in(event) ? GPOINTER_TO_UINT(g_hash_table_lookup(last_visit, node)) : 0;
        while (last > i && fills_in(events->pdata[last - 1]) &&
               *node_of(&((SpoorEvent *)events->pdata[last - 1])->hints.before, exact) == *node)
            last--;
        i = MAX(i, last);
        g_ptr_array_add(guess, events->pdata[i]);
    }
    return guess;
}

static void add_tidied(GPtrArray *guesses, const GPtrArray *events)
{
    GPtrArray *without_idle = without_idle_steps(events);
    g_ptr_array_add(guesses, without_loops(without_idle, false));
    g_ptr_array_add(guesses, without_loops(without_idle, true));
    g_ptr_array_add(guesses, without_idle);
}

static bool try_cheap_guesses(Trials *trials)
{
    const GPtrArray *events = trials->best->events;
    GPtrArray *since_launch = since_last_launch(events);
    g_autoptr(GPtrArray) guesses = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    add_tidied(guesses, since_launch);
    if (since_launch->len < events->len)
        add_tidied(guesses, events);
    g_ptr_array_add(guesses, since_launch);
    for (guint i = 0; i < guesses->len; i++)
        if (try_guess(trials, guesses->pdata[i]))
            return true;
    return false;
}

/* Replaces the steps between positions `from` and `to` by each of the graph's shortest ways. */
static bool try_shortcut(Trials *trials, const SpoorAtlas *atlas, guint from, guint to)
{
    const GPtrArray *events = trials->best->events;
    g_autoptr(GPtrArray) ways =
        spoor_atlas_ways(atlas, event_at(events, from), event_at(events, to), WAYS_TRIED);
    for (guint i = 0; i < ways->len; i++) {
        g_autoptr(GPtrArray) guess = g_ptr_array_new();
        append_range(guess, events, 0, from + 1);
        g_ptr_array_extend(guess, ways->pdata[i], NULL, NULL);
        append_range(guess, events, to, events->len);
        if (try_events(trials, guess))
            return true;
    }
    return false;
}

/* The graph's way from the end of the login, or from the launch, and then the last 1, 2 or 4 steps. */
static bool try_graph(Trials *trials, const SpoorAtlas *atlas)
{
    const GPtrArray *events = trials->best->events;
    guint lead_in = end_of_lead_in(events);
    for (guint tail = 1; tail <= LONGEST_TAIL && tail < events->len; tail *= 2) {
        guint to = events->len - tail;
        if (!can_cut_before(events, to))
            continue;
        bool has_short_lead_in = lead_in > 0 && lead_in < MIN(to, SHORT_PATH);
        if (has_short_lead_in && try_shortcut(trials, atlas, lead_in, to))
            return true;
        if (try_shortcut(trials, atlas, 0, to))
            return true;
    }
    return false;
}

/* Once a path is short, any two of its steps may have a shorter way between them. */
static bool try_inner_shortcuts(Trials *trials, const SpoorAtlas *atlas)
{
    guint length = trials->best->events->len;
    if (length > SHORT_PATH)
        return false;
    guint lead_in = end_of_lead_in(trials->best->events);
    for (guint span = length - 1; span >= 3; span--)
        for (guint from = lead_in; from + span < length && !is_over(trials); from++)
            if (try_shortcut(trials, atlas, from, from + span))
                return true;
    return false;
}

static bool try_without(Trials *trials, guint start, guint end)
{
    const GPtrArray *events = trials->best->events;
    g_autoptr(GPtrArray) guess = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++) {
        bool is_purpose =
            spoor_path_sought(trials->best) == NULL && spoor_event_only_looks(event_at(events, i));
        if (i < start || i >= end || is_purpose)
            g_ptr_array_add(guess, events->pdata[i]);
    }
    return try_guess(trials, guess);
}

/* Tries the path without each stretch of `size` steps. The launch stays, and so does the step that causes the
 * expected finding. */
static bool try_removing(Trials *trials, guint size)
{
    bool improved = false;
    guint kept_at_end = trials->best->expected != NULL ? 1 : 0;
    guint start = 1;
    while (start + kept_at_end < trials->best->events->len && !is_over(trials)) {
        guint length = trials->best->events->len;
        bool tries_every_place = length <= SHORT_PATH && size <= SMALL_STRETCH;
        if (try_without(trials, start, MIN(start + size, length - kept_at_end)))
            improved = true;
        else
            start += tries_every_place ? 1 : size;
    }
    return improved;
}

/* Delta debugging. */
static bool try_removals(Trials *trials)
{
    bool improved = false;
    guint size = MAX(1, trials->best->events->len / 2);
    for (; size > 0; size = size > SMALL_STRETCH ? size / 2 : size - 1)
        improved |= try_removing(trials, size);
    return improved;
}

static bool needed_recovery(const SpoorAttempt *attempt)
{
    for (guint i = 0; i < attempt->walked.notes->len; i++) {
        const SpoorNote *note = attempt->walked.notes->pdata[i];
        if (note->kind == SPOOR_NOTE_RECOVERY)
            return true;
    }
    return false;
}

/* Walks the whole path with every recovery, to see that it can end as recorded at all. */
static bool prove(Trials *trials, const char *target)
{
    g_autoptr(SpoorReplay) replay =
        spoor_replay_new(trials->session, trials->best, target, &(SpoorReplaySettings){.guarded = true});
    const SpoorReplayResult *result = spoor_replay_result(replay);
    while (!result->done)
        if ((trials->by_device && is_over(trials)) || !spoor_replay_advance(replay, &trials->error))
            return false;
    const SpoorAttempt *attempt = result->attempts->pdata[result->attempts->len - 1];
    if (!attempt->matched) {
        g_autofree char *headline = spoor_verdict_headline(replay);
        g_autofree char *details = spoor_verdict_details(replay, true);
        return spoor_fail(&trials->error, SPOOR_ERROR_DIVERGED,
                          "there is nothing to shrink, since it does not end as recorded\n%s\n%s", headline,
                          g_strchomp(details));
    }
    const SpoorEvent *last = event_at(trials->best->events, trials->best->events->len - 1);
    trials->exact = last->hints.after.content == spoor_screen_content(spoor_session_screen(trials->session));
    /* The steps that were taken leave out the recoveries, and so may not be enough by themselves. */
    bool keeps_all = spoor_path_sought(trials->best) != NULL && needed_recovery(attempt);
    spoor_path_free(trials->best);
    trials->best = spoor_path_copy(keeps_all ? result->mended : result->taken);
    trials->racing = attempt->mode == SPOOR_REPLAY_TIMED;
    trials->proven = true;
    return true;
}

static bool improve(Trials *trials, const SpoorAtlas *atlas)
{
    if (is_over(trials))
        return false;
    return try_graph(trials, atlas) || try_cheap_guesses(trials) || try_removals(trials) ||
           try_inner_shortcuts(trials, atlas);
}

static void search(Trials *trials, const char *target)
{
    g_autoptr(SpoorAtlas) atlas =
        spoor_atlas_new(spoor_session_library(trials->session), trials->best, &trials->error);
    if (atlas == NULL)
        return;
    /* A short guess that brings the finding saves walking the whole path. */
    bool may_guess = trials->best->expected != NULL && trials->best->events->len > 1;
    bool guessed = may_guess && (try_graph(trials, atlas) || try_cheap_guesses(trials));
    if (trials->error != NULL || (!guessed && !prove(trials, target)))
        return;
    /* A trial can fail by bad luck, so once nothing more goes, everything that failed gets a second one. */
    for (; trials->most_failures <= 2; trials->most_failures++)
        while (improve(trials, atlas))
            continue;
}

SpoorShortening spoor_shorten(SpoorSession *session, const SpoorPath *path, const char *target,
                              gint64 budget_ms, bool by_device, GError **error)
{
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Trials trials = {
        .session = session,
        .best = spoor_path_copy(path),
        .by_device = by_device,
        .tried = tried,
        .most_failures = 1,
        .exact = true,
    };
    trials.deadline_ms = now_ms(&trials) + budget_ms;
    search(&trials, target);
    if (!trials.proven)
        g_clear_pointer(&trials.best, spoor_path_free);
    bool out_of_time = trials.error == NULL && is_over(&trials);
    if (trials.error != NULL)
        g_propagate_error(error, trials.error);
    return (SpoorShortening){.path = trials.best, .trials = trials.count, .out_of_time = out_of_time};
}
