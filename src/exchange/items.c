#include "exchange/items.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "exchange/folder.h"
#include "library/files.h"
#include "library/shared.h"
#include "path/words.h"

static const struct {
    const char *name;
    const char *ending; /* of its files, and of a list's heading */
} kinds[SPOOR_ITEM_KINDS] = {{"path", "path"}, {"order", "orders"}, {"triage", "triage"}, {"page", "pages"}};

/* A file of lines, as it was read. */
typedef struct {
    SpoorItems *items;
    SpoorItemKind kind;
    char *file, *package;
    GPtrArray *lines;
    GPtrArray *owners; /* for each line its SpoorItem, or NULL for a heading or a comment */
    GQueue added;      /* of SpoorItem */
} List;

static void free_list(gpointer data)
{
    List *list = data;
    g_free(list->file);
    g_free(list->package);
    g_ptr_array_unref(list->lines);
    g_ptr_array_unref(list->owners);
    g_queue_clear(&list->added);
    g_free(list);
}

static List *add_list(SpoorItems *items, SpoorItemKind kind, const char *file)
{
    List *list = g_new(List, 1);
    *list = (List){.items = items,
                   .kind = kind,
                   .file = g_strdup(file),
                   .lines = g_ptr_array_new_with_free_func(g_free),
                   .owners = g_ptr_array_new()};
    g_ptr_array_add(items->lists, list);
    return list;
}

static void free_item(gpointer data)
{
    SpoorItem *item = data;
    g_free(item->package);
    g_free(item->name);
    for (gsize side = 0; side < G_N_ELEMENTS(item->text); side++)
        g_free(item->text[side]);
    g_free(item->title);
    g_free(item->file);
    spoor_path_free(item->path);
    g_free(item);
}

static int compare_items(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    const SpoorItem *first = a, *second = b;
    int order = first->kind != second->kind ? (int)first->kind - (int)second->kind
                                            : strcmp(first->package, second->package);
    return order != 0 ? order : strcmp(first->name, second->name);
}

void spoor_items_clear(SpoorItems *items)
{
    g_clear_pointer(&items->all, g_tree_unref);
    g_clear_pointer(&items->lists, g_ptr_array_unref);
}

SpoorItem *spoor_items_get(SpoorItems *items, SpoorItemKind kind, const char *package, const char *name)
{
    if (!(items->kinds & 1U << kind) || (items->package != NULL && strcmp(items->package, package) != 0))
        return NULL;
    SpoorItem wanted = {.kind = kind, .package = (char *)package, .name = (char *)name};
    SpoorItem *item = g_tree_lookup(items->all, &wanted);
    if (item == NULL) {
        item = g_new(SpoorItem, 1);
        *item = (SpoorItem){.kind = kind, .package = g_strdup(package), .name = g_strdup(name)};
        g_tree_insert(items->all, item, item);
    }
    return item;
}

GPtrArray *spoor_items_list(const SpoorItems *items)
{
    GPtrArray *list = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(items->all); node != NULL; node = g_tree_node_next(node))
        g_ptr_array_add(list, g_tree_node_value(node));
    return list;
}

const char *spoor_item_kind_name(SpoorItemKind kind)
{
    return kinds[kind].name;
}

char *spoor_item_path_text(const SpoorPath *path)
{
    SpoorPath nameless = *path;
    nameless.name = NULL;
    return spoor_path_format_for_review(&nameless);
}

/* Lines */

/* `known KEY`, `page KEY NAME ACTIVITY` or `part KEY KEY ACTIVITY`. The first two words are its name. */
static bool spell_line(SpoorItemKind kind, const char *line, char **name, char **text, GError **error)
{
    g_autoptr(GPtrArray) words = spoor_words_split(line, NULL, error);
    if (words == NULL)
        return false;
    g_autoptr(GString) spelling = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        g_autofree char *word = spoor_word_literal(words->pdata[i]);
        spoor_word_append(g_string_append(spelling, i > 0 ? " " : ""), word,
                          i == 2 && spoor_word_is(words->pdata[0], "page"));
        if (i == 1)
            *name = g_strdup(spelling->str);
    }
    *text = g_strdup(spelling->str);
    if (kind == SPOOR_ITEM_MARK)
        return g_regex_match_simple("^known [0-9a-f-]{16,30}$", *text, 0, 0) ||
               spoor_fail(error, SPOOR_ERROR_INPUT,
                          "write 'known SIGNATURE'; `spoor findings --json` gives it");
    return g_regex_match_simple("^(page [0-9a-f]{16} \"([^\"\\\\]|\\\\.)+\"|part( [0-9a-f]{16}){2}) \\S+$",
                                *text, 0, 0) ||
           spoor_fail(error, SPOOR_ERROR_INPUT,
                      "write 'page KEY \"NAME\" ACTIVITY' or 'part KEY KEY ACTIVITY'");
}

