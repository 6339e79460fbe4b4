#include "path/verb.h"

#include <glib.h>
#include <string.h>

#include "path/keys.h"

/* clang-format off */
#define TEXT(name) {name, SPOOR_ARGUMENT_TEXT}
#define NUMBER(name) {name, SPOOR_ARGUMENT_NUMBER}
#define OPTIONAL_NUMBER(name) {name, SPOOR_ARGUMENT_NUMBER, .optional = true}
#define CHOICE(name, words) {name, SPOOR_ARGUMENT_CHOICE, .choices = (words)}
#define OPTIONAL_CHOICE(name, words) {name, SPOOR_ARGUMENT_CHOICE, .optional = true, .choices = (words)}
#define NAME(name) {name, SPOOR_ARGUMENT_NAME}
#define ORIENTATIONS "portrait|landscape|reverse-portrait|reverse-landscape"
#define NETWORK_STATES "on|off|wifi-on|wifi-off|data-on|data-off|slow|fast"

/* A row starts with the verb, its name, its usage, a summary and an example. */
static const SpoorVerbSpec verbs[SPOOR_VERB_COUNT] = {
    {SPOOR_VERB_LAUNCH, "launch", "[fresh|resume]",
     "Restart the app; fresh wipes its data first, and resume only brings it to the front", "launch",
     .arguments = {OPTIONAL_CHOICE("HOW", "fresh|resume")}, .uncounted = true, .needs_no_screen = true},
    {SPOOR_VERB_STOP, "stop", "", "Stop the app", "stop",
     .sentence = "Force-stop the app", .needs_no_screen = true},
    {SPOOR_VERB_TAP, "tap", "SELECTOR | X Y", "Tap a widget or a point", "tap text=\"Log in\"",
     .target = SPOOR_TARGET_OR_ARGUMENTS, .arguments = {NUMBER("X"), NUMBER("Y")},
     .sentence = "Tap @", .motion = SPOOR_MOTION_TAP},
    {SPOOR_VERB_LONG_TAP, "long-tap", "SELECTOR | X Y", "Press and hold a widget or a point", "long-tap id=row index=2",
     .target = SPOOR_TARGET_OR_ARGUMENTS, .arguments = {NUMBER("X"), NUMBER("Y")},
     .sentence = "Touch and hold @", .motion = SPOOR_MOTION_TAP},
    {SPOOR_VERB_TYPE, "type", "[SELECTOR] TEXT", "Replace the text of a field, or of the focused one",
     "type id=password $PASSWORD", .target = SPOOR_TARGET_OPTIONAL, .arguments = {TEXT("TEXT")},
     .sentence = "Type 0 into @", .motion = SPOOR_MOTION_TYPE},
    {SPOOR_VERB_SCROLL, "scroll", "[SELECTOR] up|down|left|right", "Scroll a list, or the largest one",
     "scroll id=list down", .target = SPOOR_TARGET_OPTIONAL, .arguments = {CHOICE("DIRECTION", "up|down|left|right")},
     .sentence = "Scroll @ 0", .motion = SPOOR_MOTION_DRAG},
    {SPOOR_VERB_SWIPE, "swipe", "X1 Y1 X2 Y2 [MS]", "Move a finger between two points", "swipe 900 800 100 800",
     .arguments = {NUMBER("X1"), NUMBER("Y1"), NUMBER("X2"), NUMBER("Y2"), OPTIONAL_NUMBER("MS")},
     .sentence = "Swipe from (0, 1) to (2, 3)", .motion = SPOOR_MOTION_DRAG},
    {SPOOR_VERB_BACK, "back", "", "Press BACK", "back",
     .sentence = "Press Back", .motion = SPOOR_MOTION_KEY, .key_code = SPOOR_KEY_BACK},
    {SPOOR_VERB_HOME, "home", "", "Press HOME", "home",
     .sentence = "Press Home", .motion = SPOOR_MOTION_KEY, .key_code = SPOOR_KEY_HOME},
    {SPOOR_VERB_KEY, "key", "NAME", "Press a key, given by its name or code", "key enter",
     .arguments = {{"NAME", SPOOR_ARGUMENT_KEY}}, .sentence = "Press the key 0", .motion = SPOOR_MOTION_KEY},
    {SPOOR_VERB_WAIT, "wait", "MS", "Let time pass; expect is usually better", "wait 2000",
     .arguments = {NUMBER("MS")}, .sentence = "Wait 0 ms", .needs_no_screen = true, .repeatable = true},
    {SPOOR_VERB_EXPECT, "expect", "[not] SELECTOR | page=NAME | activity=NAME", "Wait for a widget, a page or an activity, or diverge",
     "expect activity=.LauncherUI", .target = SPOOR_TARGET_OR_ARGUMENTS,
     .arguments = {{"ACTIVITY", SPOOR_ARGUMENT_NAME, .key = "activity"}}, .sentence = "Wait for @", .uncounted = true,
     .only_looks = true},
    {SPOOR_VERB_READ, "read", "SELECTOR as NAME", "Keep a widget's label as $NAME, for a later step of this attempt",
     "read id=balance as BEFORE", .target = SPOOR_TARGET_OPTIONAL, .arguments = {CHOICE("as", "as"), NAME("NAME")},
     .sentence = "Note what @ says, as 1", .uncounted = true, .only_looks = true},
    {SPOOR_VERB_INCLUDE, "include", "PATH", "Walk another path from here", "include login",
     .arguments = {NAME("PATH")}, .sentence = "Follow the path 0"},

    {SPOOR_VERB_QR, "qr", "[--gallery] [--image] TEXT",
     "Show a QR code to the camera, or put it in the gallery; with --image, TEXT names a PNG file",
     "qr \"weixin://add/alice\"", .switches = SPOOR_SWITCH_GALLERY | SPOOR_SWITCH_IMAGE, .arguments = {TEXT("TEXT")},
     .variant = SPOOR_SWITCH_GALLERY,
     .variant_summary = "Put a QR code in the gallery, for an app that scans from there",
     .sentence = "Scan a QR code of 0", .intervention = true, .repeatable = true, .lingers = true},
    {SPOOR_VERB_LINK, "link", "URL", "Open a link in the app", "link \"myapp://pay?id=1\"",
     .arguments = {TEXT("URL")}, .sentence = "Open the link 0", .intervention = true, .repeatable = true},
    {SPOOR_VERB_SHAKE, "shake", "[SIZE [STEP_MS [COUNT]]]", "Shake the phone", "shake",
     .arguments = {OPTIONAL_NUMBER("SIZE"), OPTIONAL_NUMBER("STEP_MS"), OPTIONAL_NUMBER("COUNT")},
     .sentence = "Shake the phone", .intervention = true, .repeatable = true},
    {SPOOR_VERB_MESSAGE, "message", "FRIEND KIND [CONTENT...]",
     "Have a friend send a text, image, voice, video, location, card or link", "message bob text \"hello\"",
     .arguments = {NAME("FRIEND"), CHOICE("KIND", "text|image|voice|video|location|card|link"),
                   {"CONTENT", SPOOR_ARGUMENT_TEXT, .optional = true, .repeats = true}},
     .sentence = "Receive a message (1) from 0", .intervention = true, .lingers = true},
    {SPOOR_VERB_SMS, "sms", "NUMBER TEXT", "Receive an SMS", "sms 5551234 \"Your code is 4821\"",
     .arguments = {{"NUMBER", SPOOR_ARGUMENT_PHONE}, TEXT("TEXT")},
     .sentence = "Receive the SMS 1 from 0", .intervention = true, .repeatable = true, .lingers = true},
    {SPOOR_VERB_CALL, "call", "NUMBER [ring|accept|cancel|busy]", "Receive, take or end a call", "call 5551234",
     .arguments = {{"NUMBER", SPOOR_ARGUMENT_PHONE}, OPTIONAL_CHOICE("ACTION", "ring|accept|cancel|busy")},
     .intervention = true},
    {SPOOR_VERB_FINGERPRINT, "fingerprint", "[ID]", "Touch the fingerprint sensor", "fingerprint",
     .arguments = {OPTIONAL_NUMBER("ID")},
     .sentence = "Touch the fingerprint sensor", .intervention = true, .repeatable = true},
    {SPOOR_VERB_LOCATION, "location", "LATITUDE LONGITUDE", "Move the phone to a place", "location 48.8584 2.2945",
     .arguments = {{"LATITUDE", SPOOR_ARGUMENT_DEGREES}, {"LONGITUDE", SPOOR_ARGUMENT_DEGREES}},
     .sentence = "Move to latitude 0, longitude 1", .intervention = true, .lingers = true},
    {SPOOR_VERB_SHARE, "share", "[--image] TEXT", "Share a text with the app; with --image, TEXT names a PNG file",
     "share \"hello\"", .switches = SPOOR_SWITCH_IMAGE, .arguments = {TEXT("TEXT")},
     .sentence = "Share 0 with the app", .intervention = true, .repeatable = true},
    {SPOOR_VERB_INTENT, "intent", "[--broadcast] ACTION [KEY=VALUE...]",
     "Send the app an intent; the keys data, type and component are special, and the rest are extras",
     "intent android.intent.action.SEARCH query=tea", .switches = SPOOR_SWITCH_BROADCAST,
     .arguments = {NAME("ACTION"), {"KEY=VALUE", SPOOR_ARGUMENT_NAME, .optional = true, .repeats = true}},
     .intervention = true},
    {SPOOR_VERB_NOTIFY, "notify", "TITLE TEXT", "Interrupt with a notification", "notify \"Alarm\" \"Wake up\"",
     .arguments = {TEXT("TITLE"), TEXT("TEXT")}, .sentence = "Receive the notification 0", .intervention = true},
    {SPOOR_VERB_ROTATE, "rotate", ORIENTATIONS, "Turn the phone", "rotate landscape",
     .arguments = {CHOICE("ORIENTATION", ORIENTATIONS)}, .sentence = "Turn the phone to 0", .intervention = true},
    {SPOOR_VERB_NETWORK, "network", NETWORK_STATES, "Cut, restore or slow the network", "network off",
     .arguments = {CHOICE("STATE", NETWORK_STATES)}, .sentence = "Set the network to 0", .intervention = true},
    {SPOOR_VERB_BATTERY, "battery", "PERCENT|reset", "Unplug the charger and set the battery's level", "battery 5",
     .arguments = {{"PERCENT", SPOOR_ARGUMENT_PERCENT, .choices = "reset"}}, .intervention = true},
    {SPOOR_VERB_FILE, "file", "PATH", "Put a file on the phone, and pick it in the system's picker", "file receipt.pdf",
     .arguments = {NAME("PATH")}, .sentence = "Pick the file 0", .intervention = true, .lingers = true},
    {SPOOR_VERB_MANUAL, "manual", "INSTRUCTION", "Ask a person to do something, and wait",
     "manual \"Touch the fingerprint sensor\"", .arguments = {TEXT("INSTRUCTION")},
     .sentence = "By hand: 0", .intervention = true},
};
/* clang-format on */

