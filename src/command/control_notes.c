/* The controls that keep the tester's own words: `note` and `bug`. */
#include "base/error.h"
#include "base/text.h"
#include "check/check.h"
#include "command/control.h"
#include "library/findings.h"
#include "library/notes.h"
#include "library/pages.h"
#include "library/pictures.h"
#include "run/agent.h"
#include "run/aim.h"
#include "run/camera.h"
#include "run/pipeline.h"
#include "run/values.h"
#include "screen/widget.h"

typedef struct {
    char *text;
    char *place;      /* the page's name */
    char *widget;     /* as a selector; nullable */
    SpoorRect bounds; /* of that widget */
} Remark;

static void remark_clear(Remark *remark)
{
    g_free(remark->text);
    g_free(remark->place);
    g_free(remark->widget);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Remark, remark_clear)

/* Only the words at the start can be a selector, so a sentence may hold an equals sign. */
static bool read_words(const SpoorControlCall *call, SpoorSelector *selector, Remark *remark, GError **error)
{
    g_autoptr(GPtrArray) leading = spoor_words_split("", NULL, NULL);
    while (call->words->len > 0 && ((const SpoorWord *)call->words->pdata[0])->key != NULL)
        g_ptr_array_add(leading, g_ptr_array_steal_index(call->words, 0));
    if (!spoor_selector_take(selector, leading, error))
        return false;
    while (leading->len > 0)
        g_ptr_array_insert(call->words, 0, g_ptr_array_steal_index(leading, leading->len - 1));
    g_auto(GStrv) literals = spoor_words_literals(call->words, 0);
    remark->text = g_strstrip(g_strjoinv(" ", literals));
    spoor_secrets_blank(call->secrets, &remark->text);
    return *remark->text != '\0' || spoor_control_misused(call->control, error);
}

static bool read_remark(const SpoorControlCall *call, Remark *remark, GError **error)
{
    g_autoptr(SpoorEvent) pointer = spoor_event_new(SPOOR_VERB_EXPECT, NULL);
    if (!read_words(call, &pointer->selector, remark, error) ||
        !spoor_interpreter_take_control(call->interpreter, error) ||
        !spoor_pipeline_catch_up(call->session, false, error) ||
        !spoor_agent_check_screen(call->session, error))
        return false;
    SpoorScreen *screen = spoor_session_screen(call->session);
    const char *page = NULL;
    spoor_session_page(call->session, &page);
    remark->place = g_strdup(page != NULL ? page : screen->package);
    if (spoor_selector_is_empty(&pointer->selector))
        return true;
    if (!spoor_values_bind(call->session, &pointer->selector, error))
        return false;
    spoor_secrets_blank_labels(call->secrets, pointer);
    remark->widget = spoor_selector_format(&pointer->selector);
    const SpoorWidget *widget = spoor_aim_locate(pointer, screen).widget;
    if (widget != NULL)
        remark->bounds = spoor_widget_visible_bounds(screen, widget);
    else
        g_warning("nothing on the screen matches %s, so no widget is marked", remark->widget);
    return true;
}

/* `bug` is the finding's id, or 0. The words are kept whatever becomes of the picture. */
static bool keep(const SpoorControlCall *call, const Remark *remark, gint64 bug, const char *bug_subject,
                 GError **error)
{
    SpoorSession *session = call->session;
    g_autofree char *key = g_uuid_string_random();
    SpoorRemark stored = {
        .key = key,
        .run = spoor_session_run(session),
        .number = spoor_session_tally(session)->number,
        .at_ms = spoor_session_now(session) - spoor_session_times(session).began_ms,
        .place = remark->place,
        .text = remark->text,
        .bug = bug,
    };
    if (!spoor_library_add_remark(call->library, &stored, error))
        return false;
    g_autofree char *subject = bug != 0 ? g_strdup(bug_subject) : spoor_subject_note(key);
    g_autoptr(GError) cause = NULL;
    bool pictured = spoor_camera_keep(session, subject, remark->bounds, &cause);
    g_autofree char *what =
        bug != 0 ? g_strdup_printf("kept as finding:%" G_GINT64_FORMAT, bug) : g_strdup("noted");
    spoor_session_say(session, "%s on %s, with %s%s", what, remark->place,
                      pictured ? "a picture" : "no picture: ", pictured ? "" : cause->message);
    return true;
}

static bool run_note(const SpoorControlCall *call, GError **error)
{
    g_auto(Remark) remark = {0};
    return read_remark(call, &remark, error) && keep(call, &remark, 0, NULL, error);
}

/* The same words on the same page are the same bug. */
static SpoorFinding *bug_from(const SpoorControlCall *call, const Remark *remark)
{
    const SpoorScreen *screen = spoor_session_screen(call->session);
    g_autofree char *title = spoor_text_printable(remark->text), *words = g_utf8_casefold(title, -1);
    gint64 id = spoor_session_page(call->session, NULL);
    g_autoptr(SpoorPageRecord) page = id != 0 ? spoor_library_page(call->library, id, NULL) : NULL;
    g_autofree char *cause =
        g_strdup_printf("%s %" G_GINT64_FORMAT " %s", screen->activity, page != NULL ? page->key : 0, words);
    g_autofree char *signature = spoor_check_signature(SPOOR_KIND_BUG, call->package, cause);
    SpoorFinding *bug = spoor_finding_new(SPOOR_KIND_BUG, title, signature);
    spoor_finding_set(&bug->activity, screen->activity);
    g_autofree char *details = g_strdup_printf("%s\n\nPage: %s\n%s%s", remark->text, remark->place,
                                               remark->widget != NULL ? "Widget: " : "",
                                               remark->widget != NULL ? remark->widget : "");
    spoor_finding_set(&bug->details, details);
    return bug;
}

/* A step that only looks holds the screen as it is now, and is where the bug's path will end. */
static bool stand_here(SpoorSession *session, GError **error)
{
    const char *activity = spoor_session_screen(session)->activity;
    g_autoptr(SpoorEvent) here = *activity != '\0' ? spoor_event_new(SPOOR_VERB_EXPECT, activity, NULL)
                                                   : spoor_event_new(SPOOR_VERB_WAIT, "0", NULL);
    SpoorRequest request = {.event = here, .chooser = SPOOR_BY_TESTER, .reason = "a bug shows here"};
    g_autoptr(SpoorStep) step = spoor_pipeline_step(session, &request, error);
    return step != NULL;
}

static bool run_bug(const SpoorControlCall *call, GError **error)
{
    g_auto(Remark) remark = {0};
    if (!read_remark(call, &remark, error) || !stand_here(call->session, error))
        return false;
    SpoorFinding *bug = bug_from(call, &remark);
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_finding_free);
    g_ptr_array_add(findings, bug);
    g_autofree char *signature = g_strdup(bug->signature), *subject = spoor_subject_finding(signature);
    return spoor_pipeline_take_in(call->session, findings, error) &&
           keep(call, &remark, spoor_library_finding_id(call->library, call->package, signature), subject,
                error);
}

/* clang-format off */
const SpoorControl spoor_note_controls[] = {
    {"note", "[SELECTOR] TEXT", "Keep a sentence and a picture, for the run's report",
     run_note, .min_words = 1, .max_words = -1, .completes = SPOOR_COMPLETES_SELECTOR},
    {"bug", "[SELECTOR] TEXT", "The same as a finding, which can be replayed, shrunk and ticketed",
     run_bug, .min_words = 1, .max_words = -1, .completes = SPOOR_COMPLETES_SELECTOR},
    {0},
};
/* clang-format on */
