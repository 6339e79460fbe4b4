/* What the library keeps from an agent. */
#include <string.h>

#include "library/db.h"
#include "path/event_text.h"

void spoor_library_set_gate(SpoorLibrary *library, SpoorLibraryGate gate)
{
    library->gate = gate;
}

bool spoor_library_check_app(const SpoorLibrary *library, const char *package, GError **error)
{
    return library->gate.package == NULL || strcmp(library->gate.package, package) == 0 ||
           spoor_fail(error, SPOOR_ERROR_BLOCKED, "that belongs to another app than %s",
                      library->gate.package);
}

bool spoor_library_may_show(const SpoorLibrary *library, const SpoorSighting *screen)
{
    return library->gate.may_show == NULL || library->gate.may_show(screen, library->gate.data);
}

SpoorEvent *spoor_library_show_event(const SpoorLibrary *library, const SpoorEvent *event)
{
    bool tells = !spoor_selector_is_empty(&event->selector) || event->verb == SPOOR_VERB_TYPE;
    if (!tells || spoor_library_may_show(library, &event->hints.before))
        return spoor_event_copy(event);
    return spoor_event_new(SPOOR_VERB_MANUAL, "A step in another app", NULL);
}

char *spoor_library_show_line(const SpoorLibrary *library, const SpoorEvent *event)
{
    g_autoptr(SpoorEvent) shown = spoor_library_show_event(library, event);
    return spoor_event_format(shown);
}
