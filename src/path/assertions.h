/* What a tester could assert about a widget. Pure. */
#pragma once

#include "screen/screen.h"

/* Lines of the command language that hold on this screen, the plainest first. Caller frees. */
char **spoor_widget_assertions(const SpoorScreen *screen, const SpoorWidget *widget);
