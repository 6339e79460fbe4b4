#include "tests/support/check.h"

#include "screen/field.h"
#include "screen/forms.h"
#include "screen/words/language.h"
#include "tests/support/screens.h"

#define ADDRESS_OF(name) &spoor_words_##name,
static const SpoorLanguage *const languages[] = {SPOOR_LANGUAGES(ADDRESS_OF)};

static void phrases_match_whole_words(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *text;
        SpoorMeaning meaning;
        bool found;
    } cases[] = {
        {"Log Out", SPOOR_MEANING_LOG_OUT, true},
        {"btn_log_out", SPOOR_MEANING_LOG_OUT, true},
        {"logOut2", SPOOR_MEANING_LOG_OUT, true},
        {"log log out", SPOOR_MEANING_LOG_OUT, true},
        {"确认退出登录", SPOOR_MEANING_LOG_OUT, true},
        {"Pay ¥5", SPOOR_MEANING_PAY, true},
        {"微信Pay", SPOOR_MEANING_PAY, true},
        {"E-Mail:", SPOOR_MEANING_EMAIL, true},
        {"Blog outline", SPOOR_MEANING_LOG_OUT, false},
        {"Log", SPOOR_MEANING_LOG_OUT, false},
        {"Payment", SPOOR_MEANING_PAY, false},
        {"display", SPOOR_MEANING_PAY, false},
        {"出退", SPOOR_MEANING_EXIT, false},
        {"?!", SPOOR_MEANING_EXIT, false},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        if (spoor_text_means(cases[i].text, cases[i].meaning) != cases[i].found)
            fail_msg("'%s' is misread", cases[i].text);
}

static bool is_found(const char *phrase, SpoorMeaning meaning)
{
    SpoorWording wording = spoor_text_wording(phrase, true);
    return (g_str_has_suffix(phrase, "*") ? wording.stems : wording.meanings) & SPOOR_MEANING_BIT(meaning);
}

static void every_phrase_of_every_language_is_found(void **state G_GNUC_UNUSED)
{
    for (gsize i = 0; i < G_N_ELEMENTS(languages); i++) {
        assert_non_null(languages[i]->negating_prefixes);
        for (SpoorMeaning meaning = 0; meaning < SPOOR_MEANING_COUNT; meaning++) {
            const char *phrases = languages[i]->phrases[meaning];
            g_auto(GStrv) list = g_strsplit(phrases != NULL ? phrases : "", "|", -1);
            for (char **phrase = list; *phrase != NULL; phrase++)
                if (!is_found(*phrase, meaning))
                    fail_msg("'%s' of '%s' is not found", *phrase, phrases);
        }
    }
}

static void opposite_labels_are_told(void **state G_GNUC_UNUSED)
{
    assert_true(spoor_labels_are_opposites("Follow", "Unfollow"));
    assert_true(spoor_labels_are_opposites("取消关注", "关注"));
    assert_true(spoor_labels_are_opposites("Turn on sync", "Turn off sync"));
    assert_false(spoor_labels_are_opposites("Load", "Reload"));
    assert_false(spoor_labels_are_opposites("Hide", "Hide all"));
}

static void a_password_field_is_known_by_its_flag_or_its_name(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) screen = test_screen(".Main", "LinearLayout\n"
                                                         "  EditText #flagged password\n"
                                                         "  EditText #shown hint=\"Password\"\n"
                                                         "  EditText #password_form_first hint=\"Email\"\n"
                                                         "  EditText #note \"reset my password\"\n"
                                                         "  Button #forgot_password clickable");
    assert_true(spoor_widget_is_password(test_widget(screen, "flagged")));
    assert_true(spoor_widget_is_password(test_widget(screen, "shown")));
    assert_false(spoor_widget_is_password(test_widget(screen, "password_form_first")));
    assert_false(spoor_widget_is_password(test_widget(screen, "note")));
    assert_false(spoor_widget_is_password(test_widget(screen, "forgot_password")));
    assert_true(spoor_field_secret_kind(&(SpoorSelector){.id = (char *)"etPwd"}, NULL) ==
                SPOOR_MEANING_PASSWORD);
    assert_false(
        spoor_field_secret_kind(&(SpoorSelector){.id = (char *)"user", .near = (char *)"Forgot password?"},
                                NULL) == SPOOR_MEANING_PASSWORD);
}

static void a_form_is_sent_by_its_button_and_not_by_a_row(void **state G_GNUC_UNUSED)
{
    g_autoptr(SpoorScreen) unknown = test_screen(
        ".Main", "LinearLayout\n  EditText #a\n  Button \"Help\" clickable\n  Button \"Xyzzy\" clickable");
    SpoorForm form = spoor_screen_form(unknown);
    assert_true(spoor_form_is_sent_by(&form, test_widget(unknown, "Xyzzy")));
    assert_false(spoor_form_is_sent_by(&form, test_widget(unknown, "Help")));

    g_autoptr(SpoorScreen) list =
        test_screen(".Main", "LinearLayout\n  EditText #a\n  TextView \"Alice\" clickable");
    form = spoor_screen_form(list);
    assert_false(spoor_form_is_sent_by(&form, test_widget(list, "Alice")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phrases_match_whole_words),
        cmocka_unit_test(every_phrase_of_every_language_is_found),
        cmocka_unit_test(opposite_labels_are_told),
        cmocka_unit_test(a_password_field_is_known_by_its_flag_or_its_name),
        cmocka_unit_test(a_form_is_sent_by_its_button_and_not_by_a_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
