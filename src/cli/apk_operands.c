#include "cli/apk_operands.h"

#include "run/session.h"

static bool names_a_package(const char *operand)
{
    return !g_file_test(operand, G_FILE_TEST_EXISTS) && !g_str_has_suffix(operand, ".apk") &&
           g_regex_match_simple("^[A-Za-z]\\w*(\\.\\w+)+$", operand, 0, 0);
}

char **spoor_apk_operands(const SpoorCli *cli, SpoorTempFolder **copies, GCancellable *cancel, GError **error)
{
    if (cli->operand_count > 1 || !names_a_package(cli->operands[0]))
        return g_strdupv(cli->operands);
    g_autoptr(SpoorDevice) device = spoor_connect(&cli->options, cancel, error);
    if (device == NULL || (*copies = spoor_temp_folder_new(error)) == NULL ||
        !spoor_device_pull_app(device, cli->operands[0], *copies, cancel, error))
        return NULL;
    return g_strdupv((char *[]){*copies, NULL});
}
