#include "graph/naming.h"

#include <string.h>

#include "base/text.h"
#include "screen/activity.h"
#include "screen/label.h"
#include "screen/meaning.h"
#include "screen/title.h"
#include "screen/widget.h"

enum {
    MAX_NAME_CHARS = 32,
    SHORTEST_WORD = 4, /* an obfuscator's names are shorter */
};

/* "Contact info" for ContactInfoUI or row_contact_info. "" if nothing is left. Caller frees. */
static char *words_of(const char *identifier)
{
    static const char *const noise[] = {
        "activity", "ui",   "screen", "page",   "fragment", "row",     "item",      "layout", "view", "btn",
        "button",   "root", "cell",   "card",   "list",     "image",   "container", "icon",   "text", "tv",
        "iv",       "ll",   "rl",     "action", "fab",      "content", "main",      NULL};
    g_autoptr(GRegex) hump = g_regex_new("[a-z0-9](?=[A-Z])|[A-Z](?=[A-Z][a-z])", 0, 0, NULL);
    g_autofree char *spaced = g_regex_replace(hump, identifier, -1, 0, "\\0 ", 0, NULL);
    g_auto(GStrv) words = g_strsplit_set(spaced, " _-.$:", -1);
    GString *name = g_string_new(NULL);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *small = g_ascii_strdown(*word, -1);
        if (*small == '\0' || g_strv_contains(noise, small))
            continue;
        bool is_acronym = g_ascii_isupper((*word)[1]);
        g_string_append_printf(name, "%s%s", name->len > 0 ? " " : "", is_acronym ? *word : small);
    }
    name->str[0] = g_ascii_toupper(name->str[0]);
    return g_string_free(name, FALSE);
}

/* The part of a label that lasts: "Inbox" of "Inbox (3)", and "Notes" of "Notes: Food". "" for a date, a
 * time, an amount or running text. Caller frees. */
static char *name_in(const char *label)
{
    g_autoptr(GRegex) trimmings = g_regex_new(
        "^[\\p{S}\\p{Co}]*\\s|[:：](\\s.*)?$|：.+|[(（]\\d+\\+?[)）]\\s*$|\\s[\\p{S}\\p{Co}]+$", 0, 0, NULL);
    g_autofree char *name = g_strstrip(g_regex_replace_literal(trimmings, label, -1, 0, "", 0, NULL));
    bool is_data =
        g_regex_match_simple("\\n|^/|^\\d+\\s|\\d[:/-]\\d|\\d[.,]\\d\\d|\\d{4}|['’]\\d\\d", name, 0, 0);
    bool fits = spoor_label_is_wording(name) && g_utf8_strlen(name, -1) <= MAX_NAME_CHARS;
    return g_strdup(fits && !is_data ? name : "");
}

static char *name_in_id(const SpoorWidget *widget)
{
    g_autofree char *words = words_of(widget != NULL ? spoor_widget_stable_id(widget) : "");
    return name_in(strlen(words) >= SHORTEST_WORD && strpbrk(words, G_CSET_DIGITS) == NULL ? words : "");
}

/* "OK" and "Back" say nothing of where they lead. */
static bool tells_nothing(const SpoorWidget *widget)
{
    return spoor_widget_meanings(widget) &
           (SPOOR_MEANINGS(EXIT) | SPOOR_MEANINGS(YES) | SPOOR_MEANINGS(DECLINE));
}

static char *first_words(const SpoorScreen *screen, const SpoorWidget *skipped, bool of_buttons)
{
    for (const SpoorWidget *widget = screen->widgets; widget < screen->widgets + screen->count; widget++) {
        if (widget == skipped || !spoor_widget_is_part_of_page(widget) || spoor_widget_is_editable(widget) ||
            spoor_widget_is_in_list(widget) || tells_nothing(widget) ||
            (!of_buttons && spoor_widget_touch_owner(widget) != NULL))
            continue;
        g_autofree char *name = name_in(widget->text);
        if (*name != '\0')
            return g_steal_pointer(&name);
    }
    return g_strdup("");
}

static bool names_activity(const char *heading, const char *activity)
{
    g_autofree char *word = g_ascii_strdown(heading, (gssize)strcspn(heading, " "));
    g_autofree char *name = g_ascii_strdown(spoor_activity_short(activity), -1);
    return strlen(word) >= SHORTEST_WORD && strstr(name, word) != NULL;
}

/* Adds `name`, or "`above` › `name`". `above` is nullable. */
static void add(GStrvBuilder *names, const char *above, const char *name)
{
    if (*name == '\0' || (above != NULL && (*above == '\0' || strcmp(above, name) == 0)))
        return;
    g_autofree char *whole = above != NULL ? g_strconcat(above, " › ", name, NULL) : g_strdup(name);
    g_autofree char *printable = spoor_text_printable(whole);
    g_strv_builder_add(names, printable);
}

/* The first part of the name of the page before, so that names do not grow with the way. Caller frees. */
static char *name_before(const SpoorArrival *arrival)
{
    if (arrival->from == NULL || arrival->starts)
        return g_strdup("");
    const char *name = arrival->from->name, *mark = strstr(name, " › ");
    return g_strndup(name, mark != NULL ? (gsize)(mark - name) : strlen(name));
}

