/* Renaming, joining and splitting a page in the UI. Nothing that is given is kept. */
#pragma once

#include "library/pages.h"
#include "tui/shell/ui.h"

void spoor_page_edit_rename(SpoorUi *ui, const SpoorPageRecord *chosen);

/* Asks which of `pages` it is to become a part of. */
void spoor_page_edit_join(SpoorUi *ui, const SpoorPageRecord *chosen, const GPtrArray *pages);
void spoor_page_edit_split(SpoorUi *ui, const SpoorPageRecord *chosen);
