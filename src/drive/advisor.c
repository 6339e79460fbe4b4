#include "drive/advisor.h"

#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "drive/advice.h"
#include "library/coverage.h"
#include "library/paths.h"
#include "library/runs.h"
#include "replay/recovery.h"
#include "run/pipeline.h"
#include "screen/widget.h"

enum {
    MOST_ROUNDS = 3,   /* for one need; more wrong passwords could lock the account */
    MOST_FAILURES = 3, /* of the program, in a row */
    LONGEST_SLUG = 40,
};

/* A need or a goal, until it is met or given up. */
typedef struct {
    const SpoorNeed *need;
    char *goal;
    SpoorPath *known_way; /* to the goal, until it has been tried; nullable */
    gint64 page;          /* where the need arose */
    guint64 key;          /* of the need, in the library */
    int first_step;       /* the number of its first step */
    int pages_before;
    int rounds;
    char *complaint; /* about the last answer; nullable */
} Task;

struct SpoorAdvisor {
    SpoorSession *session;
    SpoorRules *rules;
    SpoorAdviceRunner *run;
    void *data;
    SpoorHostCommand program; /* its argv is NULL if there is none */
    int calls_left;
    int failures;
    Task task;
};

SpoorAdvisor *spoor_advisor_new(SpoorSession *session, SpoorRules *rules)
{
    SpoorAdvisor *advisor = g_new(SpoorAdvisor, 1);
    *advisor = (SpoorAdvisor){.session = session, .rules = rules};
    return advisor;
}

static void end_task(Task *task)
{
    g_free(task->goal);
    g_free(task->complaint);
    g_clear_pointer(&task->known_way, spoor_path_free);
    *task = (Task){0};
}

void spoor_advisor_free(SpoorAdvisor *advisor)
{
    end_task(&advisor->task);
    spoor_host_command_clear(&advisor->program);
    g_free(advisor);
}

void spoor_advisor_set_runner(SpoorAdvisor *advisor, SpoorAdviceRunner *run, void *data)
{
    advisor->run = run;
    advisor->data = data;
}

void spoor_advisor_set_program(SpoorAdvisor *advisor, SpoorHostCommand *program, int calls)
{
    spoor_host_command_clear(&advisor->program);
    advisor->program = *program;
    program->argv = NULL;
    advisor->calls_left = calls;
    advisor->failures = 0;
}

bool spoor_advisor_can_help(const SpoorAdvisor *advisor)
{
    return advisor->program.argv != NULL && advisor->calls_left > 0 && advisor->failures < MOST_FAILURES;
}

bool spoor_advisor_has_work(const SpoorAdvisor *advisor)
{
    return advisor->task.need != NULL || advisor->task.goal != NULL;
}

static void give_up(SpoorAdvisor *advisor, const char *why)
{
    if (advisor->task.goal != NULL) {
        g_autofree char *text = g_strdup_printf("the goal '%s' was not reached: %s", advisor->task.goal, why);
        g_warning("%s", text);
        spoor_session_set_untested(advisor->session, text);
    }
    end_task(&advisor->task);
}

void spoor_advisor_rest(SpoorAdvisor *advisor)
{
    give_up(advisor, "the run ended first");
}

/* Another build, or another advisor, may have another answer. */
static guint64 question_key(const SpoorAdvisor *advisor, const SpoorNeed *need)
{
    SpoorPages *pages = spoor_explorer_pages(spoor_session_explorer(advisor->session));
    guint64 page = spoor_pages_place(pages, spoor_session_screen(advisor->session), NULL, NULL)->key;
    const SpoorApp *app = spoor_session_app(advisor->session);
    guint64 key = spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, app->package), app->build);
    for (char **word = advisor->program.argv; *word != NULL; word++)
        key = spoor_hash_text(key, *word);
    return spoor_hash_number(spoor_hash_text(key, need->name), page);
}

void spoor_advisor_take_need(SpoorAdvisor *advisor, const SpoorNeed *need)
{
    SpoorSession *session = advisor->session;
    guint64 key = question_key(advisor, need);
    if (spoor_library_was_asked(spoor_session_library(session), key))
        return;
    const SpoorTally *tally = spoor_session_tally(session);
    advisor->task = (Task){.need = need,
                           .page = spoor_session_page(session, NULL),
                           .key = key,
                           .first_step = tally->number + 1,
                           .pages_before = tally->pages};
}

