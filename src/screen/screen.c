#include "screen/screen.h"

#include <string.h>

#include "base/blank.h"
#include "base/hash.h"
#include "screen/builder.h"

struct SpoorScreenBuilder {
    GStringChunk *strings;
    GArray *widgets;
    GPtrArray *extras; /* each widget's names and values, then a NULL */
};

typedef struct {
    SpoorScreen screen;
    SpoorScreenBuilder *storage;
    SpoorScreen *lender; /* owns the widgets or strings that this screen borrows; nullable */
} OwnedScreen;

const char *spoor_widget_flag_name(int bit)
{
    static const char *const names[SPOOR_WIDGET_FLAG_COUNT] = {
        "checkable", "checked",    "clickable",      "enabled",  "focusable",
        "focused",   "scrollable", "long-clickable", "password", "selected",
    };
    return names[bit];
}

SpoorScreenBuilder *spoor_builder_new(void)
{
    SpoorScreenBuilder *builder = g_new0(SpoorScreenBuilder, 1);
    builder->strings = g_string_chunk_new(4096);
    builder->widgets = g_array_new(TRUE, FALSE, sizeof(SpoorWidget));
    builder->extras = g_ptr_array_new();
    return builder;
}

void spoor_builder_free(SpoorScreenBuilder *builder)
{
    g_string_chunk_free(builder->strings);
    g_array_unref(builder->widgets);
    g_ptr_array_unref(builder->extras);
    g_free(builder);
}

const char *spoor_builder_keep(SpoorScreenBuilder *builder, const char *text, gsize length)
{
    return length == 0 ? "" : g_string_chunk_insert_len(builder->strings, text, (gssize)length);
}

void spoor_builder_add_extra(SpoorScreenBuilder *builder, const char *name, const char *value)
{
    g_ptr_array_add(builder->extras, (gpointer)name);
    g_ptr_array_add(builder->extras, (gpointer)value);
}

void spoor_builder_add(SpoorScreenBuilder *builder, const SpoorWidget *widget)
{
    g_array_append_vals(builder->widgets, widget, 1);
    g_ptr_array_add(builder->extras, NULL);
}

void spoor_builder_add_copy(SpoorScreenBuilder *builder, const SpoorWidget *widget)
{
    for (const char *const *extra = widget->extras; *extra != NULL; extra += 2)
        spoor_builder_add_extra(builder, extra[0], extra[1]);
    spoor_builder_add(builder, widget);
}

/* Pointers can be set only once the arrays have stopped growing. */
static void link_widgets(SpoorScreenBuilder *builder)
{
    SpoorWidget *first = (SpoorWidget *)builder->widgets->data, *end = first + builder->widgets->len;
    const char *const *extras = (const char *const *)builder->extras->pdata;
    SpoorWidget *open = NULL;
    for (SpoorWidget *widget = first; widget < end; widget++) {
        for (; open != NULL && open->depth >= widget->depth; open = (SpoorWidget *)open->parent)
            open->end = widget;
        widget->parent = open;
        widget->end = end;
        widget->extras = extras;
        while (*extras++ != NULL)
            continue;
        open = widget;
    }
}

static guint64 pair(int high, int low)
{
    return (guint64)(guint32)high << 32 | (guint32)low;
}

static guint64 digest_of(const SpoorScreen *screen)
{
    guint64 hash = spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, screen->package), screen->activity);
    hash = spoor_hash_number(hash, pair(screen->rotation, screen->unreadable != NULL));
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        const char *texts[] = {widget->class_name, widget->id, widget->text, widget->desc, widget->hint};
        for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
            hash = spoor_hash_text(hash, texts[i]);
        hash = spoor_hash_number(hash, pair(widget->depth, (int)widget->flags));
        hash = spoor_hash_number(hash, pair(widget->bounds.left, widget->bounds.top));
        hash = spoor_hash_number(hash, pair(widget->bounds.right, widget->bounds.bottom));
    }
    return hash != 0 ? hash : 1;
}

static const char *keep_valid(SpoorScreenBuilder *storage, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);
    return spoor_builder_keep(storage, valid, strlen(valid));
}

static SpoorScreen *assemble(SpoorScreenBuilder *storage, const SpoorScreen *tree,
                             const SpoorScreenContext *context)
{
    OwnedScreen *owned = g_atomic_rc_box_new0(OwnedScreen);
    owned->storage = storage;
    SpoorScreen *screen = &owned->screen;
    *screen = *tree;
    screen->package = keep_valid(storage, context->package);
    if (*screen->package == '\0' && screen->count > 0)
        screen->package = screen->widgets->package;
    screen->activity = keep_valid(storage, context->activity);
    screen->unreadable = context->unreadable != NULL ? keep_valid(storage, context->unreadable) : NULL;
    screen->overlay = context->overlay;
    screen->bars = context->bars;
    if (context->width > 0 && context->height > 0) {
        screen->width = context->width;
        screen->height = context->height;
    }
    screen->digest = digest_of(screen);
    return screen;
}

