#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "exchange/monkey_trail.h"
#include "path/keys.h"

enum {
    MOST_ARGUMENTS = 13,
    DRAG_STEP_MS = 16, /* a drag is given in steps, and a phone takes in about one a frame */
    MOST_DRAG_STEPS = 1000,
    ACTION_DOWN = 0,
    ACTION_UP = 1,
    ACTION_POINTER_DOWN = 5,
};

typedef struct {
    SpoorTrail *trail;
    double event_time; /* of the last raw event that had one */
    char **words;      /* the arguments of the command that is being read */
    int numbers[MOST_ARGUMENTS];
} Script;

typedef struct {
    const char *name;
    const char *arguments; /* a letter for each: n for a number, k for a key, w for any word */
    void (*read)(Script *script);
} Command;

static SpoorPoint point_at(const Script *script, int position)
{
    return (SpoorPoint){script->numbers[position], script->numbers[position + 1]};
}

static void stroke(Script *script, SpoorPoint to, int ms)
{
    spoor_trail_press(script->trail, point_at(script, 0));
    spoor_trail_sleep(script->trail, ms);
    script->trail->to = to;
    spoor_trail_lift(script->trail);
}

/* Monkey keeps the distances between the times of raw events, as they were recorded. */
static void wait_for_event_time(Script *script)
{
    double time = g_ascii_strtod(script->words[1], NULL);
    if (script->event_time > 0 && time > script->event_time)
        spoor_trail_sleep(script->trail, (int)MIN(time - script->event_time, G_MAXINT / 2));
    script->event_time = time;
}

static void on_launch(Script *script)
{
    spoor_trail_launch(script->trail, script->words[0], script->words[1]);
}

static void on_wait(Script *script)
{
    spoor_trail_sleep(script->trail, script->numbers[0]);
}

static void on_tap(Script *script)
{
    stroke(script, point_at(script, 0), script->numbers[2]);
}

static void on_drag(Script *script)
{
    stroke(script, point_at(script, 2), MIN(script->numbers[4], MOST_DRAG_STEPS) * DRAG_STEP_MS);
}

static void on_pinch(Script *script)
{
    script->trail->losses[SPOOR_LOSS_SECOND_FINGER]++;
    stroke(script, point_at(script, 2), 0);
}

static void on_pointer(Script *script)
{
    wait_for_event_time(script);
    if (script->numbers[12] != 0) { /* the number of the finger */
        script->trail->losses[SPOOR_LOSS_SECOND_FINGER] += script->numbers[2] == ACTION_POINTER_DOWN;
        return;
    }
    if (script->numbers[2] == ACTION_DOWN)
        spoor_trail_press(script->trail, point_at(script, 3));
    script->trail->to = point_at(script, 3);
    if (script->numbers[2] == ACTION_UP)
        spoor_trail_lift(script->trail);
}

static void on_raw_key(Script *script)
{
    wait_for_event_time(script);
    if (script->numbers[2] == ACTION_DOWN)
        spoor_trail_add(script->trail, spoor_event_new_key(script->numbers[3]));
}

static void on_press(Script *script)
{
    spoor_trail_add(script->trail, spoor_event_new_key(script->numbers[0]));
}

/* Monkey adds to a field's text and `type` replaces it, so strings in a row become one. */
static void on_string(Script *script)
{
    g_autoptr(GString) text = g_string_new(script->words[0]);
    g_string_replace(text, "%s", " ", 0);
    const SpoorEvent *last = spoor_trail_last(script->trail);
    if (last != NULL && last->verb == SPOOR_VERB_TYPE) {
        SpoorArgument *typed = &g_array_index(last->arguments, SpoorArgument, 0);
        g_autofree char *before = typed->text;
        typed->text = g_strconcat(before, text->str, NULL);
    } else {
        spoor_trail_add(script->trail, spoor_event_new(SPOOR_VERB_TYPE, text->str, NULL));
    }
}

static void on_rotate(Script *script)
{
    spoor_trail_add(script->trail,
                    spoor_event_new(SPOOR_VERB_ROTATE, spoor_rotation_name(script->numbers[0]), NULL));
}

static void on_trackball(Script *script)
{
    script->trail->losses[SPOOR_LOSS_TRACKBALL]++;
}

static void on_flip(Script *script)
{
    script->trail->losses[SPOOR_LOSS_FLIP]++;
}

