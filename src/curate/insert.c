/* Adding a step to a path: any event, an expectation or an include. */
#include <string.h>

#include "curate/commands.h"
#include "library/coverage.h"
#include "library/pages.h"
#include "path/event_text.h"
#include "path/words.h"
#include "policy/secrets.h"
#include "screen/activity.h"

/* Takes `event`, which is NULL if making it failed. */
static bool add_step(SpoorCuration *curation, int after, SpoorEvent *event, GError **error)
{
    SpoorPath *path = curation->path;
    if (event == NULL)
        return false;
    g_ptr_array_insert(path->events, after, event);
    SpoorReset start = spoor_event_restarts(event) ? SPOOR_RESET_RESTART : SPOOR_RESET_NONE;
    if (event->verb == SPOOR_VERB_INCLUDE) {
        g_autoptr(SpoorPath) other = spoor_curate_included(curation->library, path, event, error);
        if (other == NULL)
            return false;
        start = other->reset;
    }
    spoor_secrets_conceal_event(curation->secrets, event, NULL);
    g_autofree char *line = spoor_event_format(event);
    /* The operands may hold the password. */
    if (spoor_event_uses_secret(event))
        curation->title = g_strdup_printf("insert %s %d %s", path->name, after, line);
    g_string_append_printf(curation->out, "Step %d of '%s' is now: %s\n", after + 1, path->name, line);
    if (after == 0 && path->reset == SPOOR_RESET_NONE && start != SPOOR_RESET_NONE) {
        path->reset = start;
        g_string_append_printf(curation->out, "It now starts with reset %s.\n", spoor_reset_name(start));
    }
    return true;
}

/* A shell has taken the quotes off `words`, unless they are one word that holds them all. */
static SpoorEvent *parse_event(const char *prefix, char **words, GError **error)
{
    g_autoptr(GString) line = g_string_new(prefix);
    if (words[1] == NULL) {
        g_autofree char *whole = g_strconcat(prefix, words[0], NULL);
        SpoorEvent *event = spoor_event_parse(whole, *prefix == '\0' ? error : NULL);
        if (event != NULL || *prefix == '\0')
            return event;
    }
    for (; *words != NULL; words++) {
        gsize key = strspn(*words, G_CSET_a_2_z G_CSET_A_2_Z);
        key = key > 0 && (*words)[key] == '=' ? key + 1 : 0;
        g_string_append_len(line, *words, (gssize)key);
        if (g_regex_match_simple("^\\$\\w+$", *words, 0, 0))
            g_string_append(line, *words);
        else
            spoor_word_append(line, *words + key, false);
        g_string_append_c(line, ' ');
    }
    return spoor_event_parse(line->str, error);
}

bool spoor_curate_insert(SpoorCuration *curation, GError **error)
{
    int after = 0;
    return spoor_curate_place(curation->path, curation->operands[1], &after, error) &&
           add_step(curation, after, parse_event("", curation->operands + 2, error), error);
}

/* To expect an app's only activity would check nothing. Caller frees; NULL for any other app. */
static char *page_in_sole_activity(SpoorLibrary *library, const char *package, guint64 digest)
{
    SpoorActivityCounts counts = {0};
    g_autoptr(GPtrArray) activities = spoor_library_activities(library, package, 0, &counts, NULL);
    g_autoptr(SpoorPageRecord) page = activities != NULL && counts.reached == 1
                                          ? spoor_library_page_of_screen(library, package, digest)
                                          : NULL;
    return page != NULL ? g_strconcat(SPOOR_PAGE_PREFIX, page->name, NULL) : NULL;
}

static SpoorEvent *expect_recorded(SpoorLibrary *library, const SpoorPath *path, int after, GError **error)
{
    SpoorSighting seen =
        after > 0 ? ((const SpoorEvent *)path->events->pdata[after - 1])->hints.after : (SpoorSighting){0};
    g_autofree char *page = page_in_sole_activity(library, path->package, seen.digest);
    const char *activity = page != NULL ? page : seen.activity;
    if (activity != NULL && *activity != '\0')
        return spoor_event_new(SPOOR_VERB_EXPECT, activity, NULL);
    return spoor_fail_null(
        error, SPOOR_ERROR_INPUT,
        "no activity is recorded after step %d of '%s'; say what to expect, as in text=Done or "
        "activity=.Main",
        after, path->name);
}

bool spoor_curate_expect(SpoorCuration *curation, GError **error)
{
    char **words = curation->operands + 1;
    int after = (int)curation->path->events->len;
    bool has_place = *words != NULL && strchr(*words, '=') == NULL;
    if (has_place && !spoor_curate_place(curation->path, *words++, &after, error))
        return false;
    SpoorEvent *event = *words != NULL ? parse_event("expect ", words, error)
                                       : expect_recorded(curation->library, curation->path, after, error);
    return add_step(curation, after, event, error);
}

bool spoor_curate_include(SpoorCuration *curation, GError **error)
{
    int after = 0;
    return spoor_curate_place(curation->path, curation->operands[1], &after, error) &&
           add_step(curation, after, spoor_event_new(SPOOR_VERB_INCLUDE, curation->operands[2], NULL), error);
}
