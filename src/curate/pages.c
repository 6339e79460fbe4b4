/* `pages rename`, `pages join` and `pages split`. */
#include "library/pages.h"
#include "base/error.h"
#include "base/text.h"
#include "curate/curate.h"

typedef struct {
    SpoorLibrary *library;
    const SpoorPageRecord *page;
    const char *const *rest; /* the operands behind the page's name */
    GString *out;
} Request;

static bool rename_page(const Request *request, GError **error)
{
    g_autofree char *name = g_utf8_make_valid(request->rest[0], -1);
    if (!spoor_library_rename_page(request->library, request->page->id, name, error))
        return false;
    g_string_append_printf(request->out, "Renamed '%s' to '%s'; the old name still works\n",
                           request->page->name, name);
    return true;
}

static bool join(const Request *request, GError **error)
{
    const SpoorPageRecord *page = request->page;
    bool joined = true;
    spoor_library_begin(request->library);
    for (const char *const *name = request->rest; *name != NULL && joined; name++) {
        g_autoptr(SpoorPageRecord) other =
            spoor_library_find_page(request->library, page->package, *name, error);
        joined = other != NULL && spoor_library_join_pages(request->library, page->id, other->id, error);
    }
    if (!spoor_library_finish(request->library, joined, error))
        return false;
    g_string_append_printf(request->out, "They are now the one page '%s'; `pages split` takes that back\n",
                           page->name);
    return true;
}

static bool split(const Request *request, GError **error)
{
    int freed = spoor_library_split_page(request->library, request->page->id, error);
    if (freed == 0)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "no page was joined to '%s'", request->page->name);
    if (freed > 0)
        g_string_append_printf(request->out, "Parted %d page%s from '%s'\n", freed, spoor_plural(freed),
                               request->page->name);
    return freed > 0;
}

static const struct {
    const char *name;
    guint fewest, most; /* words, with its own name */
    bool (*run)(const Request *request, GError **error);
} commands[] = {
    {"rename", 3, 3, rename_page},
    {"join", 3, G_MAXUINT, join},
    {"split", 2, 2, split},
};

bool spoor_curate_pages(SpoorLibrary *library, const char *const *words, GString *out, GError **error)
{
    guint count = g_strv_length((char **)words);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (count < commands[i].fewest || count > commands[i].most ||
            g_ascii_strcasecmp(words[0], commands[i].name) != 0)
            continue;
        g_autoptr(SpoorPageRecord) page = spoor_library_find_page(library, NULL, words[1], error);
        return page != NULL && commands[i].run(&(Request){library, page, words + 2, out}, error);
    }
    return spoor_fail(
        error, SPOOR_ERROR_INPUT,
        "`pages` takes a PACKAGE, or: show NAME, rename NAME NEW, join NAME OTHER..., split NAME. "
        "Put a name with spaces in quotes");
}
