#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/dialogue.h"

static int write_errno;

void spoor_cli_write(const char *text)
{
    spoor_progress_clear();
    if (fputs(text, stdout) == EOF)
        write_errno = errno;
}

bool spoor_cli_flush(void)
{
    if (fflush(stdout) == EOF)
        write_errno = errno;
    if (write_errno == 0 || write_errno == EPIPE)
        return true;
    g_message("cannot write the output: %s", g_strerror(write_errno));
    return false;
}

SpoorLibrary *spoor_cli_open_library(const SpoorCli *cli, GError **error)
{
    return spoor_library_open(cli->options.library, error);
}

void spoor_cli_print_json(json_t *value)
{
    g_autofree char *text = spoor_json_format(value);
    spoor_cli_write(text);
    spoor_cli_write("\n");
    json_decref(value);
}

void spoor_cli_warn_all(const GPtrArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++)
        g_warning("%s", (char *)warnings->pdata[i]);
}

void spoor_cli_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = spoor_text_printable_lines(text);
    spoor_cli_write(printable);
}

static int columns_of(const char *text)
{
    g_autofree char *printable = spoor_text_printable(text);
    int columns = 0;
    for (const char *at = printable; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        columns += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
    }
    return columns;
}

static void print_row(const char *const *cells, const int *widths)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (; *cells != NULL; cells++, widths++) {
        g_autofree char *printable = spoor_text_printable(*cells);
        g_string_append_printf(line, "%s%*s", printable, *widths + 2 - columns_of(*cells), "");
    }
    spoor_cli_print("%s\n", g_strchomp(line->str));
}

void spoor_cli_print_table(const char *const *headings, const GPtrArray *rows)
{
    guint count = g_strv_length((char **)headings);
    g_autofree int *widths = g_new0(int, count + 1);
    for (guint row = 0; row <= rows->len; row++) {
        const char *const *cells = row < rows->len ? rows->pdata[row] : headings;
        for (guint i = 0; i < count && cells[i] != NULL; i++)
            widths[i] = MAX(widths[i], columns_of(cells[i]));
    }
    print_row(headings, widths);
    for (guint row = 0; row < rows->len; row++)
        print_row(rows->pdata[row], widths);
}
