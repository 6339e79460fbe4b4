#include "tui/dialogs/comparison.h"

#include "library/builds.h"
#include "report/compare.h"
#include "tui/dialogs/menu.h"
#include "tui/dialogs/pager.h"
#include "tui/shell/notices.h"

static SpoorStyle style_of(SpoorChangeKind kind)
{
    if (spoor_change_spec(kind)->counted != NULL)
        return SPOOR_STYLE_BAD;
    return kind == SPOOR_CHANGE_FIXED ? SPOOR_STYLE_GOOD : SPOOR_STYLE_STRONG;
}

static void add_changes(GPtrArray *lines, SpoorChangeKind kind, const GPtrArray *changes)
{
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_lines_take(lines, line);
    spoor_line_add(line, style_of(kind), "%s (%u)", spoor_change_spec(kind)->heading, changes->len);
    spoor_lines_take(lines, line);
    for (guint i = 0; i < changes->len; i++) {
        const SpoorChange *change = changes->pdata[i];
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "  %s  ", change->name);
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", change->detail);
        spoor_lines_take(lines, line);
    }
}

static void show(SpoorUi *ui, const char *old_build, const char *package)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) builds = spoor_library_builds(spoor_ui_library(ui), package, &error);
    guint count = builds != NULL ? g_strv_length(builds) : 0;
    g_autoptr(SpoorComparison) comparison =
        count > 0 ? spoor_compare(spoor_ui_library(ui), package, old_build, builds[count - 1], &error) : NULL;
    spoor_notify_error(ui, error);
    if (comparison == NULL)
        return;
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    g_autoptr(GString) line = g_string_new(NULL);
    g_autofree char *verdict = spoor_comparison_verdict(comparison);
    spoor_line_add(line, spoor_comparison_is_worse(comparison) ? SPOOR_STYLE_BAD : SPOOR_STYLE_GOOD, "%s",
                   verdict);
    spoor_lines_take(lines, line);
    for (int kind = 0; kind < SPOOR_CHANGE_COUNT; kind++)
        if (comparison->changes[kind]->len > 0)
            add_changes(lines, kind, comparison->changes[kind]);
    spoor_pager_open(ui, "What changed", lines);
}

void spoor_comparison_open(SpoorUi *ui, const char *package)
{
    g_auto(GStrv) builds = package != NULL ? spoor_library_builds(spoor_ui_library(ui), package, NULL) : NULL;
    guint count = builds != NULL ? g_strv_length(builds) : 0;
    if (count < 2) {
        spoor_notify(ui, SPOOR_STYLE_WARNING, "It takes runs of two builds to compare them.");
    } else if (count == 2) {
        show(ui, builds[0], package);
    } else {
        SpoorMenu *menu = spoor_menu_open(
            ui,
            &(SpoorUiRequest){.title = "Compare the latest build with", .reply = show, .context = package});
        for (guint i = count - 1; i-- > 0;)
            spoor_menu_add_text(menu, builds[i], builds[i]);
    }
}
