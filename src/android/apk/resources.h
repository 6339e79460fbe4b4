/* An app's resource table, resources.arsc. What it hands out lasts as long as the table. Pure. */
#pragma once

#include "android/apk/chunk.h"

#define SPOOR_RESOURCES_ENTRY "resources.arsc"

/* An item of a string array is a resource too, with the array's name. */
typedef struct {
    const char *type, *name; /* "string", "action_settings" */
    SpoorValue value;        /* in English, or else in the default language */
    GPtrArray *texts;        /* in all languages and other configurations; a layout's are its files */
} SpoorResource;

typedef struct SpoorResources SpoorResources;

SpoorResources *spoor_resources_new(void);
void spoor_resources_free(SpoorResources *resources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorResources, spoor_resources_free)

/* Adds the table of one split. False if it is damaged, or claims more than it can hold. */
bool spoor_resources_add(SpoorResources *resources, GBytes *table);

/* Of SpoorResource. */
const GPtrArray *spoor_resources_all(const SpoorResources *resources);

/* These give NULL if there is none. */
const SpoorResource *spoor_resources_get(const SpoorResources *resources, guint32 id);
const SpoorResource *spoor_resources_find(const SpoorResources *resources, const char *type,
                                          const char *name);

/* The value, or the one that it refers to. */
SpoorValue spoor_resources_resolve(const SpoorResources *resources, SpoorValue value);
