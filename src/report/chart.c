#include "report/chart.h"

#include "library/pages.h"
#include "report/gains.h"
#include "report/html.h"

enum {
    LEFT = 36,
    RIGHT = 26,
    TOP = 18,
    BOTTOM = 26,
    TICK_PIXELS = 70,
    MOST_TICKS_UP = 6,
    MARK_PIXELS = 10, /* marks that gained nothing keep this far apart */
};

typedef struct {
    const SpoorChart *chart;
    gint64 most_x;
    int most_y;
} Plot;

typedef struct {
    gint64 ms;
    const char *name;
} Unit;

static int x_of(const Plot *plot, gint64 value)
{
    return LEFT + (int)(CLAMP(value, 0, plot->most_x) * (plot->chart->width - LEFT - RIGHT) / plot->most_x);
}

static int y_of(const Plot *plot, int value)
{
    return plot->chart->height - BOTTOM - value * (plot->chart->height - TOP - BOTTOM) / plot->most_y;
}

static gint64 reached_at(const Plot *plot, const SpoorPageRecord *page)
{
    return plot->chart->axis == SPOOR_AXIS_TIME ? page->first_ms : page->first_number;
}

static int reached_count(const SpoorSeries *series)
{
    guint count = 0;
    while (count < series->pages->len && ((SpoorPageRecord *)series->pages->pdata[count])->visits > 0)
        count++;
    return (int)count;
}

/* The least of 1, 2, 5, 10, 20 and so on that covers `range` in `ticks` steps. */
static gint64 round_step(gint64 range, int ticks)
{
    static const int factors[] = {1, 2, 5};
    for (gint64 power = 1;; power *= 10)
        for (gsize i = 0; i < G_N_ELEMENTS(factors); i++)
            if (factors[i] * power * ticks >= range)
                return factors[i] * power;
}

static Unit unit_for(const Plot *plot)
{
    static const Unit units[] = {{3600000, " h"}, {60000, " min"}, {1000, " s"}};
    if (plot->chart->axis == SPOOR_AXIS_STEPS)
        return (Unit){.ms = 1, .name = ""};
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
        if (plot->most_x >= 3 * units[i].ms)
            return units[i];
    return (Unit){.ms = 1, .name = " ms"};
}

static void append_axes(GString *out, const Plot *plot)
{
    const SpoorChart *chart = plot->chart;
    int right = chart->width - RIGHT;
    int rise = (int)round_step(plot->most_y, MOST_TICKS_UP);
    for (int value = 0; value <= plot->most_y; value += rise)
        spoor_html(out, "<path class='grid' d='M%d %dH%d'/><text x='%d' y='%d' text-anchor='end'>%d</text>\n",
                   LEFT, y_of(plot, value), right, LEFT - 8, y_of(plot, value) + 4, value);

    Unit unit = unit_for(plot);
    gint64 step = round_step(plot->most_x / unit.ms, (right - LEFT) / TICK_PIXELS);
    for (gint64 value = 0; value * unit.ms <= plot->most_x; value += step)
        spoor_html(
            out,
            "<path class='grid' d='M%d %dv5'/><text x='%d' y='%d' text-anchor='middle'>%" G_GINT64_FORMAT
            "%s</text>\n",
            x_of(plot, value * unit.ms), y_of(plot, 0), x_of(plot, value * unit.ms), chart->height - 6, value,
            value > 0 ? unit.name : "");
}

static void append_marks(GString *out, const Plot *plot, const SpoorSeries *series)
{
    int total = reached_count(series);
    int reached = 0;
    int last_x = -MARK_PIXELS;
    for (guint i = 0; series->gains != NULL && i < series->gains->len; i++) {
        const SpoorGain *gain = series->gains->pdata[i];
        gint64 at = plot->chart->axis == SPOOR_AXIS_TIME ? gain->at_ms : gain->number;
        while (reached < total && reached_at(plot, series->pages->pdata[reached]) <= at)
            reached++;
        if (gain->pages == 0 && x_of(plot, at) - last_x < MARK_PIXELS)
            continue;
        last_x = x_of(plot, at);
        spoor_html(out,
                   "<path class='mark' d='M%d %dm0-5l5 5-5 5-5-5z'><title>Step %d: %s (pages +%d, screens "
                   "+%d)</title></path>\n",
                   last_x, y_of(plot, reached), gain->number, gain->event, gain->pages, gain->screens);
    }
}

static void append_series(GString *out, const Plot *plot, const SpoorSeries *series)
{
    int total = reached_count(series);
    spoor_html(out, "<g class='c%d%s'><path class='curve' d='M%d %d", series->colour,
               series->faint ? " faint" : "", x_of(plot, 0), y_of(plot, 0));
    gint64 end = series->end;
    for (int i = 0; i < total; i++) {
        gint64 at = reached_at(plot, series->pages->pdata[i]);
        spoor_html(out, "H%dV%d", x_of(plot, at), y_of(plot, i + 1));
        end = MAX(end, at);
    }
    spoor_html(out, "H%d'><title>%s: %d</title></path>\n", x_of(plot, end), series->name, total);
    append_marks(out, plot, series);
    g_string_append(out, "</g>\n");
}

void spoor_chart_append(GString *out, const SpoorChart *chart)
{
    Plot plot = {.chart = chart, .most_x = 1, .most_y = 1};
    for (guint i = 0; i < chart->count; i++) {
        const SpoorSeries *series = &chart->series[i];
        int total = reached_count(series);
        gint64 last = total > 0 ? reached_at(&plot, series->pages->pdata[total - 1]) : 0;
        plot.most_x = MAX(plot.most_x, MAX(series->end, last));
        plot.most_y = MAX(plot.most_y, total);
    }

    /* It shrinks to fit while it can still be read, and scrolls beyond that. */
    spoor_html(out,
               "<div class='scroll'><h3>%s</h3>\n"
               "<svg class='chart' viewBox='0 0 %d %d' style='min-width:%dpx' role='img' aria-label='%s'>\n",
               chart->title, chart->width, chart->height, chart->width * 3 / 5, chart->title);
    append_axes(out, &plot);
    for (int faint = 1; faint >= 0; faint--)
        for (guint i = 0; i < chart->count; i++)
            if (chart->series[i].faint == faint)
                append_series(out, &plot, &chart->series[i]);
    g_string_append(out, "</svg></div>\n");
}
