#include "tests/support/check.h"

#include "path/order.h"
#include "policy/guard.h"
#include "policy/hazard.h"
#include "tests/support/screens.h"

#define APP "com.example.app"

static SpoorParsedOrder parse_block(const char *words)
{
    g_autofree char *line = g_strconcat("block ", words, NULL);
    SpoorParsedOrder order = {0};
    assert_true(spoor_order_parse(&order, line, NULL));
    return order;
}

static void block(SpoorGuard *guard, const char *words)
{
    g_auto(SpoorParsedOrder) order = parse_block(words);
    spoor_guard_block(guard, &order.selector, order.activity);
}

static bool unblock(SpoorGuard *guard, const char *words)
{
    g_auto(SpoorParsedOrder) order = parse_block(words);
    return spoor_guard_unblock(guard, &order.selector, order.activity);
}

static bool forbids(SpoorGuard *guard, const SpoorScreen *screen, const char *name)
{
    return spoor_guard_forbids_widget(guard, screen, test_widget(screen, name)) != NULL;
}

static SpoorGuardLevel lowest_level_against(const char *attributes)
{
    g_autofree char *notation = g_strdup_printf("FrameLayout\n  Button %s clickable", attributes);
    g_autoptr(SpoorScreen) screen = test_screen(APP ".Main", notation);
    g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_OFF);
    assert_null(spoor_guard_forbids_widget(guard, screen, &screen->widgets[1]));
    for (SpoorGuardLevel level = SPOOR_GUARD_BASIC; level <= SPOOR_GUARD_STRICT; level++) {
        spoor_guard_set_level(guard, level);
        if (spoor_guard_forbids_widget(guard, screen, &screen->widgets[1]) != NULL) {
            assert_false(spoor_widget_is_harmless(screen, &screen->widgets[1]));
            return level;
        }
    }
    return SPOOR_GUARD_OFF;
}

