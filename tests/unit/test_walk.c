/* A path is recorded on one build of a small app and walked on another: each recovery, and what it says. */
#include "tests/support/screens.h"
#include "tests/support/small_app.h"

#define MAIN(widgets) "<activity name='.Main'><var name='taps' value='0'/>" widgets "</activity>"
#define OPEN "<button text='Open' go='.Second'/>"
#define COUNT_TAP "<set var='taps' value='{taps + 1}'/>"
#define HOLDS "<on event='long-tap' go='.Wrong'/>"
#define REST \
    "<activity name='.Second'><button text='Next' go='.Third'/></activity>" \
    "<activity name='.Third'><text text='Done'/></activity>" \
    "<activity name='.Wrong'><image desc='Elsewhere'/></activity>"
#define CRASHING_REST "<activity name='.Second'><button text='Next'><crash/></button></activity>"
#define OPEN_AND_NEXT "tap text=Open\ntap text=Next"

static SpoorPath *record_on(TestApp *app, const char *model, const char *lines)
{
    test_app_install(app, model);
    return test_app_record(app, lines);
}

static SpoorHealth replay_on(TestApp *app, const char *model, const SpoorPath *path)
{
    test_app_install(app, model);
    return test_app_replay(app, path, (SpoorReplaySettings){.times = 1}).health;
}

/* Records Open and Next on the plain app, and replays them on `model`. */
static SpoorHealth open_and_next_on(TestApp *app, const char *model)
{
    g_autoptr(SpoorPath) path = record_on(app, MAIN(OPEN) REST, OPEN_AND_NEXT);
    return replay_on(app, model, path);
}

static void the_same_build_needs_no_recovery(void **state)
{
    TestApp *app = *state;
    assert_int_equal(open_and_next_on(app, MAIN(OPEN) REST), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Open\"; tap text=\"Next\"; ");
    assert_string_equal(app->said->str, "it: intact, 2 steps replayed\n");
}

static void a_late_screen_is_waited_for(void **state)
{
    TestApp *app = *state;
    const char *slow = MAIN("<button text='Open'>" COUNT_TAP "<after ms='6000' go='.Second'/></button>"
                            "<progress if='taps > 0'/>") REST;
    assert_int_equal(open_and_next_on(app, slow), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Open\"; tap text=\"Next\"; ");
}

static void a_lost_step_is_sent_again(void **state)
{
    TestApp *app = *state;
    const char *deaf_once =
        MAIN("<button text='Open'><do if='taps > 0' go='.Second'/>" COUNT_TAP "</button>") REST;
    assert_int_equal(open_and_next_on(app, deaf_once), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Open\"; tap text=\"Open\"; tap text=\"Next\"; ");
    assert_said(app, "step 2: it had no effect, unlike in the recording, so it was sent again");
}

static void a_dead_step_is_sent_three_times(void **state)
{
    TestApp *app = *state;
    assert_int_equal(open_and_next_on(app, MAIN("<button text='Open'/>") REST), SPOOR_HEALTH_DIVERGED);
    assert_int_equal(test_count(app->sent, "Open"), 3);
    assert_said(app, "it had no effect, however often it was sent");
}

static void a_step_marked_once_is_sent_once(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_on(app, MAIN(OPEN) REST, "tap text=Open once");
    assert_int_equal(replay_on(app, MAIN("<button text='Open'/>") REST, path), SPOOR_HEALTH_DIVERGED);
    assert_sent(app, "launch; tap text=\"Open\" once; ");
    assert_said(app, "it had no effect, and may not be sent twice");
}

static void a_tap_that_was_lost_when_recorded_is_not_doubled(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_on(
        app, MAIN("<button text='Open'><do if='taps > 0' go='.Second'/>" COUNT_TAP "</button>") REST,
        "tap text=Open\n" OPEN_AND_NEXT);
    assert_int_equal(replay_on(app, MAIN(OPEN) REST, path), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Open\"; tap text=\"Next\"; ");
    assert_said(app, "step 3: passed over: the same step before it has done its work");
}