/* Sets `*item` to the line's, which may be NULL. */
static bool take_line(SpoorItems *items, SpoorSide side, SpoorItemKind kind, const char *package,
                      const char *line, SpoorItem **item, GError **error)
{
    g_autofree char *name = NULL, *text = NULL;
    g_auto(SpoorParsedOrder) order = {0};
    if (kind == SPOOR_ITEM_ORDER ? !spoor_order_parse(&order, line, error)
                                 : !spell_line(kind, line, &name, &text, error))
        return false;
    if (kind == SPOOR_ITEM_ORDER) {
        spoor_secrets_conceal_order(items->secrets, &order, NULL);
        name = spoor_order_format(&order);
        text = g_strdup(name);
    }
    *item = spoor_items_get(items, kind, package, name);
    if (*item != NULL && (*item)->text[side] == NULL)
        (*item)->text[side] = g_steal_pointer(&text);
    return *item == NULL || text == NULL || strcmp(text, (*item)->text[side]) == 0 ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "another line says `%s`; keep one of them",
                      (*item)->text[side]);
}

static bool read_list_line(const char *package, const char *line, void *data, GError **error)
{
    List *list = data;
    SpoorItem *item = NULL;
    if (package != NULL &&
        !take_line(list->items, SPOOR_SIDE_FOLDER, list->kind, package, line, &item, error))
        return false;
    g_ptr_array_add(list->lines, g_strdup(line));
    g_ptr_array_add(list->owners, item);
    if (item != NULL && item->file == NULL) {
        g_autofree char *comment = NULL;
        g_ptr_array_unref(spoor_words_split(line, &comment, NULL));
        item->file = g_strdup(list->file);
        item->title = g_strstrip(spoor_text_printable(comment != NULL ? comment : ""));
    }
    return true;
}

bool spoor_item_store_line(const SpoorItems *items, const SpoorItem *item, GError **error)
{
    SpoorLibrary *library = items->library;
    const char *text = item->text[SPOOR_SIDE_FOLDER];
    if (item->kind == SPOOR_ITEM_ORDER)
        return text != NULL ? spoor_library_add_order(library, item->package, text, true, error)
                            : spoor_library_remove_order(library, item->package, item->name, error);
    const char *key = strchr(item->name, ' ') + 1;
    if (item->kind == SPOOR_ITEM_MARK) {
        spoor_library_set_mark(library, item->package, key, text != NULL ? item->title : NULL);
        return true;
    }
    g_autoptr(GPtrArray) words = spoor_words_split(text != NULL ? text : "", NULL, NULL);
    SpoorSharedPage page = {.package = item->package,
                            .key = (char *)key,
                            .is_part = g_str_has_prefix(item->name, "part"),
                            .first_name = item->title};
    if (text != NULL) {
        page.value = ((SpoorWord *)words->pdata[2])->text;
        page.activity = ((SpoorWord *)words->pdata[3])->text;
    }
    return spoor_library_set_page(library, &page, error);
}

/* Reading */

static bool read_path_file(SpoorItems *items, const char *file, const char *text, GError **error)
{
    g_autoptr(SpoorPath) path = spoor_folder_parse_path(text, file, error);
    if (path == NULL)
        return false;
    SpoorItem *item = spoor_items_get(items, SPOOR_ITEM_PATH, path->package, path->name);
    if (item == NULL)
        return true;
    if (item->file != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s and %s are both the path '%s'; rename one, or change its `name` line",
                          item->file, file, path->name);
    spoor_secrets_conceal_path(items->secrets, path);
    item->file = g_strdup(file);
    item->text[SPOOR_SIDE_FOLDER] = spoor_item_path_text(path);
    item->path = g_steal_pointer(&path);
    return true;
}

static bool read_file(SpoorItems *items, const char *file, GError **error)
{
    SpoorItemKind kind = 0;
    while (kind < SPOOR_ITEM_KINDS && g_ascii_strcasecmp(strrchr(file, '.') + 1, kinds[kind].ending) != 0)
        kind++;
    if (!(items->kinds & 1U << kind))
        return true;
    g_autofree char *text = spoor_read_text(file, SPOOR_MAX_SCRIPT_BYTES, error);
    if (text == NULL)
        return false;
    if (g_str_has_prefix(text, "<<<<<<< ") || strstr(text, "\n<<<<<<< ") != NULL)
        return spoor_fail(error, SPOOR_ERROR_INPUT,
                          "%s has a conflict that git marked with <<<<<<<; settle that first", file);
    if (kind == SPOOR_ITEM_PATH)
        return read_path_file(items, file, text, error);
    List *list = add_list(items, kind, file);
    return spoor_list_parse(text, file, kinds[kind].ending, &list->package, read_list_line, list, error);
}

