#include "tui/dialogs/page_edits.h"

#include "curate/curate.h"
#include "tui/dialogs/menu.h"
#include "tui/dialogs/prompt.h"
#include "tui/shell/jobs.h"

static void curate(SpoorUi *ui, const char *command, const char *page, const char *operand)
{
    spoor_job_run(ui, spoor_curate_pages, (const char *const[]){command, page, operand, NULL});
}

static void rename_to(SpoorUi *ui, const char *name, const char *page)
{
    curate(ui, "rename", page, name);
}

static void join_to(SpoorUi *ui, const char *whole, const char *page)
{
    curate(ui, "join", whole, page);
}

/* Another app may have a page of the same name. Caller frees. */
static char *target_of(const SpoorPageRecord *page)
{
    return g_strdup_printf("page:%" G_GINT64_FORMAT, page->id);
}

void spoor_page_edit_rename(SpoorUi *ui, const SpoorPageRecord *chosen)
{
    g_autofree char *page = target_of(chosen);
    spoor_prompt_open(ui,
                      &(SpoorUiRequest){.title = "Rename",
                                        .text = "Paths that use its old name still work.",
                                        .reply = rename_to,
                                        .context = page},
                      &(SpoorPromptOptions){.initial = chosen->name});
}

void spoor_page_edit_join(SpoorUi *ui, const SpoorPageRecord *chosen, const GPtrArray *pages)
{
    g_autofree char *page = target_of(chosen);
    SpoorMenu *menu = spoor_menu_open(
        ui, &(SpoorUiRequest){.title = "It is the same page as", .reply = join_to, .context = page});
    for (guint i = 0; i < pages->len; i++) {
        const SpoorPageRecord *other = pages->pdata[i];
        g_autofree char *target = target_of(other);
        if (other->id != 0 && other != chosen)
            spoor_menu_add_text(menu, target, other->name);
    }
}

void spoor_page_edit_split(SpoorUi *ui, const SpoorPageRecord *chosen)
{
    g_autofree char *page = target_of(chosen);
    curate(ui, "split", page, NULL);
}
