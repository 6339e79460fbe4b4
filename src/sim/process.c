#include "sim/process.h"

#include "base/error.h"
#include "base/text.h"

/* Two screens that open each other would otherwise grow the stack for ever. */
enum {
    MAX_WINDOWS = 32
};

static guint hash_place(const void *key)
{
    const SpoorSimPlace *place = key;
    return g_direct_hash(place->element) + (guint)place->row;
}

static gboolean same_place(const void *first, const void *second)
{
    const SpoorSimPlace *a = first;
    const SpoorSimPlace *b = second;
    return a->element == b->element && a->row == b->row;
}

static void free_window(SpoorSimWindow *window)
{
    g_hash_table_unref(window->memory);
    g_free(window);
}

static void reset_variable(SpoorSimProcess *process, const SpoorSimElement *variable)
{
    char *value = spoor_sim_text(process, variable, "value");
    spoor_sim_process_set(process, variable->slot, value != NULL ? value : g_strdup(""));
}

static bool is_persistent(const SpoorSimElement *variable)
{
    const SpoorSimAttribute *persistent = spoor_sim_attribute(variable, "persistent");
    return persistent != NULL && persistent->number != 0;
}

static bool apply_options(SpoorSimProcess *process, GHashTable *options, GError **error)
{
    g_autoptr(GString) known = g_string_new("faults, drop, ambiguous, load, animate, shuffle, seed");
    for (const SpoorSimElement *option = process->model->root->children; option != NULL;
         option = option->next) {
        if (option->tag != SPOOR_TAG_OPTION)
            continue;
        g_autofree char *name = g_ascii_strdown(spoor_sim_word(option, "name"), -1);
        g_string_append_printf(known, ", %s", name);
        reset_variable(process, option);
        if (g_hash_table_contains(options, name))
            spoor_sim_process_set(process, option->slot, g_strdup(g_hash_table_lookup(options, name)));
        g_hash_table_remove(options, name);
    }
    g_autoptr(GList) unknown = g_hash_table_get_keys(options);
    return unknown == NULL ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "the built-in phone has no option \"%s\"; it has %s",
                      (const char *)unknown->data, known->str);
}

