#include "command/query.h"

#include <string.h>

#include "base/error.h"
#include "exchange/json.h"
#include "library/findings.h"
#include "library/pages.h"
#include "library/paths.h"
#include "report/evidence.h"
#include "run/agent.h"
#include "run/camera.h"

enum {
    MOST_UNTRIED_LABELS = 10
};

static bool add_screenshot(SpoorInterpreter *interpreter, json_t *into, GError **error)
{
    SpoorSession *session = spoor_interpreter_session(interpreter);
    if (!spoor_interpreter_look(interpreter, error) || !spoor_agent_check_screen(session, error))
        return false;
    g_autoptr(SpoorPicture) picture = spoor_camera_take(session, SPOOR_LEGIBLE_SIDE, error);
    if (picture == NULL) {
        g_prefix_error(error, "use look for the screen's texts and widgets, as there is no picture: ");
        return false;
    }
    g_autoptr(GBytes) png = spoor_picture_to_png(picture);
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    json_object_set_new(into, "png", json_string(encoded));
    return true;
}

static json_t *path_json(gconstpointer item)
{
    const SpoorPathInfo *info = item;
    return json_pack("{so si so so}", "name", spoor_json_text(info->name), "steps", info->steps, "health",
                     spoor_json_text(info->health), "note", spoor_json_text(info->note));
}

static json_t *finding_json(gconstpointer item)
{
    const SpoorFindingRecord *record = item;
    return json_pack("{sI so so si so}", "id", (json_int_t)record->id, "kind",
                     spoor_json_text(record->finding->kind), "title", spoor_json_text(record->finding->title),
                     "count", record->count, "steps", spoor_json_number(record->steps >= 0, record->steps));
}

/* Takes `found`, which is NULL after an error. */
static bool add_list(json_t *into, const char *key, GPtrArray *found, json_t *(*to_json)(gconstpointer item))
{
    g_autoptr(GPtrArray) items = found;
    json_t *list = json_array();
    for (guint i = 0; items != NULL && i < items->len; i++)
        json_array_append_new(list, to_json(items->pdata[i]));
    json_object_set_new(into, key, list);
    return items != NULL;
}

static bool add_pages(SpoorLibrary *library, const char *package, json_t *into, GError **error)
{
    g_autoptr(GPtrArray) pages = spoor_library_pages(library, package, 0, error);
    json_t *list = json_array();
    json_object_set_new(into, "pages", list);
    for (guint i = 0; pages != NULL && i < pages->len; i++) {
        const SpoorPageRecord *page = pages->pdata[i];
        g_autoptr(GPtrArray) widgets = spoor_library_page_widgets(library, page->id, NULL, error);
        if (widgets == NULL)
            return false;
        json_t *labels = json_array();
        for (guint j = 0; j < widgets->len && json_array_size(labels) < MOST_UNTRIED_LABELS; j++) {
            const SpoorPageWidget *widget = widgets->pdata[j];
            if (!widget->tried)
                json_array_append_new(labels, spoor_json_text(widget->label));
        }
        json_array_append_new(list,
                              json_pack("{so so si si so}", "name", spoor_json_text(page->name), "activity",
                                        spoor_json_text(page->activity), "visits", page->visits, "untried",
                                        page->untried, "untried_labels", labels));
    }
    return pages != NULL;
}

static bool add_ticket(SpoorSession *session, gint64 id, json_t *into, GError **error)
{
    SpoorLibrary *library = spoor_session_library(session);
    g_autoptr(GHashTable) files = spoor_evidence_files(library, id, NULL, error);
    if (files == NULL)
        return false;
    GBytes *bytes = g_hash_table_lookup(files, SPOOR_EVIDENCE_TICKET);
    g_autofree char *ticket = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    spoor_secrets_blank(spoor_session_secrets(session), &ticket);
    json_object_set_new(into, "ticket", spoor_json_text(ticket));
    return true;
}

bool spoor_query_answer(SpoorInterpreter *interpreter, const char *name, gint64 id, json_t *into,
                        GError **error)
{
    SpoorSession *session = spoor_interpreter_session(interpreter);
    SpoorLibrary *library = spoor_session_library(session);
    const char *package = spoor_session_app(session)->package;
    if (strcmp(name, "screenshot") == 0)
        return add_screenshot(interpreter, into, error);
    if (strcmp(name, "pages") == 0)
        return add_pages(library, package, into, error);
    if (strcmp(name, "paths") == 0)
        return add_list(into, name,
                        spoor_library_paths(library, &(SpoorPathFilter){.package = package}, error),
                        path_json);
    if (strcmp(name, "findings") == 0)
        return add_list(into, name, spoor_library_findings(library, package, 0, error), finding_json);
    if (strcmp(name, "ticket") == 0)
        return add_ticket(session, id, into, error);
    return spoor_fail(error, SPOOR_ERROR_INPUT, "this spoor knows no query '%s'", name);
}
