/* Curation of the steps within a path. How it starts and the crash that it expects are kept true to them. */
#include <string.h>

#include "curate/commands.h"
#include "path/event_text.h"
#include "path/words.h"
#include "screen/field.h"

static SpoorEvent *step_of(const SpoorPath *path, int number)
{
    return path->events->pdata[number - 1];
}

static bool restarts_at(const SpoorPath *path, int number)
{
    return number <= (int)path->events->len && spoor_event_restarts(step_of(path, number));
}

/* A place between steps: 0 is before the first. */
static bool read_place(const SpoorPath *path, const char *text, int *after, GError **error)
{
    gint64 number = path->events->len;
    if (g_ascii_strcasecmp(text, "end") != 0 && !g_ascii_string_to_signed(text, 10, 0, number, &number, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "'%s' is no place in '%s'; write a step from 0 to %u, or end", text, path->name,
                          path->events->len);
    *after = (int)number;
    return true;
}

static void lose_last_step(SpoorCuration *curation)
{
    if (curation->path->expected != NULL)
        g_string_append(curation->out, "Without its last step, the path no longer expects a crash.\n");
    spoor_path_expect(curation->path, NULL);
}

static void keep_only(SpoorPath *path, int first, int last)
{
    if (first > 2 || (first == 2 && !restarts_at(path, 1)))
        path->reset = restarts_at(path, first) ? SPOOR_RESET_RESTART : SPOOR_RESET_NONE;
    g_ptr_array_set_size(path->events, last);
    g_ptr_array_remove_range(path->events, 0, first - 1);
}

bool spoor_curate_trim(SpoorCuration *curation, GError **error)
{
    SpoorPath *path = curation->path;
    int first = 0, last = 0;
    if (!spoor_curate_range(path, curation->operands[1], &first, &last, error))
        return false;
    SpoorReset reset = path->reset;
    bool loses_end = last < (int)path->events->len;
    keep_only(path, first, last);
    spoor_curate_report(curation, "Trimmed", path);
    if (path->reset != reset)
        g_string_append_printf(curation->out, "It now starts %s.\n",
                               path->reset == SPOOR_RESET_NONE ? "from whatever is on the screen"
                                                               : "with a restart");
    if (loses_end)
        lose_last_step(curation);
    return true;
}

bool spoor_curate_drop(SpoorCuration *curation, GError **error)
{
    SpoorPath *path = curation->path;
    int count = (int)path->events->len;
    g_autofree bool *doomed = g_new0(bool, count + 1);
    for (char **range = curation->operands + 1; *range != NULL; range++) {
        int first = 0, last = 0;
        if (!spoor_curate_range(path, *range, &first, &last, error))
            return false;
        memset(doomed + first, true, last - first + 1);
    }
    for (int number = count; number > 0; number--)
        if (doomed[number])
            g_ptr_array_remove_index(path->events, number - 1);
    if (path->events->len == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "that would leave '%s' empty; `path rm` removes a path",
                          path->name);
    spoor_curate_report(curation, "Shortened", path);
    if (doomed[count])
        lose_last_step(curation);
    return true;
}

bool spoor_curate_move(SpoorCuration *curation, GError **error)
{
    GPtrArray *events = curation->path->events;
    int first = 0, last = 0;
    if (!spoor_curate_range(curation->path, curation->operands[1], &first, &last, error))
        return false;
    int count = last - first + 1, latest = (int)events->len - count + 1;
    gint64 to = latest;
    const char *place = curation->operands[2];
    if (g_ascii_strcasecmp(place, "end") != 0 && !g_ascii_string_to_signed(place, 10, 1, latest, &to, NULL))
        return spoor_fail(error, SPOOR_ERROR_INPUT, "those steps can start at 1 to %d, not at '%s'", latest,
                          place);
    gsize size = sizeof(gpointer);
    g_autofree gpointer *moved = g_memdup2(events->pdata + first - 1, count * size);
    memmove(events->pdata + first - 1, events->pdata + last, (events->len - last) * size);
    memmove(events->pdata + to - 1 + count, events->pdata + to - 1, (latest - to) * size);
    memcpy(events->pdata + to - 1, moved, count * size);
    spoor_curate_report(curation, "Reordered", curation->path);
    return true;
}

static bool check_same_app(const SpoorPath *path, const SpoorPath *other, GError **error)
{
    return strcmp(path->package, other->package) == 0 ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' is a path of %s, not of %s", other->name,
                      other->package, path->package);
}

SpoorPath *spoor_curate_included(SpoorLibrary *library, const SpoorPath *path, const SpoorEvent *include,
                                 GError **error)
{
    g_autoptr(SpoorPath) other = spoor_library_path(library, spoor_event_argument(include, 0), error);
    return other != NULL && check_same_app(path, other, error) ? g_steal_pointer(&other) : NULL;
}

