/* Interventions, touches and evidence against the fake adb server. */
#include "tests/support/check.h"

#include "base/error.h"
#include "sim/sim.h"
#include "tests/fake-adb/rig.h"

static void launch_emulator(Rig *rig, const char *token)
{
    g_autofree char *port = g_strchomp(g_strdup(rig_get(rig, "console-port")));
    g_autofree char *devices = g_strdup_printf("emulator-%s device\n", port);
    rig_set(rig, "devices", devices);
    rig_set(rig, "../.emulator_console_auth_token", token);
    rig_launch(rig, SPOOR_DRIVER_STOCK);
}

static SpoorMeans means(const Rig *rig, SpoorInput input)
{
    return spoor_device_plan(rig->device, &input).means;
}

static void is_honest_about_a_phone(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "api", "28");
    rig_set(rig, "devices", "adb-1a (2)._adb-tls-connect._tcp device model:Pixel_8\n");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_true(spoor_device_info(rig->device)->physical);
    static const SpoorVerb by_hand[] = {SPOOR_VERB_QR,   SPOOR_VERB_SHAKE,       SPOOR_VERB_SMS,
                                        SPOOR_VERB_CALL, SPOOR_VERB_FINGERPRINT, SPOOR_VERB_LOCATION};
    for (guint i = 0; i < G_N_ELEMENTS(by_hand); i++)
        assert_int_equal(means(rig, (SpoorInput){.verb = by_hand[i]}), SPOOR_MEANS_PERSON);
    const SpoorInput impossible[] = {RIG_INPUT(MESSAGE, 0, "bob", "text"), RIG_INPUT(NOTIFY, 0, "a", "b"),
                                     RIG_INPUT(NETWORK, 0, "slow"),        RIG_INPUT(NETWORK, 0, "off"),
                                     RIG_INPUT(BATTERY, 0, "0"),           RIG_INPUT(TYPE, 0, "Größe")};
    for (guint i = 0; i < G_N_ELEMENTS(impossible); i++) {
        assert_int_equal(means(rig, impossible[i]), SPOOR_MEANS_NONE);
        assert_false(rig_try(rig, impossible[i]));
    }
    assert_int_equal(means(rig, RIG_INPUT(NETWORK, 0, "data-off")), SPOOR_MEANS_DEVICE);
    assert_int_equal(means(rig, RIG_INPUT(CALL, 0, "555", "accept")), SPOOR_MEANS_DEVICE);
}

static void assert_no_gaps(SpoorDevice *device, bool does_all)
{
    for (SpoorVerb verb = 0; verb < SPOOR_VERB_COUNT; verb++) {
        const SpoorVerbSpec *spec = spoor_verb_spec(verb);
        bool arrives_as_another = verb == SPOOR_VERB_SCROLL || spec->key_code != 0;
        bool stays_above = verb == SPOOR_VERB_WAIT || verb == SPOOR_VERB_EXPECT || verb == SPOOR_VERB_READ ||
                           verb == SPOOR_VERB_INCLUDE;
        SpoorPlan plan = spoor_device_plan(device, &(SpoorInput){.verb = verb});
        if (g_str_equal(plan.how, SPOOR_NO_HANDLER) != (arrives_as_another || stays_above))
            fail_msg("%s: %s", spec->name, plan.how);
        if (does_all && plan.means == SPOOR_MEANS_PERSON)
            assert_int_equal(verb, SPOOR_VERB_MANUAL);
    }
}

static void every_back_end_has_a_way_for_every_verb(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "api", "21");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_no_gaps(rig->device, false);
    launch_emulator(rig, "sesame");
    assert_no_gaps(rig->device, true);
    g_autoptr(SpoorDevice) built_in = spoor_sim_open("", NULL);
    assert_non_null(built_in);
    assert_no_gaps(built_in, true);
}

static void speaks_to_the_console(void **state)
{
    Rig *rig = *state;
    launch_emulator(rig, "sesame\n");
    assert_false(spoor_device_info(rig->device)->physical);
    rig_do(rig, RIG_INPUT(SMS, 0, "+1 555-12", "a\\b\r\nkill 你"));
    rig_do(rig, RIG_INPUT(CALL, 0, "555"));
    rig_do(rig, RIG_INPUT(CALL, 0, "555", "busy"));
    rig_do(rig, RIG_INPUT(LOCATION, 0, "48.85", "-2.29"));
    rig_do(rig, RIG_INPUT(FINGERPRINT, 0, "2"));
    rig_do(rig, RIG_INPUT(SHAKE, 0, "30", "1", "2"));
    rig_do(rig, RIG_INPUT(NETWORK, 0, "slow"));
    rig_close(rig);
    assert_string_equal(rig_get(rig, "console"), "sms send +155512 a\\\\b\\x0d\\nkill 你\n"
                                                 "gsm call 555\ngsm cancel 555\n"
                                                 "geo fix -2.29 48.85\n"
                                                 "finger touch 2\nfinger remove\n"
                                                 "sensor set acceleration 30:9.81:0\n"
                                                 "sensor set acceleration -30:9.81:0\n"
                                                 "sensor set acceleration 0:9.8:0.8\n"
                                                 "network speed edge\nnetwork delay gprs\n"
                                                 "network delay none\nnetwork speed full\n");
}

