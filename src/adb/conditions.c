/* Changes the conditions that the app runs under: interruptions, place, network and battery. */
#include "adb/act.h"

#include <string.h>

#include "base/text.h"

bool spoor_act_notify(const SpoorAct *act, GError **error)
{
    const char *const *arguments = act->input->arguments;
    g_autoptr(GString) script = g_string_new("");
    spoor_shell_append(script, "cmd notification post -S bigtext -t", arguments[0], "spoor", arguments[1],
                       NULL);
    return spoor_act_run(act, script->str, error);
}

/* Key 5 is CALL, and 6 is ENDCALL. */
bool spoor_act_press_call_key(const SpoorAct *act, GError **error)
{
    bool accept = strcmp(act->input->arguments[1], "accept") == 0;
    return spoor_act_run(act, accept ? "input keyevent 5" : "input keyevent 6", error);
}

bool spoor_act_mock_location(const SpoorAct *act, GError **error)
{
    spoor_journal_set(act->handset->journal, SPOOR_UNDO_SHELL, "location",
                      "cmd location providers remove-test-provider gps; "
                      "appops set com.android.shell android:mock_location default");
    g_autofree char *place = g_strjoin(",", act->input->arguments[0], act->input->arguments[1], NULL);
    g_autoptr(GString) script = g_string_new("");
    spoor_shell_append(script,
                       "appops set com.android.shell android:mock_location allow; "
                       "cmd location providers add-test-provider gps >/dev/null 2>&1; "
                       "cmd location providers set-test-provider-enabled gps true; "
                       "cmd location providers set-test-provider-location gps --location",
                       place, NULL);
    return spoor_act_run(act, script->str, error);
}

/* `query` prints 0 if the radio is off now. */
static bool switch_radio(const SpoorAct *act, const char *radio, const char *query, GError **error)
{
    SpoorJournal *journal = act->handset->journal;
    if (!spoor_journal_has(journal, SPOOR_UNDO_SHELL, radio)) {
        g_autofree char *was = spoor_shell_text(act->handset->client, query, act->cancel, error);
        if (was == NULL)
            return false;
        g_autofree char *undo =
            g_strdup_printf("svc %s %s", radio, strcmp(was, "0") == 0 ? "disable" : "enable");
        spoor_journal_set(journal, SPOOR_UNDO_SHELL, radio, undo);
    }
    bool on = g_str_has_suffix(act->input->arguments[0], "on");
    /* Where it lacks the right, svc is killed without a word. */
    g_autofree char *script =
        g_strdup_printf("svc %s %s || echo Failed to switch %s", radio, on ? "enable" : "disable", radio);
    return spoor_act_run(act, script, error);
}

bool spoor_act_switch_network(const SpoorAct *act, GError **error)
{
    /* With two SIM slots, the key ends in the number of the card that carries the data. */
    static const char data_is_on[] = "settings get global \"mobile_data$(settings get global "
                                     "multi_sim_data_call 2>/dev/null)\" 2>/dev/null | "
                                     "grep '^[01]' || settings get global mobile_data";
    const char *choice = act->input->arguments[0];
    if (!g_str_has_prefix(choice, "data") && !switch_radio(act, "wifi", "settings get global wifi_on", error))
        return false;
    return g_str_has_prefix(choice, "wifi") || switch_radio(act, "data", data_is_on, error);
}

bool spoor_act_set_battery(const SpoorAct *act, GError **error)
{
    static const char reset[] = "dumpsys battery reset";
    const char *level = act->input->arguments[0];
    spoor_journal_set(act->handset->journal, SPOOR_UNDO_SHELL, "battery", reset);
    if (strcmp(level, "reset") == 0)
        return spoor_act_run(act, reset, error);
    const char *unplug = act->handset->api >= 23 ? "dumpsys battery unplug"
                                                 : "dumpsys battery set ac 0; dumpsys battery set usb 0";
    g_autofree char *script = g_strdup_printf("%s; dumpsys battery set level %d", unplug,
                                              CLAMP(spoor_leading_number(level), 1, 100));
    return spoor_act_run(act, script, error);
}
