#include "report/ticket.h"

#include <string.h>

#include "base/text.h"
#include "report/prose.h"
#include "screen/activity.h"

enum {
    DETAIL_LINES_SHOWN = 30,
    WORTH_SHRINKING = 10,
};

/* Indented, since no text can end such a block early, as it can a fenced one. */
static void append_block(GString *out, const char *text, int most_lines)
{
    g_autofree char *printable = spoor_text_printable_lines(text);
    char *cursor = printable;
    const char *line = NULL;
    for (int i = 0; (line = spoor_text_next_line(&cursor)) != NULL && i < most_lines; i++)
        g_string_append_printf(out, "    %s\n", line);
    g_string_append(out, line != NULL ? "    ...\n\n" : "\n");
}

static void append_fact(GString *out, const char *name, const char *value)
{
    if (value == NULL || *value == '\0')
        return;
    g_string_append_printf(out, "| %s | ", name);
    spoor_prose_append_markdown(out, value);
    g_string_append(out, " |\n");
}

static void append_sighting(GString *out, const char *name, gint64 when, const char *build)
{
    g_autofree char *time = spoor_prose_time(when);
    g_autofree char *text = g_strdup_printf("%s, build %s", time, spoor_prose_or_unknown(build));
    append_fact(out, name, text);
}

static void append_facts(GString *out, const SpoorTicket *ticket)
{
    static const char *const kinds[] = {
        [SPOOR_FAILURE_JAVA] = "Uncaught exception",
        [SPOOR_FAILURE_NATIVE] = "Native crash",
        [SPOOR_FAILURE_ANR] = "App not responding",
        [SPOOR_FAILURE_DIED] = "The process died without a crash report",
    };
    const SpoorFindingRecord *record = ticket->record;
    SpoorFailureKind kind = SPOOR_FAILURE_JAVA;
    bool is_crash = spoor_failure_kind_parse(record->finding->kind, &kind);
    g_autofree char *count = spoor_prose_count(record->count, "time");
    g_autofree char *rate = spoor_prose_rate(record);

    g_string_append(out, "| | |\n|---|---|\n");
    append_fact(out, "App", record->package);
    append_fact(out, "Kind", is_crash ? kinds[kind] : record->finding->kind);
    append_fact(out, "Message", record->finding->message);
    append_fact(out, "Page", record->page);
    append_fact(out, "Activity", record->finding->activity);
    append_fact(out, "Seen", count);
    append_sighting(out, "First seen", record->first_seen, record->first_build);
    append_sighting(out, "Last seen", record->last_seen, record->last_build);
    append_fact(out, "Rate", spoor_finding_is_bug(record->finding) ? NULL : rate);
    append_fact(out, "Device", ticket->run != NULL ? ticket->run->device : "Unknown");
    append_fact(out, "Replayed on", ticket->media != NULL ? ticket->media->device : NULL);
    append_fact(out, "Signature", record->finding->signature);
    append_fact(out, "Reported by", "spoor " PACKAGE_VERSION);
    g_string_append_c(out, '\n');
}

static const char *outcome_of(const SpoorFinding *finding)
{
    if (!spoor_finding_is_crash(finding))
        return " **The fault shows.**";
    return spoor_finding_is(finding, SPOOR_FAILURE_ANR) ? " **The app stops responding.**"
                                                        : " **The app crashes.**";
}

static void append_step(GString *out, const SpoorTicket *ticket, guint position)
{
    const SpoorEvent *event = ticket->path->events->pdata[position];
    const SpoorFindingRecord *record = ticket->record;
    bool stands_on_bug = spoor_finding_is_bug(record->finding) && record->page != NULL &&
                         position + 1 == ticket->path->events->len && spoor_event_only_looks(event);
    g_autofree char *words =
        stands_on_bug ? g_strdup_printf("Look at the page “%s”", record->page) : spoor_prose_event(event);
    g_string_append_printf(out, "%u. ", position + 1);
    spoor_prose_append_markdown(out, words);
    g_string_append_c(out, '.');

    const char *activity = event->hints.after.activity, *page = ticket->pages->pdata[position];
    if (position + 1 == ticket->path->events->len) {
        g_string_append(out, outcome_of(ticket->record->finding));
    } else if (page != NULL || (activity != NULL && *activity != '\0' &&
                                g_strcmp0(activity, event->hints.before.activity) != 0)) {
        g_string_append(out, page != NULL ? " “" : " ");
        spoor_prose_append_markdown(out, page != NULL ? page : spoor_activity_short(activity));
        g_string_append(out, page != NULL ? "” opens." : " opens.");
    }
    g_autofree char *picture = g_strdup_printf(SPOOR_TICKET_PICTURE, position + 1);
    g_autofree char *tree = g_strdup_printf(SPOOR_TICKET_TREE, position + 1);
    if (g_hash_table_contains(ticket->files, picture))
        g_string_append_printf(out, " ([picture](%s))", picture);
    if (g_hash_table_contains(ticket->files, tree))
        g_string_append_printf(out, " ([tree](%s))", tree);
    g_string_append_c(out, '\n');
}

