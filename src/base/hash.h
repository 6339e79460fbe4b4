/* 64-bit FNV-1a. Libraries and path files store these values, so they never change; g_str_hash() makes no
 * such promise and is too narrow to stand for a screen. */
#pragma once

#include <glib.h>

#define SPOOR_HASH_SEED G_GUINT64_CONSTANT(0xcbf29ce484222325)

/* Each returns `hash` with one more value folded in. NULL hashes as "". */
guint64 spoor_hash_text(guint64 hash, const char *text);
guint64 spoor_hash_number(guint64 hash, guint64 number);

/* Folds in the distinct values of an array of guint64, whatever their order. Sorts the array. */
guint64 spoor_hash_set(guint64 hash, GArray *values);

/* Orders two guint64, for g_array_sort() and bsearch(). */
int spoor_hash_compare(gconstpointer a, gconstpointer b);
