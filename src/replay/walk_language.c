/* Walks a path in another of the app's languages than it was recorded in. */
#include "base/text.h"
#include "replay/walk_private.h"
#include "screen/app_strings.h"
#include "screen/translation.h"

/* Whether `*label` (nullable) is one of the app's strings. Sets `changed` if the screen words it otherwise.
 */
static bool translate(const SpoorWalk *walk, char **label, bool *changed)
{
    GVariant *strings = spoor_session_app(walk->session)->apk->strings;
    SpoorAppString found[SPOOR_MAX_NAMESAKES];
    if (*label == NULL || spoor_app_strings_find(strings, *label, found) == 0)
        return false;
    const char *wording = spoor_screen_wording_of(screen_of(walk), strings, *label);
    if (wording != NULL) {
        spoor_text_set(label, wording);
        *changed = true;
    }
    return true;
}

SpoorLanguageMatch spoor_walk_translate(const SpoorWalk *walk, SpoorEvent *event)
{
    /* A path that began in its own language may be testing a change of language, so it expects to the letter.
     */
    bool is_literal =
        spoor_session_language(walk->session) == SPOOR_LANGUAGE_SAME && spoor_event_only_looks(event);
    if (is_literal || spoor_session_app(walk->session)->apk == NULL || screen_of(walk) == NULL)
        return SPOOR_LANGUAGE_UNKNOWN;
    bool is_string = false, changed = false;
    SpoorSelector *selector = &event->selector;
    for (SpoorPart part = SPOOR_PART_TEXT; part < SPOOR_PART_COUNT; part++)
        if (selector->references[part] == NULL && !(selector->patterns & 1U << part))
            is_string |= translate(walk, &selector->parts[part], &changed);
    is_string |= translate(walk, &event->hints.widget.label, &changed);
    is_string |= translate(walk, &event->hints.widget.near, &changed);
    return changed                        ? SPOOR_LANGUAGE_OTHER
           : is_string && !event->negated ? SPOOR_LANGUAGE_SAME
                                          : SPOOR_LANGUAGE_UNKNOWN;
}
