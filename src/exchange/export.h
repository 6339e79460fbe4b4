/* A path in a form that can leave the library. Blocks. */
#pragma once

#include "library/library.h"
#include "path/path.h"

typedef enum {
    SPOOR_EXPORT_PATH,
    SPOOR_EXPORT_MAESTRO, /* a flow */
    SPOOR_EXPORT_SH,      /* a POSIX script that needs only adb */
} SpoorExportFormat;

/* "path", "maestro" or "sh", in any case. */
bool spoor_export_format_parse(const char *name, SpoorExportFormat *format, GError **error);

/* By its ending: .yaml or .yml, .sh, and a path file for all else. */
SpoorExportFormat spoor_export_format_of_file(const char *filename);

/* A path file keeps its includes, so that it round-trips; the other formats expand them. Secrets stay
 * references. `warnings` gets a string, which it must own, for each step or hook that the format cannot
 * express. Caller frees. */
char *spoor_export(SpoorLibrary *library, const SpoorPath *path, SpoorExportFormat format,
                   GPtrArray *warnings, GError **error);

/* The same, into a file, after spoor_export_check_file(). A script is made executable. */
bool spoor_export_to_file(SpoorLibrary *library, const SpoorPath *path, SpoorExportFormat format,
                          const char *filename, bool agreed, GPtrArray *warnings, GError **error);

/* Whether `text` may take the file's place. If the file holds a text that the library never had, that is
 * SPOOR_ERROR_NEEDS_PERSON unless the tester has `agreed`. What is no text is never replaced. */
bool spoor_export_check_file(SpoorLibrary *library, const char *filename, const char *text, bool agreed,
                             GError **error);
