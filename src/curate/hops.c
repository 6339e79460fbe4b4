#include "curate/hops.h"

#include "base/hash.h"
#include "graph/back_stack.h"
#include "path/words.h"
#include "screen/meaning.h"
#include "screen/widget.h"

enum {
    STEPS_AT_ONCE = 5000,
    LONGEST_HOP = 20,
    LONGEST_HISTORY = 300,
};

typedef struct {
    gint64 run;
    const SpoorNode *to;
} Outcome;

typedef struct {
    SpoorHops *graph;
    const SpoorRun *run;
    SpoorHop hop;                /* the one under way; its `logged_in` lasts from run to run, as data does */
    const SpoorNode *login_form; /* nullable */
    SpoorBackStack stack; /* of pages, by their ids, and outside the app of interned names of activities */
    const void *left;     /* the place that was left last; nullable */
    SpoorNode *origin;    /* where the run started; NULL once `history` is of no use */
    GPtrArray *history;   /* of SpoorStep: those since then that did something */
    GHashTable *typed;    /* the texts that the runs have typed so far */
    GHashTable
        *drafts; /* from a page's id to the steps that filled in its form, while that still holds them */
} Reader;

/* How a shape was seen. These flags are its node's data. */
enum {
    SEEN_LOGGED_OUT = 1 << 0,
    SEEN_LOGGED_IN = 1 << 1,
};

static int seen_as(const SpoorNode *node)
{
    return GPOINTER_TO_INT(node->data);
}

static void free_hop(gpointer data)
{
    SpoorHop *hop = data;
    g_ptr_array_unref(hop->steps);
    g_free(hop);
}

void spoor_hops_free(SpoorHops *graph)
{
    spoor_graph_free(graph->shapes);
    g_hash_table_unref(graph->outcomes);
    g_ptr_array_unref(graph->starts);
    g_free(graph);
}

static GPtrArray *new_steps(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)spoor_step_unref);
}

const SpoorStep *spoor_hop_last_step(const SpoorHop *hop)
{
    return hop->steps->pdata[hop->steps->len - 1];
}

static guint64 hash_action(guint64 place, const SpoorEvent *event)
{
    g_autofree char *selector = spoor_selector_format(&event->selector);
    return spoor_hash_text(spoor_hash_number(spoor_hash_number(SPOOR_HASH_SEED, place), event->verb),
                           selector);
}

/* A way from cleared data meets the app as a run first found it, and any other way as it was last found. */
static bool supersedes(const SpoorRun *run, gint64 earlier_run)
{
    return earlier_run != run->id || run->reset != SPOOR_RESET_CLEAR;
}

static const Outcome *outcome_of(const SpoorHops *graph, guint64 action, bool logged_in)
{
    return g_hash_table_lookup(graph->outcomes, &(guint64){spoor_hash_number(action, logged_in)});
}

bool spoor_hop_is_usual(const SpoorHops *graph, const SpoorHop *hop, bool logged_in)
{
    const Outcome *outcome = outcome_of(graph, hop->action, logged_in);
    return (outcome != NULL ? outcome : outcome_of(graph, hop->action, hop->logged_in))->to == hop->to;
}

static void note_outcome(const Reader *reader)
{
    const SpoorHop *hop = &reader->hop;
    const Outcome *known = outcome_of(reader->graph, hop->action, hop->logged_in);
    guint64 key = spoor_hash_number(hop->action, hop->logged_in);
    if (known == NULL || supersedes(reader->run, known->run))
        g_hash_table_insert(reader->graph->outcomes, g_memdup2(&key, sizeof key),
                            g_memdup2(&(Outcome){reader->run->id, hop->to}, sizeof(Outcome)));
}

/* Whether the step went back: by a key, by a launch, or to a page that lay below. One that is opened
 * twice puts the stack out, so the page that was just left counts as below too. */
