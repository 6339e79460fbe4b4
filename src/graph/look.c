#include "graph/look.h"

#include <string.h>

#include "base/hash.h"
#include "screen/identity.h"
#include "screen/label.h"
#include "screen/meaning.h"
#include "screen/title.h"
#include "screen/translation.h"
#include "screen/widget.h"

/* The path of a folder is data. */
static guint64 hash_label(const char *label)
{
    return spoor_hash_wording(SPOOR_HASH_SEED, *label == '/' ? "/" : label);
}

/* "Search Ann" is the same label as "Search Bob", under those titles. Notes it as the look's echo. */
static guint64 hash_under_title(SpoorLook *look, const char *label)
{
    if (strlen(look->heading) < 3 || strlen(label) <= strlen(look->heading) ||
        strstr(label, look->heading) == NULL)
        return hash_label(label);
    g_autoptr(GString) blanked = g_string_new(label);
    g_string_replace(blanked, look->heading, "\n", 0);
    return look->echo = hash_label(blanked->str);
}

static bool scrolls_with_content(const SpoorWidget *widget)
{
    for (const SpoorWidget *above = widget->parent; above != NULL; above = above->parent)
        if ((above->flags & SPOOR_WIDGET_SCROLLABLE) && strstr(above->class_name, "Pager") == NULL)
            return true;
    return spoor_widget_is_in_list(widget);
}

static void add_mark(GArray *set, guint64 mark)
{
    g_array_append_val(set, mark);
}

/* A way out, a menu button, a yes and a no are on any page, and say nothing of it. */
static void add_control(SpoorLook *look, const SpoorWidget *control)
{
    const char *label = spoor_widget_label(control);
    if (spoor_widget_meanings(control) &
        (SPOOR_MEANINGS(EXIT) | SPOOR_MEANINGS(MENU) | SPOOR_MEANINGS(YES) | SPOOR_MEANINGS(DECLINE)))
        return;
    if (*label == '\0' && !spoor_widget_has_resource_id(control))
        return;
    guint64 mark = hash_under_title(look, *label != '\0' ? label : spoor_widget_short_id(control));
    add_mark(scrolls_with_content(control) ? look->body : look->frame, mark);
}

/* A backdrop may take touches, but is no control. */
static bool is_control(const SpoorScreen *screen, const SpoorWidget *widget)
{
    return widget != NULL && spoor_widget_takes_touch(widget) &&
           spoor_rect_area(widget->bounds) <= (gint64)screen->width * screen->height * 3 / 4;
}

static void add_widget(SpoorLook *look, const SpoorScreen *screen, const SpoorWidget *widget)
{
    const char *label = spoor_widget_own_label(widget);
    bool has_id = spoor_widget_has_resource_id(widget);
    if (has_id && !spoor_widget_is_in_list(widget))
        add_mark(look->ids, spoor_hash_identity(SPOOR_HASH_SEED, widget));
    if (spoor_widget_is_editable(widget)) {
        /* An empty field may give its hint as its text. */
        hash_under_title(look, widget->text);
        const char *name = *widget->hint != '\0' ? widget->hint : widget->desc;
        guint64 mark =
            spoor_hash_text(hash_under_title(look, has_id ? spoor_widget_short_id(widget) : name), "field");
        add_mark(spoor_widget_is_in_list(widget) ? look->body : look->frame, mark);
    } else if (is_control(screen, widget) && !spoor_widget_is_list(widget)) {
        add_control(look, widget);
    } else if (spoor_label_is_wording(label) && hash_label(label) != look->title &&
               !spoor_widget_says_loading(widget) && !is_control(screen, spoor_widget_touch_owner(widget))) {
        add_mark(look->body, hash_under_title(look, label));
    }
}

static guint64 mark_at(const GArray *set, guint position)
{
    return g_array_index(set, guint64, position);
}

static void make_set(GArray *marks)
{
    g_array_sort(marks, spoor_hash_compare);
    guint length = 0;
    for (guint i = 0; i < marks->len; i++)
        if (i == 0 || mark_at(marks, i) != mark_at(marks, i - 1))
            g_array_index(marks, guint64, length++) = mark_at(marks, i);
    g_array_set_size(marks, length);
}