static const Command commands[] = {
    {"LaunchActivity", "ww", on_launch},
    {"LaunchActivity", "wwn", on_launch},
    {"UserWait", "n", on_wait},
    {"Tap", "nn", on_tap},
    {"Tap", "nnn", on_tap},
    {"PressAndHold", "nnn", on_tap},
    {"Drag", "nnnnn", on_drag},
    {"PinchZoom", "nnnnnnnnn", on_pinch},
    {"DispatchPointer", "nnnnnnnnnnnn", on_pointer},
    {"DispatchPointer", "nnnnnnnnnnnnn", on_pointer},
    {"DispatchKey", "nnnknnnn", on_raw_key},
    {"DispatchPress", "k", on_press},
    {"DispatchString", "w", on_string},
    {"RotateScreen", "nn", on_rotate},
    {"DispatchTrackball", "nnnnnnnnnnnn", on_trackball},
    {"DispatchTrackball", "nnnnnnnnnnnnn", on_trackball},
    {"DispatchFlip", "w", on_flip},
};

static bool take_arguments(Script *script, const Command *command)
{
    memset(script->numbers, 0, sizeof script->numbers);
    if (g_strv_length(script->words) != strlen(command->arguments))
        return false;
    for (int i = 0; command->arguments[i] != '\0'; i++) {
        const char *word = g_strstrip(script->words[i]);
        if (command->arguments[i] == 'k')
            script->numbers[i] = spoor_key_code(word);
        if (*word == '\0' || script->numbers[i] < 0 ||
            (command->arguments[i] == 'n' && !spoor_trail_number(word, &script->numbers[i])))
            return false;
    }
    return true;
}

/* The word before the first bracket: Monkey finds a command anywhere in a line. */
static char *command_name(const char *line, const char *bracket)
{
    const char *end = bracket;
    while (end > line && end[-1] == ' ')
        end--;
    const char *start = end;
    while (start > line && g_ascii_isalpha(start[-1]))
        start--;
    return g_strndup(start, end - start);
}

static bool read_command(Script *script, const char *line, int number, GError **error)
{
    const char *open = strchr(line, '(');
    const char *close = open != NULL ? strchr(open, ')') : NULL;
    g_autofree char *name = close != NULL ? command_name(line, open) : g_strdup("");
    g_autofree char *inside = close != NULL ? g_strndup(open + 1, close - open - 1) : g_strdup("");
    g_auto(GStrv) words = g_strsplit(inside, ",", MOST_ARGUMENTS + 1);
    bool is_comment = *line == '#' || g_str_has_prefix(line, "//");
    bool is_known = false;
    script->words = words;
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        /* Monkey's own sample says captureDispatchPointer. */
        if (strstr(name, commands[i].name) == NULL && g_ascii_strcasecmp(name, commands[i].name) != 0)
            continue;
        is_known = true;
        if (!take_arguments(script, &commands[i]))
            continue;
        if (is_comment)
            spoor_trail_warn(script->trail, "line %d is kept, as Monkey obeys a command even in a comment",
                             number);
        commands[i].read(script);
        return true;
    }

    if (is_known && !is_comment)
        return spoor_fail(error, SPOOR_ERROR_INPUT, "%s:%d: %s cannot take (%s); mend or remove the line",
                          script->trail->source, number, name, inside);
    if (g_ascii_strcasecmp(name, "RunCmd") == 0)
        spoor_trail_warn(script->trail, "line %d is left out, as spoor never runs a RunCmd: %s", number,
                         inside);
    else if (!is_comment)
        spoor_trail_warn(script->trail, "line %d is left out, as a path has no such step: %s", number, line);
    return true;
}

static void finish_import(SpoorTrail *trail)
{
    SpoorPath *path = trail->import->path;
    spoor_trail_lift(trail);
    if (trail->gap_ms > 0) {
        g_autofree char *ms = g_strdup_printf("%d", trail->gap_ms);
        g_ptr_array_add(path->events, spoor_event_new(SPOOR_VERB_WAIT, ms, NULL));
    }
    if (trail->launcher == NULL)
        path->reset = SPOOR_RESET_NONE;
    path->note = g_strdup("From a Monkey script.");
}

bool spoor_monkey_is_script(const char *text)
{
    return g_regex_match_simple("^[ \\t]*start +data *>>", text,
                                G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

SpoorMonkeyImport *spoor_monkey_read_script(const char *text, const char *source, const char *package,
                                            GError **error)
{
    g_auto(SpoorTrail) trail = spoor_trail_start(source, package);
    Script script = {.trail = &trail};
    g_autofree char *copy = g_strdup(text);
    char *cursor = copy;
    char *line = NULL;
    bool in_data = false;
    for (int number = 1; (line = spoor_text_next_line(&cursor)) != NULL; number++) {
        if (!spoor_trail_check_limits(&trail, line, number, error))
            return NULL;
        if (!in_data)
            in_data = strstr(line, ">>") != NULL && spoor_monkey_is_script(line);
        else if (*g_strstrip(line) != '\0' && !read_command(&script, line, number, error))
            return NULL;
    }
    finish_import(&trail);
    if (spoor_trail_last(&trail) == NULL || spoor_path_length(trail.import->path) == 0)
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s is a Monkey script with no step that a path can hold", source);
    return spoor_trail_finish(&trail, error);
}
