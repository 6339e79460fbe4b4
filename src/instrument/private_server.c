#include "instrument/private_server.h"

#include "base/error.h"
#include "base/file.h"
#include "instrument/rewrite.h"

#define SERVER "Lio/appium/uiautomator2/"
#define BOOTSTRAP "Lio/netty/bootstrap/ServerBootstrap;"
#define FUTURE "Lio/netty/channel/ChannelFuture;"
#define BIND "bind(" BOOTSTRAP "I)" FUTURE

static const char loopback_class[] =
    ".class public final Lspoor/Loopback;\n"
    ".super Ljava/lang/Object;\n"
    ".method public static " BIND "\n"
    "  .locals 1\n"
    "  const-string v0, \"127.0.0.1\"\n"
    "  invoke-virtual {p0, v0, p1}, " BOOTSTRAP "->bind(Ljava/lang/String;I)" FUTURE "\n"
    "  move-result-object v0\n"
    "  return-object v0\n"
    ".end method\n";

static const struct {
    const char *class, *pattern, *replacement;
} edits[] = {
    {SERVER "http/HttpServer$1;", "invoke-virtual (\\{.*\\}), " BOOTSTRAP "->bind\\(I\\).*",
     "invoke-static \\1, Lspoor/Loopback;->" BIND},
    {SERVER "server/ServerInstrumentation;", "invoke-virtual .*/MjpegScreenshotServer;->start\\(\\)V", "nop"},
};

static char *edit(const char *smali, void *edits_made)
{
    for (guint i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(GRegex) pattern = g_regex_new(edits[i].pattern, 0, 0, NULL);
        if (g_regex_match(pattern, smali, 0, NULL)) {
            *(guint *)edits_made |= 1U << i;
            return g_regex_replace(pattern, smali, -1, 0, edits[i].replacement, 0, NULL);
        }
    }
    return g_strdup(smali);
}

static bool needs_edit(const SpoorDex *dex)
{
    for (guint i = 0; i < spoor_dex_class_count(dex); i++)
        for (guint j = 0; j < G_N_ELEMENTS(edits); j++)
            if (g_str_equal(spoor_dex_class(dex, i).name, edits[j].class))
                return true;
    return false;
}

static bool edit_server(SpoorRewrite *rewrite, SpoorArchive *archive, GError **error)
{
    guint edits_made = 0;
    for (int number = 1, count = spoor_archive_dex_count(archive); number <= count; number++) {
        g_autoptr(SpoorDex) dex = spoor_apk_read_dex(archive, number, error);
        if (dex == NULL || (needs_edit(dex) && !spoor_rewrite_dex(rewrite, number, edit, &edits_made, error)))
            return false;
    }
    if (edits_made != (1U << G_N_ELEMENTS(edits)) - 1)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "baksmali did not show where the server listens, so nothing was installed; try "
                          "another version of it");
    return spoor_rewrite_add_class(rewrite, loopback_class, error) &&
           spoor_rewrite_add_text(rewrite, SPOOR_PRIVATE_SERVER_MARK, "\n", error);
}

static bool replace(const char *filename, bool is_server, GCancellable *cancel, GError **error)
{
    g_autoptr(SpoorArchive) archive = spoor_archive_open(filename, error);
    g_autoptr(SpoorRewrite) rewrite = archive != NULL ? spoor_rewrite_begin(archive, cancel, error) : NULL;
    if (rewrite == NULL || (is_server && !edit_server(rewrite, archive, error)))
        return false;
    const char *finished = spoor_rewrite_finish(rewrite, error);
    return finished != NULL && spoor_copy_file(finished, filename, error);
}

bool spoor_make_server_private(const char *server, const char *runner, GCancellable *cancel, GError **error)
{
    return replace(server, true, cancel, error) && replace(runner, false, cancel, error);
}