static void a_new_permission_is_granted(void **state)
{
    TestApp *app = *state;
    const char *asking =
        MAIN("<button text='Open'><permission text='take pictures' go='.Second'/></button>") REST;
    assert_int_equal(open_and_next_on(app, asking), SPOOR_HEALTH_INTACT);
    assert_said(app, "step 3: granted a permission that the recording was not asked for");
}

static void an_absent_optional_step_is_passed_over(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = test_app_path("tap text=Later optional\ntap text=Open");
    assert_int_equal(replay_on(app, MAIN(OPEN) REST, path), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Open\"; ");
    assert_said(app, "step 1: passed over: its target is not there");
}

#define LIST_AFTER(rows) \
    MAIN("<list id='all'><repeat count='" rows "'><row text='Row {index}'/></repeat>" \
         "<row text='Open' go='.Second'/></list>") \
    REST

static void a_row_further_down_is_scrolled_to(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_on(app, LIST_AFTER("8"), "tap text=Open");
    assert_int_equal(replay_on(app, LIST_AFTER("13"), path), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; scroll down; tap text=\"Open\"; ");
    assert_said(app, "step 2: scrolled 1 time to look for its widget");
}

static void a_wrong_screen_is_backed_out_of(void **state)
{
    TestApp *app = *state;
    const char *wrong_once = MAIN("<button text='Open'>" COUNT_TAP HOLDS
                                  "<do if='taps == 1' go='.Wrong'/><else go='.Second'/></button>") REST;
    assert_int_equal(open_and_next_on(app, wrong_once), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Open\"; back; tap text=\"Open\"; tap text=\"Next\"; ");
    assert_said(app, "step 3: backed out of a screen that the recording did not have");
    assert_said(app, "step 3: went back to step 2, which had not led where it should");
}

static void a_tap_that_led_elsewhere_is_repeated_only_if_it_may_have_been_held(void **state)
{
    TestApp *app = *state;
    const char *const others[] = {"<go to='.Wrong'/>", "<menu><row text='Booked'/></menu>"};
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
        for (int holds = 0; holds < 2; holds++) {
            g_autofree char *model = g_strdup_printf(MAIN("<button text='Open'>%s%s</button>") REST,
                                                     others[i], holds ? HOLDS : "");
            assert_int_equal(open_and_next_on(app, model), SPOOR_HEALTH_DIVERGED);
            assert_int_equal(test_count(app->sent, "Open"), 1 + holds);
        }
    }
}

#define LIKE(then) \
    MAIN("<text text='{taps} likes'/><button text='Like'>" COUNT_TAP HOLDS then "</button>") REST

static void a_tap_that_changed_data_and_led_elsewhere_is_not_repeated(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_on(app, LIKE(""), "tap text=Like\nexpect activity=.Main");
    replay_on(app, LIKE("<go to='.Wrong'/>"), path);
    assert_int_equal(test_count(app->sent, "Like"), 1);
}

static void a_page_that_opens_late_gets_one_tap(void **state)
{
    TestApp *app = *state;
    const char *slow = MAIN("<button text='Open'><after ms='8000' go='.Second'/></button>") REST;
    assert_int_equal(open_and_next_on(app, slow), SPOOR_HEALTH_INTACT);
    assert_int_equal(test_count(app->sent, "Open"), 1);
}

static void a_lost_tap_is_noticed_beside_a_clock(void **state)
{
    TestApp *app = *state;
    const char *ticking =
        MAIN("<text text='0:{now}'/><button text='Open'><do if='taps > 0' go='.Second'/>" COUNT_TAP
             "</button>") REST;
    assert_int_equal(open_and_next_on(app, ticking), SPOOR_HEALTH_INTACT);
    assert_said(app, "so it was sent again");

    const char *alarm = MAIN("<text text='7:0{taps}'/><button text='Snooze'>" COUNT_TAP "</button>");
    g_autoptr(SpoorPath) path = record_on(app, alarm, "tap text=Snooze");
    assert_int_equal(replay_on(app, alarm, path), SPOOR_HEALTH_INTACT);
}

