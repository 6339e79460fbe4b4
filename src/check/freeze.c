/* The app stops answering for seconds, and Android reports no ANR. */
#include "check/inspection.h"
#include "path/words.h"

enum {
    SHORTEST_MS = 3000
};

void spoor_check_freeze(const SpoorInspection *inspection, GPtrArray *findings)
{
    int frozen_ms = spoor_device_take_freeze(inspection->device);
    const SpoorStep *step = spoor_watch_last_step(inspection->watch);
    /* A cold start may take that long. */
    if (frozen_ms < SHORTEST_MS || step == NULL || step->event->verb == SPOOR_VERB_LAUNCH ||
        !step->ends_in_app)
        return;
    for (guint i = 0; i < findings->len; i++)
        if (spoor_finding_is_crash(findings->pdata[i]))
            return;
    const SpoorEvent *event = step->event;
    const char *verb = spoor_verb_spec(event->verb)->name;
    SpoorSelector in_any_row = event->selector;
    in_any_row.in = NULL;
    in_any_row.has_index = false;
    g_autofree char *target = spoor_selector_format(&in_any_row);
    g_autofree char *kind_of_target = spoor_check_without_digits(target);
    /* Where every row opens one slow activity, that activity is the cause. */
    g_autofree char *cause = event->hints.effect == SPOOR_EFFECT_ACTIVITY
                                 ? g_strdup(step->after->activity)
                                 : g_strjoin("\n", step->after->activity, verb, kind_of_target, NULL);
    g_autofree char *place = spoor_check_place(step->before);
    spoor_check_add(inspection, findings, "freeze", cause, NULL, "no answer for %d s after %s%s%s%s",
                    frozen_ms / 1000, verb, *target != '\0' ? " " : "", target, place);
}
