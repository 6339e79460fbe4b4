/* Where a method or a layout may lead: the activities that it names and the code that it starts, each with
 * the widget that sets it off, where that can be told. One thread. */
#pragma once

#include "android/apk/contents.h"

typedef enum {
    SPOOR_LEAD_ACTIVITY,
    SPOOR_LEAD_METHOD,
    SPOOR_LEAD_CLASS,    /* an object of it is made */
    SPOOR_LEAD_RESOURCE, /* a layout, menu or other XML file is loaded */
    SPOOR_LEAD_ON_CLICK, /* a layout names a method of whichever activity shows it */
} SpoorLeadKind;

/* Its strings last as long as the finder and what that reads. */
typedef struct {
    SpoorLeadKind kind;
    const char *activity;  /* as the manifest has it */
    SpoorDexMember member; /* a class has only `owner`, and a handler of a layout only `name` */
    const SpoorResource *resource;
    const char *widget; /* nullable; for spoor_leads_add_selectors() */
} SpoorLead;

typedef struct SpoorLeadFinder SpoorLeadFinder;

/* Borrows `contents`. */
SpoorLeadFinder *spoor_lead_finder_new(const SpoorApkContents *contents);
void spoor_lead_finder_free(SpoorLeadFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorLeadFinder, spoor_lead_finder_free)

/* Each gives an array of SpoorLead, which the caller unrefs. */
GArray *spoor_leads_of_code(SpoorLeadFinder *finder, const SpoorDex *dex, SpoorSlice code);
GArray *spoor_leads_of_resource(SpoorLeadFinder *finder, const SpoorResource *resource);

/* Adds selectors of a lead's widget to `selectors`, which owns its strings and holds each once. Call it when
 * all code has been read, since one method may fill the field that another uses. */
void spoor_leads_add_selectors(const SpoorLeadFinder *finder, const char *widget, GPtrArray *selectors);

/* "Lcom/example/Main;" for "com.example.Main". It lasts as long as the finder. */
const char *spoor_leads_descriptor(SpoorLeadFinder *finder, const char *class_name);