bool spoor_items_read_folder(SpoorItems *items, GError **error)
{
    items->all = g_tree_new_full(compare_items, NULL, free_item, NULL);
    items->lists = g_ptr_array_new_with_free_func(free_list);
    if (!g_file_test(items->folder, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GPtrArray) files = spoor_folder_list(items->folder, "path|orders|triage|pages", error);
    for (guint i = 0; files != NULL && i < files->len; i++)
        if (!read_file(items, files->pdata[i], error))
            return false;
    return files != NULL;
}

static bool read_stored_paths(SpoorItems *items, GError **error)
{
    g_autoptr(GPtrArray) infos =
        spoor_library_paths(items->library, &(SpoorPathFilter){.package = items->package}, error);
    for (guint i = 0; infos != NULL && i < infos->len; i++) {
        const SpoorPathInfo *info = infos->pdata[i];
        g_autoptr(SpoorPath) path = spoor_library_path(items->library, info->target, error);
        if (path == NULL)
            return false;
        spoor_secrets_conceal_path(items->secrets, path);
        spoor_items_get(items, SPOOR_ITEM_PATH, info->package, info->name)->text[SPOOR_SIDE_LIBRARY] =
            spoor_item_path_text(path);
    }
    return infos != NULL;
}

/* `title` is nullable. */
static void take_stored_line(SpoorItems *items, SpoorItemKind kind, const char *package, const char *line,
                             const char *title)
{
    SpoorItem *item = NULL;
    if (!take_line(items, SPOOR_SIDE_LIBRARY, kind, package, line, &item, NULL) || item == NULL ||
        item->title != NULL || title == NULL)
        return;
    item->title = spoor_text_printable(title);
    spoor_secrets_blank(items->secrets, &item->title);
}

static bool read_stored_marks(SpoorItems *items, GError **error)
{
    g_autoptr(GPtrArray) marks = spoor_library_marks(items->library, error);
    for (guint i = 0; marks != NULL && i < marks->len; i++) {
        const SpoorSharedRow *mark = marks->pdata[i];
        g_autofree char *line = g_strconcat("known ", mark->key, NULL);
        take_stored_line(items, SPOOR_ITEM_MARK, mark->package, line, mark->text);
    }
    return marks != NULL;
}

static bool read_stored_pages(SpoorItems *items, GError **error)
{
    g_autoptr(GPtrArray) pages = spoor_library_shared_pages(items->library, error);
    for (guint i = 0; pages != NULL && i < pages->len; i++) {
        const SpoorSharedPage *page = pages->pdata[i];
        g_autoptr(GString) line = g_string_new(page->is_part ? "part " : "page ");
        spoor_word_append(g_string_append_c(g_string_append(line, page->key), ' '), page->value, false);
        spoor_word_append(g_string_append_c(line, ' '), page->activity, false);
        take_stored_line(items, SPOOR_ITEM_PAGE, page->package, line->str, page->first_name);
    }
    return pages != NULL;
}

bool spoor_items_read_library(SpoorItems *items, GError **error)
{
    g_autoptr(GPtrArray) all = spoor_items_list(items);
    for (guint i = 0; i < all->len; i++)
        g_clear_pointer(&((SpoorItem *)all->pdata[i])->text[SPOOR_SIDE_LIBRARY], g_free);
    g_autoptr(GPtrArray) orders = spoor_library_orders(items->library, items->package, error);
    for (guint i = 0; orders != NULL && i < orders->len; i++) {
        const SpoorOrder *order = orders->pdata[i];
        take_stored_line(items, SPOOR_ITEM_ORDER, order->package, order->line, NULL);
    }
    return orders != NULL && (!(items->kinds & 1U << SPOOR_ITEM_PATH) || read_stored_paths(items, error)) &&
           (!(items->kinds & 1U << SPOOR_ITEM_MARK) ||
            (read_stored_marks(items, error) && read_stored_pages(items, error)));
}

/* Writing */

/* A `text` of NULL deletes it. */
static bool put_file(const SpoorItems *items, const char *file, const char *text, GError **error)
{
    if (text == NULL)
        return g_unlink(file) == 0 ||
               spoor_fail(error, SPOOR_ERROR_INPUT, "cannot delete %s: %s", file, g_strerror(errno));
    spoor_library_note_file(items->library, text);
    return spoor_replace_file(file, text, -1, error);
}

/* Where case makes no difference to a file's name, two paths may want one. */
static bool check_free(const char *file, GError **error)
{
    return !g_file_test(file, G_FILE_TEST_EXISTS) ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "%s is needed, but holds something else; rename that", file);
}

