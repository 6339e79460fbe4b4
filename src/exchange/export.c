#include "exchange/export.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/output.h"
#include "base/text.h"
#include "exchange/translation.h"
#include "library/files.h"
#include "library/target.h"

bool spoor_export_format_parse(const char *name, SpoorExportFormat *format, GError **error)
{
    static const char *const names[] = {"path", "maestro", "sh"};
    int position = spoor_name_index(names, G_N_ELEMENTS(names), name);
    if (position < 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "the format is path, maestro or sh, not '%s'", name);
    *format = (SpoorExportFormat)position;
    return true;
}

SpoorExportFormat spoor_export_format_of_file(const char *filename)
{
    g_autofree char *name = g_ascii_strdown(filename, -1);
    if (g_str_has_suffix(name, ".yaml") || g_str_has_suffix(name, ".yml"))
        return SPOOR_EXPORT_MAESTRO;
    return g_str_has_suffix(name, ".sh") ? SPOOR_EXPORT_SH : SPOOR_EXPORT_PATH;
}

static char *format_path_file(const SpoorPath *path, GPtrArray *warnings)
{
    for (guint i = 0; i < path->events->len; i++) {
        const SpoorEvent *event = path->events->pdata[i];
        if (event->verb == SPOOR_VERB_INCLUDE)
            spoor_texts_add(warnings,
                            "step %u includes '%s', which is not in the file; export that "
                            "too, or use --expand",
                            i + 1, spoor_event_argument(event, 0));
    }
    /* A run or a crash goes by its target, which is no name for a path. */
    SpoorPath named = *path;
    if (named.name != NULL && !spoor_path_check_name(named.name, NULL))
        named.name = NULL;
    return spoor_path_format(&named, true);
}

static void spell_out_reset(SpoorPath *path)
{
    if (path->reset == SPOOR_RESET_NONE)
        return;
    const SpoorEvent *first = path->events->len > 0 ? path->events->pdata[0] : NULL;
    bool launches = first != NULL && first->verb == SPOOR_VERB_LAUNCH;
    bool wipes = path->reset == SPOOR_RESET_CLEAR || (launches && spoor_event_clears_data(first));
    if (launches)
        g_ptr_array_remove_index(path->events, 0);
    g_ptr_array_insert(path->events, 0, spoor_event_new(SPOOR_VERB_LAUNCH, wipes ? "fresh" : NULL, NULL));
}

static void warn_of_hooks(const GPtrArray *hooks, const char *when, GPtrArray *warnings)
{
    for (guint i = 0; i < hooks->len; i++)
        spoor_texts_add(warnings, "the hook '%s' is left out; run its command yourself, %s the steps",
                        (const char *)hooks->pdata[i], when);
}

char *spoor_export(SpoorLibrary *library, const SpoorPath *path, SpoorExportFormat format,
                   GPtrArray *warnings, GError **error)
{
    if (format == SPOOR_EXPORT_PATH)
        return format_path_file(path, warnings);
    g_autoptr(SpoorPath) whole = spoor_expand_path(library, path, error);
    if (whole == NULL)
        return NULL;
    spell_out_reset(whole);
    warn_of_hooks(whole->before, "before", warnings);
    warn_of_hooks(whole->after, "after", warnings);

    SpoorTranslation translation = {
        .library = library, .path = whole, .out = g_string_new(NULL), .warnings = warnings};
    if (format == SPOOR_EXPORT_MAESTRO)
        spoor_translate_maestro(&translation);
    else
        spoor_translate_sh(&translation);
    return g_string_free(translation.out, FALSE);
}

bool spoor_export_check_file(SpoorLibrary *library, const char *filename, const char *text, bool agreed,
                             GError **error)
{
    if (!spoor_file_has_content(filename))
        return true;
    g_autoptr(GBytes) bytes = spoor_read_bytes(filename, SPOOR_MAX_SCRIPT_BYTES, NULL);
    bool is_binary = bytes == NULL || spoor_file_has_mark(filename, "SQLite format 3");
    g_autofree char *old =
        is_binary ? NULL
                  : spoor_text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &is_binary);
    if (is_binary)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s is no readable text file, so it is not replaced; name another file", filename);
    return agreed || strcmp(old, text) == 0 || spoor_library_knows_file(library, old) ||
           spoor_fail(error, SPOOR_ERROR_NEEDS_PERSON, "%s was edited, or was not written from this library",
                      filename);
}

bool spoor_export_to_file(SpoorLibrary *library, const SpoorPath *path, SpoorExportFormat format,
                          const char *filename, bool agreed, GPtrArray *warnings, GError **error)
{
    g_autofree char *text = spoor_export(library, path, format, warnings, error);
    if (text == NULL || !spoor_export_check_file(library, filename, text, agreed, error) ||
        !spoor_write_file(filename, text, -1, error))
        return false;
    spoor_library_note_file(library, text);
    /* Whoever may read it may run it. */
    GStatBuf status;
    if (format == SPOOR_EXPORT_SH && spoor_file_has_content(filename) && g_stat(filename, &status) == 0)
        g_chmod(filename, status.st_mode | (status.st_mode & 0444) >> 2);
    return true;
}
