/* One change between two builds, and the table of their kinds. */
#include "base/text.h"
#include "library/pictures.h"
#include "report/compare_parts.h"

static const SpoorChangeSpec specs[SPOOR_CHANGE_COUNT] = {
    [SPOOR_CHANGE_NEW] = {"new", "New findings", "new finding"},
    [SPOOR_CHANGE_FIXED] = {"fixed", "Fixed"},
    [SPOOR_CHANGE_STILL] = {"still", "Still there"},
    [SPOOR_CHANGE_UNTESTED] = {"untested", "Untested findings"},
    [SPOOR_CHANGE_PATH_BROKEN] = {"paths_broken", "Broken paths", "broken path"},
    [SPOOR_CHANGE_PATH_STILL_BROKEN] = {"paths_still_broken", "Paths that were broken before"},
    [SPOOR_CHANGE_PATH_REPAIRED] = {"paths_repaired", "Paths that needed a repair", .is_aside = true},
    [SPOOR_CHANGE_SLOWER] = {"slower", "Slower steps", "slower step"},
    [SPOOR_CHANGE_PAGE_LOST] = {"pages_lost", "Lost pages", "lost page"},
    [SPOOR_CHANGE_PAGE_NEW] = {"pages_new", "New pages"},
    [SPOOR_CHANGE_PAGE_CHANGED] = {"pages_changed", "Pages with other widgets"},
    [SPOOR_CHANGE_PAGE_UNREACHED] = {"pages_unreached", "Pages not yet tried on the new build",
                                     .is_aside = true},
    [SPOOR_CHANGE_PAGE_FIRST_REACHED] = {"pages_first_reached", "Pages not tried on the old build",
                                         .is_aside = true},
};

const SpoorChangeSpec *spoor_change_spec(SpoorChangeKind kind)
{
    return &specs[kind];
}

SpoorChange *spoor_change_add(SpoorComparison *comparison, SpoorChangeKind kind, const char *name,
                              const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    SpoorChange *change = g_new(SpoorChange, 1);
    *change = (SpoorChange){
        .kind = kind, .name = spoor_text_printable(name), .detail = spoor_text_printable(detail)};
    g_ptr_array_add(comparison->changes[kind], change);
    return change;
}

void spoor_change_set_pictures(SpoorChange *change, const SpoorComparison *comparison, SpoorLibrary *library,
                               char *subject)
{
    change->pictures[0] = spoor_library_picture(library, comparison->package, subject, comparison->old_build);
    change->pictures[1] = spoor_library_picture(library, comparison->package, subject, comparison->new_build);
    g_free(subject);
}

void spoor_change_free(SpoorChange *change)
{
    g_free(change->name);
    g_free(change->detail);
    g_strfreev(change->came);
    g_strfreev(change->went);
    g_bytes_unref(change->pictures[0]);
    g_bytes_unref(change->pictures[1]);
    g_free(change);
}