/* With no screen at hand, only its selector can tell that a field takes a password. */
static void hide_password(SpoorCuration *curation, SpoorEvent *event)
{
    const char *parts[] = {event->selector.id, event->selector.text, event->selector.desc};
    for (gsize i = 0; i < G_N_ELEMENTS(parts) && event->verb == SPOOR_VERB_TYPE; i++) {
        if (parts[i] == NULL || !spoor_text_names_password(parts[i]) || spoor_event_uses_secret(event) ||
            *spoor_event_argument(event, 0) == '\0')
            continue;
        g_array_set_size(event->arguments, 0);
        spoor_event_add_argument(event, "PASSWORD", true);
        g_string_append(curation->out,
                        "A password is never stored, so the step types the secret $PASSWORD.\n");
    }
}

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
    hide_password(curation, event);
    g_autofree char *line = spoor_event_format(event);
    if (event->verb == SPOOR_VERB_TYPE)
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
    return read_place(curation->path, curation->operands[1], &after, error) &&
           add_step(curation, after, parse_event("", curation->operands + 2, error), error);
}

static SpoorEvent *expect_recorded(const SpoorPath *path, int after, GError **error)
{
    const char *activity = after > 0 ? step_of(path, after)->hints.after.activity : NULL;
    if (activity != NULL && *activity != '\0')
        return spoor_event_new(SPOOR_VERB_EXPECT, activity, NULL);
    spoor_fail(error, SPOOR_ERROR_INPUT,
               "no activity is recorded after step %d of '%s'; say what to expect, as in text=Done or "
               "activity=.Main",
               after, path->name);
    return NULL;
}

bool spoor_curate_expect(SpoorCuration *curation, GError **error)
{
    char **words = curation->operands + 1;
    int after = (int)curation->path->events->len;
    if (*words != NULL && strchr(*words, '=') == NULL && !read_place(curation->path, *words++, &after, error))
        return false;
    return add_step(curation, after,
                    *words != NULL ? parse_event("expect ", words, error)
                                   : expect_recorded(curation->path, after, error),
                    error);
}

bool spoor_curate_include(SpoorCuration *curation, GError **error)
{
    int after = 0;
    return read_place(curation->path, curation->operands[1], &after, error) &&
           add_step(curation, after, spoor_event_new(SPOOR_VERB_INCLUDE, curation->operands[2], NULL), error);
}

bool spoor_curate_split(SpoorCuration *curation, GError **error)
{
    SpoorPath *path = curation->path;
    int after = 0, count = (int)path->events->len;
    if (!read_place(path, curation->operands[1], &after, error))
        return false;
    if (after == 0 || after == count)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "a split after step %d would leave one part empty",
                          after);
    g_autoptr(SpoorPath) rest = spoor_path_copy(path);
    g_free(rest->name);
    rest->name = g_strdup(curation->operands[2]);
    keep_only(rest, after + 1, count);
    keep_only(path, 1, after);
    spoor_path_expect(path, NULL);
    spoor_curate_report(curation, "Shortened", path);
    spoor_curate_report(curation, "Saved", rest);
    return spoor_library_save_path(curation->library, rest, false, error);
}

/* A part's reset becomes a step. */
static bool append_part(SpoorPath *whole, const SpoorPath *part, GError **error)
{
    if (!check_same_app(whole, part, error))
        return false;
    if (whole->expected != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "the part before '%s' ends in a crash, so it must come last", part->name);
    guint skipped = 0;
    if (part->reset == SPOOR_RESET_CLEAR || (part->reset == SPOOR_RESET_RESTART && !restarts_at(part, 1))) {
        g_ptr_array_add(
            whole->events,
            spoor_event_new(SPOOR_VERB_LAUNCH, part->reset == SPOOR_RESET_CLEAR ? "fresh" : NULL, NULL));
        skipped = restarts_at(part, 1);
    }
    for (guint i = skipped; i < part->events->len; i++)
        g_ptr_array_add(whole->events, spoor_event_copy(part->events->pdata[i]));
    for (guint i = 0; i < part->tags->len; i++)
        spoor_path_add_tag(whole, part->tags->pdata[i]);
    spoor_path_expect(whole, part->expected);
    whole->foreign |= part->foreign;
    return true;
}

bool spoor_curate_join(SpoorCuration *curation, GError **error)
{
    g_autoptr(SpoorPath) whole = spoor_library_target(curation->library, curation->operands[1], error);
    if (whole == NULL)
        return false;
    for (char **target = curation->operands + 2; *target != NULL; target++) {
        g_autoptr(SpoorPath) part = spoor_library_target(curation->library, *target, error);
        if (part == NULL || !append_part(whole, part, error))
            return false;
    }
    g_free(whole->name);
    whole->name = g_strdup(curation->operands[0]);
    spoor_curate_report(curation, "Saved", whole);
    return spoor_library_save_path(curation->library, whole, false, error);
}
