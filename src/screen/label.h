/* Labels as a person reads them. Direction marks and other invisible characters do not count, nor does space
 * at the ends; all spaces are one space, all hyphens one hyphen, and all apostrophes one apostrophe. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

bool spoor_labels_look_alike(const char *a, const char *b, bool any_case);

/* The label in that plain form. Caller frees. */
char *spoor_label_plain(const char *label);

/* Whether it ends in an ellipsis. */
bool spoor_label_trails_off(const char *label);

/* Whether it has words. A lone letter is an avatar, and a lone sign an icon. */
bool spoor_label_is_wording(const char *text);
