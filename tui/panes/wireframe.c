#include "tui/panes/wireframe.h"

#include <string.h>

#include "screen/widget.h"
#include "tui/panes/shown.h"
#include "tui/panes/tree.h"
#include "tui/shell/live.h"
#include "tui/shell/view.h"
#include "tui/term/picture.h"

enum {
    MIN_WIDTH = 22,
    MIN_BOX_HEIGHT = 3,
    MIN_BOX_WIDTH = 5,
};

typedef struct {
    const SpoorWidget *widget;
    SpoorArea area;
    char *line; /* NULL for a box */
    bool is_label;
} Piece;

/* Few rows stand for many pixels, so widgets contend for cells, and the first to claim one keeps it. */
typedef struct {
    const SpoorScreen *screen;
    SpoorArea canvas;
    bool *taken;
    GArray *pieces;
} Sketch;

static void piece_clear(void *piece)
{
    g_free(((Piece *)piece)->line);
}

static void sketch_clear(Sketch *sketch)
{
    g_free(sketch->taken);
    g_array_unref(sketch->pieces);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sketch, sketch_clear)

int spoor_wireframe_width(SpoorArea area)
{
    return MAX(MIN(area.height * 3 / 2, area.width / 4), MIN_WIDTH);
}

/* A cell is twice as high as it is wide. The picture is stretched by up to two thirds, to make room for text.
 */
static SpoorArea fit_canvas(SpoorArea area, const SpoorScreen *screen)
{
    double aspect = 2.0 * MAX(screen->width, 1) / MAX(screen->height, 1);
    int width = (int)CLAMP(area.height * aspect * 5 / 3, 1, area.width);
    int height = (int)CLAMP(width / aspect * 5 / 3, 1, area.height);
    return (SpoorArea){area.x + (area.width - width) / 2, area.y, width, height};
}

static int scale(int pixel, int pixels, int cells)
{
    return (int)(((gint64)pixel * cells + pixels / 2) / MAX(pixels, 1));
}

/* At least one cell for whatever is on the display, and else none. */
static SpoorArea cells_of(const Sketch *sketch, const SpoorWidget *widget)
{
    const SpoorScreen *screen = sketch->screen;
    SpoorArea canvas = sketch->canvas;
    SpoorRect bounds = spoor_widget_visible_bounds(screen, widget);
    if (spoor_rect_is_empty(bounds))
        return (SpoorArea){0};
    int left = MIN(scale(bounds.left, screen->width, canvas.width), canvas.width - 1);
    int top = MIN(scale(bounds.top, screen->height, canvas.height), canvas.height - 1);
    int right = MIN(scale(bounds.right, screen->width, canvas.width), canvas.width);
    int bottom = MIN(scale(bounds.bottom, screen->height, canvas.height), canvas.height);
    return (SpoorArea){canvas.x + left, canvas.y + top, MAX(right - left, 1), MAX(bottom - top, 1)};
}

static bool *cell(const Sketch *sketch, int x, int y)
{
    return &sketch->taken[(y - sketch->canvas.y) * sketch->canvas.width + x - sketch->canvas.x];
}

static void claim(Sketch *sketch, SpoorArea area)
{
    for (int row = 0; row < area.height; row++)
        memset(cell(sketch, area.x, area.y + row), true, area.width);
}

/* The first free stretch of a row of `area`: of its middle one, or else of the nearest that has any. */
static SpoorArea free_stretch(const Sketch *sketch, SpoorArea area)
{
    for (int tried = 0; tried < area.height; tried++) {
        int y = area.y + (area.height - 1) / 2 + (tried % 2 == 1 ? (tried + 1) / 2 : -tried / 2);
        int x = area.x, end = 0;
        while (x < area.x + area.width && *cell(sketch, x, y))
            x++;
        for (end = x; end < area.x + area.width && !*cell(sketch, end, y);)
            end++;
        if (end - x >= MIN(area.width, 3))
            return (SpoorArea){x, y, end - x, 1};
    }
    return (SpoorArea){0};
}