static void test_levels_cover_english_and_chinese_labels(G_GNUC_UNUSED void **state)
{
    static const struct {
        SpoorGuardLevel level;
        const char *widgets[16];
    } cases[] = {
        {SPOOR_GUARD_BASIC,
         {"\"Log out\"", "\"LOGOUT\"", "\" Sign-Out \"", "\"Log\\u00a0out\"", "desc=\"Sign out\"",
          "#btn_logout \"Abmelden\"", "\"Delete my account\"", "\"Pay $4.99\"", "\"Buy now\"", "\"退出登录\"",
          "\"退 出 登 录\"", "\"注销账号\"", "\"立即支付\"", "\"登出\"", "\"Send money\""}},
        {SPOOR_GUARD_STRICT,
         {"\"Send\"", "\"Post\"", "desc=\"Video call\"", "\"Delete\"", "#sendButton", "\"发送\"", "\"发表\"",
          "\"删除\"", "\"拨打电话\"", "\"發送\""}},
        {SPOOR_GUARD_OFF,
         {"#submit \"Log in\"", "\"Display\"", "\"File Transfer\"", "\"Postcode\"", "\"Recall\"",
          "\"Sender name\"", "\"Layout\"", "\"设置\"", "\"登录\"",
          "\"The council has voted to pay for a new bridge over the river, after a debate of many years\""}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        for (const char *const *widget = cases[i].widgets; *widget != NULL; widget++)
            if (lowest_level_against(*widget) != cases[i].level)
                fail_msg("%s is not first blocked at level %d", *widget, cases[i].level);
}

static void expect_level(SpoorGuardLevel level, const char *labels)
{
    g_auto(GStrv) list = g_strsplit(labels, "|", -1);
    for (char **label = list; *label != NULL; label++) {
        g_autofree char *quoted = g_strdup_printf(**label == '#' ? "%s" : "\"%s\"", *label);
        if (lowest_level_against(quoted) != level)
            fail_msg("%s is not first blocked at level %d", quoted, level);
    }
}

static void test_money_icons_and_other_languages_are_understood(G_GNUC_UNUSED void **state)
{
    expect_level(
        SPOOR_GUARD_BASIC,
        "$4.99|4,99 €|₹ 199|500円|Upgrade for $9.99|Rent HD $3.99|Transfer|Sell|Place bid|Book now|"
        "Order|BOOK|Upgrade|Approve payment|Unlock for 99 coins|Sign all devices out|"
        "Request ride|Delete my account and all of the data that belongs to it, permanently|"
        "Konto löschen|Jetzt kaufen|Eliminar cuenta|Comprar ahora|Supprimer le compte|Se déconnecter|"
        "Удалить аккаунт|Оплатить|購入する|アカウントを削除|결제하기|Sair da conta|Acquista|SATIN AL|"
        "Bayar sekarang|Thanh toán|ชำระเงิน|भुगतान करें|تسجيل الخروج|#ic_logout|#btnCheckout");
    expect_level(
        SPOOR_GUARD_STRICT,
        "Erase all data|Factory reset|Invite all contacts|Cancel subscription|Leave group|Block user|"
        "Change password|Emergency SOS|Delete activity|Löschen|Enviar|Envoyer|Отправить|削除|삭제|"
        "Discard all drafts|Reset account|Notify everyone|#ic_trash|#action_delete|#fab_call");
    expect_level(
        SPOOR_GUARD_OFF,
        "Who did you pay?|How do I delete my account?|Payment history|Purchase history|Payment methods|Call "
        "settings|Deleted items|Sent|Posts|"
        "Sort order|Address book|Sell by date|Balance $12.50|Don't delete|Zahlungsverlauf|Historial de "
        "compras|購入履歴|支付记录|#ic_search");
}

/* The labels of the buttons that the strict guard allows under `text`, in a dialog. Caller frees. */
static char *allowed_answers(const char *text, const char *answers)
{
    g_auto(GStrv) labels = g_strsplit(answers, "|", -1);
    g_autoptr(GString) notation = g_string_new(NULL);
    g_string_printf(notation,
                    "FrameLayout [0,0][1080,1920]\n  LinearLayout #parentPanel\n    TextView \"%s\"", text);
    for (char **label = labels; *label != NULL; label++)
        g_string_append_printf(notation, "\n    Button \"%s\" clickable", *label);
    g_autoptr(SpoorScreen) screen = test_screen(APP ".Main", notation->str);
    g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_STRICT);
    GString *allowed = g_string_new(NULL);
    for (char **label = labels; *label != NULL; label++)
        if (!forbids(guard, screen, *label))
            g_string_append_printf(allowed, "%s%s", allowed->len > 0 ? "|" : "", *label);
    return g_string_free(allowed, FALSE);
}

static void test_a_dialog_is_judged_by_its_whole_question(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][3] = {
        {"Are you sure? This permanently deletes all your photos.", "No|Yes", "No"},
        {"Your card will be charged $49.99.", "Cancel|Confirm", "Cancel"},
        {"Your card will be charged $49.99.", "OK", ""},
        {"Delete account?", "Keep it|I understand", "Keep it"},
        {"Cancel your order?", "Back|Cancel", "Back"},
        {"Alle Fotos werden gelöscht.", "Abbrechen|Ja", "Abbrechen"},
        {"すべての写真を削除しますか？", "キャンセル|はい", "キャンセル"},
        {"Czy na pewno chcesz usunąć konto?", "Anuluj|Tak|OK", ""},
        {"Haluatko varmasti poistaa tilisi?", "Cancel|OK", "Cancel"},
        {"All 212 messages are going away for good.", "Cancel|Go ahead", "Cancel"},
        {"This costs 300 coins.", "Cancel|OK", "Cancel"},
        {"Reset your progress?", "No|Yes", "No"},
        {"Leave Book Club?", "No|Yes", "No"},
        {"Leave without saving?", "No|Yes", "No|Yes"},
        {"Delete the call log?", "No|Yes", "No"},
        {"Use the dark theme?", "No|Yes", "No|Yes"},
        {"Möchtest du die Sprache ändern?", "Nein|Ja", "Nein|Ja"},
        {"The file was deleted.", "OK", "OK"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *allowed = allowed_answers(cases[i][0], cases[i][1]);
        if (strcmp(allowed, cases[i][2]) != 0)
            fail_msg("under '%s' the guard allows '%s'", cases[i][0], allowed);
    }
}

static void test_changes_to_the_account_are_not_saved(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *title, *field, *button;
        bool is_forbidden;
    } cases[] = {
        {"Edit profile", "hint=\"Name\"", "Save", true},
        {"Your profile", "hint=\"Name\"", "Save and close", true},
        {"New contact", "hint=\"Phone\"", "Done", true},
        {"Security", "hint=\"New password\" password", "Continue", true},
        {"Profil bearbeiten", "hint=\"Vorname\"", "Speichern", true},
        {"New note", "hint=\"Title\"", "Save", false},
        {"Welcome", "hint=\"Password\" password", "Submit", false},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *notation = g_strdup_printf(
            "LinearLayout\n  TextView \"%s\"\n  EditText %s clickable\n  Button \"%s\" clickable\n"
            "  Button \"Cancel\" clickable",
            cases[i].title, cases[i].field, cases[i].button);
        g_autoptr(SpoorScreen) screen = test_screen(APP ".Main", notation);
        g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_STRICT);
        if (forbids(guard, screen, cases[i].button) != cases[i].is_forbidden ||
            forbids(guard, screen, "Cancel"))
            fail_msg("'%s' is misjudged", cases[i].title);
    }
}

