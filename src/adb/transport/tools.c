#include "adb/transport/tools.h"

#include <glob.h>

char *spoor_find_sdk_tool(const char *name)
{
    static const char *const folders[] = {"platform-tools", "build-tools/*"};
    g_autofree char *usual = g_build_filename(g_get_home_dir(), "Android", "Sdk", NULL);
    const char *roots[] = {g_getenv("ANDROID_HOME"), g_getenv("ANDROID_SDK_ROOT"), usual};
    char *path = g_find_program_in_path(name);
    for (guint root = 0; root < G_N_ELEMENTS(roots); root++) {
        for (guint i = 0; path == NULL && roots[root] != NULL && i < G_N_ELEMENTS(folders); i++) {
            g_autofree char *pattern = g_build_filename(roots[root], folders[i], name, NULL);
            glob_t found = {0};
            if (glob(pattern, 0, NULL, &found) == 0)
                path = g_strdup(found.gl_pathv[found.gl_pathc - 1]);
            globfree(&found);
        }
    }
    return path;
}

char *spoor_find_aapt(void)
{
    char *aapt2 = spoor_find_sdk_tool("aapt2");
    return aapt2 != NULL ? aapt2 : spoor_find_sdk_tool("aapt");
}