/* A game or a video shows much that no tree tells of. */
static bool is_passing(const SpoorScreen *screen, const SpoorLook *look)
{
    bool says_so = false, is_usable = screen->unreadable != NULL;
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        const char *label = spoor_widget_own_label(widget);
        if (!spoor_widget_is_part_of_page(widget))
            continue;
        if (spoor_widget_says_loading(widget) || spoor_label_trails_off(label) ||
            g_str_has_suffix(widget->class_name, "ProgressBar"))
            says_so = true;
        else if (spoor_label_is_wording(label) && !is_control(screen, spoor_widget_touch_owner(widget)))
            return false;
        bool is_empty_box = *label == '\0' && *widget->id == '\0' && widget->end == widget + 1 &&
                            strcmp(spoor_widget_short_class(widget), "View") == 0;
        is_usable |=
            (is_control(screen, widget) && !is_empty_box) ||
            (spoor_widget_takes_touch(widget) && g_str_has_suffix(widget->class_name, "ImageView")) ||
            g_str_has_suffix(widget->class_name, "SurfaceView") ||
            g_str_has_suffix(widget->class_name, "TextureView") ||
            g_str_has_suffix(widget->class_name, "VideoView");
    }
    return !is_usable || (says_so && spoor_look_is_bare(look) &&
                          (look->title == 0 || spoor_label_trails_off(look->heading)));
}

SpoorLook *spoor_look_new(const SpoorScreen *shown)
{
    g_autoptr(SpoorScreen) screen = spoor_screen_in_english(shown);
    const SpoorWidget *title = spoor_screen_title(screen), *tab = spoor_screen_tab(screen);
    SpoorLook *look = g_new(SpoorLook, 1);
    *look = (SpoorLook){
        .title = title != NULL ? hash_label(title->text) : 0,
        .tab = tab != NULL ? hash_label(spoor_widget_label(tab)) : 0,
        .ids = g_array_new(FALSE, FALSE, sizeof(guint64)),
        .frame = g_array_new(FALSE, FALSE, sizeof(guint64)),
        .body = g_array_new(FALSE, FALSE, sizeof(guint64)),
        .title_is_string = title != NULL && spoor_widget_shows_string(title),
        .popup = spoor_screen_is_popup(screen),
        .heading = g_strdup(title != NULL ? title->text : ""),
        .heading_top = title != NULL ? title->bounds.top : 0,
    };
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++)
        if (spoor_widget_is_part_of_page(widget) && widget != title &&
            (title == NULL || widget != spoor_widget_touch_owner(title) || widget->end - widget > 3))
            add_widget(look, screen, widget);
    make_set(look->ids);
    make_set(look->frame);
    make_set(look->body);
    look->is_passing = is_passing(screen, look);
    return look;
}

void spoor_look_free(SpoorLook *look)
{
    g_array_unref(look->ids);
    g_array_unref(look->frame);
    g_array_unref(look->body);
    g_free(look->heading);
    g_free(look);
}

typedef struct {
    int shared, all;
} Overlap;

/* Marks in `ignored`, which is nullable, do not count. */
static Overlap overlap(const GArray *a, const GArray *b, GHashTable *ignored)
{
    Overlap result = {0};
    for (guint i = 0, j = 0; i < a->len || j < b->len;) {
        bool in_a = j == b->len || (i < a->len && mark_at(a, i) <= mark_at(b, j));
        guint64 mark = in_a ? mark_at(a, i++) : mark_at(b, j);
        bool in_b = j < b->len && mark_at(b, j) == mark;
        j += in_b;
        if (ignored == NULL || !g_hash_table_contains(ignored, &mark)) {
            result.all++;
            result.shared += in_a && in_b;
        }
    }
    return result;
}

static double share(Overlap overlap)
{
    return overlap.all == 0 ? 1 : (double)overlap.shared / overlap.all;
}

static Overlap sum(Overlap a, Overlap b)
{
    return (Overlap){.shared = a.shared + b.shared, .all = a.all + b.all};
}

double spoor_look_similarity(const SpoorLook *a, const SpoorLook *b)
{
    Overlap labels = sum(overlap(a->frame, b->frame, NULL), overlap(a->body, b->body, NULL));
    return (2 * share(labels) + share(overlap(a->ids, b->ids, NULL)) + (a->title == b->title)) / 4;
}

bool spoor_look_lies_within(const SpoorLook *part, const SpoorLook *whole)
{
    return overlap(part->frame, whole->frame, NULL).shared == (int)part->frame->len &&
           overlap(part->body, whole->body, NULL).shared == (int)part->body->len;
}

bool spoor_look_is_nearly(const SpoorLook *a, const SpoorLook *b)
{
    Overlap labels = sum(overlap(a->frame, b->frame, NULL), overlap(a->body, b->body, NULL));
    return a->tab == b->tab && a->popup == b->popup && labels.shared >= 8 && share(labels) >= 0.7 &&
           !(a->title != b->title && a->title_is_string && b->title_is_string) &&
           share(overlap(a->ids, b->ids, NULL)) >= 0.8;
}

