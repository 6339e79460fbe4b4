#include "report/evidence.h"

#include <string.h>

#include "base/error.h"
#include "base/output.h"
#include "base/text.h"
#include "library/pages.h"
#include "library/pictures.h"
#include "library/target.h"
#include "report/ticket.h"

/* A path that was never shrunk can have thousands of steps, and only its end explains the finding. */
enum {
    TREES_KEPT = 100
};

SpoorEvidenceMedia *spoor_evidence_media_new(void)
{
    SpoorEvidenceMedia *media = g_new0(SpoorEvidenceMedia, 1);
    media->screenshots = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    return media;
}

void spoor_evidence_media_free(SpoorEvidenceMedia *media)
{
    if (media == NULL)
        return;
    g_clear_pointer(&media->screenshots, g_ptr_array_unref);
    g_bytes_unref(media->video);
    g_bytes_unref(media->handler_log);
    g_free(media->device);
    g_free(media);
}

/* A file that would be empty is left out. */
static void add_bytes(GHashTable *files, const char *name, GBytes *bytes)
{
    if (bytes != NULL && g_bytes_get_size(bytes) > 0)
        g_hash_table_insert(files, g_strdup(name), g_bytes_ref(bytes));
}

/* Takes `text`. */
static void add_text(GHashTable *files, const char *name, char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    add_bytes(files, name, bytes);
}

static void add_log(GHashTable *files, const char *name, const char *log)
{
    g_autofree char *printable = spoor_text_printable_lines(log);
    if (*log != '\0')
        add_text(files, name, g_strconcat(g_strchomp(printable), "\n", NULL));
}

static void add_steps(SpoorLibrary *library, const SpoorTicket *ticket)
{
    const GPtrArray *events = ticket->path->events;
    const GPtrArray *pictures = ticket->media != NULL ? ticket->media->screenshots : NULL;
    add_text(ticket->files, ticket->path_file, spoor_path_format(ticket->path, true));
    for (guint i = 0; pictures != NULL && i < MIN(pictures->len, events->len); i++) {
        g_autofree char *name = g_strdup_printf(SPOOR_TICKET_PICTURE, i + 1);
        add_bytes(ticket->files, name, pictures->pdata[i]);
    }
    for (guint i = events->len > TREES_KEPT ? events->len - TREES_KEPT : 0; i < events->len; i++) {
        const SpoorEvent *event = events->pdata[i];
        g_autoptr(SpoorScreen) screen = spoor_library_screen(library, event->hints.after.digest);
        g_autofree char *name = g_strdup_printf(SPOOR_TICKET_TREE, i + 1);
        if (screen != NULL && spoor_library_may_show(library, &event->hints.after))
            add_text(ticket->files, name, spoor_screen_to_xml(screen));
    }
}

static void add_files(SpoorLibrary *library, const SpoorTicket *ticket)
{
    const SpoorFindingRecord *record = ticket->record;
    if (ticket->path != NULL)
        add_steps(library, ticket);
    add_log(ticket->files, ticket->details_file, record->finding->details);
    add_log(ticket->files, SPOOR_TICKET_LOG, record->finding->log);
    g_autofree char *subject = spoor_subject_finding(record->finding->signature);
    g_autoptr(GBytes) picture = spoor_library_picture(library, record->package, subject, NULL);
    add_bytes(ticket->files, SPOOR_TICKET_MAIN_PICTURE, picture);
    g_autoptr(GBytes) handlers = spoor_library_attachment(library, record->run, SPOOR_ATTACHED_HANDLERS);
    add_bytes(ticket->files, SPOOR_TICKET_HANDLERS, handlers);
    if (ticket->media != NULL) {
        add_bytes(ticket->files, SPOOR_TICKET_HANDLERS, ticket->media->handler_log);
        add_bytes(ticket->files, SPOOR_TICKET_VIDEO, ticket->media->video);
    }
    add_text(ticket->files, SPOOR_EVIDENCE_TICKET, spoor_ticket_format(ticket));
}

static const SpoorFolderKind ticket_folder = {"ticket", SPOOR_EVIDENCE_TICKET, "| Reported by | spoor ",
                                              "^((crash|finding)-\\d+\\.path|(stack|details|log|handlers)\\."
                                              "txt|recording\\.mp4|picture\\.png|(trees|screenshots)/"
                                              "step-\\d+\\.(xml|png))$"};

GHashTable *spoor_evidence_files(SpoorLibrary *library, gint64 id, const SpoorEvidenceMedia *media,
                                 GError **error)
{
    g_autoptr(SpoorFindingRecord) record = spoor_library_finding(library, id, error);
    if (record == NULL || !spoor_library_check_app(library, record->package, error))
        return NULL;
    if (spoor_finding_is_bug(record->finding) &&
        !spoor_library_may_show(library, &(SpoorSighting){.activity = record->finding->activity})) {
        spoor_fail(error, SPOOR_ERROR_BLOCKED, "that bug shows in another app");
        return NULL;
    }
    g_autoptr(SpoorPath) path = NULL;
    if (record->steps >= 0 && (path = spoor_library_finding_path(library, id, error)) == NULL)
        return NULL;
    if (path != NULL)
        g_clear_pointer(&path->name, g_free);
    for (guint i = 0; path != NULL && i < path->events->len; i++) {
        g_autoptr(SpoorEvent) recorded = path->events->pdata[i];
        path->events->pdata[i] = spoor_library_show_event(library, recorded);
    }
    g_autoptr(SpoorRun) run = spoor_library_run(library, record->run, NULL);
    g_autofree char *path_file =
        g_strdup_printf("%s-%" G_GINT64_FORMAT ".path", spoor_finding_noun(record->finding), id);
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GPtrArray) pages =
        path != NULL ? spoor_library_pages_opened(library, path, 0, path->events->len) : NULL;
    SpoorTicket ticket = {.record = record,
                          .run = run,
                          .path = path,
                          .pages = pages,
                          .media = media,
                          .files = files,
                          .path_file = path_file,
                          .details_file =
                              spoor_finding_is_crash(record->finding) ? "stack.txt" : "details.txt"};
    add_files(library, &ticket);
    return g_steal_pointer(&files);
}

bool spoor_evidence_write(SpoorLibrary *library, gint64 id, const char *folder,
                          const SpoorEvidenceMedia *media, GError **error)
{
    g_autoptr(GHashTable) files = spoor_evidence_files(library, id, media, error);
    return files != NULL && spoor_write_folder(folder, &ticket_folder, files, error);
}
