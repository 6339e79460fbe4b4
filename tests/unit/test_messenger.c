/* The shipped messenger: each way that docs/app-models.md gives to a gated feature or a crash. */
#include "tests/support/check.h"
#include "tests/support/sim_driver.h"

#define LOG_IN "tap id=login\ntype class=EditText index=0 alice\ntype id=password wonderland\nkey enter\n"
#define CHAT "tap text=Bob\n"
#define DISCOVER "tap text=Discover\n"
#define ME "tap text=Me\n"
#define SETTINGS ME "tap text=Settings\n"

static SpoorDevice *log_in(const char *spec)
{
    SpoorDevice *device = test_sim_launch(spec);
    test_sim_play(device, LOG_IN "expect activity=.LauncherUI");
    return device;
}

static void test_only_the_right_password_logs_in_until_data_is_cleared(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = test_sim_launch("");
    test_sim_play(device,
                  "expect activity=.WelcomeUI\ntap text=\"Log in\"\nexpect activity=.LoginUI\n"
                  "type id=user alice\ntype id=password looking-glass\ntap id=submit\nexpect id=error\n"
                  "type id=password wonderland\nexpect text=\"••••••••••\"\ntap id=submit\n"
                  "expect activity=.LauncherUI\nlaunch\nexpect activity=.LauncherUI\n"
                  "launch fresh\nexpect activity=.WelcomeUI\n" LOG_IN SETTINGS
                  "tap text=\"Log out\"\ntap id=button1\nlaunch\nexpect activity=.WelcomeUI");
}

static void test_sign_up_needs_a_valid_number_and_the_code(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = test_sim_launch("messenger");
    test_sim_play(device,
                  "tap text=\"Sign up\"\ntype id=name Ann\ntype id=phone 5551234\ntap id=agree\ntap id=next\n"
                  "tap text=OK\ntype id=phone 5550100\ntap id=next\ntype id=code 4821\ntap id=verify\n"
                  "expect id=error\nsms 5551234 \"Your code is 4821\"\ntap id=verify\n"
                  "expect activity=.ProfileSetupUI\ntap id=start\nexpect activity=.LauncherUI");
}

static void test_each_intervention_opens_its_feature(G_GNUC_UNUSED void **state)
{
    static const char *const ways[] = {
        DISCOVER
        "tap text=Scan\ntap text=Allow\nqr \"weixin://add/alice\"\nexpect activity=.AddFriendByCodeUI",
        "qr --gallery \"weixin://add/bob\"\n" DISCOVER
        "tap text=Scan\ntap text=Allow\ntap text=Album\nexpect activity=.AddFriendByCodeUI",
        "shake\nexpect activity=.LauncherUI\n" DISCOVER
        "tap text=Shake\nshake\nexpect activity=.ShakeResultUI",
        DISCOVER "tap id=nearby\ntap text=Allow\nlocation 51.75 -1.25\nexpect activity=.NearbyListUI",
        ME "tap text=Wallet\ntap text=Balance\nfingerprint\nexpect activity=.BalanceUI",
        "call 5551234\nexpect activity=.CallerIdUI\ncall 5551234 cancel\nexpect activity=.LauncherUI",
        "stop\nshare hello\nexpect activity=.ShareToChatUI",
        "home\nlink \"chat://coupon/welcome\"\nexpect activity=.CouponUI",
        "intent com.example.chat.AUTHORIZE\nexpect activity=.AuthorizeUI",
        "network off\ntap id=offline\nexpect activity=.NetworkDiagnosisUI",
        "battery 5\ntap id=low_battery\nexpect activity=.PowerSavingUI",
        "notify Bank Paid\nexpect text=\"Bank: Paid\"",
        "message bob text hello\n" CHAT "tap text=hello\nexpect activity=.TextPreviewUI",
        "message bob image\n" CHAT "tap id=received_image\nexpect activity=.ImageGalleryUI",
        "message bob voice\n" CHAT "tap id=received_voice\nexpect activity=.VoiceTranscriptUI",
        "message bob video\n" CHAT "tap id=received_video\nexpect activity=.VideoPlayerUI",
        "message bob location\n" CHAT "tap id=received_location\nexpect activity=.LocationMapUI",
        "message bob card\n" CHAT "tap id=received_card\nexpect activity=.ContactCardUI",
        "message bob link\n" CHAT "tap id=received_link\nexpect activity=.ArticleUI",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(SpoorDevice) device = log_in("");
        test_sim_play(device, ways[i]);
    }
}

#define STAR "long-tap id=message index=0\ntap text=\"Add to Favorites\"\n"
#define CLEAR_HISTORY "tap desc=\"Chat info\"\ntap id=clear_history\ntap text=Clear\nback\n"
#define OPEN_STARRED "back\n" ME "tap text=Favorites\ntap id=starred_message\n"
#define POST DISCOVER "tap text=Moments\ntap id=new_post\ntype id=thought hi\ntap id=post\n"

