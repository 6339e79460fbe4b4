/* An app model, read from XML and checked. It never changes once built. No I/O. */
#pragma once

#include "sim/expression.h"
#include "sim/schema.h"

enum {
    SPOOR_SIM_MODEL_FORMAT = 1
};

/* The variables that every model has. */
typedef enum {
    SPOOR_SLOT_ITEM,
    SPOOR_SLOT_INDEX,
    SPOOR_SLOT_NOW,
    SPOOR_SLOT_ONLINE,
    SPOOR_SLOT_LANDSCAPE,
    SPOOR_SLOT_BATTERY,
    SPOOR_SLOT_EVENT_FROM,
    SPOOR_SLOT_EVENT_KIND,
    SPOOR_SLOT_EVENT_TEXT,
    SPOOR_SLOT_EVENT_MATCH,
    SPOOR_SLOT_FIRST_DECLARED,
} SpoorSimSlot;

typedef struct SpoorSimElement SpoorSimElement;

/* `text` is as written; the type in `spec` says which other member holds its meaning. */
typedef struct {
    const SpoorSimAttributeSpec *spec;
    char *text;
    int number; /* a choice's position, or a variable's slot */
    SpoorSimExpression *expression;
    GRegex *pattern;
    const SpoorSimElement *target; /* an activity or a routine */
} SpoorSimAttribute;

struct SpoorSimElement {
    SpoorSimTag tag;
    int line;
    GArray *attributes; /* of SpoorSimAttribute */
    SpoorSimElement *parent, *children, *next;
    int slot;                   /* of a variable or an option */
    char *package, *class_name; /* of an activity */
};

typedef struct {
    SpoorSimElement *root;
    const char *package;
    const SpoorSimElement *launcher;
    GPtrArray *variables; /* each slot's <var> or <option>; NULL for those that every model has */
} SpoorSimModel;

/* Errors start with "`source`:LINE: ". */
SpoorSimModel *spoor_sim_model_parse(const char *text, const char *source, GError **error);
void spoor_sim_model_free(SpoorSimModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorSimModel, spoor_sim_model_free)

/* The tree of elements alone, each in its place with the attributes that it may have, none of them resolved.
 * Errors start with "LINE: ". */
SpoorSimElement *spoor_sim_elements_parse(const char *text, GError **error);
void spoor_sim_element_free(SpoorSimElement *element);

/* Sets an error that starts with "LINE: ", and returns false. */
bool spoor_sim_fail_at(GError **error, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Each gives NULL for an attribute that the element lacks. */
const SpoorSimAttribute *spoor_sim_attribute(const SpoorSimElement *element, const char *name);
const char *spoor_sim_word(const SpoorSimElement *element, const char *name);

bool spoor_sim_has_role(const SpoorSimElement *element, unsigned roles);
bool spoor_sim_handles(const SpoorSimElement *element, const char *event);