static void names_the_token_file_and_never_the_token(void **state)
{
    Rig *rig = *state;
    launch_emulator(rig, "wrong-token");
    assert_false(rig_try(rig, RIG_INPUT(CALL, 0, "555")));
    assert_contains(rig->error->message, ".emulator_console_auth_token");
    assert_null(strstr(rig->error->message, "wrong-token"));
    rig_set(rig, "other-token", "sesame");
    g_autofree char *other = g_build_filename(rig->folder, "other-token", NULL);
    rig_close(rig);
    g_setenv("SPOOR_CONSOLE_TOKEN_FILE", other, true);
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_do(rig, RIG_INPUT(CALL, 0, "555"));
    rig_close(rig);
    g_unsetenv("SPOOR_CONSOLE_TOKEN_FILE");
}

static void keeps_each_argument_one_word(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_do(rig, RIG_INPUT(LINK, 0, "app://pay?a=1&b='$x';"));
    rig_do(rig, RIG_INPUT(SHARE, 0, "two words"));
    rig_do(rig,
           RIG_INPUT(INTENT, SPOOR_SWITCH_BROADCAST, "a.PING", "component=.In$ner", "key=a=b c", "data=x:y"));
    rig_do(rig, RIG_INPUT(NOTIFY, 0, "Wake `up`", "now"));
    rig_do(rig, RIG_INPUT(LOCATION, 0, "48.85", "-2.29"));
    const char *commands = rig_get(rig, "commands");
    assert_contains(commands, "|-d|app://pay?a=1&b='$x';|" RIG_APP "|");
    assert_contains(commands, "|android.intent.extra.TEXT|two words|");
    assert_contains(commands, "am|broadcast|-a|a.PING|-n|" RIG_APP "/.In$ner|--es|key|a=b c|-d|x:y|");
    assert_contains(commands, "|-t|Wake `up`|spoor|now|");
    assert_contains(commands, "appops|set|com.android.shell|");
    assert_contains(commands, "|--location|48.85,-2.29|");

    rig_set(rig, "custom.bash",
            "am() { echo \"Error: Activity not started, unable to resolve Intent { $* }\"; }");
    assert_false(rig_try(rig, RIG_INPUT(LINK, 0, "app://hunter2")));
    assert_true(spoor_error_is(rig->error, SPOOR_ERROR_UNSUPPORTED));
    assert_null(strstr(rig->error->message, "hunter2"));
}

static void undoes_what_it_changed(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "settings/accelerometer_rotation", "1\n");
    rig_set(rig, "settings/multi_sim_data_call", "2\n");
    rig_set(rig, "settings/mobile_data", "1\n");
    rig_set(rig, "settings/mobile_data2", "0\n");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    rig_do(rig, RIG_INPUT(ROTATE, 0, "landscape"));
    rig_do(rig, RIG_INPUT(ROTATE, 0, "reverse-landscape"));
    rig_do(rig, RIG_INPUT(NETWORK, 0, "off"));
    rig_do(rig, RIG_INPUT(BATTERY, 0, "5"));
    rig_do(rig, RIG_INPUT(QR, SPOOR_SWITCH_GALLERY, "hello"));
    assert_string_equal(rig_get(rig, "settings/user_rotation"), "3\n");
    assert_string_equal(rig_get(rig, "settings/wifi"), "disable\n");
    g_autofree char *pictures = g_build_filename(rig->folder, "root/sdcard/Pictures", NULL);
    g_autoptr(GDir) gallery = g_dir_open(pictures, 0, NULL);
    g_autofree char *picture = g_build_filename(pictures, g_dir_read_name(gallery), NULL);
    rig_do(rig, RIG_INPUT(SHARE, SPOOR_SWITCH_IMAGE, picture));
    assert_contains(rig_get(rig, "commands"), "STREAM|content://media/external/images/media/42|");
    assert_contains(rig_get(rig, "commands"), "|-d|content://media/external/images/media/42|");

    rig_close(rig);
    assert_string_equal(rig_get(rig, "settings/accelerometer_rotation"), "1\n");
    assert_string_equal(rig_get(rig, "settings/user_rotation"), "");
    assert_string_equal(rig_get(rig, "settings/wifi"), "enable\n");
    assert_string_equal(rig_get(rig, "settings/data"), "disable\n");
    assert_contains(rig_get(rig, "commands"), "dumpsys battery reset");
    assert_false(g_file_test(picture, G_FILE_TEST_EXISTS));
}