SpoorScreen *spoor_builder_finish(SpoorScreenBuilder *builder, const SpoorScreenContext *context,
                                  int rotation)
{
    link_widgets(builder);
    SpoorScreen tree = {.widgets = (SpoorWidget *)builder->widgets->data,
                        .count = (int)builder->widgets->len,
                        .rotation = rotation};
    for (const SpoorWidget *root = tree.widgets; root < tree.widgets + tree.count; root = root->end) {
        tree.width = MAX(tree.width, root->bounds.right);
        tree.height = MAX(tree.height, root->bounds.bottom);
    }
    return assemble(builder, &tree, context);
}

SpoorScreen *spoor_screen_new_empty(const SpoorScreenContext *context)
{
    return spoor_builder_finish(spoor_builder_new(), context, 0);
}

SpoorScreen *spoor_screen_with_context(const SpoorScreen *screen, const SpoorScreenContext *context)
{
    OwnedScreen *owned = (OwnedScreen *)assemble(spoor_builder_new(), screen, context);
    owned->lender = spoor_screen_ref((SpoorScreen *)screen);
    return &owned->screen;
}

SpoorScreen *spoor_builder_finish_copy(SpoorScreenBuilder *builder, SpoorScreen *screen)
{
    SpoorScreenContext context = {
        .package = screen->package,
        .activity = screen->activity,
        .width = screen->width,
        .height = screen->height,
        .bars = screen->bars,
        .overlay = screen->overlay,
        .unreadable = screen->unreadable,
    };
    OwnedScreen *owned = (OwnedScreen *)spoor_builder_finish(builder, &context, screen->rotation);
    owned->lender = spoor_screen_ref(screen);
    return &owned->screen;
}

SpoorScreen *spoor_screen_with_windows(SpoorScreen *screen, const GPtrArray *roots)
{
    SpoorScreenBuilder *builder = spoor_builder_new();
    for (guint i = 0; i < roots->len; i++) {
        const SpoorWidget *root = roots->pdata[i];
        for (const SpoorWidget *widget = root; widget < root->end; widget++)
            spoor_builder_add_copy(builder, widget);
    }
    return spoor_builder_finish_copy(builder, screen);
}

/* Android masks a password itself, but shows the last character for a moment, and an empty field shows its
 * hint. */
static char *masked_password(const SpoorWidget *widget, bool shown)
{
    bool holds_text = strstr(widget->text, "•") != NULL ||
                      ((shown || *widget->hint != '\0') && strcmp(widget->text, widget->hint) != 0);
    if (!(widget->flags & SPOOR_WIDGET_PASSWORD) || !holds_text)
        return NULL;
    g_autoptr(GString) mask = g_string_new(NULL);
    for (glong i = g_utf8_strlen(widget->text, -1); i > 0; i--)
        g_string_append(mask, "•");
    return strcmp(mask->str, widget->text) != 0 ? g_strdup(mask->str) : NULL;
}

static const char *keep_blanked(SpoorScreenBuilder *builder, const char *text, const char *const *secrets,
                                bool *changed)
{
    g_autofree char *blanked = spoor_text_blank(text, secrets);
    *changed |= blanked != NULL;
    return blanked != NULL ? spoor_builder_keep(builder, blanked, strlen(blanked)) : text;
}

/* The copy borrows every string that needs no change. */
static bool add_redacted(SpoorScreenBuilder *builder, const SpoorWidget *widget, const char *const *secrets,
                         bool shown_password)
{
    SpoorWidget copy = *widget;
    copy.flags |= shown_password ? SPOOR_WIDGET_PASSWORD : 0;
    g_autofree char *mask = masked_password(&copy, shown_password);
    bool changed = mask != NULL || shown_password;
    copy.text = mask != NULL ? spoor_builder_keep(builder, mask, strlen(mask))
                             : keep_blanked(builder, widget->text, secrets, &changed);
    copy.desc = keep_blanked(builder, widget->desc, secrets, &changed);
    copy.hint = keep_blanked(builder, widget->hint, secrets, &changed);
    for (const char *const *extra = widget->extras; *extra != NULL; extra += 2)
        spoor_builder_add_extra(builder, extra[0], keep_blanked(builder, extra[1], secrets, &changed));
    spoor_builder_add(builder, &copy);
    return changed;
}

SpoorScreen *spoor_screen_redact(SpoorScreen *screen, const char *const *secrets, const bool *shown_passwords)
{
    g_autoptr(SpoorScreenBuilder) builder = spoor_builder_new();
    bool changed = false;
    for (int i = 0; i < screen->count; i++)
        changed |= add_redacted(builder, &screen->widgets[i], secrets,
                                shown_passwords != NULL && shown_passwords[i]);
    if (!changed)
        return spoor_screen_ref(screen);
    return spoor_builder_finish_copy(g_steal_pointer(&builder), screen);
}

SpoorScreen *spoor_screen_ref(SpoorScreen *screen)
{
    return g_atomic_rc_box_acquire(screen);
}

static void clear_screen(gpointer data)
{
    OwnedScreen *owned = data;
    spoor_builder_free(owned->storage);
    g_clear_pointer(&owned->lender, spoor_screen_unref);
}

void spoor_screen_unref(SpoorScreen *screen)
{
    g_atomic_rc_box_release_full(screen, clear_screen);
}