static void add_box(Sketch *sketch, const SpoorWidget *widget, SpoorArea area)
{
    if (*cell(sketch, area.x + area.width / 2, area.y))
        return;
    g_array_append_vals(sketch->pieces, &(Piece){.widget = widget, .area = area}, 1);
    claim(sketch, (SpoorArea){area.x, area.y, area.width, 1});
    claim(sketch, (SpoorArea){area.x, area.y + area.height - 1, area.width, 1});
    claim(sketch, (SpoorArea){area.x, area.y, 1, area.height});
    claim(sketch, (SpoorArea){area.x + area.width - 1, area.y, 1, area.height});
}

/* A button is [label] and a field is [text___], as far as there is room. */
static void write_control(GString *line, const SpoorWidget *widget, int width)
{
    bool is_field = spoor_widget_is_editable(widget);
    const char *label = spoor_widget_label(widget);
    if (widget->flags & SPOOR_WIDGET_CHECKABLE) {
        spoor_line_add(line, SPOOR_STYLE_ACCENT, "[%c]", widget->flags & SPOOR_WIDGET_CHECKED ? 'x' : ' ');
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", width > MIN_BOX_WIDTH ? label : "");
    } else if (width < 4) {
        static const char *const by_width[] = {"", "░", "[]", "[·]"};
        spoor_line_add(line, SPOOR_STYLE_ACCENT, "%s", by_width[width]);
    } else {
        spoor_line_add(line, SPOOR_STYLE_ACCENT, "[");
        int used = *label != '\0' ? spoor_line_add_fitted(line, SPOOR_STYLE_PLAIN, width - 2, label)
                                  : spoor_line_add_fitted(line, SPOOR_STYLE_FAINT, width - 2, widget->hint);
        g_autofree char *rest = g_strnfill(width - 2 - used, is_field ? '_' : ' ');
        spoor_line_add(line, SPOOR_STYLE_ACCENT, "%s]", rest);
    }
}

static void add_text(Sketch *sketch, const SpoorWidget *widget, SpoorArea area, bool is_control)
{
    SpoorArea stretch = free_stretch(sketch, area);
    if (stretch.width == 0)
        return;
    GString *line = g_string_new(NULL);
    if (is_control)
        write_control(line, widget, stretch.width);
    else
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", spoor_widget_own_label(widget));
    stretch.width = MIN(stretch.width, spoor_line_width(line->str) + !is_control);
    claim(sketch, stretch);
    Piece piece = {
        .widget = widget, .area = stretch, .line = g_string_free(line, FALSE), .is_label = !is_control};
    g_array_append_val(sketch->pieces, piece);
}

/* By its height in pixels, so that the rows of a list are all boxes or all buttons, however they round. */
static bool is_roomy(const Sketch *sketch, const SpoorWidget *widget)
{
    SpoorRect bounds = spoor_widget_visible_bounds(sketch->screen, widget);
    return cells_of(sketch, widget).width >= MIN_BOX_WIDTH &&
           (gint64)(bounds.bottom - bounds.top) * sketch->canvas.height >=
               (gint64)MIN_BOX_HEIGHT * sketch->screen->height;
}

/* A letter is wider here than on the phone, so a label spreads into the free cells beside it, short of the
 * last. */
static void spread(Sketch *sketch, Piece *piece)
{
    SpoorArea *area = &piece->area, canvas = sketch->canvas;
    int wanted = spoor_line_width(piece->line);
    while (area->width < wanted && area->x + area->width < canvas.x + canvas.width &&
           !*cell(sketch, area->x + area->width, area->y))
        area->width++;
    while (area->width < wanted && area->x > canvas.x + 1 && !*cell(sketch, area->x - 1, area->y) &&
           !*cell(sketch, area->x - 2, area->y)) {
        area->x--;
        area->width++;
    }
    claim(sketch, *area);
}