static bool goes_back(Reader *reader, const SpoorStep *step)
{
    const SpoorEvent *event = step->event;
    const void *place = step->page != 0
                            ? GSIZE_TO_POINTER(step->page)
                            : (const void *)g_intern_string(
                                  event->hints.after.activity != NULL ? event->hints.after.activity : "");
    if (spoor_event_restarts(event))
        reader->stack = (SpoorBackStack){0};
    bool back = event->verb == SPOOR_VERB_BACK || event->verb == SPOOR_VERB_LAUNCH;
    const void *front = spoor_back_stack_peek(&reader->stack, 0);
    if (front == place)
        return back;
    /* A link puts its page on top of all that was open, which the stack cannot tell. */
    back |= !step->new_page && event->hints.widget.label != NULL &&
            spoor_text_means(event->hints.widget.label, SPOOR_MEANING_EXIT);
    back |= spoor_back_stack_enter(&reader->stack, place) || reader->left == place;
    reader->left = front;
    return back;
}

/* Takes the steps of the hop under way. Of hops that are alike, the shortest stays. */
static SpoorHop *keep_hop(Reader *reader)
{
    SpoorHop *hop = &reader->hop;
    guint64 key = spoor_hash_number(spoor_hash_number(hop->action, hop->to->key),
                                    hop->returns | hop->logged_in << 1 | hop->logs_in << 2 | hop->whole << 3);
    SpoorGraph *shapes = reader->graph->shapes;
    /* No screen has the shape 0, so no way takes a start for a later hop. */
    SpoorGraphEdge *edge =
        spoor_graph_edge(shapes, hop->from != NULL ? hop->from : spoor_graph_node(shapes, 0), key);
    SpoorHop *kept = edge->data;
    if (kept == NULL) {
        edge->data = kept = g_memdup2(hop, sizeof *hop);
        spoor_outcomes_add(&edge->outcomes, hop->to, 1);
    } else if (hop->steps->len < kept->steps->len + supersedes(reader->run, spoor_hop_last_step(kept)->run)) {
        g_ptr_array_unref(kept->steps);
        *kept = *hop;
    } else {
        g_ptr_array_unref(hop->steps);
    }
    hop->steps = new_steps();
    return kept;
}

static void note_start(const Reader *reader, SpoorHop *start, const SpoorStep *step)
{
    SpoorHops *graph = reader->graph;
    g_ptr_array_remove(graph->starts, start);
    g_ptr_array_add(graph->starts, start);
    if (graph->first == NULL || start->reset == SPOOR_RESET_CLEAR)
        graph->first = start;
    if (graph->latest == NULL || (!reader->run->foreign && step->event->hints.chooser != SPOOR_BY_REPLAY))
        graph->latest = start;
}

static bool did_nothing(const SpoorEvent *event)
{
    return event->hints.before.digest == event->hints.after.digest && event->verb != SPOOR_VERB_TYPE &&
           !spoor_event_restarts(event) && !spoor_verb_spec(event->verb)->intervention;
}

/* A restart in a run that cleared the app's data may rest on all that the run did before it. */
static bool starts_afresh(const SpoorRun *run, const SpoorStep *step)
{
    return spoor_event_restarts(step->event) &&
           (step->number == 1 || run->reset != SPOOR_RESET_CLEAR || spoor_event_clears_data(step->event));
}

/* NULL where no way should lead. Where another app's screen, such as a permission dialog, leads depends on
 * what brought it up, so it is a node apart for each such event. */
static SpoorNode *arrival_of(SpoorHops *graph, SpoorNode *from, const SpoorStep *step)
{
    const SpoorHints *hints = &step->event->hints;
    if (hints->after.shape == 0 || step->crash != 0)
        return NULL;
    if (step->ends_in_app || from == NULL)
        return spoor_graph_node(graph->shapes, spoor_hash_number(hints->after.shape, step->page));
    if (hints->after.shape == hints->before.shape)
        return from;
    return spoor_graph_node(graph->shapes,
                            hash_action(spoor_hash_number(hints->after.shape, from->key), step->event));
}

static void begin_start(Reader *reader, const SpoorStep *step)
{
    SpoorHop *hop = &reader->hop;
    bool clears = reader->run->reset == SPOOR_RESET_CLEAR || spoor_event_clears_data(step->event);
    hop->from = NULL;
    hop->reset = clears ? SPOOR_RESET_CLEAR : SPOOR_RESET_RESTART;
    hop->logs_in = false;
    g_ptr_array_set_size(hop->steps, 0);
    /* Between runs, someone may have logged in or out, or taken another device. */
    if (clears)
        hop->logged_in = false;
    else if (step->number == 1 && hop->to != NULL &&
             (seen_as(hop->to) == SEEN_LOGGED_IN || seen_as(hop->to) == SEEN_LOGGED_OUT))
        hop->logged_in = seen_as(hop->to) == SEEN_LOGGED_IN;
}

