#include "sim/actions.h"

#include "base/limits.h"
#include "screen/activity.h"

enum {
    MAX_CALL_DEPTH = 200,
    MAX_ACTIONS = 10000, /* for one input or timer */
    MAX_TIMERS = 100,
    SHORTEST_TIMER_MS = 50,
    MAX_LIST_ITEMS = 200,
};

/* The positions of the choices of `stack`. */
typedef enum {
    STACK_PUSH,
    STACK_REPLACE,
    STACK_RETURN,
    STACK_CLEAR,
} StackUse;

typedef struct {
    SpoorSimProcess *process;
    int depth, actions;
} Run;

static void run_block(Run *run, const SpoorSimElement *element);

static const char *front_activity(const SpoorSimProcess *process)
{
    const SpoorSimWindow *top = spoor_sim_process_top(process);
    return (top != NULL ? top->activity : process->model->launcher)->class_name;
}

static void fail_app(SpoorSimProcess *process, SpoorSimCrash crash)
{
    crash.package = process->model->package;
    crash.activity = front_activity(process);
    spoor_sim_system_fail(process->system, &crash);
    if (crash.kind != SPOOR_FAILURE_ANR || process->stack->len == 0) {
        process->system->not_responding = false;
        spoor_sim_process_kill(process, false);
    }
}

static void crash(SpoorSimProcess *process, const SpoorSimElement *action)
{
    const SpoorSimAttribute *kind = spoor_sim_attribute(action, "kind");
    g_autofree char *message = spoor_sim_text(process, action, "message");
    g_autofree char *frame = spoor_sim_text(process, action, "at");
    SpoorSimCrash report = {
        .exception = spoor_sim_word(action, "exception"), .message = message, .frame = frame};
    report.kind = kind != NULL ? (SpoorFailureKind)kind->number : SPOOR_FAILURE_JAVA;
    fail_app(process, report);
}

/* Closes the windows above the activity's, if it has one. */
static bool return_to(SpoorSimProcess *process, const SpoorSimElement *activity)
{
    for (guint i = process->stack->len; i-- > 0;) {
        SpoorSimWindow *window = process->stack->pdata[i];
        if (window->activity == activity) {
            window->overlay = NULL;
            g_ptr_array_set_size(process->stack, (int)i + 1);
            return true;
        }
    }
    return false;
}

static void go(Run *run, const SpoorSimElement *activity, StackUse use)
{
    SpoorSimProcess *process = run->process;
    if (!spoor_sim_applies(process, activity)) {
        fail_app(process, (SpoorSimCrash){.exception = "android.content.ActivityNotFoundException",
                                          .message = activity->class_name});
        return;
    }
    if (use == STACK_RETURN && return_to(process, activity))
        return;
    if (use == STACK_CLEAR || (use == STACK_REPLACE && process->stack->len > 0))
        g_ptr_array_set_size(process->stack, use == STACK_CLEAR ? 0 : (int)process->stack->len - 1);
    spoor_sim_process_push(process, activity);
    if (g_str_equal(activity->package, process->model->package))
        spoor_sim_system_log(process->system, 'D', spoor_activity_short(activity->class_name), "onCreate");
    const SpoorSimElement *handler = spoor_sim_find_handler(process, activity, "open");
    if (handler != NULL)
        run_block(run, handler);
}

static void edit_list(SpoorSimProcess *process, const SpoorSimElement *action)
{
    int slot = spoor_sim_attribute(action, "var")->number;
    g_autofree char *text = spoor_sim_text(process, action, "value");
    g_autoptr(GString) value = g_string_new(text);
    g_string_replace(value, "|", "\u00a6", 0);

    g_auto(GStrv) items = g_strsplit(process->values[slot], "|", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **item = items; *item != NULL; item++) {
        if (action->tag == SPOOR_TAG_APPEND || !g_str_equal(*item, value->str))
            g_ptr_array_add(kept, *item);
    }
    if (action->tag == SPOOR_TAG_APPEND)
        g_ptr_array_add(kept, value->str);

    guint first = kept->len;
    for (gsize bytes = 0; first > 0 && kept->len - first < MAX_LIST_ITEMS && bytes < SPOOR_MAX_LINE_BYTES;)
        bytes += strlen(kept->pdata[--first]);
    g_ptr_array_add(kept, NULL);
    spoor_sim_process_set(process, slot, g_strjoinv("|", (char **)kept->pdata + first));
}

