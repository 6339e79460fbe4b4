#include "tui/dialogs/form.h"

#include <string.h>

#include "base/text.h"
#include "tui/term/editor.h"
#include "tui/term/line.h"

enum {
    WIDTH = 70,
    PREVIEW_ROWS = 2,
};

typedef struct {
    char *label;
    char **choices; /* nullable */
    bool masked, optional;
} Field;

typedef struct {
    const SpoorUiRequest *request;
    SpoorComposeFunc compose;
    Field *fields;
    char **values;
    int count, current;
    int label_width;
    bool previews;
    bool refused; /* the tester tried to send it, and it was not right */
    SpoorArea rows;
} Form;

static void form_free(void *state)
{
    Form *form = state;
    for (int i = 0; i < form->count; i++) {
        g_free(form->fields[i].label);
        g_strfreev(form->fields[i].choices);
    }
    g_free(form->fields);
    g_strfreev(form->values);
    g_free(form);
}

static void set_value(Form *form, const char *value)
{
    char *copy = g_strdup(value);
    spoor_text_take(&form->values[form->current], copy);
}

static void begin_field(Form *form, int index)
{
    form->current = index;
    if (form->fields[index].masked)
        spoor_editor_begin_masked(form->values[index]);
    else
        spoor_editor_begin(form->values[index], NULL);
}

static void go_to_field(Form *form, int index)
{
    spoor_editor_end();
    begin_field(form, (index + form->count) % form->count);
}

static char *compose_reply(const Form *form, GError **error)
{
    if (form->compose == NULL)
        return g_strdup(form->values[0]);
    return form->compose((const char *const *)form->values, form->request->context, error);
}

static void add_choices(GString *line, const Field *field, const char *value, bool current)
{
    for (char **choice = field->choices; *choice != NULL; choice++) {
        const char *name = **choice != '\0' ? *choice : "default";
        if (strcmp(*choice, value) == 0)
            spoor_line_add(line, current ? SPOOR_STYLE_CURSOR : SPOOR_STYLE_STRONG, "(%s)", name);
        else
            spoor_line_add(line, SPOOR_STYLE_FAINT, " %s ", name);
    }
}

static void draw_field(const Form *form, int index, SpoorArea row)
{
    const Field *field = &form->fields[index];
    const char *value = form->values[index];
    bool current = index == form->current;
    g_autoptr(GString) line = g_string_new(NULL);
    spoor_line_add_cell(line, current ? SPOOR_STYLE_KEY : SPOOR_STYLE_PLAIN, form->label_width, field->label);
    if (current && field->choices == NULL) {
        g_autofree char *label = spoor_line_plain(line->str);
        spoor_editor_draw(row, label);
        return;
    }
    g_autofree char *stars = g_strnfill(g_utf8_strlen(value, -1), '*');
    if (field->choices != NULL)
        add_choices(line, field, value, current);
    else if (*value == '\0')
        spoor_line_add(line, SPOOR_STYLE_FAINT, "%s", field->optional ? "optional" : "________");
    else
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", field->masked ? stars : value);
    spoor_line_draw(row.x, row.y, row.width, line->str);
}

static void draw_preview(const Form *form, SpoorArea area)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *reply = compose_reply(form, &error);
    g_autoptr(GPtrArray) lines = spoor_lines_new();
    if (error != NULL)
        spoor_lines_add_text(lines, form->refused ? SPOOR_STYLE_BAD : SPOOR_STYLE_FAINT, error->message);
    else if (form->previews && strcmp(reply, form->values[0]) != 0)
        spoor_lines_add_text(lines, SPOOR_STYLE_ACCENT, reply);
    g_autoptr(GPtrArray) rows = spoor_lines_wrap(lines, area.width);
    spoor_area_draw_lines(area, rows);
}

