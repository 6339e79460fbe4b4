/* Puts a screen together, widget by widget. Private to this folder. */
#pragma once

#include "screen/screen.h"

typedef struct SpoorScreenBuilder SpoorScreenBuilder;

SpoorScreenBuilder *spoor_builder_new(void);
void spoor_builder_free(SpoorScreenBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorScreenBuilder, spoor_builder_free)

/* A copy of the text that lives as long as the screen. */
const char *spoor_builder_keep(SpoorScreenBuilder *builder, const char *text, gsize length);

/* Gives a further attribute to the widget that is added next. Both strings must have been kept. */
void spoor_builder_add_extra(SpoorScreenBuilder *builder, const char *name, const char *value);

/* Adds the next widget in tree order; its depth places it. Its strings must have been kept, or be static. */
void spoor_builder_add(SpoorScreenBuilder *builder, const SpoorWidget *widget);

/* Takes the builder. */
SpoorScreen *spoor_builder_finish(SpoorScreenBuilder *builder, const SpoorScreenContext *context,
                                  int rotation);

/* For a changed copy of `screen`, whose widgets and further attributes it borrows. The second takes the
 * builder. */
void spoor_builder_add_copy(SpoorScreenBuilder *builder, const SpoorWidget *widget);
SpoorScreen *spoor_builder_finish_copy(SpoorScreenBuilder *builder, SpoorScreen *screen);

/* The root element alone, with what XML forbids but Android writes replaced: control characters, surrogates
 * and bad UTF-8. libxml2's own recovery would lose emoji and pass a truncated tree as whole. NULL sets
 * `error`. */
GString *spoor_dump_repair(const char *dump, gsize length, GError **error);