const SpoorVerbSpec *spoor_verb_spec(SpoorVerb verb)
{
    return &verbs[verb];
}

const SpoorVerbSpec *spoor_verb_find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++)
        if (g_ascii_strcasecmp(verbs[i].name, name) == 0)
            return &verbs[i];
    return NULL;
}

const char *spoor_switch_name(unsigned flag)
{
    switch (flag) {
    case SPOOR_SWITCH_GALLERY:
        return "--gallery";
    case SPOOR_SWITCH_IMAGE:
        return "--image";
    case SPOOR_SWITCH_BROADCAST:
        return "--broadcast";
    default:
        return NULL;
    }
}

int spoor_rotation_turns(const char *name)
{
    return MAX(spoor_choice_index(ORIENTATIONS, name), 0);
}

const char *spoor_rotation_name(int turns)
{
    static const char *const names[] = {"portrait", "landscape", "reverse-portrait", "reverse-landscape"};
    return names[turns & 3];
}

int spoor_choice_index(const char *choices, const char *word)
{
    for (int position = 0; *choices != '\0'; position++) {
        gsize length = strcspn(choices, "|");
        if (length == strlen(word) && g_ascii_strncasecmp(choices, word, length) == 0)
            return position;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

bool spoor_argument_may_be_secret(const SpoorArgumentSpec *spec)
{
    return spec->type == SPOOR_ARGUMENT_TEXT || (spec->type == SPOOR_ARGUMENT_NAME && spec->repeats);
}