/* Goals that begin alike differ in the number. */
static char *goal_path_name(const char *goal)
{
    g_autofree char *lower = g_utf8_strdown(goal, -1);
    g_autoptr(GRegex) others = g_regex_new("[^\\p{L}\\p{N}]+", 0, 0, NULL);
    g_autofree char *slug = g_regex_replace_literal(others, lower, -1, 0, "-", 0, NULL);
    if (g_utf8_strlen(slug, -1) <= LONGEST_SLUG)
        return g_strconcat("goal-", slug, NULL);
    g_autofree char *start = g_utf8_substring(slug, 0, LONGEST_SLUG);
    return g_strdup_printf("goal-%s-%04x", start, (guint)(spoor_hash_text(SPOOR_HASH_SEED, goal) & 0xffff));
}

/* The name alone is no proof: the tester may have a path of their own that is called so. */
static SpoorPath *find_known_way(SpoorSession *session, const char *goal)
{
    SpoorPathFilter filter = {.tag = SPOOR_ADVICE_TAG, .package = spoor_session_app(session)->package};
    g_autoptr(GPtrArray) paths = spoor_library_paths(spoor_session_library(session), &filter, NULL);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const SpoorPathInfo *info = paths->pdata[i];
        if (g_strcmp0(info->note, goal) == 0)
            return spoor_library_path(spoor_session_library(session), info->target, NULL);
    }
    return NULL;
}

bool spoor_advisor_take_goal(SpoorAdvisor *advisor, const char *goal, GError **error)
{
    g_autofree char *plain = g_strstrip(g_strdelimit(g_utf8_make_valid(goal, -1), "\r\n\t", ' '));
    spoor_secrets_blank(spoor_session_secrets(advisor->session), &plain);
    g_autoptr(SpoorPath) way = find_known_way(advisor->session, plain);
    if (*plain == '\0')
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the goal is empty; say it in words");
    if (way == NULL && advisor->program.argv == NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "a goal needs an advisor; add 'advisor run PROGRAM' to the rc file");
    end_task(&advisor->task);
    advisor->task = (Task){.goal = g_steal_pointer(&plain), .known_way = g_steal_pointer(&way)};
    return true;
}

/* The steps from `first` on, or NULL if a later run could not take them. That is no error. */
static bool cut_advice(SpoorSession *session, int first, SpoorPath **path, GError **error)
{
    *path = spoor_library_cut(spoor_session_library(session), spoor_session_run(session), first,
                              spoor_session_tally(session)->number, error);
    if (*path == NULL)
        return false;
    spoor_path_add_tag(*path, SPOOR_ADVICE_TAG);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < (*path)->events->len; i++)
        spoor_event_list_secrets((*path)->events->pdata[i], names);
    for (guint i = 0; i < names->len; i++) {
        if (!spoor_secrets_lasts(spoor_session_secrets(session), names->pdata[i])) {
            g_warning("the advice is not kept, since a later run will not know $%s; give that a 'secret' "
                      "line in the rc file",
                      (const char *)names->pdata[i]);
            g_clear_pointer(path, spoor_path_free);
            break;
        }
    }
    return true;
}

static bool keep_goal(SpoorAdvisor *advisor, GError **error)
{
    SpoorSession *session = advisor->session;
    SpoorLibrary *library = spoor_session_library(session);
    g_autoptr(SpoorPath) path = NULL;
    g_autoptr(SpoorPath) old = find_known_way(session, advisor->task.goal);
    spoor_session_say(session, "the advisor says that the goal is reached");
    if (!cut_advice(session, spoor_session_tally(session)->launch, &path, error))
        return false;
    if (path != NULL) {
        g_autofree char *wanted = goal_path_name(advisor->task.goal);
        spoor_text_take(&path->name, old != NULL ? g_strdup(old->name)
                                                 : spoor_library_free_name(library, path->package, wanted));
        path->note = g_strdup(advisor->task.goal);
        if (!spoor_library_save_path(library, path, old != NULL, error))
            return false;
        spoor_session_say(session, "the way there is kept as the path %s", path->name);
    }
    end_task(&advisor->task);
    return true;
}

