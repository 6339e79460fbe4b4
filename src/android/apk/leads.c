/* A lead's widget is a word that starts with its kind: "#" and a resource id's name, "'" and a label, or "."
 * and a field that holds a view. */
#include "android/apk/leads.h"

#include <string.h>

#include "base/text.h"
#include "path/words.h"

enum {
    TRACKED_REGISTERS = 64,
    LONGEST_CASE = 200, /* instructions that are followed after a test for a widget's id */
};

struct SpoorLeadFinder {
    const SpoorApkContents *contents;
    GStringChunk *words;
    GHashTable *fields;  /* a field's word, to that of the view that was put in it */
    GHashTable *objects; /* a field's word, to the class of the new object that was put in it */
    GHashTable *titles;  /* a menu item's word, to its title; on screen, it often has no id */
    GHashTable *ids;     /* an id's name in lower case and without underscores, to its word */
};

/* What is known of a register. */
typedef struct {
    const char *id;    /* it holds the id of this widget */
    const char *view;  /* it holds this widget */
    const char *class; /* it holds a new object */
} Register;

typedef struct {
    const char *widget;
    guint32 start; /* of the code that runs for it */
} Case;

typedef struct {
    SpoorLeadFinder *finder;
    const SpoorDex *dex;
    SpoorSlice code;
    Register registers[TRACKED_REGISTERS], result;
    GArray *leads, *cases;
    GHashTable *lead_at; /* a place in the code, to its lead's position plus 1 */
    GHashTable *tests;   /* the places that test for an id */
} Scan;

static const char *word_of(SpoorLeadFinder *finder, const char *kind, const char *first, const char *second)
{
    g_autofree char *word = g_strconcat(kind, first, second, NULL);
    return g_string_chunk_insert_const(finder->words, word);
}

static const char *id_word(SpoorLeadFinder *finder, const SpoorResource *resource)
{
    return resource != NULL && g_str_equal(resource->type, "id") ? word_of(finder, "#", resource->name, NULL)
                                                                 : NULL;
}

/* View binding calls the field of "sign_in" signIn. Caller frees. */
static char *loose_name(const char *name)
{
    GString *loose = g_string_new(name);
    g_string_replace(loose, "_", "", 0);
    return g_string_free(g_string_ascii_down(loose), FALSE);
}

SpoorLeadFinder *spoor_lead_finder_new(const SpoorApkContents *contents)
{
    SpoorLeadFinder *finder = g_new0(SpoorLeadFinder, 1);
    finder->contents = contents;
    finder->words = g_string_chunk_new(4096);
    finder->fields = g_hash_table_new(NULL, NULL);
    finder->objects = g_hash_table_new(NULL, NULL);
    finder->titles = g_hash_table_new(NULL, NULL);
    finder->ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GPtrArray *all = spoor_resources_all(contents->resources);
    for (guint i = 0; i < all->len; i++) {
        const SpoorResource *resource = all->pdata[i];
        const char *word = id_word(finder, resource);
        if (word != NULL)
            g_hash_table_insert(finder->ids, loose_name(resource->name), (char *)word);
    }
    return finder;
}

void spoor_lead_finder_free(SpoorLeadFinder *finder)
{
    g_string_chunk_free(finder->words);
    g_hash_table_unref(finder->fields);
    g_hash_table_unref(finder->objects);
    g_hash_table_unref(finder->titles);
    g_hash_table_unref(finder->ids);
    g_free(finder);
}

const char *spoor_leads_descriptor(SpoorLeadFinder *finder, const char *class_name)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(class_name), ".", '/');
    return word_of(finder, "L", slashed, ";");
}

static bool is_xml(const SpoorResource *resource)
{
    static const char *const types[] = {"layout", "menu", "navigation", "xml", NULL};
    return resource != NULL && g_strv_contains(types, resource->type);
}

static void add_lead(Scan *scan, guint32 at, SpoorLead lead)
{
    g_array_append_val(scan->leads, lead);
    g_hash_table_insert(scan->lead_at, GUINT_TO_POINTER(at), GUINT_TO_POINTER(scan->leads->len));
}