/* The next hop sets out from where this one ended. */
static void arrive(Reader *reader, const SpoorStep *step)
{
    SpoorHop *hop = &reader->hop;
    if (hop->logs_in && !hop->logged_in && !hop->whole)
        reader->login_form = hop->from;
    hop->logged_in = (hop->logged_in || hop->logs_in) && (hop->to == NULL || hop->to != reader->login_form);
    if (hop->to != NULL)
        hop->to->data =
            GINT_TO_POINTER(seen_as(hop->to) | (hop->logged_in ? SEEN_LOGGED_IN : SEEN_LOGGED_OUT));
    g_ptr_array_set_size(hop->steps, 0);
    hop->from = hop->to;
    hop->content = step->event->hints.after.content;
    hop->logs_in = false;
}

static void add_to_history(Reader *reader, SpoorStep *step, bool start)
{
    if (start || step->crash != 0 || reader->history->len == LONGEST_HISTORY) {
        reader->origin = start ? reader->hop.to : NULL;
        g_ptr_array_set_size(reader->history, 0);
    } else if (reader->origin != NULL && !did_nothing(step->event)) {
        g_ptr_array_add(reader->history, spoor_step_ref(step));
    }
}

/* What a restart is the first to show may rest on anything that the run did before it, so the hop holds all
 * of that. */
static void take_in_history(Reader *reader)
{
    SpoorHop *hop = &reader->hop;
    g_ptr_array_set_size(hop->steps, 0);
    for (guint i = 0; i < reader->history->len; i++)
        g_ptr_array_add(hop->steps, spoor_step_ref(reader->history->pdata[i]));
    hop->from = reader->origin;
    hop->content = ((const SpoorStep *)hop->steps->pdata[0])->event->hints.before.content;
    hop->logs_in = hop->logged_in;
    hop->logged_in = false;
    hop->whole = true;
}

static void add_step(SpoorHop *hop, SpoorStep *step)
{
    g_ptr_array_add(hop->steps, spoor_step_ref(step));
    hop->logs_in |= spoor_event_uses_secret(step->event);
    if (hop->steps->len > LONGEST_HOP)
        g_ptr_array_remove_index(hop->steps, 0);
}

/* A label that a run typed, such as the user's name, is another on another phone. An id is not. */
static void aim_past_typed_text(Reader *reader, SpoorLibrary *library, SpoorEvent *event)
{
    SpoorFingerprint *seen = &event->hints.widget;
    if (event->verb == SPOOR_VERB_TYPE && !spoor_event_uses_secret(event))
        g_hash_table_add(reader->typed, g_strdup(spoor_event_argument(event, 0)));
    if (!spoor_event_is_tap(event) || event->once || event->hints.chooser != SPOOR_BY_EXPLORER ||
        seen->id == NULL || seen->label == NULL || !g_hash_table_contains(reader->typed, seen->label))
        return;
    g_autoptr(SpoorScreen) screen = spoor_library_screen(library, event->hints.before.digest);
    SpoorLocation found =
        screen != NULL ? spoor_locate(screen, &(SpoorSelector){.id = seen->id}, NULL) : (SpoorLocation){0};
    if (found.how != SPOOR_LOCATED_EXACTLY || spoor_widget_row(found.widget) != NULL)
        return;
    spoor_selector_clear(&event->selector);
    event->selector = (SpoorSelector){.id = g_strdup(seen->id)};
    g_clear_pointer(&seen->label, g_free);
    g_clear_pointer(&seen->near, g_free);
}

static bool sends_form(const SpoorEvent *event)
{
    const char *label = event->hints.widget.label;
    return event->verb == SPOOR_VERB_TAP && label != NULL &&
           (spoor_text_meanings(label) &
            (SPOOR_MEANINGS(SUBMIT) | SPOOR_MEANINGS(GO_ON) | SPOOR_MEANINGS(SAVE) | SPOOR_MEANINGS(LOG_IN) |
             SPOOR_MEANINGS(SIGN_UP)));
}

/* A form keeps what was filled in while a dialog or another page lies over it, so its button needs those
 * steps too. Call it as the hop under way ends. */