static void follows_a_finger(void **state)
{
    Rig *rig = *state;
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_false(spoor_device_watch_touches(rig->device, true, NULL, NULL));
    rig_set(rig, "inputs",
            "add device 1: /dev/t\n ABS (0003): 0035  : value 0, min 0, max 99\n"
            "             0036  : value 0, min 0, max 99\n");
    rig_set(rig, "touches",
            "[ 1.0] /dev/t: 0003 0035 00000032\r\n[ 1.0] /dev/t: 0003 0036 00000019\r\n"
            "[ 1.0] /dev/t: 0000 0000 00000000\r\n[ 1.1] /dev/t: 0000 0000 00000000\r\n");
    assert_true(spoor_device_watch_touches(rig->device, true, NULL, NULL));
    SpoorPoint tapped = {0};
    for (int try = 0; try < 3000 && tapped.x == 0; try++) {
        g_autoptr(GArray) touches = spoor_device_take_touches(rig->device);
        if (touches->len > 0)
            tapped = g_array_index(touches, SpoorTouch, 0).from;
        spoor_device_sleep(rig->device, 10, NULL, NULL);
    }
    assert_true(tapped.x == 500 && tapped.y == 500);
}

static void assert_bytes(GBytes *bytes, const char *expected, gsize size)
{
    g_autoptr(GBytes) owned = bytes;
    assert_non_null(owned);
    assert_int_equal(g_bytes_get_size(owned), size);
    assert_memory_equal(g_bytes_get_data(owned, NULL), expected, size);
}
#define assert_literal(bytes, literal) assert_bytes((bytes), (literal), sizeof(literal) - 1)

static void reads_only_the_tail_of_a_file(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "private/files/handlers.log", "click 1\nclick 2\n");
    rig_set(rig, "custom.bash", "unset EPOCHREALTIME; EPOCHREALTIME=86401.25; date() { echo -0130; }");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    SpoorFileFacts facts = {0};
    assert_literal(spoor_device_read_file(rig->device, "files/handlers.log", 8, &facts, NULL, NULL),
                   "click 2\n");
    assert_int_equal(facts.size, 16);
    assert_int_equal(facts.time_of_day_ms, (22 * 60 + 30) * 60000 + 1250);
    assert_literal(spoor_device_read_file(rig->device, "files/handlers.log", 99, &facts, NULL, NULL), "");
    assert_int_equal(facts.size, 16);
}

static void gives_evidence_over_the_old_protocol(void **state)
{
    Rig *rig = *state;
    rig_set(rig, "api", "22");
    rig_set(rig, "private/files/handlers.log", "click 1");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_literal(spoor_device_screenshot(rig->device, NULL, NULL), "\x89PNG\r\n\x1a\n\0\n42");
    SpoorFileFacts facts = {0};
    assert_literal(spoor_device_read_file(rig->device, "files/handlers.log", 2, &facts, NULL, NULL), "ick 1");
    assert_int_equal(facts.size, 7);
    assert_literal(spoor_device_read_file(rig->device, "/sdcard/missing", 0, &facts, NULL, NULL), "");
    assert_true(spoor_device_start_video(rig->device, NULL, NULL));
    assert_literal(spoor_device_finish_video(rig->device, NULL, NULL), "video\n");
}

static void dumps_coverage_both_ways(void **state)
{
    Rig *rig = *state;
    rig->options.coverage_source = "broadcast:a.DUMP";
    rig_set(rig, "private/files/coverage.ec", "\x01\xc0\xc0\x10\x07 from an earlier run");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_null(spoor_device_dump_coverage(rig->device, NULL, NULL));
    rig_set(rig, "custom.bash",
            "am() { [[ $3 == a.DUMP ]] && printf '\\x01\\xc0\\xc0\\x10\\x07' >private/files/coverage.ec; }");
    assert_literal(spoor_device_dump_coverage(rig->device, NULL, NULL), "\x01\xc0\xc0\x10\x07");

    /* The class's id, name and probes all hold the byte that ends a dump. */
    rig->options.coverage_source = "agent";
    rig_set(rig, "listening-6300", "");
    rig_set(rig, "custom.bash",
            "serve_6300() { printf '\\x01\\xc0\\xc0\\x10\\x07\\x11        \\0\\x01 \\x09   '; sleep 600; }");
    rig_launch(rig, SPOOR_DRIVER_STOCK);
    assert_literal(spoor_device_dump_coverage(rig->device, NULL, NULL),
                   "\x01\xc0\xc0\x10\x07\x11        \0\x01 \x09  ");

    rig->options.coverage_source = "jacoco";
    assert_false(rig_try_open(rig));
    assert_true(spoor_error_is(rig->error, SPOOR_ERROR_INPUT));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(is_honest_about_a_phone),
        rig_test(every_back_end_has_a_way_for_every_verb),
        rig_test(speaks_to_the_console),
        rig_test(names_the_token_file_and_never_the_token),
        rig_test(keeps_each_argument_one_word),
        rig_test(undoes_what_it_changed),
        rig_test(follows_a_finger),
        rig_test(reads_only_the_tail_of_a_file),
        rig_test(gives_evidence_over_the_old_protocol),
        rig_test(dumps_coverage_both_ways),
    };
    return cmocka_run_group_tests(tests, rig_group_setup, rig_group_teardown);
}
