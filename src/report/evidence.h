/* A finding's evidence folder: a bug ticket in Markdown, with all that is needed to see it again. */
#pragma once

#include "library/library.h"

/* What a live replay of the finding's path gathered. Owns its parts, each of which may be NULL. */
typedef struct {
    GPtrArray *screenshots; /* of GBytes: the PNG taken after each event of the path, or NULL for none */
    GBytes *video;          /* MP4 */
    GBytes *handler_log;
    char *device; /* its model and Android version, in words */
    bool missed;  /* that replay did not end in the finding */
} SpoorEvidenceMedia;

/* With an empty array of screenshots, which owns its items. */
SpoorEvidenceMedia *spoor_evidence_media_new(void);
void spoor_evidence_media_free(SpoorEvidenceMedia *media);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorEvidenceMedia, spoor_evidence_media_free)

/* The file of the folder that a person opens. */
#define SPOOR_EVIDENCE_TICKET "ticket.md"

/* The folder's files, as GBytes by name. `media` is nullable. Blocks. Caller unrefs. */
GHashTable *spoor_evidence_files(SpoorLibrary *library, gint64 id, const SpoorEvidenceMedia *media,
                                 GError **error);

/* Makes `folder` if need be, and replaces any evidence that it holds. `media` is nullable. Blocks. */
bool spoor_evidence_write(SpoorLibrary *library, gint64 id, const char *folder,
                          const SpoorEvidenceMedia *media, GError **error);