static void draw(SpoorUi *ui, void *state)
{
    Form *form = state;
    g_autoptr(GPtrArray) intro = spoor_dialog_intro(form->request, spoor_dialog_width(WIDTH));
    int below = form->compose != NULL ? PREVIEW_ROWS + 1 : 0;
    g_autofree char *keys = g_strconcat(
        "[Enter] go on  ", form->count > 1 ? "[Tab] next field  " : "",
        form->fields[form->current].choices != NULL ? "[Left] [Right] choose  " : "", "[Esc] cancel", NULL);
    SpoorArea area =
        spoor_dialog_draw_box(ui, form->request->title, WIDTH, (int)intro->len + form->count + below, keys);
    int above = MAX(area.height - form->count - below, 0);
    spoor_area_draw_lines((SpoorArea){area.x, area.y, area.width, above}, intro);
    form->rows = (SpoorArea){area.x, area.y + above, area.width, form->count};
    for (int i = 0; i < form->count; i++)
        draw_field(form, i, (SpoorArea){area.x, form->rows.y + i, area.width, 1});
    if (below > 0)
        draw_preview(form, (SpoorArea){area.x, form->rows.y + form->count + 1, area.width, PREVIEW_ROWS});
}

/* Arrows and Space turn through the choices, and a letter goes to the next that starts with it. */
static void choose(Form *form, const SpoorUiGesture *gesture)
{
    char **choices = form->fields[form->current].choices;
    int count = (int)g_strv_length(choices), chosen = 0;
    while (chosen < count - 1 && strcmp(choices[chosen], form->values[form->current]) != 0)
        chosen++;
    bool back = spoor_gesture_is(gesture, "Left");
    bool turns = back || spoor_gesture_is(gesture, "Right") || spoor_gesture_is(gesture, "Space");
    for (int ahead = 1; ahead < count; ahead++) {
        const char *choice = choices[(chosen + (back ? count - ahead : ahead)) % count];
        if (turns || (gesture->is_text && g_str_has_prefix(choice, gesture->bytes))) {
            set_value(form, choice);
            return;
        }
    }
}

static void go_on(SpoorUi *ui, Form *form)
{
    for (int i = form->current + 1; i < form->count; i++) {
        if (!form->fields[i].optional) {
            go_to_field(form, i);
            return;
        }
    }
    g_autofree char *reply = compose_reply(form, NULL);
    form->refused = reply == NULL;
    if (reply != NULL)
        spoor_dialog_reply(ui, reply);
    else
        go_to_field(form, form->current);
}

static void handle(SpoorUi *ui, void *state, const SpoorUiGesture *gesture)
{
    Form *form = state;
    if (spoor_gesture_cancels(gesture)) {
        spoor_dialog_cancel(ui);
    } else if (spoor_gesture_is(gesture, "Enter")) {
        go_on(ui, form);
    } else if (spoor_gesture_is(gesture, "Tab") || spoor_gesture_is(gesture, "Down")) {
        go_to_field(form, form->current + 1);
    } else if (spoor_gesture_is(gesture, "Shift-Tab") || spoor_gesture_is(gesture, "Up")) {
        go_to_field(form, form->current - 1);
    } else if (gesture->kind == SPOOR_GESTURE_CLICK &&
               spoor_area_contains(form->rows, gesture->x, gesture->y)) {
        go_to_field(form, gesture->y - form->rows.y);
    } else if (form->fields[form->current].choices != NULL) {
        choose(form, gesture);
    } else {
        bool accepted = spoor_editor_feed(gesture);
        set_value(form, spoor_editor_text());
        if (accepted)
            go_on(ui, form);
    }
}

void spoor_form_open(SpoorUi *ui, const SpoorUiRequest *request, const SpoorField *fields, int count,
                     SpoorComposeFunc compose)
{
    static const SpoorDialogOps ops = {.draw = draw, .handle = handle, .free = form_free, .edits = true};
    Form *form = g_new(Form, 1);
    *form = (Form){.compose = compose,
                   .fields = g_new(Field, count),
                   .values = g_new0(char *, count + 1),
                   .count = count,
                   .previews = true};
    for (int i = 0; i < count; i++) {
        char **choices = fields[i].choices != NULL ? g_strsplit(fields[i].choices, "|", -1) : NULL;
        const char *fallback = choices != NULL ? choices[0] : "";
        form->fields[i] = (Field){.label = g_strdup(fields[i].label),
                                  .choices = choices,
                                  .masked = fields[i].masked,
                                  .optional = fields[i].optional};
        form->values[i] = g_strdup(fields[i].value != NULL ? fields[i].value : fallback);
        form->label_width = MAX(form->label_width, spoor_line_width(fields[i].label));
        form->previews = form->previews && !fields[i].masked;
    }
    form->request = spoor_dialog_open(ui, &ops, request, form, NULL);
    begin_field(form, 0);
}
