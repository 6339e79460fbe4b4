#include "tui/panes/track.h"

#include "library/pages.h"
#include "library/pictures.h"
#include "library/runs.h"
#include "library/target.h"
#include "screen/activity.h"
#include "tui/panes/steps.h"
#include "tui/panes/wireframe.h"
#include "tui/shell/live.h"
#include "tui/shell/notices.h"
#include "tui/shell/view.h"
#include "tui/term/picture.h"

static void clear(SpoorTrack *track)
{
    g_free(track->target);
    g_clear_pointer(&track->path, spoor_path_free);
    g_clear_pointer(&track->picture, spoor_picture_unref);
}

SPOOR_UI_STATE(SpoorTrack, track_of, NULL, clear)

const SpoorTrack *spoor_track(SpoorUi *ui)
{
    return track_of(ui);
}

void spoor_track_show_run(SpoorUi *ui, const char *target, gint64 run, int count)
{
    SpoorTrack *track = track_of(ui), old = *track;
    if (g_strcmp0(target, old.target) != 0)
        spoor_pane_rewind(spoor_pane_of(ui, &spoor_steps_pane));
    *track = (SpoorTrack){.target = g_strdup(target), .run = run, .count = count};
    if (target != NULL && !spoor_target_finding_id(target, &track->finding))
        track->finding = 0;
    clear(&old);
    spoor_steps_forget(ui);
}

void spoor_track_show_path(SpoorUi *ui, const char *target)
{
    spoor_track_show_run(ui, target, 0, 0);
    g_autoptr(GError) error = NULL;
    SpoorPath *path = target != NULL ? spoor_library_target(spoor_ui_library(ui), target, &error) : NULL;
    spoor_notify_error(ui, error);
    track_of(ui)->path = path;
    track_of(ui)->count = path != NULL ? (int)path->events->len : 0;
}

/* Takes `subject`. NULL if it has none. */
static SpoorPicture *read_picture(SpoorUi *ui, const char *package, char *subject)
{
    g_autoptr(GBytes) png = spoor_library_picture(spoor_ui_library(ui), package, subject, NULL);
    g_free(subject);
    return png != NULL ? spoor_picture_read(png, G_MAXINT) : NULL;
}

void spoor_track_show_finding_picture(SpoorUi *ui, const char *package, const char *signature)
{
    track_of(ui)->picture = read_picture(ui, package, spoor_subject_finding(signature));
}

/* The UI's own catalogue, to tell the page of a recorded screen, and the last picture that it led to. */
typedef struct {
    SpoorPageBook book;
    guint64 digest;
    SpoorPicture *picture; /* nullable */
} Album;

static void album_clear(Album *album)
{
    g_clear_pointer(&album->book.pages, spoor_pages_free);
    g_clear_pointer(&album->picture, spoor_picture_unref);
}

SPOOR_UI_STATE(Album, album_of, NULL, album_clear)

static SpoorPicture *page_picture(SpoorUi *ui, SpoorScreen *screen)
{
    Album *album = album_of(ui);
    if (album->picture != NULL && album->digest == screen->digest)
        return album->picture;
    const char *package = g_intern_string(screen->package);
    if (album->book.package != package) {
        album_clear(album);
        album->book = (SpoorPageBook){spoor_ui_library(ui), package, spoor_pages_new()};
    }
    spoor_page_book_read(&album->book, NULL);
    g_clear_pointer(&album->picture, spoor_picture_unref);
    album->digest = screen->digest;
    album->picture = read_picture(
        ui, package, spoor_subject_page(spoor_pages_place(album->book.pages, screen, NULL, NULL)->key));
    return album->picture;
}

/* A finding's own picture gives way to the screens of its steps while those are walked. */
static bool shows_finding(SpoorUi *ui)
{
    return spoor_track(ui)->picture != NULL && !spoor_view_has_focus(ui, &spoor_steps_pane);
}

const SpoorEvent *spoor_track_event(SpoorUi *ui)
{
    const SpoorTrack *track = spoor_track(ui);
    int index = MIN(spoor_pane_of(ui, &spoor_steps_pane)->cursor, track->count - 1);
    if (index < 0)
        return NULL;
    if (track->path != NULL)
        return track->path->events->pdata[index];
    const SpoorStep *step = spoor_steps_get(ui, track->run, index + 1);
    return step != NULL ? step->event : NULL;
}

static int count_rows(SpoorUi *ui)
{
    return spoor_track(ui)->count;
}