/* Boxes come first, then small controls from the innermost out, and labels take what is left. */
static void add_window(Sketch *sketch, const SpoorWidget *root)
{
    guint first_piece = sketch->pieces->len;
    for (const SpoorWidget *widget = root; widget < root->end; widget++) {
        SpoorArea area = cells_of(sketch, widget);
        bool floats = widget == root && area.width < sketch->canvas.width;
        bool is_control = spoor_widget_takes_touch(widget) && area.height < sketch->canvas.height * 3 / 4;
        if (is_roomy(sketch, widget) && (floats || is_control))
            add_box(sketch, widget, area);
    }
    for (gssize i = root->end - root - 1; i >= 0; i--) {
        SpoorArea area = cells_of(sketch, &root[i]);
        if (spoor_widget_takes_touch(&root[i]) && !is_roomy(sketch, &root[i]))
            add_text(sketch, &root[i], area, true);
    }
    for (const SpoorWidget *widget = root; widget < root->end; widget++) {
        const SpoorWidget *owner =
            *spoor_widget_own_label(widget) != '\0' ? spoor_widget_touch_owner(widget) : NULL;
        bool is_in_control = owner != NULL && !is_roomy(sketch, owner) &&
                             spoor_widget_label(owner) == spoor_widget_own_label(widget);
        if (*spoor_widget_own_label(widget) != '\0' && !is_in_control)
            add_text(sketch, widget, cells_of(sketch, widget), false);
    }
    for (guint i = first_piece; i < sketch->pieces->len; i++) {
        if (g_array_index(sketch->pieces, Piece, i).is_label)
            spread(sketch, &g_array_index(sketch->pieces, Piece, i));
    }
    claim(sketch, cells_of(sketch, root));
}

/* Later windows lie over earlier ones, so they go first. */
static Sketch sketch_screen(SpoorArea area, const SpoorScreen *screen)
{
    Sketch sketch = {.screen = screen,
                     .canvas = fit_canvas(area, screen),
                     .pieces = g_array_new(FALSE, FALSE, sizeof(Piece))};
    sketch.taken = g_new0(bool, sketch.canvas.width *sketch.canvas.height);
    g_array_set_clear_func(sketch.pieces, piece_clear);
    for (int i = screen->count - 1; i >= 0; i--) {
        if (screen->widgets[i].parent == NULL)
            add_window(&sketch, &screen->widgets[i]);
    }
    return sketch;
}

void spoor_wireframe_draw(SpoorArea area, const SpoorScreen *screen, const SpoorWidget *marked,
                          SpoorStyle mark)
{
    g_auto(Sketch) sketch = sketch_screen(area, screen);
    SpoorArea highlight = marked != NULL ? cells_of(&sketch, marked) : (SpoorArea){0};
    for (guint i = 0; i < sketch.pieces->len; i++) {
        const Piece *piece = &g_array_index(sketch.pieces, Piece, i);
        if (piece->line == NULL)
            spoor_area_draw_border(piece->area, SPOOR_STYLE_ACCENT);
    }
    for (guint i = 0; i < sketch.pieces->len; i++) {
        const Piece *piece = &g_array_index(sketch.pieces, Piece, i);
        if (piece->line != NULL)
            spoor_line_draw(piece->area.x, piece->area.y, piece->area.width, piece->line);
    }
    for (int row = 0; row < highlight.height; row++)
        spoor_theme_paint(highlight.x, highlight.y + row, highlight.width, mark);
}

/* NULL while the pane shows the wireframe. */
static SpoorPicture *picture_to_show(SpoorUi *ui)
{
    const SpoorSnapshot *snapshot = spoor_live_snapshot(ui);
    bool is_live = snapshot != NULL && spoor_shown(ui)->past_step == 0;
    return is_live && spoor_live_shows_pictures(ui) ? snapshot->picture : NULL;
}

