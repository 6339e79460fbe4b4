#include "command/choices.h"

#include "base/error.h"
#include "path/event.h"

bool spoor_choice_read(const char *what, const char *choices, const char *value, int *position,
                       GError **error)
{
    if (value != NULL)
        *position = spoor_choice_index(choices, value);
    return *position >= 0 ||
           spoor_fail(error, SPOOR_ERROR_INPUT, "%s must be %s, not '%s'", what, choices, value);
}
