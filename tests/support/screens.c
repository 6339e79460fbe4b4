#include "tests/support/screens.h"

#include <stdio.h>

#include "path/words.h"
#include "screen/widget.h"
#include "tests/support/check.h"

#define APP "com.example.app"

enum {
    WIDTH = 1080,
    HEIGHT = 1920,
    ROW = 100,
};

static void append_attribute(GString *xml, const char *name, const char *prefix, const char *value)
{
    g_autoptr(GString) escaped = g_string_new(NULL);
    g_autofree char *markup = g_markup_escape_text(value, -1);
    g_string_replace(g_string_append(escaped, markup), "\n", "&#10;", 0);
    g_string_append_printf(xml, " %s=\"%s%s\"", name, prefix, escaped->str);
}

/* Returns whether the line gave its own bounds. */
static bool append_attributes(GString *xml, const char *line)
{
    g_autoptr(GString) plain = g_string_new(line);
    g_string_replace(plain, " #", " id=", 1);
    g_autoptr(GPtrArray) words = spoor_words_split(plain->str, NULL, NULL);
    assert_non_null(words);
    const char *class_name = ((SpoorWord *)words->pdata[0])->text;
    append_attribute(xml, "class", strchr(class_name, '.') != NULL ? "" : "android.widget.", class_name);
    bool placed = false;
    for (guint i = 1; i < words->len; i++) {
        const SpoorWord *word = words->pdata[i];
        if (g_strcmp0(word->key, "id") == 0)
            append_attribute(xml, "resource-id", APP ":id/", word->text);
        else if (word->key != NULL)
            append_attribute(xml, strcmp(word->key, "desc") == 0 ? "content-desc" : word->key, "",
                             word->text);
        else if (word->quoted)
            append_attribute(xml, "text", "", word->text);
        else if (*word->text == '[')
            append_attribute(xml, "bounds", "", word->text);
        else if (spoor_word_is(word, "disabled"))
            append_attribute(xml, "enabled", "", "false");
        else
            append_attribute(xml, word->text, "", "true");
        placed |= !word->quoted && *word->text == '[';
    }
    return placed;
}

static int depth_of(const char *line)
{
    return line == NULL ? -1 : (int)strspn(line, " ") / 2;
}

static int count_leaves(char **lines)
{
    int leaves = 0;
    for (int i = 0; i == 0 || depth_of(lines[i]) > depth_of(lines[0]); i++)
        leaves += depth_of(lines[i + 1]) <= depth_of(lines[i]);
    return leaves;
}

SpoorScreen *test_screen(const char *activity, const char *notation)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(notation));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    g_autoptr(GString) xml = g_string_new("<hierarchy>");
    int top = ROW;
    for (char **line = lines; *line != NULL; line++) {
        bool is_root = depth_of(*line) == 0 && depth_of(line[1]) > 0;
        g_string_append(xml, "<node package=\"" APP "\"");
        if (!append_attributes(xml, *line))
            g_string_append_printf(xml, " bounds=\"[0,%d][%d,%d]\"", is_root ? 0 : top, WIDTH,
                                   is_root ? HEIGHT : top + ROW * count_leaves(line));
        g_string_append_c(xml, '>');
        top += depth_of(line[1]) <= depth_of(*line) ? ROW : 0;
        for (int depth = depth_of(*line); depth >= MAX(depth_of(line[1]), 0); depth--)
            g_string_append(xml, "</node>");
    }
    g_string_append(xml, "</hierarchy>");
    g_autoptr(GError) error = NULL;
    SpoorScreenContext context = {APP, activity, WIDTH, HEIGHT};
    SpoorScreen *screen = spoor_screen_parse(xml->str, -1, &context, &error);
    assert_no_error(error);
    return screen;
}

const SpoorWidget *test_widget(const SpoorScreen *screen, const char *name)
{
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++)
        if (strcmp(spoor_widget_short_id(widget), name) == 0 || strcmp(widget->text, name) == 0)
            return widget;
    fail_msg("no widget is called %s", name);
    return NULL;
}

void test_selector(SpoorSelector *selector, const char *text)
{
    g_autoptr(GPtrArray) words = spoor_words_split(text, NULL, NULL);
    assert_non_null(words);
    assert_true(spoor_selector_take(selector, words, NULL) && words->len == 0);
}
