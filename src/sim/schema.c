#include "sim/schema.h"

#define ACTIONS SPOOR_SIM_ROLE_ACTION
#define REACTIONS (SPOOR_SIM_ROLE_ACTION | SPOOR_SIM_ROLE_HANDLER)
#define CONTENT (SPOOR_SIM_ROLE_WIDGET | SPOOR_SIM_ROLE_PANE)
#define VIEW "if|id|class|desc|height"
#define TOUCHABLE VIEW "|text|go|enabled"

static const SpoorSimTagSpec tags[SPOOR_TAG_COUNT] = {
    [SPOOR_TAG_APP] = {"app", 0,
                       SPOOR_SIM_ROLE_DECLARATION | SPOOR_SIM_ROLE_VARIABLE | SPOOR_SIM_ROLE_HANDLER,
                       "package", "format|name|version|code|launcher"},
    [SPOOR_TAG_OPTION] = {"option", SPOOR_SIM_ROLE_DECLARATION, 0, "name", "value"},
    [SPOOR_TAG_VAR] = {"var", SPOOR_SIM_ROLE_VARIABLE, 0, "name", "value|persistent"},
    [SPOOR_TAG_ROUTINE] = {"routine", SPOOR_SIM_ROLE_DECLARATION, ACTIONS, "name", ""},
    [SPOOR_TAG_ACTIVITY] = {"activity", SPOOR_SIM_ROLE_DECLARATION,
                            CONTENT | SPOOR_SIM_ROLE_VARIABLE | SPOOR_SIM_ROLE_HANDLER | SPOOR_SIM_ROLE_TOOL,
                            "name", "if|title|up"},
    [SPOOR_TAG_ON] = {"on", SPOOR_SIM_ROLE_HANDLER, ACTIONS, "event", "if|go|match|url"},

    [SPOOR_TAG_TEXT] = {"text", SPOOR_SIM_ROLE_WIDGET, REACTIONS, "", TOUCHABLE, "android.widget.TextView"},
    [SPOOR_TAG_BUTTON] = {"button", SPOOR_SIM_ROLE_WIDGET, REACTIONS, "", TOUCHABLE, "android.widget.Button"},
    [SPOOR_TAG_ICON] = {"icon", SPOOR_SIM_ROLE_WIDGET, REACTIONS, "", TOUCHABLE,
                        "android.widget.ImageButton"},
    [SPOOR_TAG_IMAGE] = {"image", SPOOR_SIM_ROLE_WIDGET, REACTIONS, "", TOUCHABLE,
                         "android.widget.ImageView"},
    [SPOOR_TAG_FIELD] = {"field", SPOOR_SIM_ROLE_WIDGET, SPOOR_SIM_ROLE_HANDLER, "",
                         VIEW "|enabled|var|hint|input", "android.widget.EditText"},
    [SPOOR_TAG_SWITCH] = {"switch", SPOOR_SIM_ROLE_WIDGET, REACTIONS, "", TOUCHABLE "|var",
                          "android.widget.Switch"},
    [SPOOR_TAG_CHECKBOX] = {"checkbox", SPOOR_SIM_ROLE_WIDGET, REACTIONS, "", TOUCHABLE "|var",
                            "android.widget.CheckBox"},
    [SPOOR_TAG_PROGRESS] = {"progress", SPOOR_SIM_ROLE_WIDGET, 0, "", VIEW, "android.widget.ProgressBar"},
    [SPOOR_TAG_ROW] = {"row", SPOOR_SIM_ROLE_WIDGET, REACTIONS | SPOOR_SIM_ROLE_WIDGET, "",
                       TOUCHABLE "|detail", "android.widget.RelativeLayout"},
    [SPOOR_TAG_LINE] = {"line", SPOOR_SIM_ROLE_WIDGET, SPOOR_SIM_ROLE_WIDGET, "", VIEW,
                        "android.widget.LinearLayout"},
    [SPOOR_TAG_TOOL] = {"tool", SPOOR_SIM_ROLE_TOOL, REACTIONS, "", TOUCHABLE, "android.widget.ImageButton"},
    [SPOOR_TAG_LIST] = {"list", SPOOR_SIM_ROLE_PANE, SPOOR_SIM_ROLE_WIDGET | SPOOR_SIM_ROLE_REPEAT, "",
                        "if|id|class|desc|row-height|from-end", "androidx.recyclerview.widget.RecyclerView"},
    [SPOOR_TAG_REPEAT] = {"repeat", SPOOR_SIM_ROLE_REPEAT, SPOOR_SIM_ROLE_WIDGET, "", "if|items|count"},
    [SPOOR_TAG_TABS] = {"tabs", SPOOR_SIM_ROLE_PANE, SPOOR_SIM_ROLE_TAB, "var", "if|id",
                        "android.widget.LinearLayout"},
    [SPOOR_TAG_TAB] = {"tab", SPOOR_SIM_ROLE_TAB, CONTENT, "text", "if|id", "android.widget.TextView"},

    [SPOOR_TAG_GO] = {"go", ACTIONS, 0, "to", "if|stack"},
    [SPOOR_TAG_BACK] = {"back", ACTIONS, 0, "", "if"},
    [SPOOR_TAG_SET] = {"set", ACTIONS, 0, "var", "if|value"},
    [SPOOR_TAG_APPEND] = {"append", ACTIONS, 0, "var|value", "if"},
    [SPOOR_TAG_REMOVE] = {"remove", ACTIONS, 0, "var|value", "if"},
    [SPOOR_TAG_DO] = {"do", ACTIONS, ACTIONS, "", "if|go"},
    [SPOOR_TAG_ELSE] = {"else", ACTIONS, ACTIONS, "", "if|go"},
    [SPOOR_TAG_RUN] = {"run", ACTIONS, 0, "routine", "if"},
    [SPOOR_TAG_AFTER] = {"after", ACTIONS, ACTIONS, "ms", "if|go"},
    [SPOOR_TAG_DIALOG] = {"dialog", ACTIONS, CONTENT, "", "if|title|message|cancelable"},
    [SPOOR_TAG_MENU] = {"menu", ACTIONS, SPOOR_SIM_ROLE_WIDGET, "", "if"},
    [SPOOR_TAG_PERMISSION] = {"permission", ACTIONS, ACTIONS, "text", "if|go"},
    [SPOOR_TAG_PICKER] = {"picker", ACTIONS, ACTIONS, "", "if|go"},
    [SPOOR_TAG_LOG] = {"log", ACTIONS, 0, "text", "if|level"},
    [SPOOR_TAG_FREEZE] = {"freeze", ACTIONS, 0, "ms", "if"},
    [SPOOR_TAG_CRASH] = {"crash", ACTIONS, 0, "", "if|kind|exception|message|at"},
};

