/* Resolves the names in a model's elements, and compiles their expressions. */
#include "sim/model.h"

#include "path/verb.h"
#include "screen/activity.h"

#define WIDGET_EVENTS "long-tap"
#define FIELD_EVENTS "change|enter"
#define ACTIVITY_EVENTS "open|back|menu"

static const char *const built_in_names[SPOOR_SLOT_FIRST_DECLARED] = {
    "item",    "index",      "now",        "online",     "landscape",
    "battery", "event.from", "event.kind", "event.text", "event.match",
};

typedef struct {
    SpoorSimModel *model;
    GHashTable *slots, *activities, *routines; /* by name, and each owns its keys */
    GError **error;
} Resolver;

void spoor_sim_model_free(SpoorSimModel *model)
{
    g_clear_pointer(&model->root, spoor_sim_element_free);
    g_ptr_array_unref(model->variables);
    g_free(model);
}

static bool is_java_name(const char *name)
{
    return g_regex_match_simple("^[A-Za-z_][\\w$]*+(?:\\.[A-Za-z_][\\w$]*+)*+\\z", name, 0, 0);
}

static bool declare(Resolver *resolver, GHashTable *names, char *name, const SpoorSimElement *element,
                    void *value)
{
    if (g_hash_table_insert(names, name, value))
        return true;
    return spoor_sim_fail_at(resolver->error, element->line, "the name %s is already taken; choose another",
                             spoor_sim_word(element, "name"));
}

static bool declare_variable(Resolver *resolver, SpoorSimElement *element)
{
    const char *name = spoor_sim_word(element, "name");
    if (!g_regex_match_simple("^[A-Za-z_]\\w*\\z", name, G_REGEX_RAW, 0) ||
        spoor_choice_index("and|or|not|true|false", name) >= 0)
        return spoor_sim_fail_at(resolver->error, element->line,
                                 "\"%s\" cannot name a variable; use letters, digits and _", name);
    GPtrArray *variables = resolver->model->variables;
    element->slot = (int)variables->len;
    g_ptr_array_add(variables, element);
    return declare(resolver, resolver->slots, g_ascii_strdown(name, -1), element,
                   GINT_TO_POINTER(element->slot + 1));
}

static bool declare_activity(Resolver *resolver, SpoorSimElement *element)
{
    const char *name = spoor_sim_word(element, "name");
    const char *slash = strchr(name, '/');
    element->package = slash != NULL ? g_strndup(name, slash - name) : g_strdup(resolver->model->package);
    element->class_name = spoor_activity_expand(element->package, name);
    if (!is_java_name(element->package) || !is_java_name(element->class_name))
        return spoor_sim_fail_at(resolver->error, element->line,
                                 "\"%s\" cannot name an activity; write .Name or other.package/.Name", name);
    if (resolver->model->launcher == NULL)
        resolver->model->launcher = element;
    return declare(resolver, resolver->activities, g_strdup(element->class_name), element, element);
}

static bool declare_children(Resolver *resolver, SpoorSimElement *parent)
{
    bool ok = true;
    for (SpoorSimElement *element = parent->children; ok && element != NULL; element = element->next) {
        if (element->tag == SPOOR_TAG_VAR || element->tag == SPOOR_TAG_OPTION)
            ok = declare_variable(resolver, element);
        else if (element->tag == SPOOR_TAG_ROUTINE)
            ok = declare(resolver, resolver->routines, g_strdup(spoor_sim_word(element, "name")), element,
                         element);
        else if (element->tag == SPOOR_TAG_ACTIVITY)
            ok = declare_activity(resolver, element) && declare_children(resolver, element);
    }
    return ok;
}

static bool resolve_variable(Resolver *resolver, const SpoorSimElement *element, SpoorSimAttribute *attribute)
{
    g_autofree char *name = g_ascii_strdown(attribute->text, -1);
    attribute->number = GPOINTER_TO_INT(g_hash_table_lookup(resolver->slots, name)) - 1;
    if (attribute->number < 0)
        return spoor_sim_fail_at(resolver->error, element->line,
                                 "there is no variable %s; declare it with <var>", attribute->text);
    const SpoorSimElement *declaration = resolver->model->variables->pdata[attribute->number];
    return (declaration != NULL && declaration->tag == SPOOR_TAG_VAR) ||
           spoor_sim_fail_at(resolver->error, element->line, "%s can only be read", attribute->text);
}

