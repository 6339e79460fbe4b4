/* A comparison in words: as plain text, as Markdown and as a part of the report. */
#include "report/compare.h"

#include "base/text.h"
#include "report/html.h"
#include "report/prose.h"

enum {
    NAMES_ASIDE = 12,
    MARKDOWN_ITEMS = 25, /* under one heading; a comment on a pull request has a limit */
};

bool spoor_comparison_is_worse(const SpoorComparison *comparison)
{
    for (int kind = 0; kind < SPOOR_CHANGE_COUNT; kind++)
        if (spoor_change_spec(kind)->counted != NULL && comparison->changes[kind]->len > 0)
            return true;
    return false;
}

char *spoor_comparison_verdict(const SpoorComparison *comparison)
{
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_worse = spoor_comparison_is_worse(comparison);
    g_string_printf(text, is_worse ? "%s is worse than %s" : "Nothing shows that %s is worse than %s",
                    comparison->new_build, comparison->old_build);
    const char *joint = ": ";
    for (int kind = 0; kind < SPOOR_CHANGE_COUNT; kind++) {
        guint count = comparison->changes[kind]->len;
        if (spoor_change_spec(kind)->counted == NULL || count == 0)
            continue;
        g_string_append_printf(text, "%s%u %s%s", joint, count, spoor_change_spec(kind)->counted,
                               spoor_plural(count));
        joint = ", ";
    }
    guint findings = comparison->changes[SPOOR_CHANGE_UNTESTED]->len;
    guint pages = comparison->changes[SPOOR_CHANGE_PAGE_UNREACHED]->len;
    if (findings > 0)
        g_string_append_printf(text, ". %u finding%s untested", findings, findings == 1 ? " is" : "s are");
    if (pages > 0)
        g_string_append_printf(text, ". %u page%s not yet tried", pages, pages == 1 ? " is" : "s are");
    return spoor_text_printable(g_string_append_c(text, '.')->str);
}

/* "a, b and 3 more". Caller frees. */
static char *list_names(const GPtrArray *changes)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < MIN(changes->len, NAMES_ASIDE); i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "",
                               ((const SpoorChange *)changes->pdata[i])->name);
    if (changes->len > NAMES_ASIDE)
        g_string_append_printf(names, " and %u more", changes->len - NAMES_ASIDE);
    return g_string_free(names, FALSE);
}

/* How one form writes each part. */
typedef struct {
    void (*heading)(GString *out, const char *text);
    void (*sentence)(GString *out, const char *text);
    void (*change)(GString *out, const SpoorComparison *comparison, const SpoorChange *change);
    guint most_changes;
} Form;

static void append(GString *out, const SpoorComparison *comparison, const Form *form)
{
    g_autofree char *verdict = spoor_comparison_verdict(comparison);
    form->sentence(out, verdict);
    for (int kind = 0; kind < SPOOR_CHANGE_COUNT; kind++) {
        const GPtrArray *changes = comparison->changes[kind];
        if (changes->len == 0)
            continue;
        g_autofree char *heading = g_strdup_printf("%s (%u)", spoor_change_spec(kind)->heading, changes->len);
        form->heading(out, heading);
        bool is_aside = spoor_change_spec(kind)->is_aside;
        guint shown = is_aside ? 0 : MIN(changes->len, form->most_changes);
        for (guint i = 0; i < shown; i++)
            form->change(out, comparison, changes->pdata[i]);
        g_autofree char *rest =
            is_aside ? list_names(changes) : g_strdup_printf("And %u more.", changes->len - shown);
        if (shown < changes->len)
            form->sentence(out, rest);
    }
}

static void text_heading(GString *out, const char *text)
{
    g_string_append_printf(out, "\n%s\n", text);
}

static void text_sentence(GString *out, const char *text)
{
    g_string_append_printf(out, "%s%s\n", out->len > 0 ? "  " : "", text);
}

static void text_change(GString *out, G_GNUC_UNUSED const SpoorComparison *comparison,
                        const SpoorChange *change)
{
    g_string_append_printf(out, "  %s%s %s\n", change->name, change->finding != 0 ? " " : ":",
                           change->detail);
}

void spoor_comparison_append_text(GString *out, const SpoorComparison *comparison)
{
    append(out, comparison, &(Form){text_heading, text_sentence, text_change, G_MAXUINT});
}

static void markdown_heading(GString *out, const char *text)
{
    g_string_append_printf(out, "\n### %s\n", text);
}

static void markdown_sentence(GString *out, const char *text)
{
    spoor_prose_append_markdown(g_string_append_c(out, '\n'), text);
    g_string_append_c(out, '\n');
}

static void markdown_change(GString *out, G_GNUC_UNUSED const SpoorComparison *comparison,
                            const SpoorChange *change)
{
    spoor_prose_append_markdown(g_string_append(out, "- **"), change->name);
    spoor_prose_append_markdown(g_string_append(out, "** "), change->detail);
    g_string_append_c(out, '\n');
}

void spoor_comparison_append_markdown(GString *out, const SpoorComparison *comparison)
{
    spoor_prose_append_markdown(g_string_append(out, "## spoor: "), comparison->package);
    g_string_append_c(out, '\n');
    append(out, comparison, &(Form){markdown_heading, markdown_sentence, markdown_change, MARKDOWN_ITEMS});
}

static void html_heading(GString *out, const char *text)
{
    spoor_html(out, "<h3>%s</h3>\n", text);
}

static void html_sentence(GString *out, const char *text)
{
    spoor_html(out, "<p>%s</p>\n", text);
}

static void html_change(GString *out, const SpoorComparison *comparison, const SpoorChange *change)
{
    spoor_html(out, "<div class='change'><p><b>%s</b> %s</p>", change->name, change->detail);
    const char *builds[] = {comparison->old_build, comparison->new_build};
    for (int i = 0; i < 2; i++)
        if (change->pictures[i] != NULL)
            spoor_html_picture(out, change->pictures[i], builds[i]);
    g_string_append(out, "</div>\n");
}

void spoor_comparison_append_html(GString *out, const SpoorComparison *comparison)
{
    append(out, comparison, &(Form){html_heading, html_sentence, html_change, G_MAXUINT});
}
