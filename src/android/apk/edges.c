/* An activity's own code is its class, the classes inside that, and its superclasses. From there, calls and
 * new objects are followed only a few classes far: without a limit, everything seems to open everything. */
#include "android/apk/edges.h"

#include <string.h>

#include "android/apk/leads.h"
#include "base/error.h"

enum {
    FARTHEST_CLASS = 2,
    DEEPEST_CALL = 64,
    MAX_OUTCOMES = 1000, /* of one method or class */
    WORK_PER_BYTE = 16,  /* of dex; real apps take less than 1 */
    WORK_ALLOWED = 1 << 22,
};

typedef struct {
    const char *activity; /* or else a method that a layout names */
    const char *on_click;
    const char *widget;
} Outcome;

typedef struct Class Class;

/* A method, class or resource, with what it leads to for each number of classes that may still be crossed. */
typedef struct {
    GArray *leads;
    GArray *outcomes[FARTHEST_CLASS + 1];
} Node;

struct Class {
    const SpoorDex *dex;
    SpoorDexClass definition;
    Class *outermost, *first_inner, *next_inner;
    GArray *methods; /* of SpoorDexMethod; read when first needed */
};

typedef struct {
    const SpoorApkContents *contents;
    SpoorLeadFinder *finder;
    GHashTable *classes; /* by descriptor; owns them */
    GHashTable *nodes;   /* by the address of a Class, SpoorDexMethod or SpoorResource; owns them */
    gsize work, allowed_work;
    int depth;
} Search;

static void class_free(void *data)
{
    Class *class = data;
    g_clear_pointer(&class->methods, g_array_unref);
    g_free(class);
}

static void node_free(void *data)
{
    Node *node = data;
    g_clear_pointer(&node->leads, g_array_unref);
    for (int i = 0; i <= FARTHEST_CLASS; i++)
        g_clear_pointer(&node->outcomes[i], g_array_unref);
    g_free(node);
}

static void add_classes(Search *search, const SpoorDex *dex)
{
    for (guint i = 0; i < spoor_dex_class_count(dex); i++) {
        SpoorDexClass definition = spoor_dex_class(dex, i);
        if (spoor_class_is_library(definition.name, search->contents->manifest.package) ||
            g_hash_table_contains(search->classes, definition.name))
            continue;
        Class *class = g_new0(Class, 1);
        *class = (Class){.dex = dex, .definition = definition, .outermost = class};
        g_hash_table_insert(search->classes, (char *)definition.name, class);
    }
}

static void join_outer_class(void *name, void *data, void *classes)
{
    Class *class = data;
    gsize length = strcspn(name, "$");
    g_autofree char *outer_name = g_strdup_printf("%.*s;", (int)length, (char *)name);
    Class *outer = ((char *)name)[length] == '$' ? g_hash_table_lookup(classes, outer_name) : NULL;
    if (outer == NULL)
        return;
    class->outermost = outer;
    class->next_inner = outer->first_inner;
    outer->first_inner = class;
}

static GArray *methods_of(Search *search, Class *class)
{
    if (class->methods == NULL)
        class->methods = spoor_dex_class_methods(class->dex, &class->definition, &search->work);
    search->work += class->methods->len;
    return class->methods;
}

static bool may_go_on(const Search *search)
{
    return search->work < search->allowed_work && search->depth < DEEPEST_CALL;
}

/* Looks in `*class` and its superclasses, and sets it to the one that has the method. */
static SpoorDexMethod *find_method(Search *search, Class **class, const char *name, const char *shorty)
{
    for (int level = 0; *class != NULL && level < DEEPEST_CALL && may_go_on(search); level++) {
        GArray *methods = methods_of(search, *class);
        for (guint i = 0; i < methods->len; i++) {
            SpoorDexMethod *method = &g_array_index(methods, SpoorDexMethod, i);
            if (g_str_equal(method->member.name, name) && g_str_equal(method->member.shorty, shorty))
                return method;
        }
        *class = g_hash_table_lookup(search->classes, (*class)->definition.super);
    }
    return NULL;
}

static void add_outcome(Search *search, GArray *outcomes, Outcome outcome)
{
    search->work += outcomes->len / 16 + 1;
    for (guint i = 0; i < outcomes->len; i++)
        if (memcmp(&g_array_index(outcomes, Outcome, i), &outcome, sizeof outcome) == 0)
            return;
    if (outcomes->len < MAX_OUTCOMES)
        g_array_append_val(outcomes, outcome);
}

