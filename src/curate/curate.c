#include "curate/curate.h"

#include "base/text.h"
#include "curate/commands.h"

typedef enum {
    UNLOCKED,     /* it only reads, or takes long enough to keep its own transactions short */
    TRANSACTION,  /* all or nothing, and one step for undo */
    ALTERS_PATH,  /* the same, on the path that it names first */
    ALTERS_PATHS, /* the same for each path that the first operand fits */
} Scope;

typedef struct {
    SpoorCurationHelp help;
    SpoorCurationFunc *run;
    Scope scope;
    guint fewest, most;      /* operands */
    const char *switch_name; /* the one switch that it takes; nullable */
} Command;

#define MANY G_MAXUINT

/* clang-format off */
static const Command commands[] = {
    {{"show", "TARGET [STEPS] [--screens]", "List a target's steps, and on request each recorded screen"},
     spoor_curate_show, UNLOCKED, 1, 2, "--screens"},
    {{"cut", "TARGET NAME", "Keep a target, such as run:3:10-25, as a named path"},
     spoor_curate_cut, TRANSACTION, 2, 2},
    {{"rename", "NAME NEW", "Rename a path; includes and stored rules follow"},
     spoor_curate_rename, TRANSACTION, 2, 2},
    {{"tag", "NAME TAG...", "Add tags; NAME may be a pattern, such as 'to-*'"},
     spoor_curate_tag, ALTERS_PATHS, 2, MANY},
    {{"untag", "NAME TAG...", "Remove tags"},
     spoor_curate_untag, ALTERS_PATHS, 2, MANY},
    {{"note", "NAME [TEXT...]", "Set the note, or remove it"},
     spoor_curate_note, ALTERS_PATH, 1, MANY},
    {{"fails-on", "NAME [finding:ID [STEP]]",
      "Mark a path as failing on a known finding, which for a bug is at an expectation; or take the mark off"},
     spoor_curate_fails_on, ALTERS_PATH, 1, 3},
    {{"hook", "NAME before|after [HOOK...]", "Name the rc file's hooks that run before or after each attempt"},
     spoor_curate_hook, ALTERS_PATH, 2, MANY},
    {{"trim", "NAME STEPS", "Keep only these steps"},
     spoor_curate_trim, ALTERS_PATH, 2, 2},
    {{"drop", "NAME STEPS...", "Delete these steps"},
     spoor_curate_drop, ALTERS_PATH, 2, MANY},
    {{"move", "NAME STEPS TO", "Move steps, so that the first of them becomes step TO"},
     spoor_curate_move, ALTERS_PATH, 3, 3},
    {{"insert", "NAME AFTER EVENT", "Add a step after step AFTER, which may be 0 or end"},
     spoor_curate_insert, ALTERS_PATH, 3, MANY},
    {{"expect", "NAME [AFTER] [SELECTOR|page=NAME|activity=NAME]",
      "Add an expectation; by default at the end, of the activity or page recorded there"},
     spoor_curate_expect, ALTERS_PATH, 1, MANY},
    {{"include", "NAME AFTER OTHER", "Make a path call another"},
     spoor_curate_include, ALTERS_PATH, 3, 3},
    {{"split", "NAME AFTER NEW", "Move the steps after step AFTER into a new path"},
     spoor_curate_split, ALTERS_PATH, 3, 3},
    {{"join", "NEW TARGET TARGET...", "Make a new path of several, one after another"},
     spoor_curate_join, TRANSACTION, 3, MANY},
    {{"edit", "NAME [DRAFT]", "Edit a path in $VISUAL or $EDITOR, or go on with a draft that was refused"},
     spoor_curate_edit, UNLOCKED, 1, 2},
    {{"rm", "NAME...", "Remove paths that nothing else uses"},
     spoor_curate_remove, TRANSACTION, 1, MANY},
    {{"undo", "", "Take back the latest change to paths"},
     spoor_curate_undo, UNLOCKED, 0, 0},
    {{"extract", "[PACKAGE]", "Keep the shortest known path to each page; with a device, only if it works"},
     spoor_curate_extract, UNLOCKED, 0, 1},
    {{"duplicates", "", "List paths that repeat another, or its beginning"},
     spoor_curate_duplicates, UNLOCKED, 0, 0},
    {{"prune", "keep=N|days=N|run:ID... [--yes]", "Remove old runs for good; without --yes, say which would go"},
     spoor_curate_prune, UNLOCKED, 1, MANY, "--yes"},
    {{"orders", "[PACKAGE]", "List the stored rule, block, allow, bind and never lines"},
     spoor_curate_orders, UNLOCKED, 0, 1},
    {{"forget", "PACKAGE NUMBER", "Remove the one that `orders` lists under this number"},
     spoor_curate_forget, TRANSACTION, 2, 2},
};
/* clang-format on */

