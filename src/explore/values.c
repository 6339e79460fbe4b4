#include "explore/values.h"

#include <string.h>

/* For each kind of field: the likeliest value, and another. A field of no known kind may take digits only. */
static const char *const values[SPOOR_MEANING_TEXT + 1][2] = {
    [SPOOR_MEANING_ONE_TIME_CODE] = {"135790", "1357"},
    [SPOOR_MEANING_PIN] = {"135790", "1357"},
    [SPOOR_MEANING_PASSWORD] = {"Spoor-test1", "Spoor-test1"},
    [SPOOR_MEANING_EMAIL] = {"tester@example.com", "a.b+c@example.org"},
    [SPOOR_MEANING_PHONE] = {"2025550143", "12025550143"},
    [SPOOR_MEANING_URL] = {"https://example.com/", "example.com"},
    [SPOOR_MEANING_DATE] = {"2001-02-03", "02/03/2001"},
    [SPOOR_MEANING_NUMBER] = {"1", "25"},
    [SPOOR_MEANING_MEASURE] = {"25", "1"},
    [SPOOR_MEANING_POSTCODE] = {"10001", "100000"},
    [SPOOR_MEANING_CODE] = {"10001", "100000"},
    [SPOOR_MEANING_YEAR] = {"2001", "2030"},
    [SPOOR_MEANING_TIME] = {"10:30", "23:59"},
    [SPOOR_MEANING_SEARCH] = {"a", "test"},
    [SPOOR_MEANING_ADDRESS] = {"1 Example Street", "Station"},
    [SPOOR_MEANING_CITY] = {"London", "Beijing"},
    [SPOOR_MEANING_USER] = {"spoortester", "spoor_tester2"},
    [SPOOR_MEANING_NAME] = {"Alex", "Sam Tester"},
    [SPOOR_MEANING_TEXT] = {"test", "12"},
};

static bool is_numeric(SpoorMeaning kind)
{
    return kind == SPOOR_MEANING_NUMBER || kind == SPOOR_MEANING_MEASURE || kind == SPOOR_MEANING_YEAR;
}

/* A date as a pattern such as DD.MM.YYYY in `text` spells it. */
static void add_date(GPtrArray *choices, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new("\\b[YMD]{2,4}([-/.][YMD]{2,4}){1,2}\\b", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return;
    g_autofree char *pattern = g_match_info_fetch(match, 0);
    GString *date = g_string_ascii_up(g_string_new(pattern));
    static const char *const parts[][2] = {{"YYYY", "2001"}, {"YY", "30"}, {"MM", "02"}, {"DD", "03"}};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_replace(date, parts[i][0], parts[i][1], 0);
    g_ptr_array_add(choices, g_string_free(date, FALSE));
}

/* A number in a complaint is a bound, of the value or of its length. Two are a range. */
static void add_bounded(GPtrArray *choices, const char *complaint, SpoorMeaning kind)
{
    const char *first = strpbrk(complaint, "0123456789");
    if (first == NULL)
        return;
    char *rest = NULL;
    guint64 bound = g_ascii_strtoull(first, &rest, 10);
    const char *second = strpbrk(rest, "0123456789");
    if (second != NULL)
        bound += (g_ascii_strtoull(second, NULL, 10) - bound) / 2;
    gint place = is_numeric(kind) ? (gint)choices->len : -1;
    bool takes_digits = kind <= SPOOR_MEANING_TIME && kind != SPOOR_MEANING_PASSWORD;
    for (int digits = takes_digits; digits <= 1 && bound > 0 && bound <= 200; digits++)
        g_ptr_array_add(choices, g_strnfill(bound, digits ? '2' : 'a'));
    g_ptr_array_insert(choices, place, g_strdup_printf("%" G_GUINT64_FORMAT, bound + (bound == 0)));
    g_ptr_array_insert(choices, place + (place >= 0), g_strdup_printf("%" G_GUINT64_FORMAT, bound + 1));
}

char *spoor_value_fitting(const SpoorWidget *field, const char *complaint, guint attempt)
{
    g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func(g_free);
    SpoorMeaning kind = spoor_field_kind(field), named = 0;
    if (kind == SPOOR_MEANING_TEXT && g_regex_match_simple("^\\W*[0-9][\\W0-9]*$", field->text, 0, 0))
        kind = SPOOR_MEANING_MEASURE;
    if (complaint != NULL) {
        /* What it calls a number is often a phone's, or the digits that a name must hold. */
        SpoorMeanings meanings = spoor_text_meanings(complaint) & ~SPOOR_MEANING_BIT(kind);
        while (named < SPOOR_MEANING_ADDRESS && !(meanings & SPOOR_MEANING_BIT(named)))
            named++;
        bool corrects = named > SPOOR_MEANING_PASSWORD && named < SPOOR_MEANING_SEARCH &&
                        (kind >= SPOOR_MEANING_SEARCH || !is_numeric(named));
        add_date(choices, complaint);
        add_bounded(choices, complaint, corrects ? named : kind);
        if (corrects)
            g_ptr_array_add(choices, g_strdup(values[named][0]));
        g_ptr_array_add(choices, g_strdup(values[kind][1]));
    }
    add_date(choices, *field->hint != '\0' ? field->hint : field->text);
    g_ptr_array_add(choices, g_strdup(values[kind][0]));
    g_ptr_array_add(choices, g_strdup(values[kind][1]));
    return g_ptr_array_steal_index(choices, attempt % choices->len);
}

#define TEN_TIMES(text) text text text text text text text text text text

const char *spoor_value_awkward(GRand *random, bool ascii_only)
{
    static const char *const ascii[] = {"",
                                        " ",
                                        "0",
                                        "-1",
                                        "1.5",
                                        "99999999999999999999",
                                        "O'Neil \"x\" <b>&%d\\",
                                        TEN_TIMES(TEN_TIMES("abc"))};
    static const char *const others[] = {"Größe 你好 😀", "مرحبا"};
    int count = G_N_ELEMENTS(ascii) + (ascii_only ? 0 : G_N_ELEMENTS(others));
    gsize drawn = g_rand_int_range(random, 0, count);
    return drawn < G_N_ELEMENTS(ascii) ? ascii[drawn] : others[drawn - G_N_ELEMENTS(ascii)];
}
