#include "report/evidence.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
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
        if (screen != NULL)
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
    g_autoptr(GBytes) handlers = spoor_library_attachment(library, record->run, SPOOR_ATTACHED_HANDLERS);
    add_bytes(ticket->files, SPOOR_TICKET_HANDLERS, handlers);
    if (ticket->media != NULL) {
        add_bytes(ticket->files, SPOOR_TICKET_HANDLERS, ticket->media->handler_log);
        add_bytes(ticket->files, SPOOR_TICKET_VIDEO, ticket->media->video);
    }
    add_text(ticket->files, SPOOR_EVIDENCE_TICKET, spoor_ticket_format(ticket));
}

static void remove_matching(const char *folder, const char *pattern)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *filename = g_build_filename(folder, name, NULL);
        if (g_regex_match_simple(pattern, name, 0, 0))
            g_unlink(filename);
    }
}

/* Pictures left from an earlier ticket would be shared with one that says it has none. */
static void remove_earlier_evidence(const char *folder)
{
    g_autofree char *ticket = g_build_filename(folder, SPOOR_EVIDENCE_TICKET, NULL);
    g_autofree char *trees = g_build_filename(folder, "trees", NULL);
    g_autofree char *screenshots = g_build_filename(folder, "screenshots", NULL);
    if (!g_file_test(ticket, G_FILE_TEST_EXISTS))
        return;
    remove_matching(folder,
                    "^((crash|finding)-\\d+\\.path|(stack|details|log|handlers)\\.txt|recording\\.mp4)$");
    remove_matching(trees, "^step-\\d+\\.xml$");
    remove_matching(screenshots, "^step-\\d+\\.png$");
    g_rmdir(trees);
    g_rmdir(screenshots);
}

bool spoor_evidence_write(SpoorLibrary *library, gint64 id, const char *folder,
                          const SpoorEvidenceMedia *media, GError **error)
{
    g_autoptr(SpoorFindingRecord) record = spoor_library_finding(library, id, error);
    if (record == NULL)
        return false;
    g_autoptr(SpoorPath) path = NULL;
    if (record->steps >= 0 && (path = spoor_library_finding_path(library, id, error)) == NULL)
        return false;
    if (path != NULL)
        g_clear_pointer(&path->name, g_free);
    g_autoptr(SpoorRun) run = spoor_library_run(library, record->run, NULL);
    g_autofree char *path_file =
        g_strdup_printf("%s-%" G_GINT64_FORMAT ".path", spoor_finding_noun(record->finding), id);
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    SpoorTicket ticket = {.record = record,
                          .run = run,
                          .path = path,
                          .media = media,
                          .files = files,
                          .path_file = path_file,
                          .details_file =
                              spoor_finding_is_crash(record->finding) ? "stack.txt" : "details.txt"};
    add_files(library, &ticket);

    remove_earlier_evidence(folder);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, files);
    for (gpointer name = NULL, bytes = NULL; g_hash_table_iter_next(&iter, &name, &bytes);)
        if (!spoor_write_into(folder, name, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                              error))
            return false;
    return true;
}