static void add_named_activity(Scan *scan, guint32 at, const char *name)
{
    const char *activity = g_hash_table_lookup(scan->finder->contents->manifest.named, name);
    if (activity != NULL)
        add_lead(scan, at, (SpoorLead){SPOOR_LEAD_ACTIVITY, .activity = activity});
}

static void add_case(Scan *scan, guint32 at, const char *widget, guint32 start)
{
    if (widget == NULL)
        return;
    g_array_append_val(scan->cases, ((Case){widget, start}));
    g_hash_table_add(scan->tests, GUINT_TO_POINTER(at));
}

static Register load_resource(Scan *scan, guint32 at, const SpoorResource *resource)
{
    if (is_xml(resource))
        add_lead(scan, at, (SpoorLead){SPOOR_LEAD_RESOURCE, .resource = resource});
    return (Register){.id = id_word(scan->finder, resource)};
}

/* In a library or a debug build, ids are no constants but fields of R$id and the like. */
static Register load_field(Scan *scan, guint32 at, SpoorDexMember field)
{
    const char *type = strstr(field.owner, "/R$");
    if (type == NULL) {
        const char *word = word_of(scan->finder, ".", field.owner, field.name);
        return (Register){.view = word, .class = g_hash_table_lookup(scan->finder->objects, word)};
    }
    g_autofree char *name = g_strndup(type + 3, strcspn(type + 3, ";"));
    return load_resource(scan, at, spoor_resources_find(scan->finder->contents->resources, name, field.name));
}

static void store_field(SpoorLeadFinder *finder, SpoorDexMember field, Register value)
{
    char *word = (char *)word_of(finder, ".", field.owner, field.name);
    if (value.view != NULL && *value.view == '#')
        g_hash_table_insert(finder->fields, word, (char *)value.view);
    else if (value.class != NULL)
        g_hash_table_insert(finder->objects, word, (char *)value.class);
}

static Register *register_at(Scan *scan, guint number)
{
    return &scan->registers[MIN(number, TRACKED_REGISTERS - 1)];
}

static void read_call(Scan *scan, guint32 at, const SpoorInstruction *call)
{
    SpoorDexMember method = spoor_dex_method(scan->dex, call->value);
    Register first = *register_at(scan, call->a);
    Register second = call->argument_count > 1 ? *register_at(scan, call->b) : (Register){0};
    /* Whatever takes an id and gives an object is taken for findViewById(), which R8 may have renamed. */
    scan->result = (Register){.view = *method.shorty == 'L' ? second.id : NULL};
    bool sets_listener = g_str_has_prefix(method.name, "set") && g_str_has_suffix(method.name, "Listener");
    if (sets_listener && first.view != NULL && second.class != NULL)
        add_lead(scan, at, (SpoorLead){SPOOR_LEAD_CLASS, .member.owner = second.class, .widget = first.view});
    else
        add_lead(scan, at, (SpoorLead){SPOOR_LEAD_METHOD, .member = method});
}

static void read_switch(Scan *scan, guint32 at)
{
    guint32 key = 0, target = 0;
    for (guint i = 0; spoor_dex_case(scan->code, at, i, &key, &target); i++) {
        const char *widget =
            id_word(scan->finder, spoor_resources_get(scan->finder->contents->resources, key));
        if (widget == NULL && i > 0 && !g_hash_table_contains(scan->tests, GUINT_TO_POINTER(at)))
            return;
        if (scan->cases->len < scan->code.size / 4)
            add_case(scan, at, widget, target);
    }
}

static void read_class_constant(Scan *scan, guint32 at, const char *descriptor)
{
    if (*descriptor != 'L')
        return;
    g_autofree char *name = g_strdelimit(g_strndup(descriptor + 1, strcspn(descriptor + 1, ";")), "/", '.');
    add_named_activity(scan, at, name);
}

/* Registers are followed in the order of the code, not along its branches: compilers load a value close to
 * its use. */
