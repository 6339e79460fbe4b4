/* The handlers of the interventions that the device's shell can do. Each blocks, and undoes its changes
 * through the journal. ways.c says which one a verb gets. */
#pragma once

#include "adb/handset.h"
#include "device/device.h"

/* One input on its way to the device. Borrows all. */
typedef struct {
    const SpoorHandset *handset;
    const char *package;
    const SpoorInput *input;
    GCancellable *cancel;
} SpoorAct;

/* intents.c */
bool spoor_act_open_link(const SpoorAct *act, GError **error);
bool spoor_act_send_intent(const SpoorAct *act, GError **error);
bool spoor_act_share(const SpoorAct *act, GError **error);
bool spoor_act_add_to_gallery(const SpoorAct *act, GError **error);
bool spoor_act_put_file(const SpoorAct *act, GError **error);

/* conditions.c */
bool spoor_act_notify(const SpoorAct *act, GError **error);
bool spoor_act_press_call_key(const SpoorAct *act, GError **error);
bool spoor_act_mock_location(const SpoorAct *act, GError **error);
bool spoor_act_switch_network(const SpoorAct *act, GError **error);
bool spoor_act_set_battery(const SpoorAct *act, GError **error);

/* For handlers: runs `script`, and fails if it prints a complaint. */
bool spoor_act_run(const SpoorAct *act, const char *script, GError **error);

/* For handlers: the PNG that a QR or SHARE input shows. Caller unrefs. */
GBytes *spoor_act_picture(const SpoorAct *act, GError **error);
