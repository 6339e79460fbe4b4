#include "report/evidence.h"

#include <glib/gstdio.h>

#include "base/output.h"
#include "base/text.h"
#include "library/coverage.h"
#include "library/runs.h"
#include "library/target.h"
#include "report/ticket.h"

/* A path that was never shrunk can have thousands of steps, and only its end explains the finding. */
enum {
    TREES_KEPT = 100
};

typedef struct {
    SpoorLibrary *library;
    const char *folder;
    const SpoorEvidenceMedia *media;
    GArray *steps; /* of SpoorTicketStep */
} Evidence;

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

static void step_clear(void *data)
{
    SpoorTicketStep *step = data;
    g_free(step->tree);
    g_free(step->picture);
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

/* Each of these writes nothing where there is nothing, and otherwise points `written` at `name`. */
static bool write_bytes(const Evidence *evidence, const char *name, GBytes *bytes, const char **written,
                        GError **error)
{
    if (bytes == NULL || g_bytes_get_size(bytes) == 0)
        return true;
    *written = name;
    return spoor_write_into(evidence->folder, name, g_bytes_get_data(bytes, NULL),
                            (gssize)g_bytes_get_size(bytes), error);
}

static bool write_text(const Evidence *evidence, const char *name, const char *text, const char **written,
                       GError **error)
{
    if (*text == '\0')
        return true;
    *written = name;
    g_autofree char *printable = spoor_text_printable_lines(text);
    g_autofree char *lines = g_strconcat(g_strchomp(printable), "\n", NULL);
    return spoor_write_into(evidence->folder, name, lines, -1, error);
}

static bool write_pictures(const Evidence *evidence, GError **error)
{
    const GPtrArray *pictures = evidence->media->screenshots;
    for (guint i = 0; pictures != NULL && i < MIN(pictures->len, evidence->steps->len); i++) {
        g_autofree char *name = g_strdup_printf("screenshots/step-%03u.png", i + 1);
        const char *written = NULL;
        if (!write_bytes(evidence, name, pictures->pdata[i], &written, error))
            return false;
        g_array_index(evidence->steps, SpoorTicketStep, i).picture = g_strdup(written);
    }
    return true;
}

static bool write_trees(const Evidence *evidence, const SpoorPath *path, GError **error)
{
    guint count = path->events->len;
    for (guint i = count > TREES_KEPT ? count - TREES_KEPT : 0; i < count; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        g_autoptr(SpoorScreen) screen = spoor_library_screen(evidence->library, event->hints.after.digest);
        if (screen == NULL)
            continue;
        SpoorTicketStep *step = &g_array_index(evidence->steps, SpoorTicketStep, i);
        step->tree = g_strdup_printf("trees/step-%03u.xml", i + 1);
        g_autofree char *xml = spoor_screen_to_xml(screen);
        if (!spoor_write_into(evidence->folder, step->tree, xml, -1, error))
            return false;
    }
    return true;
}

static SpoorPath *write_steps(const Evidence *evidence, gint64 id, const char *path_file, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_finding_path(evidence->library, id, error);
    if (path == NULL)
        return NULL;
    g_array_set_size(evidence->steps, path->events->len);
    if (!write_pictures(evidence, error) || !write_trees(evidence, path, error))
        return NULL;
    g_clear_pointer(&path->name, g_free);
    g_autofree char *text = spoor_path_format(path, true);
    return spoor_write_into(evidence->folder, path_file, text, -1, error) ? g_steal_pointer(&path) : NULL;
}

static bool write_ticket(const Evidence *evidence, SpoorTicket *ticket, GError **error)
{
    const SpoorFindingRecord *record = ticket->record;
    const char *details_file = spoor_finding_is_crash(record->finding) ? "stack.txt" : "details.txt";
    g_autoptr(GBytes) handlers =
        evidence->media->handler_log != NULL
            ? g_bytes_ref(evidence->media->handler_log)
            : spoor_library_attachment(evidence->library, record->run, SPOOR_ATTACHED_HANDLERS);
    if (!write_text(evidence, details_file, record->finding->details, &ticket->details_file, error) ||
        !write_text(evidence, "log.txt", record->finding->log, &ticket->log_file, error) ||
        !write_bytes(evidence, "handlers.txt", handlers, &ticket->handler_file, error) ||
        !write_bytes(evidence, "recording.mp4", evidence->media->video, &ticket->video_file, error))
        return false;
    g_autofree char *text = spoor_ticket_format(ticket);
    return spoor_write_into(evidence->folder, SPOOR_EVIDENCE_TICKET, text, -1, error);
}

bool spoor_evidence_write(SpoorLibrary *library, gint64 id, const char *folder,
                          const SpoorEvidenceMedia *media, GError **error)
{
    static const SpoorEvidenceMedia no_media = {0};
    g_autoptr(SpoorFindingRecord) record = spoor_library_finding(library, id, error);
    if (record == NULL)
        return false;
    remove_earlier_evidence(folder);

    g_autoptr(GArray) steps = g_array_new(FALSE, TRUE, sizeof(SpoorTicketStep));
    g_array_set_clear_func(steps, step_clear);
    Evidence evidence = {
        .library = library, .folder = folder, .media = media != NULL ? media : &no_media, .steps = steps};
    g_autofree char *path_file = NULL;
    g_autoptr(SpoorPath) path = NULL;
    if (record->steps >= 0) {
        path_file = g_strdup_printf("%s-%" G_GINT64_FORMAT ".path", spoor_finding_noun(record->finding), id);
        path = write_steps(&evidence, id, path_file, error);
        if (path == NULL)
            return false;
    }

    g_autoptr(SpoorRun) run = record->run != 0 ? spoor_library_run(library, record->run, NULL) : NULL;
    SpoorTicket ticket = {.record = record,
                          .run = run,
                          .path = path,
                          .steps = steps,
                          .path_file = path_file,
                          .replayed = media != NULL,
                          .replayed_on = evidence.media->device,
                          .missed = evidence.media->missed};
    return write_ticket(&evidence, &ticket, error);
}