static void read_instruction(Scan *scan, guint32 at, const SpoorInstruction *instruction)
{
    Register *a = register_at(scan, instruction->a), *b = register_at(scan, instruction->b);
    switch (instruction->op) {
    case SPOOR_OP_COPY:
        *a = *b;
        break;
    case SPOOR_OP_RESULT:
        *a = scan->result;
        break;
    case SPOOR_OP_NUMBER:
        *a = load_resource(scan, at,
                           spoor_resources_get(scan->finder->contents->resources, instruction->value));
        break;
    case SPOOR_OP_STRING:
        add_named_activity(scan, at, spoor_dex_string(scan->dex, instruction->value));
        *a = (Register){0};
        break;
    case SPOOR_OP_CLASS:
        read_class_constant(scan, at, spoor_dex_type(scan->dex, instruction->value));
        *a = (Register){0};
        break;
    case SPOOR_OP_NEW:
        *a = (Register){.class = spoor_dex_type(scan->dex, instruction->value)};
        add_lead(scan, at, (SpoorLead){SPOOR_LEAD_CLASS, .member.owner = a->class});
        break;
    case SPOOR_OP_GET:
        *a = load_field(scan, at, spoor_dex_field(scan->dex, instruction->value));
        break;
    case SPOOR_OP_PUT:
        store_field(scan->finder, spoor_dex_field(scan->dex, instruction->value), *a);
        break;
    case SPOOR_OP_CALL:
        read_call(scan, at, instruction);
        break;
    case SPOOR_OP_IF_EQUAL:
    case SPOOR_OP_IF_UNEQUAL:
        add_case(scan, at, a->id != NULL ? a->id : b->id,
                 instruction->op == SPOOR_OP_IF_EQUAL ? instruction->target : instruction->next);
        break;
    case SPOOR_OP_SWITCH:
        read_switch(scan, at);
        break;
    default:
        break;
    }
}

/* Repeats the leads of the code that runs for one widget, with that widget. */
static void follow_case(Scan *scan, Case tested)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_array_append_val(places, tested.start);
    for (guint i = 0; i < MIN(places->len, LONGEST_CASE); i++) {
        guint32 at = g_array_index(places, guint32, i);
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(at)) ||
            g_hash_table_contains(scan->tests, GUINT_TO_POINTER(at)))
            continue;
        guint position = GPOINTER_TO_UINT(g_hash_table_lookup(scan->lead_at, GUINT_TO_POINTER(at)));
        if (position > 0 && g_array_index(scan->leads, SpoorLead, position - 1).widget == NULL) {
            SpoorLead lead = g_array_index(scan->leads, SpoorLead, position - 1);
            lead.widget = tested.widget;
            g_array_append_val(scan->leads, lead);
        }
        SpoorInstruction instruction = spoor_dex_instruction(scan->code, at);
        if (instruction.op != SPOOR_OP_LEAVE && instruction.op != SPOOR_OP_GOTO)
            g_array_append_val(places, instruction.next);
        if (instruction.op >= SPOOR_OP_IF_EQUAL && instruction.op <= SPOOR_OP_GOTO)
            g_array_append_val(places, instruction.target);
    }
}

GArray *spoor_leads_of_code(SpoorLeadFinder *finder, const SpoorDex *dex, SpoorSlice code)
{
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(Case));
    g_autoptr(GHashTable) lead_at = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tests = g_hash_table_new(NULL, NULL);
    Scan scan = {.finder = finder,
                 .dex = dex,
                 .code = code,
                 .leads = g_array_new(FALSE, FALSE, sizeof(SpoorLead)),
                 .cases = cases,
                 .lead_at = lead_at,
                 .tests = tests};
    for (guint32 at = 0; at < code.size / 2;) {
        SpoorInstruction instruction = spoor_dex_instruction(code, at);
        read_instruction(&scan, at, &instruction);
        at = instruction.next;
    }
    for (guint i = 0; i < cases->len; i++)
        follow_case(&scan, g_array_index(cases, Case, i));
    return scan.leads;
}

