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
