#include "report/diff.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

/* Within a hunk, only its counts tell an added line "++ x" from the next file's heading. */
typedef struct {
    int old_left, new_left;
    int number;
} Hunk;

static void changed_file_free(void *data)
{
    SpoorChangedFile *file = data;
    g_free(file->name);
    g_array_unref(file->lines);
    g_free(file);
}

/* diff puts a tab and a time after the name; git quotes an unusual name as C does. */
static SpoorChangedFile *changed_file_new(const char *heading)
{
    g_autofree char *word = g_strstrip(g_strndup(heading, strcspn(heading, "\t")));
    gsize length = strlen(word);
    bool quoted = length >= 3 && word[0] == '"' && word[length - 1] == '"' && word[length - 2] != '\\';
    g_autofree char *inside = quoted ? g_strndup(word + 1, length - 2) : NULL;
    g_autofree char *name = quoted ? g_strcompress(inside) : g_strdelimit(g_strdup(word), "\\", '/');

    SpoorChangedFile *file = g_new0(SpoorChangedFile, 1);
    file->name = g_utf8_make_valid(g_str_has_prefix(name, "b/") ? name + 2 : name, -1);
    file->lines = g_array_new(FALSE, FALSE, sizeof(int));
    return file;
}

static int group_number(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits != NULL && *digits != '\0' ? atoi(digits) : 1;
}

static bool start_hunk(Hunk *hunk, const GRegex *pattern, const char *line)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, line, 0, &match))
        return false;
    *hunk = (Hunk){.old_left = group_number(match, 1),
                   .number = group_number(match, 2),
                   .new_left = group_number(match, 3)};
    return true;
}

static bool read_hunk_line(Hunk *hunk, SpoorChangedFile *file, const char *line)
{
    if (*line == '\\')
        return true;
    /* Editors strip the space that stands before an empty line of context. */
    if (*line != '\0' && strchr(" +-", *line) == NULL)
        return false;
    if (*line == '+')
        g_array_append_val(file->lines, hunk->number);
    hunk->old_left -= *line != '+';
    hunk->new_left -= *line != '-';
    hunk->number += *line != '-';
    return hunk->old_left >= 0 && hunk->new_left >= 0;
}

GPtrArray *spoor_diff_parse(const char *text, const char *source, GError **error)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^@@ -\\d+(?:,(\\d{1,8}))? \\+(\\d{1,8})(?:,(\\d{1,8}))? @@", 0, 0, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(changed_file_free);
    g_autofree char *copy = g_strdup(text);
    char *cursor = copy;
    const char *line = NULL;
    SpoorChangedFile *file = NULL;
    Hunk hunk = {0};
    bool is_diff = text[strspn(text, " \t\n")] == '\0';
    for (int number = 1; (line = spoor_text_next_line(&cursor)) != NULL; number++) {
        bool fits = true;
        if (file != NULL && (hunk.old_left > 0 || hunk.new_left > 0)) {
            fits = read_hunk_line(&hunk, file, line);
        } else if (g_str_has_prefix(line, "+++ ")) {
            file = changed_file_new(line + strlen("+++ "));
            g_ptr_array_add(files, file);
        } else if (g_str_has_prefix(line, "@@")) {
            fits = file != NULL && start_hunk(&hunk, pattern, line);
        }
        if (!fits)
            return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                                   "%s:%d: this line does not fit a unified diff of two versions", source,
                                   number);
        is_diff |= file != NULL || g_str_has_prefix(line, "diff --git ");
    }
    if (!is_diff || hunk.new_left > 0)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s is %s; make one with 'git diff --no-color' or 'diff -ru'", source,
                               is_diff ? "a diff that is cut short" : "not a unified diff");
    return g_steal_pointer(&files);
}
