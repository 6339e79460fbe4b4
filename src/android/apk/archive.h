/* An APK as a zip file, read within limits. Blocks; one thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <zip.h>

#define SPOOR_MANIFEST_ENTRY "AndroidManifest.xml"

typedef struct SpoorArchive SpoorArchive;

/* A zip file with no manifest is refused. Errors, here and below, start with the file's name. */
SpoorArchive *spoor_archive_open(const char *filename, GError **error);
void spoor_archive_free(SpoorArchive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorArchive, spoor_archive_free)

const char *spoor_archive_filename(const SpoorArchive *archive);
zip_t *spoor_archive_zip(const SpoorArchive *archive);
bool spoor_archive_has(const SpoorArchive *archive, const char *entry);

/* An entry that unpacks to far more than any app's does is refused before it is unpacked. */
GBytes *spoor_archive_read(SpoorArchive *archive, const char *entry, GError **error);

/* "classes.dex" for 1, "classes2.dex" for 2, and so on. Caller frees. */
char *spoor_dex_entry(int number);

/* How many of those Android would load: it stops at the first that is missing. */
int spoor_archive_dex_count(const SpoorArchive *archive);