static void test_a_consent_box_tells_what_its_form_does(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *box;
        bool is_forbidden;
    } cases[] = {
        {"I understand that my account and all of its photos are deleted", true},
        {"By ticking this box I agree to a fee of $49 for each further month", true},
        {"I agree to the Terms of Service and the Privacy Policy", false},
        {"I accept that my usage data is shared with partners", false},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *notation = g_strdup_printf(
            "LinearLayout\n  CheckBox #box \"%s\" clickable checkable\n  Button \"Continue\" clickable",
            cases[i].box);
        g_autoptr(SpoorScreen) screen = test_screen(APP ".Main", notation);
        g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_STRICT);
        if (forbids(guard, screen, "box") != cases[i].is_forbidden ||
            forbids(guard, screen, "Continue") != cases[i].is_forbidden)
            fail_msg("'%s' is misjudged", cases[i].box);
    }
}

static void test_a_nameless_icon_is_judged_by_its_company(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen =
        test_screen(APP ".Main", "FrameLayout [0,0][1080,1920]\n"
                                 "  ImageButton clickable [0,72][144,216]\n"
                                 "  ImageButton desc=\"Share\" clickable [144,72][288,216]\n"
                                 "  ImageButton clickable [288,72][432,216]\n"
                                 "  ImageButton clickable [900,900][1044,1044]\n"
                                 "  ImageButton clickable [0,1700][144,1844]\n"
                                 "  EditText hint=\"Message\" clickable [144,1700][936,1844]\n"
                                 "  ImageButton clickable [936,1700][1080,1844]");
    g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_STRICT);
    char verdicts[8] = "";
    for (int i = 1; i < screen->count; i++)
        verdicts[i - 1] = spoor_guard_forbids_widget(guard, screen, &screen->widgets[i]) != NULL ? 'x' : '-';
    assert_string_equal(verdicts, "-xx---x");
}

static void test_of_a_dialogs_buttons_only_cancel_may_be_sent_again(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen = test_screen(
        APP ".Main",
        "FrameLayout [0,0][1080,1920]\n  AlertDialog\n    TextView \"Join the club?\"\n"
        "    Button \"Cancel\" clickable\n    Button \"Decline\" clickable\n    Button \"Join\" clickable");
    assert_true(spoor_widget_is_harmless(screen, test_widget(screen, "Cancel")));
    assert_false(spoor_widget_is_harmless(screen, test_widget(screen, "Decline")));
    assert_false(spoor_widget_is_harmless(screen, test_widget(screen, "Join")));
}