static bool has_widget_for(Search *search, const GArray *outcomes, const char *activity)
{
    search->work += outcomes->len / 16;
    for (guint i = 0; i < outcomes->len; i++)
        if (g_array_index(outcomes, Outcome, i).activity == activity &&
            g_array_index(outcomes, Outcome, i).widget != NULL)
            return true;
    return false;
}

/* The widget that stands nearest to the activity is the one that opens it: a menu's item, and not the menu.
 */
static void add_outcomes(Search *search, GArray *outcomes, const GArray *more, const char *widget)
{
    for (guint i = 0; more != NULL && more != outcomes && i < more->len && may_go_on(search); i++) {
        Outcome outcome = g_array_index(more, Outcome, i);
        if (widget != NULL && !has_widget_for(search, more, outcome.activity))
            outcome.widget = widget;
        add_outcome(search, outcomes, outcome);
    }
}

/* True if the outcomes are yet to be found. They are empty meanwhile, which ends any circle. */
static bool enter(Search *search, const void *subject, int reach, Node **node)
{
    if ((*node = g_hash_table_lookup(search->nodes, subject)) == NULL)
        g_hash_table_insert(search->nodes, (void *)subject, *node = g_new0(Node, 1));
    if ((*node)->outcomes[reach] != NULL || !may_go_on(search))
        return false;
    (*node)->outcomes[reach] = g_array_new(FALSE, FALSE, sizeof(Outcome));
    return true;
}

static void follow_leads(Search *search, Node *node, const Class *from, int reach);

static const GArray *method_outcomes(Search *search, const Class *class, const SpoorDexMethod *method,
                                     int reach)
{
    Node *node = NULL;
    if (enter(search, method, reach, &node)) {
        search->work += method->code.size;
        if (node->leads == NULL)
            node->leads = spoor_leads_of_code(search->finder, class->dex, method->code);
        follow_leads(search, node, class, reach);
    }
    return node->outcomes[reach];
}

static const GArray *resource_outcomes(Search *search, const SpoorResource *resource, int reach)
{
    Node *node = NULL;
    if (enter(search, resource, reach, &node)) {
        if (node->leads == NULL)
            node->leads = spoor_leads_of_resource(search->finder, resource);
        follow_leads(search, node, NULL, reach);
    }
    return node->outcomes[reach];
}

static const GArray *class_outcomes(Search *search, Class *class, int reach)
{
    Node *node = NULL;
    if (!enter(search, class, reach, &node))
        return node->outcomes[reach];
    GArray *outcomes = node->outcomes[reach], *methods = methods_of(search, class);
    search->depth++;
    for (guint i = 0; i < methods->len; i++)
        add_outcomes(search, outcomes,
                     method_outcomes(search, class, &g_array_index(methods, SpoorDexMethod, i), reach), NULL);
    for (Class *inner = class->first_inner; inner != NULL; inner = inner->next_inner)
        add_outcomes(search, outcomes, class_outcomes(search, inner, reach), NULL);
    Class *super = g_hash_table_lookup(search->classes, class->definition.super);
    if (super != NULL)
        add_outcomes(search, outcomes, class_outcomes(search, super, reach), NULL);
    search->depth--;
    return outcomes;
}

static const GArray *code_outcomes(Search *search, const SpoorLead *lead, const Class *from, int reach)
{
    Class *class = g_hash_table_lookup(search->classes, lead->member.owner);
    if (class == NULL)
        return NULL;
    bool is_near = from != NULL && from->outermost == class->outermost;
    if (!is_near && reach-- == 0)
        return NULL;
    if (lead->kind == SPOOR_LEAD_CLASS)
        return class_outcomes(search, class, reach);
    const SpoorDexMethod *method = find_method(search, &class, lead->member.name, lead->member.shorty);
    return method != NULL ? method_outcomes(search, class, method, reach) : NULL;
}