/* The frame lies around the widget where there is room, so as not to hide it. */
static void frame_selection(SpoorUi *ui, SpoorArea inside, SpoorArea canvas)
{
    SpoorArea cells =
        cells_of(&(Sketch){.screen = spoor_shown(ui)->screen, .canvas = canvas}, spoor_shown(ui)->selected);
    int left = MAX(cells.x - 1, inside.x), right = MIN(cells.x + cells.width + 1, inside.x + inside.width);
    int top = MAX(cells.y - 1, inside.y), bottom = MIN(cells.y + cells.height + 1, inside.y + inside.height);
    if (cells.width > 0)
        spoor_area_draw_border((SpoorArea){left, top, right - left, bottom - top}, SPOOR_STYLE_BAD);
}

static void draw(SpoorUi *ui, SpoorArea inside)
{
    const SpoorShown *shown = spoor_shown(ui);
    SpoorPicture *picture = picture_to_show(ui);
    bool focused = spoor_view_has_focus(ui, &spoor_wireframe_pane);
    if (picture == NULL && shown->screen != NULL)
        spoor_wireframe_draw(inside, shown->screen, shown->selected,
                             focused ? SPOOR_STYLE_CURSOR : SPOOR_STYLE_CURSOR_AWAY);
    if (picture == NULL)
        return;
    spoor_picture_draw(inside, picture);
    if (shown->selected != NULL && !spoor_live_snapshot(ui)->picture_is_old)
        frame_selection(ui, inside, spoor_picture_fit(inside, picture));
}

static void move_selection(SpoorUi *ui, int distance)
{
    const SpoorScreen *screen = spoor_shown(ui)->screen;
    g_autoptr(GPtrArray) widgets = g_ptr_array_new();
    for (int i = 0; screen != NULL && i < screen->count; i++) {
        if (spoor_shown_is_actionable(&screen->widgets[i]) ||
            &screen->widgets[i] == spoor_shown(ui)->selected)
            g_ptr_array_add(widgets, (void *)&screen->widgets[i]);
    }
    spoor_tree_move_among(ui, widgets, distance);
}

/* What was drawn in the cell, or else what lies at its middle on the phone. */
static const SpoorWidget *widget_at(const Sketch *sketch, int x, int y)
{
    for (guint i = 0; i < sketch->pieces->len; i++) {
        const Piece *piece = &g_array_index(sketch->pieces, Piece, i);
        if (piece->line != NULL && spoor_area_contains(piece->area, x, y))
            return piece->widget;
    }
    SpoorArea canvas = sketch->canvas;
    SpoorPoint point = {scale(2 * (x - canvas.x) + 1, 2 * canvas.width, sketch->screen->width),
                        scale(2 * (y - canvas.y) + 1, 2 * canvas.height, sketch->screen->height)};
    const SpoorWidget *receiver = spoor_screen_receiver_at(sketch->screen, point);
    return receiver != NULL ? receiver : spoor_screen_widget_at(sketch->screen, point);
}

static void click(SpoorUi *ui, int x, int y)
{
    if (spoor_shown(ui)->screen == NULL)
        return;
    SpoorArea inside = spoor_area_inside(spoor_pane_of(ui, &spoor_wireframe_pane)->area);
    g_auto(Sketch) sketch = sketch_screen(inside, spoor_shown(ui)->screen);
    if (picture_to_show(ui) != NULL) {
        sketch.canvas = spoor_picture_fit(inside, picture_to_show(ui));
        g_array_set_size(sketch.pieces, 0);
    }
    const SpoorWidget *widget = widget_at(&sketch, x, y);
    if (widget != NULL)
        spoor_tree_select(ui, widget);
}

const SpoorPaneOps spoor_wireframe_pane = {
    .title = "Screen", .draw = draw, .move = move_selection, .click = click};
