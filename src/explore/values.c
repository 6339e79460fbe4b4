#include "explore/values.h"

#include "screen/field.h"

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

const char *spoor_value_fitting(const SpoorWidget *field, guint variant)
{
    return values[spoor_field_kind(field)][variant % 2];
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
