#include "path/path.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

enum {
    LONGEST_NAME = 200
};

static const char *const reset_names[] = {"restart", "clear", "none"};

const char *spoor_reset_name(SpoorReset reset)
{
    return reset_names[reset];
}

bool spoor_reset_parse(const char *name, SpoorReset *reset)
{
    int position = spoor_name_index(reset_names, G_N_ELEMENTS(reset_names), name);
    if (position >= 0)
        *reset = (SpoorReset)position;
    return position >= 0;
}

SpoorPath *spoor_path_new(const char *package, SpoorReset reset)
{
    SpoorPath *path = g_new0(SpoorPath, 1);
    path->package = g_strdup(package);
    path->reset = reset;
    path->before = g_ptr_array_new_with_free_func(g_free);
    path->after = g_ptr_array_new_with_free_func(g_free);
    path->tags = g_ptr_array_new_with_free_func(g_free);
    path->events = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_event_free);
    return path;
}

static void add_names(GPtrArray *names, const GPtrArray *others)
{
    for (guint i = 0; i < others->len; i++)
        spoor_texts_add_once(names, others->pdata[i]);
}

void spoor_path_add_hooks(SpoorPath *path, const SpoorPath *other)
{
    add_names(path->before, other->before);
    add_names(path->after, other->after);
}

SpoorPath *spoor_path_copy_header(const SpoorPath *path)
{
    SpoorPath *copy = spoor_path_new(path->package, path->reset);
    copy->name = g_strdup(path->name);
    spoor_path_expect(copy, path->expected);
    copy->known = spoor_finding_copy_identity(path->known);
    spoor_path_add_hooks(copy, path);
    add_names(copy->tags, path->tags);
    copy->note = g_strdup(path->note);
    copy->comment_above = g_strdup(path->comment_above);
    copy->comment_below = g_strdup(path->comment_below);
    copy->foreign = path->foreign;
    copy->import_key = g_strdup(path->import_key);
    return copy;
}

SpoorPath *spoor_path_copy(const SpoorPath *path)
{
    SpoorPath *copy = spoor_path_copy_header(path);
    for (guint i = 0; i < path->events->len; i++)
        g_ptr_array_add(copy->events, spoor_event_copy(path->events->pdata[i]));
    return copy;
}

int spoor_path_length(const SpoorPath *path)
{
    int length = 0;
    for (guint i = 0; i < path->events->len; i++)
        length += spoor_event_counts(path->events->pdata[i]);
    return length;
}

int spoor_path_expectations(const SpoorPath *path)
{
    int count = 0;
    for (guint i = 0; i < path->events->len; i++)
        count += ((const SpoorEvent *)path->events->pdata[i])->verb == SPOOR_VERB_EXPECT;
    return count;
}

bool spoor_path_gives_name(const SpoorPath *path, const char *name)
{
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        if (event->verb == SPOOR_VERB_READ && g_ascii_strcasecmp(spoor_event_argument(event, 1), name) == 0)
            return true;
    }
    return g_ascii_strcasecmp(name, SPOOR_UNIQUE) == 0;
}

GPtrArray *spoor_path_secrets(const SpoorPath *path)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < path->events->len; i++)
        spoor_event_list_secrets(path->events->pdata[i], names);
    for (guint i = names->len; i-- > 0;)
        if (spoor_path_gives_name(path, names->pdata[i]))
            g_ptr_array_remove_index(names, i);
    return names;
}

bool spoor_path_uses_secret(const SpoorPath *path)
{
    g_autoptr(GPtrArray) names = spoor_path_secrets(path);
    return names->len > 0;
}

void spoor_path_expect(SpoorPath *path, const SpoorFinding *finding)
{
    SpoorFinding *expected = spoor_finding_copy_identity(finding);
    spoor_finding_free(path->expected);
    path->expected = expected;
}

int spoor_path_find_tag(const SpoorPath *path, const char *tag)
{
    return spoor_name_index((const char *const *)path->tags->pdata, path->tags->len, tag);
}

bool spoor_path_add_tag(SpoorPath *path, const char *tag)
{
    guint before = path->tags->len;
    g_auto(GStrv) tags = g_strsplit(tag, ",", -1);
    for (char **one = tags; *one != NULL; one++)
        if (*g_strstrip(*one) != '\0' && spoor_path_find_tag(path, *one) < 0)
            g_ptr_array_add(path->tags, g_strdup(*one));
    return path->tags->len > before;
}

bool spoor_path_check_name(const char *name, GError **error)
{
    g_autofree char *printable = g_strstrip(spoor_text_printable(name));
    if (*name == '\0' || strlen(name) > LONGEST_NAME || strcmp(printable, name) != 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "a path's name is 1 to %d bytes of printable text, with no space at either end",
                          LONGEST_NAME);
    if (g_str_has_prefix(name, "run:") || g_str_has_prefix(name, "crash:") ||
        g_str_has_prefix(name, "finding:") || g_str_has_suffix(name, ".path") ||
        strpbrk(name, "/\\") != NULL || *name == '-' || *name == '.')
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "'%s' would be taken for a run, a crash, a file or an option; choose another name",
                          name);
    return true;
}

bool spoor_path_name_fits(const char *pattern, const char *package, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(pattern, -1);
    g_autofree char *full_name = g_strconcat(package, "/", name, NULL);
    return g_pattern_match_simple(valid, strchr(valid, '/') != NULL ? full_name : name);
}

bool spoor_package_check_name(const char *name, GError **error)
{
    return (g_ascii_isalpha(*name) &&
            name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.")] == '\0') ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "'%s' is not a package name like com.example.app", name);
}

void spoor_path_free(SpoorPath *path)
{
    if (path == NULL)
        return;
    g_free(path->name);
    g_free(path->package);
    spoor_finding_free(path->expected);
    spoor_finding_free(path->known);
    g_ptr_array_unref(path->before);
    g_ptr_array_unref(path->after);
    g_ptr_array_unref(path->tags);
    g_free(path->note);
    g_free(path->import_key);
    g_ptr_array_unref(path->events);
    g_free(path->comment_above);
    g_free(path->comment_below);
    g_free(path);
}

const SpoorFinding *spoor_path_sought(const SpoorPath *path)
{
    return spoor_finding_is_bug(path->expected) ? NULL : path->expected;
}