static const char *widget_of_element(SpoorLeadFinder *finder, const SpoorXmlElement *element)
{
    const SpoorResources *resources = finder->contents->resources;
    const char *id = id_word(
        finder, spoor_resources_get(resources, spoor_xml_value(element, SPOOR_ATTRIBUTE_ID).reference));
    const char *title =
        spoor_resources_resolve(resources, spoor_xml_value(element, SPOOR_ATTRIBUTE_TITLE)).text;
    const char *text =
        spoor_resources_resolve(resources, spoor_xml_value(element, SPOOR_ATTRIBUTE_TEXT)).text;
    if (id != NULL && title != NULL)
        g_hash_table_insert(finder->titles, (char *)id, (char *)word_of(finder, "'", title, NULL));
    if (id != NULL || (title == NULL && text == NULL))
        return id;
    return word_of(finder, "'", title != NULL ? title : text, NULL);
}

/* Preferences and navigation graphs name activities and fragments in attributes of many names. */
static void read_attribute(SpoorLeadFinder *finder, const SpoorXmlAttribute *attribute, const char *widget,
                           GArray *leads)
{
    const char *text = attribute->value.text;
    SpoorLead lead = {.resource =
                          spoor_resources_get(finder->contents->resources, attribute->value.reference)};
    if (is_xml(lead.resource)) {
        lead.kind = SPOOR_LEAD_RESOURCE;
    } else if (text != NULL && attribute->id == SPOOR_ATTRIBUTE_ON_CLICK) {
        lead = (SpoorLead){SPOOR_LEAD_ON_CLICK, .member.name = word_of(finder, "", text, NULL),
                           .widget = widget};
    } else if (text != NULL && strchr(text, '.') != NULL) {
        lead.activity = g_hash_table_lookup(finder->contents->manifest.named, text);
        lead.kind = lead.activity != NULL ? SPOOR_LEAD_ACTIVITY : SPOOR_LEAD_CLASS;
        lead.member.owner = spoor_leads_descriptor(finder, text);
        lead.widget = lead.activity != NULL ? widget : NULL;
    } else {
        return;
    }
    g_array_append_val(leads, lead);
}

GArray *spoor_leads_of_resource(SpoorLeadFinder *finder, const SpoorResource *resource)
{
    GArray *leads = g_array_new(FALSE, FALSE, sizeof(SpoorLead));
    const char *entry = spoor_resources_resolve(finder->contents->resources, resource->value).text;
    g_autoptr(SpoorBinaryXml) xml = entry != NULL ? spoor_apk_contents_xml(finder->contents, entry) : NULL;
    const char *widget = NULL;
    for (guint i = 0; xml != NULL && i < xml->elements->len; i++) {
        const SpoorXmlElement *element = &g_array_index(xml->elements, SpoorXmlElement, i);
        /* An <intent> belongs to the preference around it. */
        if (!g_str_equal(element->name, "intent"))
            widget = widget_of_element(finder, element);
        for (guint j = 0; j < element->attributes->len; j++)
            read_attribute(finder, &g_array_index(element->attributes, SpoorXmlAttribute, j), widget, leads);
    }
    return leads;
}

static void add_selector(const char *word, GPtrArray *selectors)
{
    if (word == NULL)
        return;
    char *value = (char *)word + 1;
    SpoorSelector selector = *word == '#' ? (SpoorSelector){.id = value} : (SpoorSelector){.text = value};
    char *text = spoor_selector_format(&selector);
    if (spoor_texts_have(selectors, text))
        g_free(text);
    else
        g_ptr_array_add(selectors, text);
}

void spoor_leads_add_selectors(const SpoorLeadFinder *finder, const char *widget, GPtrArray *selectors)
{
    if (*widget == '.') {
        const char *owner_end = strchr(widget, ';');
        g_autofree char *name = loose_name(owner_end != NULL ? owner_end + 1 : "");
        const char *stored = g_hash_table_lookup(finder->fields, widget);
        widget = stored != NULL ? stored : g_hash_table_lookup(finder->ids, name);
    }
    add_selector(widget, selectors);
    add_selector(g_hash_table_lookup(finder->titles, widget), selectors);
}