static bool must_differ(const SpoorLook *a, const SpoorLook *b)
{
    return (a->tab != b->tab && a->tab != 0 && b->tab != 0) || a->popup != b->popup ||
           (a->title != b->title && a->title_is_string && b->title_is_string);
}

SpoorLikeness spoor_look_likeness(const SpoorLook *a, const SpoorLook *b)
{
    Overlap ids = overlap(a->ids, b->ids, NULL), frame = overlap(a->frame, b->frame, NULL);
    Overlap body = overlap(a->body, b->body, NULL);
    if (must_differ(a, b) || share(ids) < 0.8 || share(frame) < 0.5)
        return SPOOR_LIKENESS_NONE;
    if (share(sum(ids, sum(frame, body))) == 1)
        return SPOOR_LIKENESS_LABELS;
    return share(body) >= 0.5 || (ids.all > 0 && share(ids) == 1) ? SPOOR_LIKENESS_LAYOUT
                                                                  : SPOOR_LIKENESS_NONE;
}

/* An app may have one title over all its pages. A keyboard or a scroll hides some of a page, so one frame
 * need only lie within the other. */
static bool fits_under_one_title(const SpoorLook *a, const SpoorLook *b, Overlap frame, Overlap body)
{
    /* One button has changed its label, as from Follow to Following. */
    if (frame.all == frame.shared + 2 && a->frame->len == b->frame->len && body.shared > 0 &&
        share(body) == 1)
        return true;
    if (frame.shared + body.shared == 0 && frame.all > 1)
        return false;
    return 2 * frame.shared >= (int)MIN(a->frame->len, b->frame->len);
}

bool spoor_look_is_bare(const SpoorLook *look)
{
    return look->frame->len + look->body->len == 0;
}

bool spoor_look_is_same_page(const SpoorLook *a, const SpoorLook *b, GHashTable *common, bool adjacent)
{
    Overlap ids = overlap(a->ids, b->ids, NULL), frame = overlap(a->frame, b->frame, NULL);
    Overlap body = overlap(a->body, b->body, NULL);
    bool same_title = a->title == b->title;
    /* A sheet that is pulled up or zoomed loses its rim. */
    if (same_title && a->tab == b->tab && frame.shared + body.shared > 2 &&
        share(sum(ids, sum(frame, body))) == 1)
        return true;
    if (must_differ(a, b))
        return false;
    if (a->echo != 0 && a->echo == b->echo && !adjacent && share(ids) >= 0.8 && share(frame) >= 0.7 &&
        share(body) >= 0.4)
        return true;
    /* A page shows its title before its data. */
    if (same_title && a->title != 0 && !a->popup && (spoor_look_is_bare(a) || spoor_look_is_bare(b)) &&
        2 * ids.shared >= (int)MIN(a->ids->len, b->ids->len))
        return true;
    /* A new build may rename every id. */
    if (same_title && sum(frame, body).shared > 0 && share(sum(frame, body)) >= 0.7 &&
        (share(ids) >= 0.5 || share(ids) < 0.2 || frame.shared + body.shared > 3))
        return true;
    if (share(ids) >= 0.8 && sum(frame, body).shared >= 8 && share(sum(frame, body)) >= 0.8)
        return true;
    /* A build that renames only some ids leaves as many ids and controls as before, and most labels. */
    bool renamed = share(ids) < 0.8 && a->ids->len == b->ids->len && a->frame->len == b->frame->len &&
                   frame.shared >= 3 && share(frame) >= 0.6;
    if (!renamed && share(ids) < (same_title ? 0.6 : 0.8))
        return false;
    /* Most ids belong to the toolbar and the drawer, so one of its own on each side is much. */
    bool both_have_own_ids = ids.shared < (int)MIN(a->ids->len, b->ids->len);
    if (!renamed && !same_title && both_have_own_ids)
        return false;
    if (same_title && a->title != 0)
        return fits_under_one_title(a, b, frame, body);
    if (!renamed && share(frame) < (same_title ? 0.4 : 0.7))
        return false;
    /* The title is data, such as a contact's name, only if the two have something that other pages lack. */
    Overlap own_frame = overlap(a->frame, b->frame, common), own_body = overlap(a->body, b->body, common);
    if (own_body.shared >= 2 && share(own_body) >= 0.4)
        return true;
    if (a->popup && same_title)
        return share(body) >= 0.5;
    if (a->popup)
        return own_frame.shared + own_body.shared > 0 && share(body) >= 0.5 && !adjacent;
    if (same_title)
        return own_body.all == 0 || own_frame.shared > 0 || ids.shared > 0;
    return own_frame.shared > 0 && !adjacent;
}