static bool resolve_attribute(Resolver *resolver, const SpoorSimElement *element,
                              SpoorSimAttribute *attribute)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *class_name = NULL;
    const char *text = attribute->text;
    switch (attribute->spec->type) {
    case SPOOR_VALUE_WORD:
    case SPOOR_VALUE_CHOICE:
        break;
    case SPOOR_VALUE_TEMPLATE:
        attribute->expression = spoor_sim_template_parse(text, resolver->slots, &failure);
        break;
    case SPOOR_VALUE_EXPRESSION:
        attribute->expression = spoor_sim_expression_parse(text, resolver->slots, &failure);
        break;
    case SPOOR_VALUE_PATTERN:
        attribute->pattern = g_regex_new(text, 0, 0, &failure);
        break;
    case SPOOR_VALUE_VARIABLE:
        return resolve_variable(resolver, element, attribute);
    case SPOOR_VALUE_ACTIVITY:
        class_name = spoor_activity_expand(resolver->model->package, text);
        attribute->target = g_hash_table_lookup(resolver->activities, class_name);
        return attribute->target != NULL ||
               spoor_sim_fail_at(resolver->error, element->line,
                                 "there is no activity %s; declare it with <activity>", text);
    case SPOOR_VALUE_ROUTINE:
        attribute->target = g_hash_table_lookup(resolver->routines, text);
        return attribute->target != NULL ||
               spoor_sim_fail_at(resolver->error, element->line,
                                 "there is no routine %s; declare it with <routine>", text);
    }
    return failure == NULL || spoor_sim_fail_at(resolver->error, element->line, "in %s: %s",
                                                attribute->spec->name, failure->message);
}

static bool event_fits(const char *event, const SpoorSimElement *owner)
{
    if (spoor_choice_index(FIELD_EVENTS, event) >= 0)
        return owner->tag == SPOOR_TAG_FIELD;
    if (spoor_choice_index(WIDGET_EVENTS, event) >= 0)
        return spoor_sim_has_role(owner, SPOOR_SIM_ROLE_WIDGET | SPOOR_SIM_ROLE_TOOL);
    if (spoor_choice_index(ACTIVITY_EVENTS, event) >= 0)
        return owner->tag == SPOOR_TAG_ACTIVITY;
    return owner->tag == SPOOR_TAG_ACTIVITY || owner->tag == SPOOR_TAG_APP;
}

static bool check_context(const SpoorSimElement *element, const SpoorSimElement *before, GError **error)
{
    const char *event = spoor_sim_word(element, "event");
    if (event != NULL && !event_fits(event, element->parent))
        return spoor_sim_fail_at(error, element->line, "the event %s never comes to <%s>", event,
                                 spoor_sim_tag_spec(element->parent->tag)->name);
    if (element->tag == SPOOR_TAG_ELSE &&
        (before == NULL || !spoor_sim_has_role(before, SPOOR_SIM_ROLE_ACTION) ||
         spoor_sim_word(before, "if") == NULL))
        return spoor_sim_fail_at(error, element->line, "<else> must follow an action that has if=\"...\"");
    if (element->tag == SPOOR_TAG_REPEAT &&
        (spoor_sim_word(element, "items") == NULL) == (spoor_sim_word(element, "count") == NULL))
        return spoor_sim_fail_at(error, element->line,
                                 "<repeat> needs either items=\"...\" or count=\"...\"");
    return true;
}

static bool resolve(Resolver *resolver, SpoorSimElement *element)
{
    for (guint i = 0; i < element->attributes->len; i++) {
        if (!resolve_attribute(resolver, element, &g_array_index(element->attributes, SpoorSimAttribute, i)))
            return false;
    }
    const SpoorSimElement *before = NULL;
    for (SpoorSimElement *child = element->children; child != NULL; before = child, child = child->next) {
        if (!check_context(child, before, resolver->error) || !resolve(resolver, child))
            return false;
    }
    return true;
}

static bool resolve_model(SpoorSimModel *model, GError **error)
{
    g_autoptr(GHashTable) slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) activities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) routines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Resolver resolver = {
        .model = model, .slots = slots, .activities = activities, .routines = routines, .error = error};
    for (int slot = 0; slot < SPOOR_SLOT_FIRST_DECLARED; slot++) {
        g_hash_table_insert(slots, g_strdup(built_in_names[slot]), GINT_TO_POINTER(slot + 1));
        g_ptr_array_add(model->variables, NULL);
    }

    SpoorSimElement *root = model->root;
    model->package = spoor_sim_word(root, "package");
    if (!is_java_name(model->package))
        return spoor_sim_fail_at(error, root->line,
                                 "\"%s\" is no package name; write one like com.example.app", model->package);
    if (!declare_children(&resolver, root) || !resolve(&resolver, root))
        return false;
    const SpoorSimAttribute *launcher = spoor_sim_attribute(root, "launcher");
    if (launcher != NULL)
        model->launcher = launcher->target;
    return model->launcher != NULL ||
           spoor_sim_fail_at(error, root->line, "<app> needs at least one <activity>");
}

SpoorSimModel *spoor_sim_model_parse(const char *text, const char *source, GError **error)
{
    g_autoptr(SpoorSimModel) model = g_new0(SpoorSimModel, 1);
    model->variables = g_ptr_array_new();
    model->root = spoor_sim_elements_parse(text, error);
    if (model->root == NULL || !resolve_model(model, error)) {
        g_prefix_error(error, "%s:", source);
        return NULL;
    }
    return g_steal_pointer(&model);
}
