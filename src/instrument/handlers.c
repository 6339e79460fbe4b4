#include "instrument/handlers.h"

/* Those that fire all through a drag or an animation are left out. */
static const char *const callbacks[] = {
    "afterTextChanged",
    "handleOnBackPressed",
    "onActionItemClicked",
    "onBackInvoked",
    "onBackPressed",
    "onCheckedChanged",
    "onChildClick",
    "onClick",
    "onContextItemSelected",
    "onDateSet",
    "onDoubleTap",
    "onEditorAction",
    "onFling",
    "onGroupClick",
    "onItemClick",
    "onItemLongClick",
    "onItemSelected",
    "onListItemClick",
    "onLongClick",
    "onLongPress",
    "onMenuItemClick",
    "onNavigationItemSelected",
    "onOptionsItemSelected",
    "onPageSelected",
    "onPreferenceChange",
    "onPreferenceClick",
    "onPreferenceTreeClick",
    "onQueryTextChange",
    "onQueryTextSubmit",
    "onRatingChanged",
    "onRefresh",
    "onSingleTapConfirmed",
    "onSingleTapUp",
    "onStopTrackingTouch",
    "onSwiped",
    "onTabSelected",
    "onTimeSet",
};

static void add_names_of_file(const SpoorApkContents *contents, const char *entry, GHashTable *names)
{
    g_autoptr(SpoorBinaryXml) xml = spoor_apk_contents_xml(contents, entry);
    for (guint i = 0; xml != NULL && i < xml->elements->len; i++) {
        SpoorValue value =
            spoor_xml_value(&g_array_index(xml->elements, SpoorXmlElement, i), SPOOR_ATTRIBUTE_ON_CLICK);
        const char *name = spoor_resources_resolve(contents->resources, value).text;
        if (name != NULL)
            g_hash_table_add(names, g_strdup(name));
    }
}

GHashTable *spoor_handler_names(const SpoorApkContents *contents)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(callbacks); i++)
        g_hash_table_add(names, g_strdup(callbacks[i]));
    const GPtrArray *all = spoor_resources_all(contents->resources);
    for (guint i = 0; i < all->len; i++) {
        const SpoorResource *resource = all->pdata[i];
        bool has_widgets = g_str_equal(resource->type, "layout") || g_str_equal(resource->type, "menu");
        for (guint j = 0; has_widgets && j < resource->texts->len; j++)
            add_names_of_file(contents, resource->texts->pdata[j], names);
    }
    return names;
}

static bool says_unit(const SpoorDex *dex, const SpoorDexMethod *method, gsize *work)
{
    for (guint32 at = 0; g_str_equal(method->member.name, "toString") && at < method->code.size / 2;
         ++*work) {
        SpoorInstruction instruction = spoor_dex_instruction(method->code, at);
        if (instruction.op == SPOOR_OP_STRING &&
            g_str_equal(spoor_dex_string(dex, instruction.value), "kotlin.Unit"))
            return true;
        at = instruction.next;
    }
    return false;
}

/* Only a damaged file, whose classes share their code, takes more work than it has bytes. */
static char *find_unit(const SpoorDex *dex)
{
    gsize work = 0;
    for (guint i = 0; i < spoor_dex_class_count(dex) && work < dex->file.size; i++) {
        SpoorDexClass class = spoor_dex_class(dex, i);
        g_autoptr(GArray) methods = spoor_dex_class_methods(dex, &class, &work);
        for (guint j = 0; j < methods->len && work < dex->file.size; j++)
            if (says_unit(dex, &g_array_index(methods, SpoorDexMethod, j), &work))
                return g_strdup(class.name);
    }
    return NULL;
}

char *spoor_kotlin_unit_type(const SpoorApkContents *contents)
{
    SpoorArchive *base = contents->archives->pdata[0];
    char *unit = NULL;
    for (int number = 1, count = spoor_archive_dex_count(base); unit == NULL && number <= count; number++) {
        g_autoptr(SpoorDex) dex = spoor_apk_read_dex(base, number, NULL);
        unit = dex != NULL ? find_unit(dex) : NULL;
    }
    return unit != NULL ? unit : g_strdup(SPOOR_KOTLIN_UNIT);
}
