/* Curves of pages reached, as inline SVG. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SPOOR_AXIS_TIME,
    SPOOR_AXIS_STEPS,
} SpoorAxis;

/* Borrows all. */
typedef struct {
    const char *name;
    int colour; /* from 0 to 7, or 8 for grey */
    bool faint;
    const GPtrArray *pages; /* of SpoorPageRecord, in the order they were reached */
    const GPtrArray *gains; /* of SpoorGain, to mark on the curve; nullable */
    gint64 end;             /* on the axis */
} SpoorSeries;

typedef struct {
    const char *title;
    SpoorAxis axis;
    int width, height;
    const SpoorSeries *series;
    guint count;
} SpoorChart;

void spoor_chart_append(GString *out, const SpoorChart *chart);