static void an_app_that_back_has_left_is_brought_back(void **state)
{
    TestApp *app = *state;
    const char *replacing = MAIN("<button text='Open'><go to='.Wrong' stack='replace'/></button>") REST;
    assert_int_equal(open_and_next_on(app, replacing), SPOOR_HEALTH_DIVERGED);
    assert_contains(app->sent->str, "tap text=\"Open\"; back; launch resume; ");
    assert_said(app, "step 3: brought the app back to the front");
    assert_said(app, "(Wrong showed); later, Main shows, not Second");
}

static void the_explorers_tap_is_tried_as_a_long_press(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_on(app, MAIN(OPEN) REST, OPEN_AND_NEXT);
    const char *held =
        MAIN("<button text='Open' go='.Wrong'><on event='long-tap' go='.Second'/></button>") REST;
    assert_int_equal(replay_on(app, held, path), SPOOR_HEALTH_DIVERGED);
    assert_int_equal(test_count(app->sent, "long-tap"), 0);

    test_path_credit_explorer(path);
    assert_int_equal(replay_on(app, held, path), SPOOR_HEALTH_REPAIRED);
    assert_said(app, "step 2 repaired: sent as a long press, which the recorded tap may have arrived as");
    assert_contains(app->sent->str, "long-tap text=\"Open\"; tap text=\"Next\"; ");
}

static void a_renamed_widget_is_repaired(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path =
        record_on(app, MAIN("<button id='open' text='Open' go='.Second'/>") REST, "tap id=open");
    assert_int_equal(replay_on(app, MAIN("<button id='show' text='Open' go='.Second'/>") REST, path),
                     SPOOR_HEALTH_REPAIRED);
    assert_said(app, "step 2 repaired: id=open is now text=\"Open\"");
}

static void another_last_screen_is_a_divergence(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_on(app,
                                          MAIN("<button text='Open'><dialog title='Sure?'><button "
                                               "text='Yes'/><button text='No'/></dialog></button>"),
                                          "tap text=Open once");
    const char *changed =
        MAIN("<button text='Open'>" COUNT_TAP "</button><image if='taps > 0' desc='Sorry'/>");
    assert_int_equal(replay_on(app, changed, path), SPOOR_HEALTH_DIVERGED);
    assert_said(app, "the last screen is not the one that was recorded");
}

static void only_a_crashs_path_goes_on_from_a_later_step(void **state)
{
    TestApp *app = *state;
    const char *lines = "tap text=Tip\ntap text=Open\ntap text=Next";
    g_autoptr(SpoorPath) plain = record_on(app, MAIN("<button text='Tip'/>" OPEN) REST, lines);
    assert_int_equal(replay_on(app, MAIN("<button text='Something else'/>" OPEN) REST, plain),
                     SPOOR_HEALTH_DIVERGED);
    assert_sent(app, "launch; ");

    g_autoptr(SpoorPath) crashing = record_on(app, MAIN("<button text='Tip'/>" OPEN) CRASHING_REST, lines);
    replay_on(app, MAIN("<button text='Something else'/>" OPEN) CRASHING_REST, crashing);
    assert_said(app, "it: reproduced");
    assert_said(app, "step 2: its target is not there, so the walk went on from step 3");
}

static void a_recorded_crash_in_mid_path_is_walked_past(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path =
        record_on(app, MAIN(OPEN) CRASHING_REST, OPEN_AND_NEXT "\nlaunch\ntap text=Open");
    assert_int_equal(replay_on(app, MAIN(OPEN) CRASHING_REST, path), SPOOR_HEALTH_CRASHED);
    assert_sent(app, "launch; tap text=\"Open\"; tap text=\"Next\"; launch; tap text=\"Open\"; ");
    assert_said(app, "step 4: went on with the path's own launch after ");
}

