/* A dialog of a few fields, whose values make one reply. */
#pragma once

#include "tui/shell/dialog.h"

typedef struct {
    const char *label;
    const char *value;   /* to start with; nullable */
    const char *choices; /* separated by |; NULL for free text */
    bool masked;
    bool optional; /* Enter does not stop at it */
} SpoorField;

/* Makes the reply from the fields' values. Caller frees. NULL sets `error`, which the form shows. */
typedef char *(*SpoorComposeFunc)(const char *const *values, const char *context, GError **error);

/* Unless a field is masked, the form previews the reply. With no `compose`, the reply is the first value.
 * `fields` is copied. */
void spoor_form_open(SpoorUi *ui, const SpoorUiRequest *request, const SpoorField *fields, int count,
                     SpoorComposeFunc compose);