char **spoor_page_names(const SpoorScreen *screen, const SpoorLook *look, const SpoorArrival *arrival,
                        const char *other_title)
{
    const SpoorWidget *title = spoor_screen_title(screen), *tab = spoor_screen_tab(screen);
    const SpoorWidget *tapped = arrival->tapped;
    bool opens_activity = arrival->from == NULL || strcmp(arrival->from->activity, screen->activity) != 0;
    /* The title that a row hands to an activity with controls of its own is data, such as a contact's name.
     */
    bool title_is_data = other_title != NULL;
    title_is_data |= arrival->hands_title && spoor_widget_row(tapped) != NULL && look->frame->len > 1 &&
                     opens_activity && !look->title_is_string &&
                     !names_activity(title->text, screen->activity);
    /* Every row opens this menu, so the one that did first must not name it. */
    bool tapped_is_data = (arrival->held && look->popup) || (title_is_data && arrival->hands_title);
    tapped_is_data |= other_title != NULL && tapped != NULL &&
                      !strstr(other_title, spoor_widget_label(tapped)) &&
                      strstr(look->heading, spoor_widget_label(tapped));
    g_autofree char *of_tab = name_in(tab != NULL ? spoor_widget_label(tab) : "");
    g_autofree char *lasting =
        other_title != NULL ? spoor_titles_common_words(other_title, look->heading) : NULL;
    g_autofree char *of_title = name_in(lasting != NULL                   ? lasting
                                        : title != NULL && !title_is_data ? title->text
                                                                          : "");
    g_autofree char *of_door = name_in(
        tapped != NULL && !tapped_is_data && !tells_nothing(tapped) ? spoor_widget_label(tapped) : "");
    g_autofree char *of_door_id = name_in_id(tapped != NULL && !tells_nothing(tapped) ? tapped : NULL);
    g_autofree char *of_activity = words_of(spoor_activity_short(screen->activity));
    g_autofree char *of_words = first_words(screen, title, false);
    /* Alone, a button's label is the name of the page that it opens. */
    g_autofree char *of_button = first_words(screen, title, true);
    g_autofree char *before = name_before(arrival);
    const char *own = *of_tab != '\0' ? of_tab : of_title;

    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    if (look->is_passing) {
        add(names, NULL, "Loading");
        add(names, of_activity, "Loading");
        return g_strv_builder_end(names);
    }
    if (*of_tab != '\0' || !arrival->keeps_title)
        add(names, NULL, own);
    add(names, own, of_door);
    add(names, before, own);
    add(names, NULL, own);
    if (*own != '\0')
        add(names, of_title, of_tab);
    if (arrival->held && look->popup)
        add(names, before, "Menu");
    if (opens_activity && title_is_data)
        add(names, NULL, of_activity);
    /* Many pages have such a menu, and the one that is met first has no better claim to the name. */
    if (look->popup && tapped != NULL && spoor_widget_means(tapped, SPOOR_MEANING_MENU))
        add(names, before, of_door);
    add(names, NULL, of_door);
    add(names, before, of_door);
    if (opens_activity)
        add(names, NULL, of_activity);
    add(names, NULL, of_door_id);
    add(names, NULL, arrival->starts ? "Home" : "");
    if (title_is_data || look->popup)
        add(names, before, look->popup ? "Dialog" : "Item");
    add(names, NULL, of_words);
    add(names, NULL, of_activity);
    add(names, before, of_button);
    add(names, before, "Page");
    add(names, NULL, of_button);
    add(names, NULL, "Untitled");
    return g_strv_builder_end(names);
}

/* Whether a word may begin or end at `at`. Each character of a script without spaces is a word. */
static bool is_between_words(const char *text, const char *at)
{
    if (at == text || *at == '\0')
        return true;
    gunichar left = g_utf8_get_char(g_utf8_prev_char(at)), right = g_utf8_get_char(at);
    return g_unichar_isspace(left) || g_unichar_isspace(right) || g_unichar_iswide(left) ||
           g_unichar_iswide(right);
}

static bool both_break(const char *a, const char *in_a, const char *b, const char *in_b)
{
    return ((guchar)*in_a & 0xc0) != 0x80 && ((guchar)*in_b & 0xc0) != 0x80 && is_between_words(a, in_a) &&
           is_between_words(b, in_b);
}

char *spoor_titles_common_words(const char *a, const char *b)
{
    const char *a_end = a + strlen(a), *b_end = b + strlen(b);
    gsize head = 0, tail = 0, most = MIN(strlen(a), strlen(b));
    for (gsize n = 1; n <= most && a[n - 1] == b[n - 1]; n++)
        head = both_break(a, a + n, b, b + n) ? n : head;
    for (gsize n = 1; n <= most && *(a_end - n) == *(b_end - n); n++)
        tail = both_break(a, a_end - n, b, b_end - n) ? n : tail;
    g_autofree char *words = head >= tail ? g_strndup(a, head) : g_strdup(a_end - tail);
    g_autofree char *name = name_in(g_strchomp(g_strdelimit(words, ":", ' ')));
    name[0] = g_ascii_toupper(name[0]);
    return g_utf8_strlen(name, -1) >= (g_str_is_ascii(name) ? SHORTEST_WORD : 2) ? g_steal_pointer(&name)
                                                                                 : NULL;
}