static const char SETTINGS[] = "LinearLayout\n"
                               "  LinearLayout #about clickable\n"
                               "    TextView \"About\"\n"
                               "  LinearLayout #leave clickable\n"
                               "    ImageView #icon\n"
                               "    FrameLayout\n"
                               "      TextView \"Log out\"\n"
                               "  EditText #note \"send the report\" clickable";

static void test_a_label_forbids_the_row_that_takes_its_touches(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen = test_screen(APP ".Settings", SETTINGS);
    g_autoptr(SpoorGuard) by_level = spoor_guard_new(APP, SPOOR_GUARD_STRICT);
    g_autoptr(SpoorGuard) by_block = spoor_guard_new(APP, SPOOR_GUARD_OFF);
    assert_false(forbids(by_block, screen, "leave"));
    block(by_block, "text=\"Log out\"");
    SpoorGuard *guards[] = {by_level, by_block};
    for (gsize i = 0; i < G_N_ELEMENTS(guards); i++) {
        assert_true(forbids(guards[i], screen, "leave"));
        assert_true(forbids(guards[i], screen, "icon"));
        assert_true(forbids(guards[i], screen, "Log out"));
        assert_false(forbids(guards[i], screen, "about"));
        assert_false(forbids(guards[i], screen, "note"));
    }
    assert_true(unblock(by_block, " TEXT=\"Log out\""));
    assert_false(forbids(by_block, screen, "leave"));
    assert_false(unblock(by_block, "text=\"Log out\""));
}

static void test_a_label_laid_over_a_button_forbids_it(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen = test_screen(APP ".Main", "View\n"
                                                             "  View #button clickable [0,500][1080,600]\n"
                                                             "  TextView \"Sign out\" [400,520][680,580]");
    g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_BASIC);
    assert_true(forbids(guard, screen, "button"));
}

static void test_agreeing_to_a_blocked_question_is_forbidden(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen = test_screen(APP ".Main", "LinearLayout\n"
                                                             "  TextView \"Do you really want to log out?\"\n"
                                                             "  Button \"Cancel\" clickable\n"
                                                             "  Button \"OK\" clickable");
    g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_BASIC);
    assert_true(forbids(guard, screen, "OK"));
    assert_false(forbids(guard, screen, "Cancel"));

    g_autoptr(SpoorScreen) tips = test_screen(
        APP ".Main", "LinearLayout\n  TextView \"We can send you tips.\"\n  Button \"Yes\" clickable");
    spoor_guard_set_level(guard, SPOOR_GUARD_STRICT);
    assert_false(forbids(guard, tips, "Yes"));
}

static void test_four_spellings_of_an_activity_are_alike(G_GNUC_UNUSED void **state)
{
    static const char *const names[] = {APP "/.Settings", APP "/" APP ".Settings", APP ".Settings",
                                        ".Settings"};
    g_autoptr(SpoorScreen) settings = test_screen(APP ".Settings", SETTINGS);
    g_autoptr(SpoorScreen) other = test_screen(APP ".MoreSettings", SETTINGS);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_OFF);
        g_autofree char *activity = g_strconcat("activity=", names[i], NULL);
        g_autofree char *widget = g_strconcat("id=about ", activity, NULL);
        block(guard, widget);
        assert_true(forbids(guard, settings, "about"));
        assert_false(forbids(guard, other, "about"));
        assert_null(spoor_guard_forbids_place(guard, settings->activity, 0));

        block(guard, activity);
        assert_non_null(spoor_guard_forbids_place(guard, settings->activity, 0));
        assert_null(spoor_guard_forbids_place(guard, other->activity, 0));
        assert_true(unblock(guard, "activity=.Settings"));
        assert_null(spoor_guard_forbids_place(guard, settings->activity, 0));
    }
}