static void take_in_draft(Reader *reader, const SpoorStep *step)
{
    SpoorHop *hop = &reader->hop;
    void *page = GSIZE_TO_POINTER(step->from_page);
    GPtrArray *draft = g_hash_table_lookup(reader->drafts, page);
    if (draft == NULL)
        g_hash_table_insert(reader->drafts, page, draft = new_steps());
    guint earlier = draft->len;
    for (guint i = 0; i + 1 < hop->steps->len && !hop->whole && draft->len < LONGEST_HOP; i++)
        g_ptr_array_add(draft, spoor_step_ref(hop->steps->pdata[i]));
    for (guint i = 0; i < earlier && sends_form(step->event); i++) {
        g_ptr_array_insert(hop->steps, (int)i, spoor_step_ref(draft->pdata[i]));
        hop->content = ((const SpoorStep *)draft->pdata[0])->event->hints.before.content;
    }
    if (step->page != step->from_page && !hop->returns)
        g_hash_table_remove(reader->drafts, GSIZE_TO_POINTER(step->page));
    /* Steps that were taken on another shape of the page may not fit this one. */
    if (step->page == step->from_page)
        g_hash_table_remove(reader->drafts, page);
    if (spoor_event_restarts(step->event))
        g_hash_table_remove_all(reader->drafts);
}

static void follow(Reader *reader, SpoorStep *step)
{
    SpoorHop *hop = &reader->hop;
    bool start = starts_afresh(reader->run, step);
    hop->to = arrival_of(reader->graph, hop->from, step);
    if (start)
        begin_start(reader, step);
    add_to_history(reader, step, start);
    hop->returns = goes_back(reader, step);
    hop->whole = false;
    bool first_sight = hop->to != NULL && seen_as(hop->to) == 0;
    if (!start && spoor_event_restarts(step->event) && reader->history->len > 0 && first_sight)
        take_in_history(reader);
    else if (hop->to != hop->from || !did_nothing(step->event))
        add_step(hop, step);
    bool placed = hop->to != NULL && (start || hop->from != NULL);
    if (placed) {
        hop->action = hash_action(start ? hop->reset : hop->from->key, step->event);
        note_outcome(reader);
    }
    if (hop->to == hop->from)
        return;
    take_in_draft(reader, step);
    SpoorHop *kept = placed ? keep_hop(reader) : NULL;
    if (kept != NULL && start)
        note_start(reader, kept, step);
    arrive(reader, step);
}

static bool read_run(Reader *reader, SpoorLibrary *library, const SpoorRun *run, GError **error)
{
    reader->run = run;
    reader->hop =
        (SpoorHop){.steps = new_steps(), .logged_in = reader->hop.logged_in, .foreign = run->foreign};
    reader->origin = NULL;
    reader->stack = (SpoorBackStack){0};
    reader->left = NULL;
    G_GNUC_UNUSED g_autoptr(GPtrArray) history = reader->history = new_steps();
    bool read = true;
    for (int first = 1; first <= run->last_number && read; first += STEPS_AT_ONCE) {
        g_autoptr(GPtrArray) steps =
            spoor_library_steps(library, run->id, first, first + STEPS_AT_ONCE - 1, error);
        read = steps != NULL;
        for (guint i = 0; read && i < steps->len; i++) {
            aim_past_typed_text(reader, library, ((SpoorStep *)steps->pdata[i])->event);
            follow(reader, steps->pdata[i]);
        }
    }
    g_ptr_array_unref(reader->hop.steps);
    return read;
}

SpoorHops *spoor_hops_read(SpoorLibrary *library, const char *package, GError **error)
{
    g_autoptr(GPtrArray) runs = spoor_library_runs(library, package, 0, error);
    if (runs == NULL)
        return NULL;
    g_autoptr(SpoorHops) graph = g_new0(SpoorHops, 1);
    *graph = (SpoorHops){.shapes = spoor_graph_new(NULL, free_hop),
                         .outcomes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
                         .starts = g_ptr_array_new()};
    g_autoptr(GHashTable) typed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) drafts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Reader reader = {.graph = graph, .typed = typed, .drafts = drafts};
    for (guint i = runs->len; i > 0; i--)
        if (!read_run(&reader, library, runs->pdata[i - 1], error))
            return NULL;
    return g_steal_pointer(&graph);
}