/* Advice that was not kept for lack of a secret must be asked for again. */
static bool end_need(SpoorAdvisor *advisor, bool met, GError **error)
{
    SpoorSession *session = advisor->session;
    const SpoorTally *tally = spoor_session_tally(session);
    int first = MAX(advisor->task.first_step, tally->launch + 1);
    guint64 key = advisor->task.key;
    gint64 page = advisor->task.page;
    const char *need = advisor->task.need->name;
    end_task(&advisor->task);
    if (!met || first > tally->number)
        return spoor_library_note_asked(spoor_session_library(session), key, error);
    g_autoptr(SpoorPath) path = NULL;
    if (!cut_advice(session, first, &path, error))
        return false;
    return path == NULL || (spoor_rules_learn(advisor->rules, path, "advice", error) &&
                            spoor_library_forget_place(spoor_session_library(session), page, need, error) &&
                            spoor_library_note_asked(spoor_session_library(session), key, error));
}

/* A dialog is another page too when it says that the password is wrong. */
static bool has_moved_on(const SpoorAdvisor *advisor)
{
    const SpoorScreen *screen = spoor_session_screen(advisor->session);
    gint64 page = spoor_session_page(advisor->session, NULL);
    if (page == 0 || page == advisor->task.page || screen->count == 0)
        return false;
    return spoor_rect_area(screen->widgets->bounds) * 5 >= (gint64)screen->width * screen->height * 4;
}

static bool has_failed(SpoorSession *session, guint cursor)
{
    for (const SpoorFinding *finding = NULL;
         (finding = spoor_session_next_finding(session, &cursor)) != NULL;)
        if (finding->fatal)
            return true;
    return false;
}

static bool is_out_of_steps(const SpoorAdvisor *advisor, int last_step)
{
    return last_step > 0 && spoor_session_tally(advisor->session)->steps >= last_step;
}

/* Whether the whole of it was done. */
static bool follow(SpoorAdvisor *advisor, const SpoorAdvice *advice, int last_step)
{
    for (guint i = 0; i < advice->lines->len; i++) {
        if (is_out_of_steps(advisor, last_step))
            return false;
        json_t *answer = advisor->run(advice->lines->pdata[i], advisor->data);
        const char *problem = json_string_value(json_object_get(answer, "error"));
        if (problem == NULL && json_is_true(json_object_get(answer, "crashed")))
            problem = "the app failed";
        if (problem != NULL)
            advisor->task.complaint = g_strdup_printf("line %u: %s", i + 1, problem);
        json_decref(answer);
        if (advisor->task.complaint != NULL)
            return false;
    }
    return true;
}

static char *write_question(const SpoorAdvisor *advisor)
{
    const Task *task = &advisor->task;
    json_t *screen = advisor->run("", advisor->data);
    json_object_del(screen, "ok");
    json_object_del(screen, "error");
    json_object_del(screen, "findings");
    json_t *question = json_pack("{ss ss ss? so}", "need", task->need != NULL ? task->need->name : "goal",
                                 "task", task->need != NULL ? task->need->suggestion : task->goal, "error",
                                 task->complaint, "screen", screen);
    return spoor_advice_question(question, advisor->session);
}

/* NULL if the program failed; `error` is set only if the run was cancelled. */
static char *ask(SpoorAdvisor *advisor, GError **error)
{
    SpoorSession *session = advisor->session;
    g_autofree char *question = write_question(advisor);
    g_autoptr(GError) problem = NULL;
    spoor_session_busy(session, "asking the advisor");
    char *answer =
        spoor_host_command_ask(&advisor->program, question, spoor_session_cancellable(session), &problem);
    if (spoor_error_is_cancelled(problem)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return NULL;
    }
    advisor->failures = answer != NULL ? 0 : advisor->failures + 1;
    if (answer == NULL) {
        spoor_secrets_blank(spoor_session_secrets(session), &problem->message);
        g_warning("the advisor gave no answer%s: %.300s",
                  advisor->failures == MOST_FAILURES ? ", and is not asked again in this run" : "",
                  problem->message);
    }
    if (--advisor->calls_left == 0)
        spoor_session_say(session,
                          "that was the advisor's last call in this run; calls= in its line allows more");
    return answer;
}