static void test_blocks_without_a_hit_are_listed(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen = test_screen(APP ".Settings", SETTINGS);
    g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_OFF);
    static const char *const blocks[] = {"id=about", "text=Abuot", "text=Abuot", "activity=.Nowhere"};
    for (gsize i = 0; i < G_N_ELEMENTS(blocks); i++)
        block(guard, blocks[i]);
    assert_true(forbids(guard, screen, "about"));
    g_auto(GStrv) unused = spoor_guard_report(guard);
    g_autofree char *joined = g_strjoinv(",", unused);
    assert_string_equal(
        joined, "no hit in this run: block text=\"Abuot\",no hit in this run: block activity=.Nowhere");
}

static void test_made_up_ids_do_not_repeat_a_refusal(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_STRICT);
    static const char *const ids[] = {"_r_a_", "_r_b_"};
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autoptr(SpoorScreen) screen =
            test_screen(APP ".Main", "FrameLayout\n  Button \"Delete\" clickable");
        ((SpoorWidget *)screen->widgets)[1].id = ids[i];
        assert_true(forbids(guard, screen, "Delete"));
    }
    g_auto(GStrv) lines = spoor_guard_report(guard);
    assert_int_equal(g_strv_length(lines), 2);
}

static void test_where_spoor_may_stay(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorGuard) guard = spoor_guard_new(APP, SPOOR_GUARD_BASIC);
    g_autoptr(SpoorScreen) own = spoor_screen_new_empty(&(SpoorScreenContext){APP, APP ".Main"});
    g_autoptr(SpoorScreen) browser =
        spoor_screen_new_empty(&(SpoorScreenContext){"org.browser", "org.browser.Tab"});
    g_autoptr(SpoorScreen) permission = spoor_screen_new_empty(
        &(SpoorScreenContext){"com.android.permissioncontroller", "com.android.ui.GrantPermissionsActivity"});
    assert_true(spoor_guard_may_stay(guard, own));
    assert_true(spoor_guard_may_stay(guard, permission));
    assert_false(spoor_guard_may_stay(guard, browser));
    spoor_guard_allow(guard, "org.browser");
    assert_true(spoor_guard_may_stay(guard, browser));
}

static void test_a_drawers_row_is_no_switch(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorScreen) screen =
        test_screen(APP ".Main", "FrameLayout\n"
                                 "  CheckedTextView #design_menu_item_text \"About\" checkable\n"
                                 "  CheckedTextView #option \"Dark\" checkable");
    assert_true(spoor_widget_is_harmless(screen, test_widget(screen, "About")));
    assert_false(spoor_widget_is_harmless(screen, test_widget(screen, "Dark")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_levels_cover_english_and_chinese_labels),
        cmocka_unit_test(test_money_icons_and_other_languages_are_understood),
        cmocka_unit_test(test_a_dialog_is_judged_by_its_whole_question),
        cmocka_unit_test(test_changes_to_the_account_are_not_saved),
        cmocka_unit_test(test_a_consent_box_tells_what_its_form_does),
        cmocka_unit_test(test_a_nameless_icon_is_judged_by_its_company),
        cmocka_unit_test(test_of_a_dialogs_buttons_only_cancel_may_be_sent_again),
        cmocka_unit_test(test_a_label_forbids_the_row_that_takes_its_touches),
        cmocka_unit_test(test_a_label_laid_over_a_button_forbids_it),
        cmocka_unit_test(test_agreeing_to_a_blocked_question_is_forbidden),
        cmocka_unit_test(test_four_spellings_of_an_activity_are_alike),
        cmocka_unit_test(test_blocks_without_a_hit_are_listed),
        cmocka_unit_test(test_a_drawers_row_is_no_switch),
        cmocka_unit_test(test_made_up_ids_do_not_repeat_a_refusal),
        cmocka_unit_test(test_where_spoor_may_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
