/* What the built-in phone has drawn: a tree of views, and its hierarchy XML. Pure. */
#pragma once

#include "screen/screen.h"

/* A flag that no dump shows: the view takes touches without saying so, as a row of a ListView does. */
enum {
    SPOOR_SIM_TAKES_TOUCH = 1 << SPOOR_WIDGET_FLAG_COUNT
};

typedef struct {
    const char *class_name, *id, *text, *desc, *hint; /* nullable */
    const char *package;                              /* NULL takes the scene's */
    SpoorRect bounds;
    guint flags;    /* of SpoorWidgetFlag */
    int input_type; /* Android's InputType; 0 unless it is a field */
    int depth;
    bool is_list; /* its children are rows */

    /* What the app needs to know when the view is touched. The first two together identify the view. */
    const void *source;
    int row;
    const char *item;
} SpoorSimView;

typedef struct {
    const char *package, *activity; /* borrowed */
    int width, height, rotation;
    SpoorOverlay overlay;
    guint64 window; /* changes whenever another window comes to the front */
    GArray *views;  /* of SpoorSimView, in tree order */
    GStringChunk *strings;
} SpoorSimScene;

SpoorSimScene *spoor_sim_scene_new(const char *package, const char *activity, int width, int height);
void spoor_sim_scene_free(SpoorSimScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorSimScene, spoor_sim_scene_free)

/* Takes `text` (nullable) and returns a copy that lives as long as the scene. */
const char *spoor_sim_scene_keep(SpoorSimScene *scene, char *text);

/* Shows `value` in a field as Android does: a password as dots, and the hint where it is empty. */
void spoor_sim_scene_fill_field(SpoorSimScene *scene, SpoorSimView *field, const char *value);

/* The position just past the last descendant of the view at `position`. */
guint spoor_sim_views_end(const GArray *views, guint position);

/* The topmost view at `point` with any of `flags`, or NULL. */
const SpoorSimView *spoor_sim_views_at(const GArray *views, SpoorPoint point, guint flags);

/* The topmost view at `point` that takes touches, or NULL. */
const SpoorSimView *spoor_sim_views_receiver(const GArray *views, SpoorPoint point);

/* The text or description of one of `views`, or else the first one below it; "" if there is none. */
const char *spoor_sim_views_label(const GArray *views, const SpoorSimView *view);

/* Replaces `xml` with the dump of `views`, which are the scene's own or were derived from them. */
void spoor_sim_scene_write(const SpoorSimScene *scene, const GArray *views, GString *xml);