static void follow_leads(Search *search, Node *node, const Class *from, int reach)
{
    GArray *outcomes = node->outcomes[reach];
    search->depth++;
    for (guint i = 0; i < node->leads->len && may_go_on(search); i++) {
        const SpoorLead *lead = &g_array_index(node->leads, SpoorLead, i);
        search->work++;
        if (lead->kind == SPOOR_LEAD_ACTIVITY || lead->kind == SPOOR_LEAD_ON_CLICK)
            add_outcome(search, outcomes, (Outcome){lead->activity, lead->member.name, lead->widget});
        else if (lead->kind == SPOOR_LEAD_RESOURCE)
            add_outcomes(search, outcomes, resource_outcomes(search, lead->resource, reach), NULL);
        else
            add_outcomes(search, outcomes, code_outcomes(search, lead, from, reach), lead->widget);
    }
    search->depth--;
}

static GArray *activity_outcomes(Search *search, const char *activity)
{
    GArray *outcomes = g_array_new(FALSE, FALSE, sizeof(Outcome));
    Class *class = g_hash_table_lookup(search->classes, spoor_leads_descriptor(search->finder, activity));
    if (class != NULL)
        add_outcomes(search, outcomes, class_outcomes(search, class, FARTHEST_CLASS), NULL);
    for (guint i = 0, count = outcomes->len; i < count; i++) {
        Outcome outcome = g_array_index(outcomes, Outcome, i);
        Class *owner = class;
        const SpoorDexMethod *handler =
            outcome.on_click != NULL ? find_method(search, &owner, outcome.on_click, "VL") : NULL;
        if (handler != NULL)
            add_outcomes(search, outcomes, method_outcomes(search, owner, handler, FARTHEST_CLASS),
                         outcome.widget);
    }
    return outcomes;
}

static void add_edges(const Search *search, const char *from, const GArray *outcomes, GVariantBuilder *edges)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < outcomes->len; i++) {
        const char *to = g_array_index(outcomes, Outcome, i).activity;
        if (to == NULL || to == from || !g_hash_table_add(done, (char *)to))
            continue;
        g_autoptr(GPtrArray) selectors = g_ptr_array_new_with_free_func(g_free);
        for (guint j = i; j < outcomes->len; j++) {
            const Outcome *outcome = &g_array_index(outcomes, Outcome, j);
            if (outcome->activity == to && outcome->widget != NULL)
                spoor_leads_add_selectors(search->finder, outcome->widget, selectors);
        }
        g_variant_builder_add(edges, "(ss@as)", from, to,
                              g_variant_new_strv((const char *const *)selectors->pdata, selectors->len));
    }
}

static GVariant *search_all(Search *search, GError **error)
{
    const GPtrArray *activities = search->contents->manifest.activities;
    g_autoptr(GPtrArray) outcomes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_hash_table_foreach(search->classes, join_outer_class, search->classes);
    for (guint i = 0; i < activities->len; i++)
        g_ptr_array_add(outcomes, activity_outcomes(search, activities->pdata[i]));
    if (!may_go_on(search))
        return spoor_fail_null(error, SPOOR_ERROR_INPUT,
                               "%s: its code is far more tangled than any app's; use another build",
                               spoor_archive_filename(search->contents->archives->pdata[0]));
    GVariantBuilder edges = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ssas)"));
    for (guint i = 0; i < activities->len; i++)
        add_edges(search, activities->pdata[i], outcomes->pdata[i], &edges);
    return g_variant_builder_end(&edges);
}

GVariant *spoor_apk_find_edges(const SpoorApkContents *contents, GError **error)
{
    g_autoptr(GPtrArray) dexes = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_dex_free);
    g_autoptr(SpoorLeadFinder) finder = spoor_lead_finder_new(contents);
    g_autoptr(GHashTable) classes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, class_free);
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(NULL, NULL, NULL, node_free);
    Search search = {contents, finder, classes, nodes, .allowed_work = WORK_ALLOWED};
    for (guint i = 0; i < contents->archives->len; i++) {
        for (int number = 1, count = spoor_archive_dex_count(contents->archives->pdata[i]); number <= count;
             number++) {
            SpoorDex *dex = spoor_apk_read_dex(contents->archives->pdata[i], number, error);
            if (dex == NULL)
                return NULL;
            g_ptr_array_add(dexes, dex);
            search.allowed_work += WORK_PER_BYTE * dex->file.size;
            add_classes(&search, dex);
        }
    }
    return search_all(&search, error);
}