static void write_row(SpoorUi *ui, int index, GString *line)
{
    const SpoorTrack *track = spoor_track(ui);
    const SpoorPane *pane = spoor_pane_of(ui, &spoor_steps_pane);
    if (track->path == NULL) {
        spoor_steps_add_row(ui, line, track->run, index + 1, pane);
        return;
    }
    const SpoorEvent *event = track->path->events->pdata[index];
    const SpoorHints *hints = &event->hints;
    spoor_line_add(line, SPOOR_STYLE_FAINT, "%4d  ", index + 1);
    spoor_steps_add_event(line, event, spoor_pane_cell(pane, CLAMP(pane->area.width * 11 / 20, 28, 56)));
    if (hints->effect == SPOOR_EFFECT_FAILURE)
        spoor_line_add(line, SPOOR_STYLE_BAD, "→ fails");
    else if (hints->after.activity != NULL && g_strcmp0(hints->after.activity, hints->before.activity) != 0)
        spoor_line_add(line, SPOOR_STYLE_FAINT, "→ %s", spoor_activity_short(hints->after.activity));
}

static void write_caption(SpoorUi *ui, GString *line)
{
    const SpoorTrack *track = spoor_track(ui);
    if (track->target != NULL)
        spoor_line_add(line, SPOOR_STYLE_PLAIN, "%s", track->target);
    if (track->path != NULL)
        spoor_line_add(line, SPOOR_STYLE_FAINT, ", reset %s", spoor_reset_name(track->path->reset));
    else if (track->finding != 0 && track->count > 0)
        spoor_line_add(line, SPOOR_STYLE_FAINT, ", in run %" G_GINT64_FORMAT, track->run);
    int first = 0, last = 0;
    spoor_pane_range(spoor_pane_of(ui, &spoor_steps_pane), &first, &last);
    if (spoor_pane_of(ui, &spoor_steps_pane)->anchor >= 0)
        spoor_line_add(line, SPOOR_STYLE_ACCENT, ", %d-%d selected", first + 1, last + 1);
}

const SpoorPaneOps spoor_steps_pane = {
    .title = "Steps", .empty = "No steps.", .count = count_rows, .row = write_row, .caption = write_caption};

/* The screen that a step acts on; for a launch, the one that it brings up. */
static const SpoorSighting *sighting_of(const SpoorEvent *event)
{
    bool shows_result = event->verb == SPOOR_VERB_LAUNCH || event->hints.before.digest == 0;
    return shows_result ? &event->hints.after : &event->hints.before;
}

static void draw_recorded(SpoorUi *ui, SpoorArea inside)
{
    if (shows_finding(ui)) {
        spoor_picture_draw(inside, spoor_track(ui)->picture);
        return;
    }
    const SpoorEvent *event = spoor_track_event(ui);
    g_autoptr(SpoorScreen) screen =
        event != NULL ? spoor_library_screen(spoor_ui_library(ui), sighting_of(event)->digest) : NULL;
    SpoorPicture *picture = screen != NULL && spoor_live_shows_pictures(ui) ? page_picture(ui, screen) : NULL;
    if (picture != NULL) {
        spoor_picture_draw(inside, picture);
    } else if (screen != NULL) {
        const SpoorWidget *target = spoor_selector_is_empty(&event->selector)
                                        ? NULL
                                        : spoor_locate(screen, &event->selector, &event->hints.widget).widget;
        spoor_wireframe_draw(inside, screen, target, SPOOR_STYLE_RANGE);
        if (spoor_live_shows_pictures(ui))
            spoor_line_draw_bar(inside.x, inside.y + inside.height - 1, inside.width, " No picture is kept",
                                SPOOR_STYLE_RANGE);
    } else if (event != NULL) {
        spoor_line_draw(inside.x + 1, inside.y, inside.width - 1, "None was recorded.");
    }
}

static void write_recorded_caption(SpoorUi *ui, GString *line)
{
    const SpoorEvent *event = spoor_track_event(ui);
    const char *activity = event != NULL && !shows_finding(ui) ? sighting_of(event)->activity : NULL;
    spoor_line_add(line, SPOOR_STYLE_STRONG, " %s",
                   activity != NULL ? spoor_activity_short(activity) : "Screen");
}

const SpoorPaneOps spoor_recorded_pane = {
    .is_picture = true, .draw = draw_recorded, .caption = write_recorded_caption};
