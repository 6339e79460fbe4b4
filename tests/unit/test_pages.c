/* Which screens of an app with one activity are one page, and what it is called. */
#include "tests/support/check.h"

#include "graph/page.h"
#include "tests/support/screens.h"

typedef struct {
    SpoorPages *pages;
    SpoorScreen *screen;
} Walk;

static void walk_clear(Walk *walk)
{
    spoor_pages_free(walk->pages);
    g_clear_pointer(&walk->screen, spoor_screen_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

/* Taps `label`, or waits if that is NULL, and then sees these widgets. */
static G_GNUC_PRINTF(3, 4) const SpoorPage *go(Walk *walk, const char *label, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *widgets = g_strdup_vprintf(format, values);
    va_end(values);
    g_autoptr(GString) notation = g_string_new("FrameLayout [0,0][1080,1920]\n");
    g_string_append(notation, widgets);
    g_string_replace(notation, "\n", "\n  ", 0);
    g_autoptr(SpoorEvent) event = spoor_event_new(label != NULL ? SPOOR_VERB_TAP : SPOOR_VERB_WAIT, NULL);
    g_autoptr(SpoorScreen) before = walk->screen;
    if (label != NULL)
        spoor_event_aim(event, before, test_widget(before, label));
    walk->screen = test_screen("com.example.app.MainActivity", notation->str);
    return spoor_pages_place(walk->pages, walk->screen, before, event);
}

#define LIST(title, first, second) \
    "TextView \"" title "\"\nListView #list\n  TextView #row_friend \"" first \
    "\"\n  TextView #row_friend \"" second "\""
#define PROFILE "TextView \"%s\"\nButton #photos \"Photos\" clickable\nButton #call \"Ring\" clickable"

static void a_title_that_is_data_makes_no_page_and_no_name(G_GNUC_UNUSED void **state)
{
    g_auto(Walk) walk = {spoor_pages_new()};
    go(&walk, NULL, LIST("People", "Ann", "Bob"));
    const SpoorPage *profile = go(&walk, "Ann", PROFILE, "Ann");
    const SpoorPage *photos =
        go(&walk, "Photos", "TextView \"Ann's photos\"\nTextView #caption \"At the sea\"");
    go(&walk, NULL, LIST("People", "Ann", "Bob"));
    assert_ptr_equal(go(&walk, "Bob", PROFILE, "Bob"), profile);
    assert_ptr_equal(go(&walk, "Photos", "TextView \"Bob's photos\"\nTextView #caption \"My new bike\""),
                     photos);
    assert_string_equal(profile->name, "Friend");
    assert_string_equal(profile->hasty_name, "Ann");
    assert_string_equal(photos->name, "Photos");
}

static void a_restored_page_keeps_its_name_and_its_doors(G_GNUC_UNUSED void **state)
{
    g_auto(Walk) first = {spoor_pages_new()};
    g_auto(Walk) second = {spoor_pages_new()};
    guint64 from = go(&first, NULL, PROFILE, "Ann")->key;
    guint64 to = go(&first, "Photos", "TextView \"Ann's photos\"\nTextView #caption \"At the sea\"")->key;
    const SpoorPage *page = NULL;
    for (SpoorScreen *example; (example = spoor_pages_take_example(first.pages, &page)) != NULL;) {
        spoor_pages_restore(second.pages, page->key, page->name, example);
        spoor_screen_unref(example);
    }
    spoor_pages_add_door(second.pages, from, "Photos", to);
    go(&second, NULL, PROFILE, "Bob");
    page = go(&second, "Photos", "TextView \"Bob's photos\"\nTextView #caption \"My new bike\"");
    assert_int_equal(page->key, to);
    assert_string_equal(page->name, "Ann's photos");
}

static void pages_with_only_a_bar_in_common_stay_apart(G_GNUC_UNUSED void **state)
{
    static const char bar[] = "Button \"Find\" clickable\nButton \"Sort\" clickable";
    g_auto(Walk) walk = {spoor_pages_new()};
    go(&walk, NULL, LIST("Mail", "Drafts", "Spam") "\n%s", bar);
    go(&walk, NULL, "TextView \"Help\"\nTextView #faq \"Questions\"\n%s", bar);
    go(&walk, NULL, LIST("Mail", "Drafts", "Spam") "\n%s", bar);
    const SpoorPage *drafts = go(&walk, "Drafts", "TextView \"Drafts\"\n%s", bar);
    go(&walk, NULL, LIST("Mail", "Drafts", "Spam") "\n%s", bar);
    assert_ptr_not_equal(go(&walk, "Spam", "TextView \"Spam\"\n%s", bar), drafts);
}

static void one_title_over_all_does_not_make_one_page(G_GNUC_UNUSED void **state)
{
    g_auto(Walk) walk = {spoor_pages_new()};
    const SpoorPage *home = go(&walk, NULL, "TextView \"Wordy\"\nProgressBar");
    assert_ptr_equal(
        go(&walk, NULL, "TextView \"Wordy\"\nButton \"Open\" clickable\nButton \"Rhymes\" clickable"), home);
    const SpoorPage *files =
        go(&walk, "Open", "TextView \"Wordy\"\nListView\n  TextView \"Music\"\n  TextView \"Films\"");
    assert_ptr_not_equal(files, home);
    assert_string_equal(files->name, "Wordy › Open");
}

static void a_label_may_hold_the_title(G_GNUC_UNUSED void **state)
{
    static const char account[] = "TextView \"%s\"\nButton \"Deposit\" clickable\nEditText \"Search "
                                  "%s\"\nTextView \"Total\"\nTextView \"Due\"\nTextView \"%s\"";
    g_auto(Walk) walk = {spoor_pages_new()};
    go(&walk, NULL, LIST("Accounts", "Cash", "Savings"));
    const SpoorPage *page = go(&walk, "Cash", account, "Cash", "Cash", "Bakery");
    go(&walk, NULL, LIST("Accounts", "Cash", "Savings"));
    assert_ptr_equal(go(&walk, "Savings", account, "Savings", "Savings", "Interest"), page);
}

static void a_notice_may_cover_the_title(G_GNUC_UNUSED void **state)
{
    static const char form[] =
        "%s\nButton \"Publish\" clickable\nTextView \"Name\"\nTextView \"Price\"\nTextView \"Size\"\n"
        "TextView \"Photo\"\nTextView \"Weight\"\nTextView \"Colour\"\nTextView \"Stock\"";
    g_auto(Walk) walk = {spoor_pages_new()};
    const SpoorPage *page = go(&walk, NULL, form, "TextView \"Product\"\nButton \"Preview\" clickable");
    assert_ptr_equal(go(&walk, "Publish", form,
                        "TextView \"Entry kept\"\nButton \"Undo\" clickable\nButton \"Show\" clickable"),
                     page);
}

static void every_folder_is_one_page(G_GNUC_UNUSED void **state)
{
    g_auto(Walk) walk = {spoor_pages_new()};
    const SpoorPage *page = go(&walk, NULL, LIST("/sdcard", "Music", "Films"));
    assert_ptr_equal(go(&walk, "Music", LIST("/sdcard/Music", "Jazz", "Folk")), page);
}

static void a_button_may_change_its_label(G_GNUC_UNUSED void **state)
{
    static const char pack[] = "TextView \"Cats\"\nTextView \"Twelve stickers\"\nButton \"%s\" clickable";
    g_auto(Walk) walk = {spoor_pages_new()};
    const SpoorPage *page = go(&walk, NULL, pack, "Get");
    assert_ptr_equal(go(&walk, "Get", pack, "Owned"), page);
}

static void a_row_of_a_drawer_is_no_check_box(G_GNUC_UNUSED void **state)
{
    g_auto(Walk) walk = {spoor_pages_new()};
    const SpoorPage *drawer =
        go(&walk, NULL,
           "TextView #bar \"Journal\"\nButton #find \"Find\" clickable\nRecyclerView\n"
           "  CheckedTextView \"History\" checkable\n  CheckedTextView \"Map\" checkable");
    assert_ptr_not_equal(go(&walk, "History", "TextView #bar \"History\"\nButton #find \"Find\" clickable"),
                         drawer);
}

static void all_that_only_loads_is_one_page(G_GNUC_UNUSED void **state)
{
    g_auto(Walk) walk = {spoor_pages_new()};
    const SpoorPage *loading = go(&walk, NULL, "ImageView #logo");
    assert_true(spoor_page_is_passing(loading->key, loading->activity));
    assert_string_equal(loading->name, "Loading");
    assert_ptr_equal(go(&walk, NULL, "TextView \"Making demo…\""), loading);
    assert_ptr_equal(go(&walk, NULL, "View [0,0][1080,1920] clickable\n  TextView \"Loading...\""), loading);
    assert_ptr_equal(go(&walk, NULL, "TextView \"Setting up the connection to the database on this phone…\""),
                     loading);
    assert_ptr_equal(go(&walk, NULL, "ProgressBar #wheel"), loading);
    assert_ptr_not_equal(go(&walk, NULL, "SurfaceView"), loading);
    assert_string_equal(go(&walk, NULL, "TextView \"Connecting a printer\"")->name, "Connecting a printer");
}

static void a_name_holds_no_count_and_no_date(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {{"Inbox (3)", "Inbox"}, {"Notes: Food", "Notes"},
                                           {"+ Post", "Post"},     {"March 2031", "Home"},
                                           {"10:45 PM", "Home"},   {"Step 2", "Step 2"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Walk) walk = {spoor_pages_new()};
        assert_string_equal(go(&walk, NULL, "TextView \"%s\"\nTextView \"Agenda\"", cases[i][0])->name,
                            cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_title_that_is_data_makes_no_page_and_no_name),
        cmocka_unit_test(a_restored_page_keeps_its_name_and_its_doors),
        cmocka_unit_test(pages_with_only_a_bar_in_common_stay_apart),
        cmocka_unit_test(one_title_over_all_does_not_make_one_page),
        cmocka_unit_test(a_label_may_hold_the_title),
        cmocka_unit_test(a_notice_may_cover_the_title),
        cmocka_unit_test(every_folder_is_one_page),
        cmocka_unit_test(a_button_may_change_its_label),
        cmocka_unit_test(a_row_of_a_drawer_is_no_check_box),
        cmocka_unit_test(all_that_only_loads_is_one_page),
        cmocka_unit_test(a_name_holds_no_count_and_no_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