static bool walk_known_way(SpoorAdvisor *advisor, int last_step, GError **error)
{
    SpoorSession *session = advisor->session;
    g_autoptr(SpoorPath) way = g_steal_pointer(&advisor->task.known_way);
    g_autoptr(GError) problem = NULL;
    guint cursor = spoor_session_finding_count(session);
    SpoorWalkStyle style = {.chooser = SPOOR_BY_RULE,
                            .reason = advisor->task.goal,
                            .start = SPOOR_START_FIRST_FIT,
                            .last_step = last_step};
    g_autoptr(SpoorWalk) walk = spoor_walk_new(session, way, &spoor_policy_patient, &style, &problem);
    const SpoorWalkResult *result = walk != NULL ? spoor_walk_finish_aloud(walk, &problem) : NULL;
    if (spoor_error_is_cancelled(problem) || spoor_error_is(problem, SPOOR_ERROR_DEVICE) ||
        spoor_error_is(problem, SPOOR_ERROR_LIBRARY))
        return spoor_fail_with(error, problem);
    if (result != NULL && result->state == SPOOR_WALK_DONE && !has_failed(session, cursor)) {
        spoor_session_say(session, "reached the goal by the path %s", way->name);
        end_task(&advisor->task);
    } else if (problem != NULL) {
        spoor_session_say(session, "the path %s no longer leads to the goal: %s", way->name,
                          problem->message);
    }
    return true;
}

/* After an answer was followed, as far as `whole` says. */
static bool judge(SpoorAdvisor *advisor, const SpoorAdvice *advice, bool whole, int last_step, GError **error)
{
    Task *task = &advisor->task;
    bool has_no_idea = advice->lines->len == 0 && task->complaint == NULL;
    if (task->complaint != NULL)
        spoor_session_say(advisor->session, "the advice failed at %s", task->complaint);
    if (task->need == NULL) {
        if (whole && advice->done)
            return keep_goal(advisor, error);
        if (has_no_idea)
            give_up(advisor, "the advisor has no more advice");
        return true;
    }
    if (!whole && is_out_of_steps(advisor, last_step))
        return true;
    bool moved_on = has_moved_on(advisor);
    bool is_over = moved_on && spoor_screen_need(spoor_session_screen(advisor->session)) != task->need;
    if (!is_over && !has_no_idea && ++task->rounds < MOST_ROUNDS)
        return true;
    return end_need(advisor, moved_on && spoor_session_tally(advisor->session)->pages > task->pages_before,
                    error);
}

bool spoor_advisor_turn(SpoorAdvisor *advisor, int last_step, GError **error)
{
    Task *task = &advisor->task;
    if (task->goal != NULL) {
        bool applied = false;
        if (!spoor_pipeline_catch_up(advisor->session, false, error) ||
            !spoor_rules_apply(advisor->rules, last_step, false, &applied, error))
            return false;
        if (applied)
            return true;
        if (task->known_way != NULL)
            return walk_known_way(advisor, last_step, error);
    }
    if (!spoor_advisor_can_help(advisor)) {
        give_up(advisor, advisor->program.argv != NULL ? "the advisor cannot be asked again in this run"
                                                       : "there is no advisor");
        return true;
    }
    if (task->need != NULL && task->rounds == 0)
        spoor_session_say(advisor->session, "asking the advisor: %s", task->need->name);
    g_autofree char *answer = ask(advisor, error);
    if (answer == NULL) {
        if (task->goal == NULL)
            end_task(task);
        return *error == NULL;
    }
    g_auto(SpoorAdvice) advice = {0};
    g_autoptr(GError) problem = NULL;
    g_clear_pointer(&task->complaint, g_free);
    if (!spoor_advice_parse(&advice, answer, &problem)) {
        task->complaint = g_utf8_make_valid(problem->message, -1);
        spoor_secrets_blank(spoor_session_secrets(advisor->session), &task->complaint);
    }
    bool whole = problem == NULL && follow(advisor, &advice, last_step);
    return !g_cancellable_set_error_if_cancelled(spoor_session_cancellable(advisor->session), error) &&
           judge(advisor, &advice, whole, last_step, error);
}