const SpoorCurationHelp *spoor_curate_help(guint position)
{
    return position < G_N_ELEMENTS(commands) ? &commands[position].help : NULL;
}

static const Command *find_command(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (name != NULL && g_ascii_strcasecmp(name, commands[i].help.name) == 0)
            return &commands[i];
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", commands[i].help.name);
    }
    if (name != NULL)
        spoor_fail(error, SPOOR_ERROR_INPUT, "'path %s' is no command; there are %s", name, names->str);
    else
        spoor_fail(error, SPOOR_ERROR_INPUT, "'path' needs one of %s", names->str);
    return NULL;
}

static bool alter_path(const Command *command, SpoorCuration *curation, const char *name, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_library_path(curation->library, name, error);
    curation->path = path;
    return path != NULL && command->run(curation, error) &&
           spoor_library_save_path(curation->library, path, true, error);
}

static bool run_command(const Command *command, SpoorCuration *curation, GError **error)
{
    if (command->scope != ALTERS_PATHS)
        return command->scope == ALTERS_PATH ? alter_path(command, curation, curation->operands[0], error)
                                             : command->run(curation, error);
    g_autoptr(GPtrArray) names = spoor_library_expand_name(curation->library, curation->operands[0], error);
    curation->is_one_of_many = names != NULL && names->len > 1;
    for (guint i = 0; names != NULL && i < names->len; i++)
        if (!alter_path(command, curation, names->pdata[i], error))
            return false;
    return names != NULL;
}

static bool run_in_transaction(const Command *command, SpoorCuration *curation, GError **error)
{
    spoor_library_begin(curation->library);
    bool done = run_command(command, curation, error);
    g_autofree char *operands = g_strjoinv(" ", curation->operands);
    g_autofree char *title = curation->title != NULL ? g_steal_pointer(&curation->title)
                                                     : g_strconcat(command->help.name, " ", operands, NULL);
    spoor_secrets_blank(curation->secrets, &title);
    spoor_library_title_change(curation->library, title);
    return spoor_library_finish(curation->library, done, error);
}

bool spoor_curate(SpoorLibrary *library, const char *const *words, GString *out, GError **error)
{
    return spoor_curate_for(NULL, library, words, out, error);
}

bool spoor_curate_for(SpoorSecrets *secrets, SpoorLibrary *library, const char *const *words, GString *out,
                      GError **error)
{
    const Command *command = find_command(words[0], error);
    if (command == NULL)
        return false;
    g_auto(GStrv) operands = g_new0(char *, g_strv_length((char **)words));
    /* What a command says counts only if it succeeds. */
    g_autoptr(GString) said = g_string_new(NULL);
    SpoorCuration curation = {.library = library, .operands = operands, .out = said, .secrets = secrets};
    g_autoptr(SpoorSecrets) own_secrets = secrets == NULL ? spoor_secrets_new() : NULL;
    if (own_secrets != NULL)
        curation.secrets = own_secrets;
    for (words++; *words != NULL; words++) {
        if (g_strcmp0(*words, command->switch_name) == 0)
            curation.switched = true;
        else
            operands[curation.count++] = g_utf8_make_valid(*words, -1);
    }
    if (curation.count < command->fewest || curation.count > command->most)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "usage: path %s %s", command->help.name,
                          command->help.usage);
    bool done = command->scope == UNLOCKED ? command->run(&curation, error)
                                           : run_in_transaction(command, &curation, error);
    if (!done)
        return false;
    g_autofree char *printable = spoor_text_printable_lines(said->str);
    g_string_append(out, printable);
    return true;
}
