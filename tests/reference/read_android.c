/* read_android KIND FILE [ARGUMENT]: prints what spoor's parsers make of a file, as one line of tab-separated
 * fields with "-" for none. KIND is logcat, activity, window, input_method or package; the last
 * takes the package. Or read_android qr TEXT: draws a code as the terminal shows it. */
#include <stdio.h>
#include <string.h>

#include "android/crash_text.h"
#include "android/dumpsys.h"
#include "base/file.h"
#include "base/limits.h"
#include "device/qr.h"

static const char *field(const char *text)
{
    return text != NULL && *text != '\0' ? text : "-";
}

static void print_failures(const char *text)
{
    g_autoptr(GPtrArray) failures = spoor_find_failures(text, NULL);
    int counts[SPOOR_FAILURE_DIED + 1] = {0};
    for (guint i = 0; i < failures->len; i++)
        for (SpoorFailureKind kind = 0; kind <= SPOOR_FAILURE_DIED; kind++)
            counts[kind] += spoor_finding_is(failures->pdata[i], kind);
    if (failures->len == 0)
        return;
    const SpoorFinding *first = failures->pdata[0];
    printf("%s\t%s\t%s\t%s\t%s\t%d\t%d\t%d\n", first->kind, field(first->crash.process),
           spoor_finding_is(first, SPOOR_FAILURE_ANR) ? "-" : first->crash.exception,
           field(first->crash.frame), field(first->crash.root_cause), counts[SPOOR_FAILURE_JAVA],
           counts[SPOOR_FAILURE_NATIVE], counts[SPOOR_FAILURE_ANR]);
}

static void print_dump(const char *kind, const char *text, const char *package)
{
    if (strcmp(kind, "input_method") == 0) {
        printf("-\t-\t%s\n", spoor_dumpsys_keyboard_shown(text) ? "true" : "false");
    } else if (strcmp(kind, "package") == 0) {
        g_auto(SpoorPackageDump) dump = spoor_dumpsys_package(text, package);
        printf("%s\t%s\t-\tversionName=%s\n", package, field(spoor_choose_launcher(dump.launchers, package)),
               dump.version_name);
    } else {
        g_auto(SpoorForeground) front = spoor_dumpsys_foreground(text);
        printf("%s\t%s\t-\n", field(front.package), field(front.activity));
    }
}

static int print_code(const char *text)
{
    g_autofree SpoorQr *qr = spoor_qr_encode(text, NULL);
    g_auto(GStrv) lines = qr != NULL ? spoor_qr_to_lines(qr) : NULL;
    for (char **line = lines; line != NULL && *line != NULL; line++)
        puts(*line);
    return qr == NULL;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    if (strcmp(argv[1], "qr") == 0)
        return print_code(argv[2]);
    g_autofree char *text = spoor_read_text(argv[2], SPOOR_MAX_IMPORT_BYTES, NULL);
    if (text == NULL)
        return 2;
    if (strcmp(argv[1], "logcat") == 0)
        print_failures(text);
    else
        print_dump(argv[1], text, argc > 3 ? argv[3] : "");
    return 0;
}