static SpoorPath *record_from_second_screen(TestApp *app)
{
    g_autoptr(SpoorPath) whole = record_on(app, MAIN(OPEN) REST, OPEN_AND_NEXT);
    SpoorPath *path = spoor_path_new(TEST_APP, SPOOR_RESET_NONE);
    g_ptr_array_add(path->events, spoor_event_copy(whole->events->pdata[2]));
    return path;
}

static void a_path_from_mid_run_takes_the_known_way_to_its_start(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_from_second_screen(app);
    assert_int_equal(replay_on(app, MAIN(OPEN) REST, path), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Open\"; tap text=\"Next\"; ");
    assert_said(app, "step 1: took 1 step of the known way to its screen");
}

static void a_crash_in_a_rule_on_the_known_way_ends_the_walk(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_from_second_screen(app);
    test_app_save(app, "accept", "tap text=Accept");
    test_app_run(app, "rule text=Accept accept");
    assert_int_equal(replay_on(app, MAIN("<button text='Accept'><crash/></button>") REST, path),
                     SPOOR_HEALTH_CRASHED);
    assert_sent(app, "launch; tap text=\"Accept\"; ");
}

/* Records `lines` on a main screen with the first widgets, and replays them on one with the second. */
static SpoorHealth replay_changed(TestApp *app, const char *was, const char *is, const char *lines)
{
    g_autofree char *old_model = g_strdup_printf(MAIN("%s") REST, was);
    g_autofree char *new_model = g_strdup_printf(MAIN("%s") REST, is);
    g_autoptr(SpoorPath) path = record_on(app, old_model, lines);
    return replay_on(app, new_model, path);
}

static SpoorHealth replay_relabelled(TestApp *app, const char *was, const char *is, bool by_id)
{
    g_autofree char *old_button = g_strdup_printf("<button id='act' text='%s' go='.Second'/>", was);
    g_autofree char *new_button = g_strdup_printf("<button id='act' text='%s' go='.Second'/>", is);
    g_autofree char *line = by_id ? g_strdup("tap id=act") : g_strdup_printf("tap text=\"%s\"", was);
    return replay_changed(app, old_button, new_button, line);
}

static void a_button_that_now_does_something_else_is_not_tapped(void **state)
{
    static const char *const labels[][2] = {
        {"Continue", "Pay now"},
        {"Continue", "Delete account"},
        {"Archive", "Delete all"},
        {"Archive", "Archive all"},
        {"Tip 5", "Tip 500"},
        {"Tip 1.50", "Tip 150"},
        {"Add 5", "Add -5"},
        {"Accept", "Decline"},
        {"Follow", "Unfollow"},
        {"Chapter A", "Chapter B"},
        {"+", "-"},
        {"Next", "Next: pay"},
    };
    TestApp *app = *state;
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(labels); i++) {
        const char *const *pair = labels[i / 2];
        if (replay_relabelled(app, pair[0], pair[1], i % 2) != SPOOR_HEALTH_DIVERGED)
            fail_msg("%s was taken for %s", pair[1], pair[0]);
        assert_sent(app, "launch; ");
        assert_said(app, "which may be another row, amount or act");
    }
}

static void a_button_that_says_the_same_in_other_words_is_tapped(void **state)
{
    static const char *const labels[][2] = {
        {"Log in", "Sign in"}, {"Continue", "Next"}, {"Inbox (3)", "INBOX (12)"}};
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++)
        assert_int_equal(replay_relabelled(*state, labels[i][0], labels[i][1], false), SPOOR_HEALTH_REPAIRED);
}

static void another_name_is_another_thing(void **state)
{
    assert_int_equal(replay_changed(*state, "<text id='name' text='Lena' go='.Second'/>",
                                    "<text id='name' text='Carol' go='.Second'/>", "tap text=Lena"),
                     SPOOR_HEALTH_DIVERGED);
    assert_sent((TestApp *)*state, "launch; ");
}