static const SpoorSimAttributeSpec attributes[] = {
    {"at", SPOOR_VALUE_TEMPLATE},
    {"cancelable", SPOOR_VALUE_EXPRESSION},
    {"class", SPOOR_VALUE_TEMPLATE},
    {"code", SPOOR_VALUE_TEMPLATE},
    {"count", SPOOR_VALUE_EXPRESSION},
    {"desc", SPOOR_VALUE_TEMPLATE},
    {"detail", SPOOR_VALUE_TEMPLATE},
    {"enabled", SPOOR_VALUE_EXPRESSION},
    {"event", SPOOR_VALUE_CHOICE,
     "long-tap|change|enter|open|back|menu|qr|gallery|link|shake|message|sms|call|fingerprint|location|share|"
     "intent|notify|rotate|network|battery"},
    {"exception", SPOOR_VALUE_WORD},
    {"format", SPOOR_VALUE_WORD},
    {"from-end", SPOOR_VALUE_EXPRESSION},
    {"go", SPOOR_VALUE_ACTIVITY},
    {"height", SPOOR_VALUE_EXPRESSION},
    {"hint", SPOOR_VALUE_TEMPLATE},
    {"id", SPOOR_VALUE_TEMPLATE},
    {"if", SPOOR_VALUE_EXPRESSION},
    {"input", SPOOR_VALUE_CHOICE, "text|number|phone|email|password"},
    {"items", SPOOR_VALUE_TEMPLATE},
    {"kind", SPOOR_VALUE_CHOICE, "java|native|anr|died"},
    {"launcher", SPOOR_VALUE_ACTIVITY},
    {"level", SPOOR_VALUE_CHOICE, "verbose|debug|info|warning|error"},
    {"match", SPOOR_VALUE_PATTERN},
    {"message", SPOOR_VALUE_TEMPLATE},
    {"ms", SPOOR_VALUE_EXPRESSION},
    {"name", SPOOR_VALUE_WORD},
    {"package", SPOOR_VALUE_WORD},
    {"persistent", SPOOR_VALUE_CHOICE, "false|true"},
    {"routine", SPOOR_VALUE_ROUTINE},
    {"row-height", SPOOR_VALUE_EXPRESSION},
    {"stack", SPOOR_VALUE_CHOICE, "push|replace|return|clear"},
    {"text", SPOOR_VALUE_TEMPLATE},
    {"title", SPOOR_VALUE_TEMPLATE},
    {"to", SPOOR_VALUE_ACTIVITY},
    {"up", SPOOR_VALUE_EXPRESSION},
    {"url", SPOOR_VALUE_WORD},
    {"value", SPOOR_VALUE_TEMPLATE},
    {"var", SPOOR_VALUE_VARIABLE},
    {"version", SPOOR_VALUE_TEMPLATE},
};

const SpoorSimTagSpec *spoor_sim_tag_spec(SpoorSimTag tag)
{
    return &tags[tag];
}

SpoorSimTag spoor_sim_tag_find(const char *name)
{
    SpoorSimTag tag = 0;
    while (tag < SPOOR_TAG_COUNT && g_ascii_strcasecmp(name, tags[tag].name) != 0)
        tag++;
    return tag;
}

const SpoorSimAttributeSpec *spoor_sim_attribute_find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++) {
        if (g_ascii_strcasecmp(name, attributes[i].name) == 0)
            return &attributes[i];
    }
    return NULL;
}
