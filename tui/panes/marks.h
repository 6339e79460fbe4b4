/* The letter, name and colour of each of the explorer's sets. */
#pragma once

#include "explore/explorer.h"
#include "tui/term/line.h"

/* Appends the set's letter and a space; nothing for SPOOR_SET_NONE. */
void spoor_marks_add_letter(GString *line, SpoorSet set);

/* Appends its letter, its name and how many widgets it has. */
void spoor_marks_add_heading(GString *line, SpoorSet set, int size);

/* Appends a line for each mark in the tree that says what it means. */
void spoor_marks_add_legend(GPtrArray *lines);
