#include "screen/app_strings.h"

#include "base/hash.h"

#define POSITION_MASK G_GUINT64_CONSTANT(0xffffff)

struct SpoorAppStringsBuilder {
    GVariantBuilder strings;
    guint count;
    GArray *index;
};

/* 0 for a label with no letter, since "1" or "…" says nothing of the string that it is. */
static guint64 key_of(const char *label)
{
    guint64 hash = SPOOR_HASH_SEED;
    bool has_letter = false;
    for (; *label != '\0'; label = g_utf8_next_char(label)) {
        gunichar c = g_utf8_get_char(label);
        if (g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT)
            continue;
        has_letter = has_letter || g_unichar_isalpha(c);
        hash = spoor_hash_number(hash, g_unichar_toupper(c));
    }
    return has_letter ? hash & ~POSITION_MASK : 0;
}

SpoorAppStringsBuilder *spoor_app_strings_builder_new(void)
{
    SpoorAppStringsBuilder *builder = g_new0(SpoorAppStringsBuilder, 1);
    g_variant_builder_init(&builder->strings, G_VARIANT_TYPE("a(ss)"));
    builder->index = g_array_new(FALSE, FALSE, sizeof(guint64));
    return builder;
}

void spoor_app_strings_builder_add(SpoorAppStringsBuilder *builder, const char *name, const char *english,
                                   const GPtrArray *wordings)
{
    if (builder->count > POSITION_MASK)
        return;
    for (guint i = 0; i < wordings->len; i++) {
        guint64 row = key_of(wordings->pdata[i]) | builder->count;
        if (row > POSITION_MASK)
            g_array_append_val(builder->index, row);
    }
    g_variant_builder_add(&builder->strings, "(ss)", name, english);
    builder->count++;
}

GVariant *spoor_app_strings_builder_end(SpoorAppStringsBuilder *builder)
{
    g_autofree SpoorAppStringsBuilder *spent = builder;
    g_autoptr(GArray) index = spent->index;
    g_array_sort(index, spoor_hash_compare);
    guint64 *rows = (guint64 *)index->data;
    guint kept = 0;
    for (guint i = 0; i < index->len; i++)
        if (kept == 0 || rows[kept - 1] != rows[i])
            rows[kept++] = rows[i];
    return g_variant_new("(a(ss)@at)", &spent->strings,
                         g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, rows, kept, sizeof *rows));
}

guint spoor_app_strings_find(GVariant *strings, const char *label, SpoorAppString found[SPOOR_MAX_NAMESAKES])
{
    guint64 key = strings != NULL ? key_of(label) : 0;
    if (key == 0)
        return 0;
    g_autoptr(GVariant) names = g_variant_get_child_value(strings, 0);
    g_autoptr(GVariant) index = g_variant_get_child_value(strings, 1);
    gsize length = 0, first = 0;
    const guint64 *rows = g_variant_get_fixed_array(index, &length, sizeof *rows);
    for (gsize end = length; first < end;) {
        gsize middle = first + (end - first) / 2;
        if (rows[middle] < key)
            first = middle + 1;
        else
            end = middle;
    }
    guint count = 0;
    for (; first < length && (rows[first] & ~POSITION_MASK) == key && count < SPOOR_MAX_NAMESAKES; first++) {
        if ((rows[first] & POSITION_MASK) >= g_variant_n_children(names))
            continue;
        g_variant_get_child(names, rows[first] & POSITION_MASK, "(&s&s)", &found[count].name,
                            &found[count].english);
        count++;
    }
    return count;
}

bool spoor_app_strings_same(GVariant *strings, const char *a, const char *b)
{
    SpoorAppString first[SPOOR_MAX_NAMESAKES], second[SPOOR_MAX_NAMESAKES];
    guint first_count = spoor_app_strings_find(strings, a, first);
    guint second_count = first_count > 0 ? spoor_app_strings_find(strings, b, second) : 0;
    for (guint i = 0; i < first_count; i++)
        for (guint j = 0; j < second_count; j++)
            if (first[i].name == second[j].name)
                return true;
    return false;
}
