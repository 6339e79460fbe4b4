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

void spoor_cli_print_json(json_t *value)
{
    g_autofree char *text = spoor_json_format(value);
    spoor_cli_write(text);
    spoor_cli_write("\n");
    json_decref(value);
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
