/* What spoor must keep off, and where it may stay. Strategies consult it, and the pipeline enforces it. One
 * thread. */
#pragma once

#include "policy/hazard.h"

typedef enum {
    SPOOR_GUARD_OFF,
    SPOOR_GUARD_BASIC,  /* logging out, deleting the account, paying */
    SPOOR_GUARD_STRICT, /* also sending, posting, calling, deleting and changing the account */
} SpoorGuardLevel;

#define SPOOR_GUARD_CHOICES "off|basic|strict" /* in that order */

typedef struct SpoorGuard SpoorGuard;

SpoorGuard *spoor_guard_new(const char *package, SpoorGuardLevel level);
void spoor_guard_free(SpoorGuard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorGuard, spoor_guard_free)

void spoor_guard_set_level(SpoorGuard *guard, SpoorGuardLevel level);

/* How the guard tells pages apart, for the orders that name one. Until it is set, they match nothing. */
typedef struct {
    guint64 (*key_of)(const SpoorScreen *screen, void *data); /* 0 outside the app */
    guint64 (*key_called)(const char *name, void *data);      /* 0 if there is no such page */
    void *data;
} SpoorGuardPages;

void spoor_guard_set_pages(SpoorGuard *guard, const SpoorGuardPages *pages);

/* Blocks a widget, a place (see screen/activity.h), or a widget in that place only. Either may be NULL; both
 * are copied. */
void spoor_guard_block(SpoorGuard *guard, const SpoorSelector *selector, const char *activity);

/* False if there is no such block. */
bool spoor_guard_unblock(SpoorGuard *guard, const SpoorSelector *selector, const char *activity);

/* Lifts the guard, but no block, from what these name. */
void spoor_guard_allow_widget(SpoorGuard *guard, const SpoorSelector *selector, const char *activity);

/* Lines for the end of a run: the blocks that never matched, and what the guard has refused, each with the
 * order that allows it. Caller frees. */
char **spoor_guard_report(const SpoorGuard *guard);

/* Lets spoor stay in another app. */
void spoor_guard_allow(SpoorGuard *guard, const char *package);

/* Why a touch on `widget` is forbidden, or NULL. A blocked label forbids the widget that would take its
 * touches. The text belongs to the guard. */
const char *spoor_guard_forbids_widget(SpoorGuard *guard, const SpoorScreen *screen,
                                       const SpoorWidget *widget);

/* The same for being in an activity, on the page with this key. */
const char *spoor_guard_forbids_place(SpoorGuard *guard, const char *activity, guint64 page);

/* The same for what an event does besides pressing a widget: a key, a link, or a drag between these points.
 */
const char *spoor_guard_forbids_event(SpoorGuard *guard, const SpoorScreen *screen, const SpoorEvent *event,
                                      SpoorPoint from, SpoorPoint to);

/* As spoor_guard_forbids_widget(), but by the tester's blocks alone, whatever the level. */
const char *spoor_guard_blocks_widget(SpoorGuard *guard, const SpoorScreen *screen,
                                      const SpoorWidget *widget);

/* As spoor_widget_hazard(), whatever the level and the orders, but the screen is read only once. */
const SpoorHazard *spoor_guard_hazard(SpoorGuard *guard, const SpoorScreen *screen,
                                      const SpoorWidget *widget);

/* Changes whenever the level, the blocks or the allowed apps do, so that verdicts can be kept until then. */
guint spoor_guard_revision(const SpoorGuard *guard);

/* Whether spoor may act here: the app itself, an allowed one, or a permission dialog. */
bool spoor_guard_may_stay(const SpoorGuard *guard, const SpoorScreen *screen);