static bool write_path(const SpoorItems *items, SpoorItem *item, GError **error)
{
    if (item->file == NULL) {
        g_autofree char *beside = item->former_file != NULL ? g_path_get_dirname(item->former_file) : NULL;
        item->file = spoor_folder_filename(beside != NULL ? beside : items->folder,
                                           beside != NULL ? "" : item->package, item->name, ".path");
        if (!check_free(item->file, error))
            return false;
    }
    g_autoptr(SpoorPath) path = spoor_path_parse(item->text[SPOOR_SIDE_LIBRARY], item->file, error);
    if (path == NULL)
        return false;
    /* Without a `name` line, renaming the file renames the path. */
    g_autofree char *implied = spoor_folder_name_of(item->file);
    path->name = strcmp(implied, item->name) != 0 ? g_strdup(item->name) : NULL;
    g_autofree char *text = spoor_path_format_for_review(path);
    return put_file(items, item->file, text, error);
}

static List *list_for(SpoorItems *items, const SpoorItem *item, GError **error)
{
    for (guint i = 0; i < items->lists->len; i++) {
        List *list = items->lists->pdata[i];
        if (list->kind == item->kind && g_strcmp0(list->package, item->package) == 0)
            return list;
    }
    g_autofree char *ending = g_strconcat(".", kinds[item->kind].ending, NULL);
    g_autofree char *file = spoor_folder_filename(items->folder, item->package, "app", ending);
    List *list = add_list(items, item->kind, file);
    list->package = g_strdup(item->package);
    g_ptr_array_add(list->lines, spoor_list_heading(kinds[item->kind].ending, item->package));
    g_ptr_array_add(list->owners, NULL);
    return check_free(file, error) ? list : NULL;
}

static void append_line(GString *out, const SpoorItem *item)
{
    bool has_title = item->title != NULL && *item->title != '\0';
    if (item->text[SPOOR_SIDE_LIBRARY] != NULL)
        g_string_append_printf(out, "%s%s%s\n", item->text[SPOOR_SIDE_LIBRARY], has_title ? "  # " : "",
                               has_title ? item->title : "");
}

/* New lines go to their places in order, so that two people's additions seldom meet in git. */
static bool write_list(List *list, GHashTable *changed, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    bool differs = list->added.length > 0, is_needed = differs, is_commented = false;
    for (guint i = 0; i < list->lines->len; i++) {
        const SpoorItem *item = list->owners->pdata[i];
        const char *line = list->lines->pdata[i];
        while (item != NULL && !is_commented && list->added.length > 0 &&
               compare_items(list->added.head->data, item, NULL) < 0)
            append_line(out, g_queue_pop_head(&list->added));
        bool is_changed = item != NULL && g_hash_table_contains(changed, item);
        if (is_changed)
            append_line(out, item);
        else
            g_string_append_printf(out, "%s\n", line);
        is_commented = line[strspn(line, " \t")] == '#';
        differs |= is_changed;
        is_needed |=
            is_commented || (item != NULL && (!is_changed || item->text[SPOOR_SIDE_LIBRARY] != NULL));
    }
    while (list->added.length > 0)
        append_line(out, g_queue_pop_head(&list->added));
    return !differs || put_file(list->items, list->file, is_needed ? out->str : NULL, error);
}

bool spoor_items_write(SpoorItems *items, const GPtrArray *changed, GError **error)
{
    /* Deleting comes first, for a rename that changes only case. */
    for (guint i = 0; i < changed->len; i++) {
        const SpoorItem *item = changed->pdata[i];
        if (item->kind == SPOOR_ITEM_PATH && item->text[SPOOR_SIDE_LIBRARY] == NULL &&
            !put_file(items, item->file, NULL, error))
            return false;
    }
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < changed->len; i++) {
        SpoorItem *item = changed->pdata[i];
        List *list = NULL;
        if (item->kind == SPOOR_ITEM_PATH) {
            if (item->text[SPOOR_SIDE_LIBRARY] != NULL && !write_path(items, item, error))
                return false;
        } else if (item->file != NULL) {
            g_hash_table_add(lines, item);
        } else if ((list = list_for(items, item, error)) != NULL) {
            g_queue_push_tail(&list->added, item);
        } else {
            return false;
        }
    }
    for (guint i = 0; i < items->lists->len; i++)
        if (!write_list(items->lists->pdata[i], lines, error))
            return false;
    return true;
}
