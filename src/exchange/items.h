/* The things that a library and a folder share, each as the text that either side has of it. For this folder
 * only. Blocks. */
#pragma once

#include "library/paths.h"
#include "policy/secrets.h"

typedef enum {
    SPOOR_ITEM_PATH, /* a file of its own; the others are lines in a list */
    SPOOR_ITEM_ORDER,
    SPOOR_ITEM_MARK,
    SPOOR_ITEM_PAGE,
    SPOOR_ITEM_KINDS,
} SpoorItemKind;

typedef enum {
    SPOOR_SIDE_LIBRARY,
    SPOOR_SIDE_FOLDER,
    SPOOR_SIDE_AGREED, /* when the two were last alike */
} SpoorSide;

/* Owns its parts. */
typedef struct {
    SpoorItemKind kind;
    char *package, *name;
    char *text[3]; /* by SpoorSide, in one spelling; NULL where that side lacks it. A path's has no name. */
    char *title;   /* a line's comment: the title of a finding, or a page's first name; nullable */
    char *file;    /* that holds it; nullable */
    /* of a path that was renamed, which stays in that place; nullable, and borrowed */
    const char *former_file;
    SpoorPath *path; /* as that file has it, with all its hints; nullable */
} SpoorItem;

typedef struct {
    SpoorLibrary *library;
    const char *folder;
    const char *package; /* the only app that counts; nullable */
    unsigned kinds;      /* a bit for each that counts */
    SpoorSecrets *secrets;
    GTree *all;       /* a set of SpoorItem, by kind, package and name */
    GPtrArray *lists; /* the files of lines that were read */
} SpoorItems;

/* The members up to `secrets` must be set, and are borrowed. A file that cannot be read whole is an error,
 * since what it holds would seem deleted. */
bool spoor_items_read_folder(SpoorItems *items, GError **error);

/* Reads that side anew. Call it in a transaction. */
bool spoor_items_read_library(SpoorItems *items, GError **error);

void spoor_items_clear(SpoorItems *items);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoorItems, spoor_items_clear)

/* Adds it if need be. NULL for one of a kind or an app that does not count. */
SpoorItem *spoor_items_get(SpoorItems *items, SpoorItemKind kind, const char *package, const char *name);

/* Of SpoorItem, in order, and borrowed. */
GPtrArray *spoor_items_list(const SpoorItems *items);

const char *spoor_item_kind_name(SpoorItemKind kind);

/* The text of a path. Caller frees. */
char *spoor_item_path_text(const SpoorPath *path);

/* Puts the library's changes into `item->path`, if steps, note and tags can each be taken from one side. */
bool spoor_item_merge_paths(SpoorItem *item);

/* Moves to `item->path` what only the library knew of the path that it replaces. */
void spoor_item_inherit(const SpoorItem *item, SpoorPath *old);

/* Gives the library the folder's side of an item that is no path. */
bool spoor_item_store_line(const SpoorItems *items, const SpoorItem *item, GError **error);

/* Gives the folder the library's side of `changed` (of SpoorItem, in order). Other lines and files stay as
 * they are. */
bool spoor_items_write(SpoorItems *items, const GPtrArray *changed, GError **error);