#define ALBUMS(names) \
    "<list id='albums'><repeat items='" names "'><row text='{item}'><icon id='more' desc='More'>" \
    "<do if=\"item == 'Pets'\" go='.Second'/><else go='.Wrong'/></icon></row></repeat></list>"

static void a_step_in_a_list_goes_by_its_rows_label(void **state)
{
    TestApp *app = *state;
    assert_int_equal(
        replay_changed(app, ALBUMS("Food|Pets|Work"), ALBUMS("Pets|Work|Food"), "tap id=more index=1"),
        SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap desc=\"More\" in=\"Pets\"; ");
    assert_int_equal(
        replay_changed(app, ALBUMS("Food|Pets|Work"), ALBUMS("Food|Pens|Work"), "tap id=more index=1"),
        SPOOR_HEALTH_DIVERGED);
    assert_sent(app, "launch; ");
    assert_int_equal(replay_changed(app, ALBUMS("Pets"), ALBUMS("Work"), "tap id=more"),
                     SPOOR_HEALTH_DIVERGED);
    assert_sent(app, "launch; ");
}

static void a_recorded_index_never_picks_another_row(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_on(app, MAIN(ALBUMS("Food|Pets|Work")) REST, "tap id=more index=1");
    SpoorEvent *tap = path->events->pdata[1];
    spoor_selector_clear(&tap->selector);
    test_selector(&tap->selector, "id=more index=1");
    assert_int_equal(replay_on(app, MAIN(ALBUMS("Work|Food|Pets")) REST, path), SPOOR_HEALTH_REPAIRED);
    assert_sent(app, "launch; tap desc=\"More\" in=\"Pets\"; ");
    assert_int_equal(replay_on(app, MAIN(ALBUMS("Food|Work|Cars")) REST, path), SPOOR_HEALTH_DIVERGED);
    assert_sent(app, "launch; ");
}

#define COUNTER(ms) \
    "<text text='Count {taps}'/><button text='Add'><after ms='" ms "'>" COUNT_TAP "</after></button>"

static void a_slow_step_that_opens_no_page_is_sent_once(void **state)
{
    TestApp *app = *state;
    assert_int_equal(replay_changed(app, COUNTER("100"), COUNTER("8000"), "tap text=Add"),
                     SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Add\"; ");
    assert_int_equal(replay_changed(app, COUNTER("100"), COUNTER("60000"), "tap text=Add"),
                     SPOOR_HEALTH_DIVERGED);
    assert_sent(app, "launch; tap text=\"Add\"; ");
}

#define FORM(action) "<field id='name'/><button text='Save'>" action "</button>"
#define QUESTION(title) \
    "<button text='Ask'><dialog title='" title "' cancelable='false'><button text='OK'/></dialog></button>"

static void a_forms_button_is_sent_once_wherever_it_leads(void **state)
{
    TestApp *app = *state;
    const char *lines = "type id=name Ann\ntap text=Save\ntap text=Next";
    const char *builds[] = {FORM(""), FORM("<go to='.Wrong'/>")};
    for (gsize i = 0; i < G_N_ELEMENTS(builds); i++) {
        assert_int_equal(replay_changed(app, FORM("<go to='.Second'/>"), builds[i], lines),
                         SPOOR_HEALTH_DIVERGED);
        assert_int_equal(test_count(app->sent, "Save"), 1);
    }
}

static void ok_is_not_given_to_a_new_and_harmful_question(void **state)
{
    TestApp *app = *state;
    assert_int_equal(replay_changed(app, QUESTION("Show hints?"), QUESTION("Delete your account?"),
                                    "tap text=Ask\ntap text=OK"),
                     SPOOR_HEALTH_DIVERGED);
    assert_sent(app, "launch; tap text=\"Ask\"; ");
}

