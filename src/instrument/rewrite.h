/* Makes a changed and newly signed copy of one APK, by way of smali, the text form of its code. The APK
 * itself is only read. Calls block; one thread. */
#pragma once

#include <gio/gio.h>

#include "android/apk/contents.h"

typedef struct SpoorRewrite SpoorRewrite;

/* Borrows both; `cancel` is nullable. */
SpoorRewrite *spoor_rewrite_begin(SpoorArchive *archive, GCancellable *cancel, GError **error);
void spoor_rewrite_free(SpoorRewrite *rewrite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorRewrite, spoor_rewrite_free)

/* Gives the new text of a class, which the caller frees. It may name a few methods and types that the dex
 * file did not. Registers are all written as vN. */
typedef char *SpoorClassEditor(const char *smali, void *data);

/* Passes each class of dex file `number` through `edit`, in the order of their names. */
bool spoor_rewrite_dex(SpoorRewrite *rewrite, int number, SpoorClassEditor *edit, void *data, GError **error);

/* Adds a dex file with this one class. Android loads it from version 5 on. */
bool spoor_rewrite_add_class(SpoorRewrite *rewrite, const char *smali, GError **error);

bool spoor_rewrite_add_text(SpoorRewrite *rewrite, const char *entry, const char *text, GError **error);

/* The name of the finished APK, which lasts until `rewrite` is freed. */
const char *spoor_rewrite_finish(SpoorRewrite *rewrite, GError **error);