static void test_each_planted_crash_has_its_kind_and_one_signature_in_both_builds(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *way, *exception;
        SpoorFailureKind kind;
    } crashes[] = {
        {"launch fresh\ntap id=login\ntap id=forgot\ntap id=unfreeze", "NullPointer", SPOOR_FAILURE_JAVA},
        {CHAT STAR CLEAR_HISTORY OPEN_STARRED, "CursorIndexOutOfBounds", SPOOR_FAILURE_JAVA},
        {POST "back", "IllegalState", SPOOR_FAILURE_JAVA},
        {"message bob image\n" CHAT "tap id=received_image\nrotate landscape", "IllegalArgument",
         SPOOR_FAILURE_JAVA},
        {CHAT "tap id=attach\ntap id=video_call\ntap text=Allow\ntap id=switch_camera", "SIGSEGV",
         SPOOR_FAILURE_NATIVE},
        {SETTINGS "tap id=chat_settings\ntap id=backup\ntap id=back_up\ntap id=aerr_close", "ANR",
         SPOOR_FAILURE_ANR},
        {DISCOVER "tap text=Games\ntap id=galaxy", "died", SPOOR_FAILURE_DIED},
    };
    g_autoptr(GHashTable) signatures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(crashes); i++) {
        g_autoptr(SpoorDevice) device = log_in(i % 2 == 0 ? ",build=1" : ",build=2");
        test_sim_play(device, crashes[i / 2].way);
        test_sim_play(device, "expect activity=com.android.launcher3.Launcher");
        g_autoptr(GPtrArray) failures = spoor_device_take_failures(device, true, NULL);
        assert_int_equal(failures->len, 1);
        const SpoorFinding *failure = failures->pdata[0];
        assert_true(spoor_finding_is(failure, crashes[i / 2].kind));
        assert_contains(failure->crash.exception, crashes[i / 2].exception);
        assert_int_equal(g_hash_table_add(signatures, g_strdup(failure->signature)), i % 2 == 0);
    }
}

static void test_crashes_need_all_their_steps_and_their_timing(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = log_in("");
    test_sim_play(device, CHAT STAR OPEN_STARRED "expect activity=.FavoriteDetailUI\nlaunch\n" POST
                                                 "wait 1000\nback\nexpect activity=.SnsTimelineUI");
}

static void test_call_failed_rows_breed(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = log_in("");
    test_sim_play(device, CHAT);
    for (int rows = 1; rows < 8; rows++) {
        assert_int_equal(test_sim_count(device, "text=\"Call failed\""), rows);
        test_sim_play(device, "tap text=\"Call failed\" index=0");
    }
}

static void test_the_traps(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) device = log_in("");
    test_sim_play(device,
                  "tap text=Contacts\ntap text=Tags\ntap text=New\ntap id=add_member\nback\n"
                  "expect activity=.ContactLabelEditUI\nback\nback\nexpect text=Discard\nlaunch\n" DISCOVER
                  "tap text=Live\nback\nexpect activity=.LiveUI\nlaunch\n" ME
                  "tap text=Wallet\ntap text=Transactions\nwait 1200\nexpect activity=.WalletUI\n"
                  "expect activity=.TransactionsUI");
}

static void test_the_second_build_lacks_one_activity(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorDevice) first = log_in("");
    g_autoptr(SpoorDevice) second = log_in("messenger,build=2");
    const SpoorApp *before = spoor_device_open_app(first, "com.example.chat", NULL, NULL, NULL);
    const SpoorApp *after = spoor_device_open_app(second, "com.example.chat", NULL, NULL, NULL);
    assert_string_equal(before->build, "8.0 (800)");
    assert_string_equal(after->build, "8.1 (810)");
    assert_true(g_strv_length(before->activities) >= 40);
    assert_int_equal(g_strv_length(after->activities), g_strv_length(before->activities) - 1);
    assert_false(g_strv_contains((const char **)after->activities, "com.example.chat.BottleUI"));
    assert_int_equal(test_sim_count(first, "id=search"), 1);
    assert_int_equal(test_sim_count(second, "id=search"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_only_the_right_password_logs_in_until_data_is_cleared),
        cmocka_unit_test(test_sign_up_needs_a_valid_number_and_the_code),
        cmocka_unit_test(test_each_intervention_opens_its_feature),
        cmocka_unit_test(test_each_planted_crash_has_its_kind_and_one_signature_in_both_builds),
        cmocka_unit_test(test_crashes_need_all_their_steps_and_their_timing),
        cmocka_unit_test(test_call_failed_rows_breed),
        cmocka_unit_test(test_the_traps),
        cmocka_unit_test(test_the_second_build_lacks_one_activity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