bool spoor_sim_process_init(SpoorSimProcess *process, SpoorSimModel *model, SpoorSimSystem *system,
                            GHashTable *options, GError **error)
{
    *process = (SpoorSimProcess){
        .model = model,
        .system = system,
        .values = g_new0(char *, model->variables->len + 1),
        .stack = g_ptr_array_new_with_free_func((GDestroyNotify)free_window),
        .timers = g_array_new(FALSE, FALSE, sizeof(SpoorSimTimer)),
        .granted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    for (guint slot = 0; slot < model->variables->len; slot++)
        process->values[slot] = g_strdup("");
    if (!apply_options(process, options, error))
        return false;
    spoor_sim_process_kill(process, true);
    return true;
}

void spoor_sim_process_clear(SpoorSimProcess *process)
{
    g_strfreev(process->values);
    g_ptr_array_unref(process->stack);
    g_array_unref(process->timers);
    g_hash_table_unref(process->granted);
    spoor_sim_model_free(process->model);
}

void spoor_sim_process_kill(SpoorSimProcess *process, bool wipe)
{
    process->alive = false;
    g_ptr_array_set_size(process->stack, 0);
    g_array_set_size(process->timers, 0);
    if (wipe)
        g_hash_table_remove_all(process->granted);
    const GPtrArray *variables = process->model->variables;
    for (guint slot = SPOOR_SLOT_FIRST_DECLARED; slot < variables->len; slot++) {
        const SpoorSimElement *variable = variables->pdata[slot];
        if (variable->tag == SPOOR_TAG_VAR && (wipe || !is_persistent(variable)))
            reset_variable(process, variable);
    }
}

static void set_number(SpoorSimProcess *process, int slot, gint64 number)
{
    spoor_sim_process_set(process, slot, g_strdup_printf("%" G_GINT64_FORMAT, number));
}

void spoor_sim_process_read_system(SpoorSimProcess *process)
{
    const SpoorSimSystem *system = process->system;
    set_number(process, SPOOR_SLOT_NOW, system->now_ms / 1000);
    set_number(process, SPOOR_SLOT_ONLINE, system->wifi || system->mobile_data);
    set_number(process, SPOOR_SLOT_LANDSCAPE, system->rotation % 2);
    set_number(process, SPOOR_SLOT_BATTERY, system->battery);
}

SpoorSimWindow *spoor_sim_process_top(const SpoorSimProcess *process)
{
    return process->stack->len > 0 ? process->stack->pdata[process->stack->len - 1] : NULL;
}

void spoor_sim_process_push(SpoorSimProcess *process, const SpoorSimElement *activity)
{
    if (process->stack->len >= MAX_WINDOWS)
        g_ptr_array_remove_index(process->stack, 1);
    SpoorSimWindow *window = g_new0(SpoorSimWindow, 1);
    window->activity = activity;
    window->serial = ++process->windows_opened;
    window->memory = g_hash_table_new_full(hash_place, same_place, g_free, g_free);
    g_ptr_array_add(process->stack, window);
    for (const SpoorSimElement *child = activity->children; child != NULL; child = child->next) {
        if (child->tag == SPOOR_TAG_VAR && !is_persistent(child))
            reset_variable(process, child);
    }
}

void spoor_sim_process_set(SpoorSimProcess *process, int slot, char *value)
{
    spoor_text_take(&process->values[slot], value);
}

void spoor_sim_process_set_row(SpoorSimProcess *process, const char *item, int index)
{
    spoor_sim_process_set(process, SPOOR_SLOT_ITEM, g_strdup(item));
    set_number(process, SPOOR_SLOT_INDEX, index);
}

char *spoor_sim_text(SpoorSimProcess *process, const SpoorSimElement *element, const char *name)
{
    const SpoorSimAttribute *attribute = spoor_sim_attribute(element, name);
    if (attribute == NULL)
        return NULL;
    process->read_clock |= spoor_sim_expression_reads(attribute->expression, SPOOR_SLOT_NOW);
    return spoor_sim_evaluate(attribute->expression, process->values);
}

int spoor_sim_number(SpoorSimProcess *process, const SpoorSimElement *element, const char *name, int fallback)
{
    g_autofree char *text = spoor_sim_text(process, element, name);
    gint64 number = text != NULL ? g_ascii_strtoll(text, NULL, 10) : fallback;
    return (int)CLAMP(number, 0, G_MAXINT);
}

bool spoor_sim_flag(SpoorSimProcess *process, const SpoorSimElement *element, const char *name, bool fallback)
{
    g_autofree char *text = spoor_sim_text(process, element, name);
    return text != NULL ? spoor_sim_is_true(text) : fallback;
}

bool spoor_sim_applies(SpoorSimProcess *process, const SpoorSimElement *element)
{
    return spoor_sim_flag(process, element, "if", true);
}

const char *spoor_sim_widget_value(const SpoorSimProcess *process, SpoorSimPlace place)
{
    const SpoorSimAttribute *variable = spoor_sim_attribute(place.element, "var");
    if (variable != NULL)
        return process->values[variable->number];
    const char *value = g_hash_table_lookup(spoor_sim_process_top(process)->memory, &place);
    return value != NULL ? value : "";
}

void spoor_sim_widget_set_value(SpoorSimProcess *process, SpoorSimPlace place, char *value)
{
    const SpoorSimAttribute *variable = spoor_sim_attribute(place.element, "var");
    if (variable != NULL)
        spoor_sim_process_set(process, variable->number, value);
    else
        g_hash_table_insert(spoor_sim_process_top(process)->memory, g_memdup2(&place, sizeof place), value);
}