static void coordinates_are_scaled_to_the_display(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_on(app, MAIN(OPEN) REST, "swipe 1000 800 100 800");
    SpoorEvent *swipe = path->events->pdata[1];
    assert_int_equal(swipe->hints.display.x, 1080);
    swipe->hints.display = (SpoorPoint){2160, 3840};
    assert_int_equal(replay_on(app, MAIN(OPEN) REST, path), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; swipe 500 400 50 400; ");
    g_autoptr(SpoorPath) written = test_app_path("launch\nswipe 1300 800 100 800");
    assert_int_equal(replay_on(app, MAIN(OPEN) REST, written), SPOOR_HEALTH_DIVERGED);
    assert_sent(app, "launch; ");
}

/* Records the lines as the explorer's on a main screen with the first widgets, and replays them on one with
 * the second. */
static SpoorHealth replay_explored(TestApp *app, const char *was, const char *is, const char *lines)
{
    g_autofree char *old_model = g_strdup_printf(MAIN("%s") REST, was);
    g_autofree char *new_model = g_strdup_printf(MAIN("%s") REST, is);
    g_autoptr(SpoorPath) path = record_on(app, old_model, lines);
    test_path_credit_explorer(path);
    return replay_on(app, new_model, path);
}

static void what_a_tap_lost_in_the_recording_opens_is_closed(void **state)
{
    TestApp *app = *state;
    const char *was = "<button text='Help'/>" OPEN, *is = "<button text='Help' go='.Wrong'/>" OPEN;
    assert_int_equal(replay_explored(app, was, is, "tap text=Help\n" OPEN_AND_NEXT), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Help\"; back; tap text=\"Open\"; tap text=\"Next\"; ");
    assert_int_equal(replay_changed(app, was, is, "tap text=Help\n" OPEN_AND_NEXT), SPOOR_HEALTH_DIVERGED);
}

static void a_save_that_was_lost_in_the_recording_is_not_made(void **state)
{
    TestApp *app = *state;
    const char *was = "<field id='name'/><button text='Save'/>" OPEN;
    const char *is = "<field id='name'/><button text='Save' go='.Wrong'/>" OPEN;
    assert_int_equal(replay_explored(app, was, is, "tap text=Save\ntap text=Save\ntap text=Open"),
                     SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Open\"; ");
    assert_said(app, "left out");
}

static void a_menu_that_a_lost_tap_now_leaves_is_opened_again(void **state)
{
    TestApp *app = *state;
    const char *was = "<button text='More'><menu><row text='Help' enabled='0'/><row text='Open' "
                      "go='.Second'/></menu></button>";
    const char *is = "<button text='More'><menu><row text='Help' go='.Wrong'/><row text='Open' "
                     "go='.Second'/></menu></button>";
    assert_int_not_equal(replay_explored(app, was, is, "tap text=More\ntap text=Help\n" OPEN_AND_NEXT),
                         SPOOR_HEALTH_DIVERGED);
    assert_contains(app->sent->str, "back; tap text=\"More\"; tap text=\"Open\"; tap text=\"Next\"; ");
}

#define FOLDERS(works) \
    "<var name='at' value='Top'/><var name='taps' value='0'/><activity name='.Main' title='{at}'><text " \
    "text='Folders'/>" \
    "<list><repeat items='{at} one|{at} two'><row text='{item}'><set if='" works \
    "' var='at' value='{item}'/>" COUNT_TAP "</row></repeat></list></activity>"

static void a_lost_tap_on_a_folder_is_sent_again(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_on(app, FOLDERS("1"), "tap text=\"Top two\"");
    assert_int_equal(replay_on(app, FOLDERS("taps > 0"), path), SPOOR_HEALTH_INTACT);
    assert_int_equal(test_count(app->sent, "Top two"), 2);
}

static void a_tap_lost_in_the_recording_may_do_a_later_steps_work(void **state)
{
    TestApp *app = *state;
    const char *lines = "tap text=Show\ntap text=Idle\n" OPEN_AND_NEXT;
    assert_int_equal(replay_explored(app, "<button text='Show'/><button text='Idle'/>" OPEN,
                                     "<button text='Show' go='.Second'/><button text='Idle'/>" OPEN, lines),
                     SPOOR_HEALTH_REPAIRED);
    assert_sent(app, "launch; tap text=\"Show\"; tap text=\"Next\"; ");
    assert_said(app, "step 4: passed over: ");
}

static void an_idle_step_is_missed_unless_a_lost_one_took_it_away(void **state)
{
    TestApp *app = *state;
    const char *was = "<button text='Hide'/><button text='Idle'/>" OPEN;
    const char *hiding =
        "<button text='Hide'>" COUNT_TAP "</button><button text='Idle' if='taps == 0'/>" OPEN;
    const char *lines = "tap text=Hide\ntap text=Idle\ntap text=Open";
    assert_int_equal(replay_explored(app, was, hiding, lines), SPOOR_HEALTH_INTACT);
    assert_sent(app, "launch; tap text=\"Hide\"; tap text=\"Open\"; ");
    assert_int_equal(replay_explored(app, was, "<button text='Hide'/>" OPEN, lines), SPOOR_HEALTH_DIVERGED);
}

#define SECOND(pay) \
    MAIN(OPEN) \
    "<activity name='.Second'><button text='Pay'" pay "/><button text='Next' go='.Main'/></activity>"

static void going_back_does_not_repeat_a_step_that_seemed_idle(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path = record_on(app, SECOND(""), "tap text=Open\ntap text=Pay\ntap text=Next");
    replay_on(app, SECOND(" go='.Main'"), path);
    assert_sent(app,
                "launch; tap text=\"Open\"; tap text=\"Pay\" once; tap text=\"Open\"; tap text=\"Next\"; ");
    assert_said(app, "step 3: not sent a second time");
}

static void a_tap_that_changes_its_page_is_held_and_not_repeated(void **state)
{
    TestApp *app = *state;
    const char *was = "<text text='Count {taps}'/>" OPEN;
    const char *is = "<text text='Count {taps}'/><button text='Open'>" COUNT_TAP
                     "<on event='long-tap' go='.Second'/></button>";
    assert_int_equal(replay_explored(app, was, is, OPEN_AND_NEXT), SPOOR_HEALTH_REPAIRED);
    assert_sent(app, "launch; tap text=\"Open\"; long-tap text=\"Open\"; tap text=\"Next\"; ");
}

#define SEARCH(taps) \
    "<text text='Notes'/><text text='Milk'/><text text='Eggs'/>" OPEN \
    "<button text='Search' if='taps != " taps "'>" COUNT_TAP "</button><field id='query' if='taps == " taps \
    "'/>"

static void a_lost_tap_that_opens_a_search_is_sent_again(void **state)
{
    TestApp *app = *state;
    assert_int_equal(replay_changed(app, SEARCH("1"), SEARCH("2"), "tap text=Search\ntype id=query milk"),
                     SPOOR_HEALTH_INTACT);
    assert_int_equal(test_count(app->sent, "Search"), 2);
}

#define ROWS(last) "<list id='all'><row id='row' text='Ann'/><row id='row' text='" last "'/></list>"

static void an_idle_step_on_a_row_that_is_gone_is_passed_over(void **state)
{
    TestApp *app = *state;
    const char *lines = "tap text=Bob\ntap text=Open";
    assert_int_equal(replay_explored(app, OPEN ROWS("Bob"), OPEN ROWS("Carol"), lines),
                     SPOOR_HEALTH_REPAIRED);
    assert_sent(app, "launch; tap text=\"Open\"; ");
    assert_int_equal(replay_changed(app, OPEN ROWS("Bob"), OPEN ROWS("Carol"), lines), SPOOR_HEALTH_DIVERGED);
}

static void later_attempts_leave_out_a_lost_step_that_cannot_be_undone(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path =
        record_on(app, MAIN("<button text='Leave'/>" OPEN) REST, "tap text=Leave\n" OPEN_AND_NEXT);
    test_path_credit_explorer(path);
    test_app_install(app, MAIN("<button text='Leave'>" COUNT_TAP "</button><image if='taps > 0' desc='Gone'/>"
                               "<button text='Open' if='taps == 0' go='.Second'/>") REST);
    SpoorVerdict verdict = test_app_replay(app, path, (SpoorReplaySettings){.times = 3});
    assert_int_equal(verdict.matched, 2);
    assert_int_equal(verdict.health, SPOOR_HEALTH_DIVERGED);
    assert_int_equal(test_count(app->sent, "Leave"), 1);
}

static void typing_that_was_lost_when_recorded_may_work(void **state)
{
    TestApp *app = *state;
    g_autoptr(SpoorPath) path =
        record_on(app, MAIN("<field id='name'/>"), "type id=name Ann\ntype id=name Bob");
    SpoorHints *lost = &((SpoorEvent *)path->events->pdata[2])->hints;
    lost->effect = SPOOR_EFFECT_NONE;
    lost->after.content = lost->before.content;
    assert_int_equal(replay_on(app, MAIN("<field id='name'/>"), path), SPOOR_HEALTH_INTACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(the_same_build_needs_no_recovery),
        app_test(coordinates_are_scaled_to_the_display),
        app_test(another_name_is_another_thing),
        app_test(a_late_screen_is_waited_for),
        app_test(a_lost_step_is_sent_again),
        app_test(a_dead_step_is_sent_three_times),
        app_test(a_step_marked_once_is_sent_once),
        app_test(a_tap_that_was_lost_when_recorded_is_not_doubled),
        app_test(what_a_tap_lost_in_the_recording_opens_is_closed),
        app_test(a_save_that_was_lost_in_the_recording_is_not_made),
        app_test(a_menu_that_a_lost_tap_now_leaves_is_opened_again),
        app_test(a_lost_tap_on_a_folder_is_sent_again),
        app_test(a_tap_lost_in_the_recording_may_do_a_later_steps_work),
        app_test(an_idle_step_is_missed_unless_a_lost_one_took_it_away),
        app_test(going_back_does_not_repeat_a_step_that_seemed_idle),
        app_test(a_tap_that_changes_its_page_is_held_and_not_repeated),
        app_test(a_lost_tap_that_opens_a_search_is_sent_again),
        app_test(an_idle_step_on_a_row_that_is_gone_is_passed_over),
        app_test(later_attempts_leave_out_a_lost_step_that_cannot_be_undone),
        app_test(typing_that_was_lost_when_recorded_may_work),
        app_test(a_new_permission_is_granted),
        app_test(an_absent_optional_step_is_passed_over),
        app_test(a_row_further_down_is_scrolled_to),
        app_test(a_wrong_screen_is_backed_out_of),
        app_test(a_tap_that_led_elsewhere_is_repeated_only_if_it_may_have_been_held),
        app_test(a_tap_that_changed_data_and_led_elsewhere_is_not_repeated),
        app_test(a_page_that_opens_late_gets_one_tap),
        app_test(a_lost_tap_is_noticed_beside_a_clock),
        app_test(an_app_that_back_has_left_is_brought_back),
        app_test(the_explorers_tap_is_tried_as_a_long_press),
        app_test(a_renamed_widget_is_repaired),
        app_test(another_last_screen_is_a_divergence),
        app_test(only_a_crashs_path_goes_on_from_a_later_step),
        app_test(a_recorded_crash_in_mid_path_is_walked_past),
        app_test(a_path_from_mid_run_takes_the_known_way_to_its_start),
        app_test(a_crash_in_a_rule_on_the_known_way_ends_the_walk),
        app_test(a_button_that_now_does_something_else_is_not_tapped),
        app_test(a_button_that_says_the_same_in_other_words_is_tapped),
        app_test(a_step_in_a_list_goes_by_its_rows_label),
        app_test(a_recorded_index_never_picks_another_row),
        app_test(a_slow_step_that_opens_no_page_is_sent_once),
        app_test(a_forms_button_is_sent_once_wherever_it_leads),
        app_test(ok_is_not_given_to_a_new_and_harmful_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
