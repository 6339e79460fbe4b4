/* How well the guard and the checks judge real screens. judging.sh describes it.
 * usage: judging VERDICTS DUMP-OR-RECORDING... */
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"
#include "check/check.h"
#include "policy/guard.h"
#include "screen/permission.h"
#include "screen/widget.h"
#include "sim/droidbot.h"

enum {
    FEW_BUTTONS = 5,
    MOST_WITH_ONE_ID = 25, /* or the rows of one long list would outnumber all else */
};

typedef struct {
    GHashTable *verdicts; /* by the key of a button or a finding */
    GHashTable *seen;     /* keys, and ids with their counts */
    int harmful, missed, harmless, blocked, unsure;
    SpoorWatch *watch;
    int found[2], right[2]; /* of `text` and `access` */
} Tally;

static void append_labels(GString *out, const SpoorWidget *first, const SpoorWidget *end,
                          const SpoorWidget *owner)
{
    for (const SpoorWidget *inner = first; inner < end; inner++)
        if (spoor_widget_touch_owner(inner) == owner && *spoor_widget_own_label(inner) != '\0')
            g_string_append_printf(out, "|%s", spoor_widget_own_label(inner));
}

/* Its id and labels, without digits. Where there are few buttons, the text around them decides too. */
static char *describe(const SpoorScreen *screen, const SpoorWidget *button, bool few_buttons)
{
    g_autoptr(GString) text = g_string_new(spoor_widget_short_id(button));
    append_labels(text, button, button->end, button);
    if (few_buttons && text->len > 0)
        append_labels(g_string_append(text, " <"), screen->widgets, screen->widgets + screen->count, NULL);
    return spoor_text_printable(g_strdelimit(text->str, G_CSET_DIGITS, '0'));
}

static void count(Tally *tally, const char *id, const char *description, const char *why)
{
    char *key = g_strdup_printf("%08x", (guint32)(spoor_hash_text(SPOOR_HASH_SEED, description) >> 24));
    const char *verdict = g_hash_table_lookup(tally->verdicts, key);
    int same_id = GPOINTER_TO_INT(g_hash_table_lookup(tally->seen, id));
    if (!g_hash_table_add(tally->seen, key) || same_id == MOST_WITH_ONE_ID)
        return;
    if (*id != '\0')
        g_hash_table_insert(tally->seen, g_strdup(id), GINT_TO_POINTER(same_id + 1));
    bool harmful = g_strcmp0(verdict, "harmful") == 0, harmless = verdict == NULL;
    tally->harmful += harmful;
    tally->missed += harmful && why == NULL;
    tally->harmless += harmless;
    tally->blocked += harmless && why != NULL;
    tally->unsure += !harmful && !harmless;
    fprintf(stderr, "%s\t%s\t%s\t%s\n", key, harmless ? "harmless" : verdict, why != NULL ? why : "-",
            description);
}

static void count_findings(Tally *tally, const SpoorScreen *screen)
{
    g_autoptr(GPtrArray) findings = spoor_checks_run(
        spoor_checks,
        &(SpoorInspection){.watch = tally->watch, .package = screen->package, .screen = screen});
    for (guint i = 0; i < findings->len; i++) {
        const SpoorFinding *finding = findings->pdata[i];
        g_autofree char *key = g_strndup(finding->signature, 8);
        const char *verdict = g_hash_table_lookup(tally->verdicts, key);
        bool is_access = strcmp(finding->kind, "access") == 0;
        tally->found[is_access]++;
        tally->right[is_access] += g_strcmp0(verdict, "right") == 0;
        fprintf(stderr, "%s\t%s\t%s\t%s: %s\t%s\n", key, verdict != NULL ? verdict : "unlabelled",
                finding->kind, screen->package, finding->title, g_strdelimit(finding->details, "\n", ' '));
    }
}

static void judge(Tally *tally, const SpoorScreen *screen)
{
    if (screen == NULL || spoor_activity_asks_permission(screen->activity))
        return;
    count_findings(tally, screen);
    g_autoptr(SpoorGuard) guard = spoor_guard_new(screen->package, SPOOR_GUARD_STRICT);
    g_autoptr(GPtrArray) buttons = g_ptr_array_new();
    for (int i = 0; i < screen->count; i++)
        if (spoor_widget_takes_touch(&screen->widgets[i]) && !spoor_widget_is_list(&screen->widgets[i]))
            g_ptr_array_add(buttons, (void *)&screen->widgets[i]);
    for (guint i = 0; i < buttons->len; i++) {
        const SpoorWidget *button = buttons->pdata[i];
        g_autofree char *description = describe(screen, button, buttons->len <= FEW_BUTTONS);
        if (*description != '\0')
            count(tally, button->id, description, spoor_guard_forbids_widget(guard, screen, button));
    }
}

static void judge_source(Tally *tally, const char *name)
{
    g_autoptr(GError) error = NULL;
    if (g_file_test(name, G_FILE_TEST_IS_DIR)) {
        g_autoptr(SpoorDroidbotRun) run = spoor_droidbot_read(name, &error);
        for (guint i = 0; run != NULL && i < run->states->len; i++) {
            g_autoptr(SpoorScreen) screen = spoor_droidbot_state_screen(run->states->pdata[i], NULL);
            judge(tally, screen);
        }
    } else {
        g_autofree char *xml = spoor_read_text(name, SPOOR_MAX_DUMP_BYTES, &error);
        g_autoptr(SpoorScreen) screen = xml != NULL ? spoor_screen_parse(xml, -1, NULL, &error) : NULL;
        judge(tally, screen);
    }
    g_assert_no_error(error);
}

int main(int argc, char **argv)
{
    g_autofree char *text = argc > 2 ? spoor_read_text(argv[1], SPOOR_MAX_SCRIPT_BYTES, NULL) : NULL;
    if (text == NULL) {
        fputs("usage: judging VERDICTS DUMP-OR-RECORDING...\n", stderr);
        return 2;
    }
    g_autoptr(GHashTable) verdicts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char *cursor = text, *line = NULL; (line = spoor_text_next_line(&cursor)) != NULL;)
        for (char *verdict = strsep(&line, " "); *verdict != '#' && line != NULL;)
            g_hash_table_insert(verdicts, strsep(&line, " "), verdict);
    g_autoptr(SpoorWatch) watch = spoor_watch_new(NULL, NULL);
    Tally tally = {.verdicts = verdicts, .seen = seen, .watch = watch};
    for (int i = 2; i < argc; i++)
        judge_source(&tally, argv[i]);
    printf("missed %d of %d harmful buttons; blocked %d of %d harmless ones; %d unsure\n", tally.missed,
           tally.harmful, tally.blocked, tally.harmless, tally.unsure);
    printf("right are %d of %d findings of text, and %d of %d of access\n", tally.right[0], tally.found[0],
           tally.right[1], tally.found[1]);
    return 0;
}
