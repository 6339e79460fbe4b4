/* The static graph of an app: which activity may open which, and through which widgets. Blocks. */
#pragma once

#include "android/apk/contents.h"

/* A floating "a(ssas)": from, to, and the selectors of the widgets, which may be none. It has no edge for
 * Back or Up, and none from an activity to itself. */
GVariant *spoor_apk_find_edges(const SpoorApkContents *contents, GError **error);
