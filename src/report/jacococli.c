#include "report/jacococli.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/process.h"

enum {
    TIMEOUT_MS = 15 * 60 * 1000
};

static bool add_tool(GStrvBuilder *words, GError **error)
{
    const char *chosen = g_getenv("SPOOR_JACOCOCLI");
    if (chosen != NULL && g_str_has_suffix(chosen, ".jar")) {
        g_autofree char *java = g_find_program_in_path("java");
        if (java == NULL)
            return spoor_fail(error, SPOOR_ERROR_UNSUPPORTED, "%s needs java, which is not on the PATH",
                              chosen);
        g_strv_builder_add_many(words, java, "-jar", chosen, NULL);
        return true;
    }
    bool is_chosen = chosen != NULL && *chosen != '\0';
    g_autofree char *program = g_find_program_in_path(is_chosen ? chosen : "jacococli");
    if (program == NULL && !is_chosen)
        program = g_find_program_in_path("jacoco");
    if (program == NULL)
        return spoor_fail(
            error, SPOOR_ERROR_UNSUPPORTED,
            "%s was not found; set SPOOR_JACOCOCLI to the lib/jacococli.jar of a JaCoCo release",
            is_chosen ? chosen : "jacococli");
    g_strv_builder_add(words, program);
    return true;
}

static char **command_line(const char *exec_file, const char *const *classes, const char *xml_file,
                           GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (!add_tool(words, error))
        return NULL;
    g_strv_builder_add_many(words, "report", exec_file, "--xml", xml_file, NULL);
    for (const char *const *place = classes; *place != NULL; place++) {
        /* The tool would take a relative name that starts with - or @ for something else. */
        g_autofree char *absolute = g_canonicalize_filename(*place, NULL);
        g_strv_builder_add_many(words, "--classfiles", absolute, NULL);
    }
    return g_strv_builder_end(words);
}

/* What it printed. */
static char *run(char **words, GCancellable *cancel, GError **error)
{
    g_auto(SpoorProcessResult) result = {0};
    if (!spoor_process_run((const char *const *)words, TIMEOUT_MS, &result, cancel, error))
        return NULL;
    if (result.succeeded)
        return g_steal_pointer(&result.out);
    return spoor_fail_null(error, SPOOR_ERROR_INPUT, "jacococli failed: %.*s", (int)strcspn(result.err, "\n"),
                           result.err);
}

static SpoorLines *report(char **words, const char *xml_file, int *stale, GCancellable *cancel,
                          GError **error)
{
    g_autofree char *printed = run(words, cancel, error);
    g_autoptr(GBytes) xml =
        printed != NULL ? spoor_read_bytes(xml_file, SPOOR_MAX_IMPORT_BYTES, error) : NULL;
    g_autoptr(SpoorLines) lines = xml != NULL ? spoor_lines_parse(xml, "jacococli's report", error) : NULL;
    if (lines == NULL)
        return NULL;
    if (lines->count.covered == 0)
        return spoor_fail_null(
            error, SPOOR_ERROR_UNSUPPORTED,
            "the execution data belongs to none of these classes; give --classes those of the build that "
            "ran, before instrumentation");
    for (const char *at = printed; (at = strstr(at, " does not match.")) != NULL; at++)
        (*stale)++;
    return g_steal_pointer(&lines);
}

SpoorLines *spoor_jacococli_report(GBytes *data, const char *const *classes, int *stale, GCancellable *cancel,
                                   GError **error)
{
    g_autoptr(SpoorTempFolder) folder = spoor_temp_folder_new(error);
    if (folder == NULL)
        return NULL;
    g_autofree char *exec_file = g_build_filename(folder, "jacoco.exec", NULL);
    g_autofree char *xml_file = g_build_filename(folder, "jacoco.xml", NULL);
    g_auto(GStrv) words = command_line(exec_file, classes, xml_file, error);
    SpoorLines *lines = NULL;
    if (words != NULL &&
        spoor_write_file(exec_file, g_bytes_get_data(data, NULL), (gssize)g_bytes_get_size(data), error))
        lines = report(words, xml_file, stale, cancel, error);
    return lines;
}