static void set_timer(SpoorSimProcess *process, const SpoorSimElement *action)
{
    const SpoorSimWindow *top = spoor_sim_process_top(process);
    int ms = spoor_sim_number(process, action, "ms", 0);
    SpoorSimTimer timer = {.due_ms = process->system->now_ms + MAX(ms, SHORTEST_TIMER_MS),
                           .actions = action,
                           .window = top != NULL ? top->serial : 0};
    guint position = process->timers->len;
    if (position >= MAX_TIMERS)
        return;
    while (position > 0 && g_array_index(process->timers, SpoorSimTimer, position - 1).due_ms > timer.due_ms)
        position--;
    g_array_insert_val(process->timers, position, timer);
}

static void show_overlay(SpoorSimProcess *process, const SpoorSimElement *overlay)
{
    SpoorSimWindow *top = spoor_sim_process_top(process);
    if (top != NULL) {
        top->overlay = overlay;
        top->focus = (SpoorSimPlace){0};
        process->windows_opened++;
    }
}

static void log_line(SpoorSimProcess *process, const SpoorSimElement *action)
{
    const SpoorSimAttribute *level = spoor_sim_attribute(action, "level");
    g_autofree char *text = spoor_sim_text(process, action, "text");
    spoor_sim_system_log(process->system, level != NULL ? g_ascii_toupper(level->text[0]) : 'I',
                         spoor_activity_short(front_activity(process)), text);
}

static void run_action(Run *run, const SpoorSimElement *action)
{
    SpoorSimProcess *process = run->process;
    const SpoorSimAttribute *stack = spoor_sim_attribute(action, "stack");
    char *value = NULL;
    switch (action->tag) {
    case SPOOR_TAG_GO:
        go(run, spoor_sim_attribute(action, "to")->target,
           stack != NULL ? (StackUse)stack->number : STACK_PUSH);
        break;
    case SPOOR_TAG_BACK:
        if (process->stack->len > 0)
            g_ptr_array_set_size(process->stack, (int)process->stack->len - 1);
        break;
    case SPOOR_TAG_SET:
        value = spoor_sim_text(process, action, "value");
        spoor_sim_process_set(process, spoor_sim_attribute(action, "var")->number,
                              value != NULL ? value : g_strdup(""));
        break;
    case SPOOR_TAG_APPEND:
    case SPOOR_TAG_REMOVE:
        edit_list(process, action);
        break;
    case SPOOR_TAG_RUN:
        run_block(run, spoor_sim_attribute(action, "routine")->target);
        break;
    case SPOOR_TAG_AFTER:
        set_timer(process, action);
        break;
    case SPOOR_TAG_PERMISSION:
        if (g_hash_table_contains(process->granted, spoor_sim_word(action, "text")))
            run_block(run, action);
        else
            show_overlay(process, action);
        break;
    case SPOOR_TAG_PICKER:
    case SPOOR_TAG_DIALOG:
    case SPOOR_TAG_MENU:
        show_overlay(process, action);
        break;
    case SPOOR_TAG_FREEZE:
        process->system->frozen_ms = spoor_sim_number(process, action, "ms", 0);
        break;
    case SPOOR_TAG_LOG:
        log_line(process, action);
        break;
    case SPOOR_TAG_CRASH:
        crash(process, action);
        break;
    default:
        run_block(run, action);
    }
}

static bool can_go_on(const Run *run)
{
    return run->process->alive && !run->process->system->not_responding;
}

