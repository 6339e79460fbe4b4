#include "adb/ways.h"

#include "adb/emulator.h"

static bool argument_is(const SpoorAct *act, guint position, const char *choices)
{
    const char *argument = spoor_input_argument(act->input, position);
    return argument != NULL && spoor_choice_index(choices, argument) >= 0;
}

static bool is_for_gallery(const SpoorAct *act)
{
    return (act->input->switches & SPOOR_SWITCH_GALLERY) != 0;
}

static bool takes_or_ends_call(const SpoorAct *act)
{
    return argument_is(act, 1, "accept|cancel|busy");
}

static bool shapes_network(const SpoorAct *act)
{
    return argument_is(act, 0, "slow|fast");
}

static bool would_cut_link(const SpoorAct *act)
{
    bool over_wifi = act->handset->physical && spoor_adb_client_is_wireless(act->handset->client);
    return over_wifi && argument_is(act, 0, "off|wifi-off");
}

static bool is_zero(const SpoorAct *act)
{
    return argument_is(act, 0, "0");
}

static bool from_android_10(const SpoorAct *act)
{
    return act->handset->api >= 29;
}

static bool from_android_12(const SpoorAct *act)
{
    return act->handset->api >= 31;
}

static const char by_shell[] = "through the shell", by_console[] = "through the emulator console",
                  until_the_end[] = "through the shell; restored at the end";

/* A verb takes its first row that applies. A row for the console applies only where there is one. */
/* clang-format off */
static const SpoorAdbWay ways[] = {
    {SPOOR_VERB_LAUNCH, NULL, SPOOR_DOER_LAUNCHER, by_shell},
    {SPOOR_VERB_STOP, NULL, SPOOR_DOER_STOPPER, by_shell},
    {SPOOR_VERB_TAP, NULL, SPOOR_DOER_DRIVER},
    {SPOOR_VERB_LONG_TAP, NULL, SPOOR_DOER_DRIVER},
    {SPOOR_VERB_TYPE, NULL, SPOOR_DOER_DRIVER},
    {SPOOR_VERB_SWIPE, NULL, SPOOR_DOER_DRIVER},
    {SPOOR_VERB_KEY, NULL, SPOOR_DOER_DRIVER},

    {SPOOR_VERB_QR, is_for_gallery, SPOOR_DOER_SHELL, "as a picture in the gallery, for the app's own picker",
     spoor_act_add_to_gallery},
    {SPOOR_VERB_QR, NULL, SPOOR_DOER_CONSOLE, "as a poster in the virtual scene; the camera must face it"},
    {SPOOR_VERB_QR, NULL, SPOOR_DOER_PERSON, "point the camera at the code"},

    {SPOOR_VERB_SHAKE, NULL, SPOOR_DOER_CONSOLE, by_console},
    {SPOOR_VERB_SHAKE, NULL, SPOOR_DOER_PERSON, "shake the phone"},

    {SPOOR_VERB_SMS, NULL, SPOOR_DOER_CONSOLE, by_console},
    {SPOOR_VERB_SMS, NULL, SPOOR_DOER_PERSON, "send the SMS from another phone"},

    {SPOOR_VERB_CALL, NULL, SPOOR_DOER_CONSOLE, by_console},
    {SPOOR_VERB_CALL, takes_or_ends_call, SPOOR_DOER_SHELL, "with the phone's call keys", spoor_act_press_call_key},
    {SPOOR_VERB_CALL, NULL, SPOOR_DOER_PERSON, "call from another phone"},

    {SPOOR_VERB_FINGERPRINT, NULL, SPOOR_DOER_CONSOLE, by_console},
    {SPOOR_VERB_FINGERPRINT, NULL, SPOOR_DOER_PERSON, "put your finger on the sensor"},

    {SPOOR_VERB_LOCATION, NULL, SPOOR_DOER_CONSOLE, by_console},
    {SPOOR_VERB_LOCATION, from_android_12, SPOOR_DOER_SHELL,
     "through a mock location provider, which apps can detect", spoor_act_mock_location},
    {SPOOR_VERB_LOCATION, NULL, SPOOR_DOER_PERSON,
     "set the place with a mock location app, since the shell can only from Android 12"},

    {SPOOR_VERB_NOTIFY, from_android_10, SPOOR_DOER_SHELL,
     "posted by the shell, so the app's push handling does not run", spoor_act_notify},
    {SPOOR_VERB_NOTIFY, NULL, SPOOR_DOER_NOBODY, "the shell can post a notification only from Android 10"},

    {SPOOR_VERB_NETWORK, shapes_network, SPOOR_DOER_CONSOLE, by_console},
    {SPOOR_VERB_NETWORK, shapes_network, SPOOR_DOER_NOBODY,
     "only an emulator on this machine can shape its network"},
    {SPOOR_VERB_NETWORK, would_cut_link, SPOOR_DOER_NOBODY,
     "adb reaches this phone over the network, so that would cut the link; attach it by USB"},
    {SPOOR_VERB_NETWORK, NULL, SPOOR_DOER_SHELL, until_the_end, spoor_act_switch_network},

    {SPOOR_VERB_BATTERY, is_zero, SPOOR_DOER_NOBODY, "Android shuts down at 0%; use 1"},
    {SPOOR_VERB_BATTERY, NULL, SPOOR_DOER_SHELL, until_the_end, spoor_act_set_battery},

    {SPOOR_VERB_LINK, NULL, SPOOR_DOER_SHELL, "as a VIEW intent to the app", spoor_act_open_link},
    {SPOOR_VERB_SHARE, NULL, SPOOR_DOER_SHELL, by_shell, spoor_act_share},
    {SPOOR_VERB_INTENT, NULL, SPOOR_DOER_SHELL, by_shell, spoor_act_send_intent},
    {SPOOR_VERB_ROTATE, NULL, SPOOR_DOER_DISPLAY, until_the_end},
    {SPOOR_VERB_FILE, NULL, SPOOR_DOER_SHELL, "copied to the Download folder; removed at the end", spoor_act_put_file},
    {SPOOR_VERB_MESSAGE, NULL, SPOOR_DOER_NOBODY,
     "a message must come through the app's own backend; configure one with 'sender'"},
    {SPOOR_VERB_MANUAL, NULL, SPOOR_DOER_PERSON, "by hand"},
};
/* clang-format on */

const SpoorAdbWay *spoor_adb_way_for(const SpoorAct *act)
{
    static const SpoorAdbWay no_way = {.doer = SPOOR_DOER_NOBODY, .how = SPOOR_NO_HANDLER};
    for (const SpoorAdbWay *way = ways; way < ways + G_N_ELEMENTS(ways); way++) {
        if (way->verb != act->input->verb)
            continue;
        if (way->doer == SPOOR_DOER_CONSOLE && !spoor_emulator_can_do(act->handset, way->verb))
            continue;
        if (way->applies == NULL || way->applies(act))
            return way;
    }
    return &no_way;
}
