#include "report/replay_evidence.h"

#include "base/output.h"
#include "base/text.h"
#include "library/pictures.h"
#include "replay/verdict.h"

#define INDEX "failures.txt"
#define HEADING "The failed replays, by spoor"

struct SpoorReplayEvidence {
    GHashTable *files; /* each name to its GBytes */
    GString *index;
    int count;
};

SpoorReplayEvidence *spoor_replay_evidence_new(void)
{
    SpoorReplayEvidence *evidence = g_new0(SpoorReplayEvidence, 1);
    evidence->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    evidence->index = g_string_new(HEADING "\n");
    return evidence;
}

void spoor_replay_evidence_free(SpoorReplayEvidence *evidence)
{
    g_hash_table_unref(evidence->files);
    g_string_free(evidence->index, TRUE);
    g_free(evidence);
}

/* Takes `subject`, which is nullable. */
static void add_picture(SpoorReplayEvidence *evidence, const SpoorReplayResult *result, char *subject,
                        const char *role, const char *folder, GString *attachments)
{
    GBytes *png = subject != NULL ? spoor_library_picture(spoor_session_library(result->session),
                                                          result->path->package, subject, NULL)
                                  : NULL;
    g_free(subject);
    if (png == NULL)
        return;
    char *name = g_strdup_printf("%d-%s.png", evidence->count, role);
    g_hash_table_insert(evidence->files, name, png);
    g_string_append_printf(evidence->index, "  picture: %s\n", name);
    g_string_append_printf(attachments, "[[ATTACHMENT|%s/%s]]\n", folder, name);
}

char *spoor_replay_evidence_add(SpoorReplayEvidence *evidence, const SpoorReplay *replay, const char *folder)
{
    const SpoorReplayResult *result = spoor_replay_result(replay);
    g_autofree char *headline = spoor_verdict_headline(replay),
                    *details = spoor_verdict_details(replay, true);
    g_autofree char *text = g_strdup_printf("\n%d. %s\n%s", ++evidence->count, headline, details);
    g_autofree char *printable = spoor_text_printable_lines(text);
    g_string_append(evidence->index, printable);
    const SpoorFinding *finding = NULL;
    for (guint i = 0; i < result->attempts->len && finding == NULL; i++)
        finding = ((const SpoorAttempt *)result->attempts->pdata[i])->walked.finding;
    GString *attachments = g_string_new(NULL);
    add_picture(evidence, result, spoor_subject_divergence(result->target, false), "actual", folder,
                attachments);
    add_picture(evidence, result, spoor_subject_divergence(result->target, true), "expected", folder,
                attachments);
    add_picture(evidence, result, finding != NULL ? spoor_subject_finding(finding->signature) : NULL,
                "finding", folder, attachments);
    return g_string_free(attachments, FALSE);
}

bool spoor_replay_evidence_write(SpoorReplayEvidence *evidence, const char *folder, GError **error)
{
    static const SpoorFolderKind kind = {.noun = "evidence",
                                         .main = INDEX,
                                         .mark = HEADING,
                                         .optional = "^\\d+-(actual|expected|finding)\\.png$"};
    if (evidence->count == 0)
        g_string_append(evidence->index, "\nNone failed.\n");
    g_hash_table_insert(evidence->files, g_strdup(INDEX),
                        g_bytes_new(evidence->index->str, evidence->index->len));
    return spoor_write_folder(folder, &kind, evidence->files, error);
}