static void run_block(Run *run, const SpoorSimElement *element)
{
    if (run->depth >= MAX_CALL_DEPTH || run->actions >= MAX_ACTIONS) {
        g_autofree char *message = g_strdup_printf("the model does not get past line %d", element->line);
        fail_app(run->process,
                 (SpoorSimCrash){.exception = "java.lang.StackOverflowError", .message = message});
        return;
    }
    run->depth++;
    bool branch_taken = false;
    for (const SpoorSimElement *action = element->children; action != NULL && can_go_on(run);
         action = action->next) {
        run->actions++;
        if (!spoor_sim_has_role(action, SPOOR_SIM_ROLE_ACTION) ||
            (action->tag == SPOOR_TAG_ELSE && branch_taken))
            continue;
        branch_taken = spoor_sim_applies(run->process, action);
        if (branch_taken)
            run_action(run, action);
    }
    const SpoorSimAttribute *destination = spoor_sim_attribute(element, "go");
    if (destination != NULL && can_go_on(run))
        go(run, destination->target, STACK_PUSH);
    run->depth--;
}

void spoor_sim_run(SpoorSimProcess *process, const SpoorSimElement *element)
{
    Run run = {.process = process};
    spoor_sim_process_read_system(process);
    run_block(&run, element);
}

/* On a match, `event.match` becomes the pattern's first group, or else all that it matched. */
static bool matches_event(SpoorSimProcess *process, const SpoorSimElement *handler)
{
    const SpoorSimAttribute *match = spoor_sim_attribute(handler, "match");
    const char *url = spoor_sim_word(handler, "url");
    const char *text = process->values[SPOOR_SLOT_EVENT_TEXT];
    if (match == NULL)
        return url == NULL || g_str_has_prefix(text, url);
    g_autoptr(GMatchInfo) found = NULL;
    if (!g_regex_match(match->pattern, text, 0, &found))
        return false;
    char *part = g_match_info_fetch(found, g_match_info_get_match_count(found) > 1 ? 1 : 0);
    spoor_sim_process_set(process, SPOOR_SLOT_EVENT_MATCH, part != NULL ? part : g_strdup(""));
    return true;
}

const SpoorSimElement *spoor_sim_find_handler(SpoorSimProcess *process, const SpoorSimElement *owner,
                                              const char *event)
{
    for (const SpoorSimElement *child = owner->children; child != NULL; child = child->next) {
        if (spoor_sim_handles(child, event) && matches_event(process, child) &&
            spoor_sim_applies(process, child))
            return child;
    }
    return NULL;
}

bool spoor_sim_fire(SpoorSimProcess *process, const SpoorSimElement *owner, const char *event)
{
    spoor_sim_process_read_system(process);
    const SpoorSimElement *handler = spoor_sim_find_handler(process, owner, event);
    if (handler != NULL)
        spoor_sim_run(process, handler);
    return handler != NULL;
}

void spoor_sim_launch(SpoorSimProcess *process)
{
    Run run = {.process = process};
    process->alive = true;
    spoor_sim_process_read_system(process);
    go(&run, process->model->launcher, STACK_PUSH);
}

static bool is_open(const SpoorSimProcess *process, guint64 window)
{
    for (guint i = 0; i < process->stack->len; i++) {
        if (((const SpoorSimWindow *)process->stack->pdata[i])->serial == window)
            return true;
    }
    return window == 0;
}

bool spoor_sim_run_timers(SpoorSimProcess *process, gint64 until_ms)
{
    bool ran = false;
    while (process->timers->len > 0 && !process->system->not_responding) {
        SpoorSimTimer timer = g_array_index(process->timers, SpoorSimTimer, 0);
        if (timer.due_ms > until_ms)
            break;
        g_array_remove_index(process->timers, 0);
        process->system->now_ms = MAX(process->system->now_ms, timer.due_ms);
        if (is_open(process, timer.window)) {
            spoor_sim_run(process, timer.actions);
            ran = true;
        }
    }
    return ran;
}
