/* A SpoorDevice on the fake adb server, for cmocka. Every function fails the test if it cannot do its job. */
#pragma once

#include "adb/adb.h"
#include "tests/fake-adb/fake_adb.h"

#define RIG_APP "com.example.app"

/* The middles of the main screen's field and its first two buttons. */
enum {
    RIG_FIELD = 300,
    RIG_FIRST_BUTTON = 500,
    RIG_SECOND_BUTTON = 700,
};

typedef struct {
    char *folder; /* the fake's state */
    FakeAdb *fake;
    SpoorAdbOptions options;
    SpoorDevice *device;
    GError *error; /* of the last call that may fail */
} Rig;

/* For the whole group: a scratch home folder. */
int rig_group_setup(void **state);
int rig_group_teardown(void **state);

int rig_setup(void **state);
int rig_teardown(void **state);
#define rig_test(function) cmocka_unit_test_setup_teardown(function, rig_setup, rig_teardown)

/* One of the fake's files. NULL removes it. */
void rig_set(const Rig *rig, const char *name, const char *content);

/* "" for a missing file. Lasts until the next call. */
const char *rig_get(const Rig *rig, const char *name);

/* How often `text` stands in one of the fake's files. */
int rig_count(const Rig *rig, const char *name, const char *text);

/* These return false, or NULL, with `rig->error` set. */
bool rig_try_open(Rig *rig);
bool rig_try(Rig *rig, SpoorInput input);
SpoorScreen *rig_try_capture(Rig *rig);

/* Opens the device with this driver, and launches the app. */
void rig_launch(Rig *rig, SpoorDriver driver);
void rig_do(Rig *rig, SpoorInput input);
void rig_close(Rig *rig);

#define RIG_TAP(y) ((SpoorInput){.verb = SPOOR_VERB_TAP, .from = {500, (y)}})
#define RIG_INPUT(name, flags, ...) \
    ((SpoorInput){.verb = SPOOR_VERB_##name, \
                  .switches = (flags), \
                  .arguments = (const char *const[]){__VA_ARGS__, NULL}})
