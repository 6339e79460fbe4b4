#include "tui/dialogs/path_picker.h"

#include <string.h>

#include "base/error.h"
#include "library/paths.h"
#include "tui/dialogs/form.h"
#include "tui/dialogs/menu.h"
#include "tui/shell/notices.h"

static SpoorStyle health_style(const char *health)
{
    if (strcmp(health, "intact") == 0)
        return SPOOR_STYLE_GOOD;
    if (strcmp(health, "repaired") == 0)
        return SPOOR_STYLE_WARNING;
    return strcmp(health, "untried") == 0 ? SPOOR_STYLE_FAINT : SPOOR_STYLE_BAD;
}

void spoor_path_picker_add_health(GString *line, const char *health)
{
    spoor_line_add_cell(line, health_style(health), 8, health);
}

void spoor_path_picker_open(SpoorUi *ui, const SpoorUiRequest *request, const char *package)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) paths =
        spoor_library_paths(spoor_ui_library(ui), &(SpoorPathFilter){.package = package}, &error);
    spoor_notify_error(ui, error);
    if (paths == NULL)
        return;
    if (paths->len == 0) {
        spoor_notify(ui, SPOOR_STYLE_WARNING, "This app has no path yet: take some steps, then save them.");
        return;
    }
    SpoorMenu *menu = spoor_menu_open(ui, request);
    g_autoptr(GString) line = g_string_new(NULL);
    gint64 newest = 0;
    for (guint i = 0; i < paths->len; i++) {
        const SpoorPathInfo *path = paths->pdata[i];
        spoor_line_add_cell(line, SPOOR_STYLE_STRONG, 32, path->target);
        spoor_path_picker_add_health(line, path->health);
        spoor_line_add_count(line, SPOOR_STYLE_PLAIN, path->steps, "step", NULL);
        spoor_menu_add(menu, path->target, line, NULL);
        if (path->changed >= newest)
            spoor_menu_prefer_last(menu);
        newest = MAX(newest, path->changed);
    }
}

static char *check_name(const char *const *values, G_GNUC_UNUSED const char *context, GError **error)
{
    g_autofree char *name = g_strstrip(g_strdup(values[0]));
    if (*name == '\0')
        return spoor_fail_null(error, SPOOR_ERROR_INPUT, "Give it a name, such as login.");
    return spoor_path_check_name(name, error) ? g_steal_pointer(&name) : NULL;
}

void spoor_path_picker_ask_name(SpoorUi *ui, const SpoorUiRequest *request, const char *initial)
{
    spoor_form_open(ui, request, &(SpoorField){.label = "Name", .value = initial}, 1, check_name);
}
