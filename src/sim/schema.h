/* The elements and attributes of an app model, as docs/app-models.md describes them. */
#pragma once

#include <glib.h>

typedef enum {
    SPOOR_TAG_APP,
    SPOOR_TAG_OPTION,
    SPOOR_TAG_VAR,
    SPOOR_TAG_ROUTINE,
    SPOOR_TAG_ACTIVITY,
    SPOOR_TAG_ON,

    SPOOR_TAG_TEXT,
    SPOOR_TAG_BUTTON,
    SPOOR_TAG_ICON,
    SPOOR_TAG_IMAGE,
    SPOOR_TAG_FIELD,
    SPOOR_TAG_SWITCH,
    SPOOR_TAG_CHECKBOX,
    SPOOR_TAG_PROGRESS,
    SPOOR_TAG_ROW,
    SPOOR_TAG_LINE,
    SPOOR_TAG_TOOL,
    SPOOR_TAG_LIST,
    SPOOR_TAG_REPEAT,
    SPOOR_TAG_TABS,
    SPOOR_TAG_TAB,

    SPOOR_TAG_GO,
    SPOOR_TAG_BACK,
    SPOOR_TAG_SET,
    SPOOR_TAG_APPEND,
    SPOOR_TAG_REMOVE,
    SPOOR_TAG_DO,
    SPOOR_TAG_ELSE,
    SPOOR_TAG_RUN,
    SPOOR_TAG_AFTER,
    SPOOR_TAG_DIALOG,
    SPOOR_TAG_MENU,
    SPOOR_TAG_PERMISSION,
    SPOOR_TAG_PICKER,
    SPOOR_TAG_LOG,
    SPOOR_TAG_FREEZE,
    SPOOR_TAG_CRASH,
    SPOOR_TAG_COUNT,
} SpoorSimTag;

typedef enum {
    SPOOR_SIM_ROLE_DECLARATION = 1 << 0,
    SPOOR_SIM_ROLE_VARIABLE = 1 << 1,
    SPOOR_SIM_ROLE_HANDLER = 1 << 2,
    SPOOR_SIM_ROLE_WIDGET = 1 << 3,
    SPOOR_SIM_ROLE_PANE = 1 << 4, /* a widget that takes the height that the others leave */
    SPOOR_SIM_ROLE_TOOL = 1 << 5,
    SPOOR_SIM_ROLE_REPEAT = 1 << 6,
    SPOOR_SIM_ROLE_TAB = 1 << 7,
    SPOOR_SIM_ROLE_ACTION = 1 << 8,
} SpoorSimRole;

typedef struct {
    const char *name;
    unsigned role, holds; /* of SpoorSimRole */
    const char *required; /* attribute names, separated by | */
    const char *optional;
    const char *class_name; /* of a widget's view */
} SpoorSimTagSpec;

typedef enum {
    SPOOR_VALUE_WORD,
    SPOOR_VALUE_CHOICE,
    SPOOR_VALUE_TEMPLATE,
    SPOOR_VALUE_EXPRESSION,
    SPOOR_VALUE_VARIABLE,
    SPOOR_VALUE_ACTIVITY,
    SPOOR_VALUE_ROUTINE,
    SPOOR_VALUE_PATTERN,
} SpoorSimValueType;

typedef struct {
    const char *name;
    SpoorSimValueType type;
    const char *choices; /* separated by | */
} SpoorSimAttributeSpec;

const SpoorSimTagSpec *spoor_sim_tag_spec(SpoorSimTag tag);

/* Each ignores case. SPOOR_TAG_COUNT or NULL if there is no such name. */
SpoorSimTag spoor_sim_tag_find(const char *name);
const SpoorSimAttributeSpec *spoor_sim_attribute_find(const char *name);