static void append_steps(GString *out, const SpoorTicket *ticket)
{
    static const char *const starts[] = {
        [SPOOR_RESET_RESTART] = "The app had its data from earlier use, which may matter.",
        [SPOOR_RESET_CLEAR] = "Clear the app’s data first.",
        [SPOOR_RESET_NONE] = "These steps begin in the middle of a session, with the app already open.",
    };
    const SpoorFindingRecord *record = ticket->record;
    g_string_append(out, "## Steps to reproduce\n\n");
    if (ticket->path == NULL) {
        g_string_append(out, "No steps are known: this crash was read from a log.\n\n");
        return;
    }
    g_string_append_printf(out, "%s\n\n", starts[ticket->path->reset]);
    for (guint i = 0; i < ticket->path->events->len; i++)
        append_step(out, ticket, i);

    g_string_append_printf(out,
                           "\nTo have them carried out on the attached device, run this in this folder:\n\n"
                           "    spoor replay %s\n\n",
                           ticket->path_file);
    if (spoor_path_uses_secret(ticket->path))
        g_string_append(out,
                        "It asks for each secret, or takes it from the variable `SPOOR_SECRET_NAME`.\n\n");
    if (!record->verified)
        g_string_append(out, "These are the steps as recorded. No replay has confirmed them yet.\n\n");
    if (spoor_path_length(ticket->path) > WORTH_SHRINKING)
        g_string_append_printf(
            out, "If these have not been shrunk, `spoor shrink %s:%" G_GINT64_FORMAT "` looks for fewer.\n\n",
            spoor_finding_noun(record->finding), record->id);
}

static gboolean starts_with(gpointer name, G_GNUC_UNUSED gpointer bytes, gpointer prefix)
{
    return g_str_has_prefix(name, prefix);
}

static void append_files(GString *out, const SpoorTicket *ticket)
{
    const char *noun = spoor_finding_noun(ticket->record->finding);
    g_autofree char *no_log = g_strconcat("none was kept with this ", noun, NULL);
    const char *no_media =
        ticket->media != NULL ? "the device gave none" : "the steps were not replayed on a device";
    const struct {
        const char *what, *file, *why_absent;
    } rows[] = {
        {"Steps", ticket->path_file, "none are known"},
        {spoor_prose_details_name(ticket->record->finding), ticket->details_file, "the device gave none"},
        {"Picture", SPOOR_TICKET_MAIN_PICTURE, "the device gave none"},
        {"Log", SPOOR_TICKET_LOG, no_log},
        {"Widget trees", "trees/", "no screen was recorded"},
        {"Screenshots", "screenshots/", no_media},
        {"Screen recording", SPOOR_TICKET_VIDEO, no_media},
        {"Handler log", SPOOR_TICKET_HANDLERS, "it needs an app from `spoor instrument`, or `--handler-log`"},
    };
    g_string_append(out, "## Evidence\n\n| | |\n|---|---|\n");
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (g_hash_table_find(ticket->files, starts_with, (gpointer)rows[i].file) != NULL)
            g_string_append_printf(out, "| %s | [%s](%s) |\n", rows[i].what, rows[i].file, rows[i].file);
        else
            g_string_append_printf(out, "| %s | Absent: %s |\n", rows[i].what, rows[i].why_absent);
    }
    if (ticket->media != NULL && ticket->media->missed)
        g_string_append_printf(out,
                               "\nThe replay that was run for this ticket did not end in the %s, so what it "
                               "recorded shows the steps but not the failure.\n",
                               noun);
    g_string_append(out,
                    "\n> **Look before you share.** Pictures, recordings, trees and logs may show private "
                    "data, such as names, messages and account details. spoor blanks the secrets that it "
                    "knows, and nothing else.\n");
}

char *spoor_ticket_format(const SpoorTicket *ticket)
{
    const SpoorFinding *finding = ticket->record->finding;
    GString *out = g_string_new("# ");
    spoor_prose_append_markdown(out, finding->title);
    g_string_append(out, "\n\n");
    append_facts(out, ticket);
    if (g_hash_table_contains(ticket->files, SPOOR_TICKET_MAIN_PICTURE))
        g_string_append_printf(out, "![%s](" SPOOR_TICKET_MAIN_PICTURE ")\n\n",
                               spoor_finding_is_crash(finding) ? "The page where it happened" : "The screen");
    append_steps(out, ticket);
    if (*finding->details != '\0') {
        g_string_append_printf(out, "## %s\n\n", spoor_prose_details_name(finding));
        append_block(out, finding->details, DETAIL_LINES_SHOWN);
    }
    append_files(out, ticket);
    return g_string_free(out, FALSE);
}
