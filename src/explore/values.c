#include "explore/values.h"

#include "base/text.h"
#include "screen/field.h"
#include "screen/widget.h"

typedef struct {
    const char *const phrases[12];
    const char *values[2];
} Sort;

enum {
    SORT_PASSWORD,
    SORT_CODE,
    SORT_EMAIL,
    SORT_PHONE,
    SORT_URL,
    SORT_DATE,
    SORT_NUMBER,
};

/* The first that fits wins, so "email address" is a mail address and "phone number" a phone's. */
static const Sort sorts[] = {
    [SORT_PASSWORD] = {{NULL}, {"Spoor-test1", "Spoor-test1"}},
    [SORT_CODE] = {{"pin", "passcode", "verification", "captcha"}, {"135790", "1357"}},
    [SORT_EMAIL] = {{"email", "e-mail", "mail", "邮箱", "郵箱", "邮件"},
                    {"tester@example.com", "a.b+c@example.org"}},
    [SORT_PHONE] = {{"phone", "mobile", "tel", "telephone", "手机", "手機", "电话", "電話"},
                    {"2025550143", "12025550143"}},
    [SORT_URL] = {{"url", "uri", "website", "link", "server", "host", "网址", "網址", "链接"},
                  {"https://example.com/", "example.com"}},
    [SORT_DATE] = {{"date", "birthday", "birth", "dob", "日期", "生日"}, {"2001-02-03", "02/03/2001"}},
    [SORT_NUMBER] = {{"amount", "price", "number", "count", "quantity", "qty", "age", "金额", "金額", "数量",
                      "年龄"},
                     {"1", "25"}},
    {{"weight", "height", "size", "length", "duration", "minutes", "port", "value", "total"}, {"25", "1"}},
    {{"zip", "postcode", "postal", "code", "邮编"}, {"10001", "100000"}},
    {{"year", "年份"}, {"2001", "2030"}},
    {{"time", "时间", "時間"}, {"10:30", "23:59"}},
    {{"search", "query", "find", "filter", "搜索", "搜尋", "查找"}, {"a", "test"}},
    {{"address", "street", "destination", "地址"}, {"1 Example Street", "Station"}},
    {{"city", "town", "城市"}, {"London", "Beijing"}},
    {{"user", "username", "account", "login", "账号", "帐号", "用户名"}, {"spoortester", "spoor_tester2"}},
    {{"name", "nickname", "姓名", "昵称", "名称"}, {"Alex", "Sam Tester"}},
};

/* android.text.InputType: the class is in the low four bits, and the variation above it. */
static const Sort *sort_by_input_type(const SpoorWidget *field)
{
    const char *attribute = spoor_widget_extra(field, "input-type");
    guint64 type = attribute != NULL ? g_ascii_strtoull(attribute, NULL, 10) & 0xfff : 0;
    if (type == 0x21 || type == 0xd1)
        return &sorts[SORT_EMAIL];
    if (type == 0x11)
        return &sorts[SORT_URL];
    if (type == 0x12)
        return &sorts[SORT_CODE];
    static const Sort *const by_class[16] = {
        [2] = &sorts[SORT_NUMBER], &sorts[SORT_PHONE], &sorts[SORT_DATE]};
    return by_class[type & 0xf];
}

static const Sort *sort_by_clue(const char *clue)
{
    if (spoor_text_names_one_time_code(clue) || spoor_text_mentions(clue, sorts[SORT_CODE].phrases))
        return &sorts[SORT_CODE];
    if (spoor_text_names_password(clue))
        return &sorts[SORT_PASSWORD];
    for (gsize i = SORT_EMAIL; i < G_N_ELEMENTS(sorts); i++)
        if (spoor_text_mentions(clue, sorts[i].phrases))
            return &sorts[i];
    return NULL;
}

static const Sort *sort_of(const SpoorWidget *field)
{
    /* Before Android 8 a hint shows as the text. */
    const char *clues[] = {field->hint, spoor_widget_short_id(field), field->desc, spoor_widget_label(field)};
    const Sort *sort = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(clues) && sort == NULL; i++)
        sort = *clues[i] != '\0' ? sort_by_clue(clues[i]) : NULL;
    return sort != NULL ? sort : sort_by_input_type(field);
}

bool spoor_field_is_secret(const SpoorWidget *field)
{
    const Sort *sort = sort_of(field);
    return (field->flags & SPOOR_WIDGET_PASSWORD) || sort == &sorts[SORT_PASSWORD] ||
           sort == &sorts[SORT_CODE];
}

const char *spoor_value_fitting(const SpoorWidget *field, guint variant)
{
    const Sort *sort = sort_of(field);
    if ((field->flags & SPOOR_WIDGET_PASSWORD) && sort != &sorts[SORT_CODE])
        sort = &sorts[SORT_PASSWORD];
    const char *neighbour = spoor_widget_neighbour_label(field);
    for (gsize i = SORT_EMAIL; i < G_N_ELEMENTS(sorts) && sort == NULL; i++)
        if (spoor_text_mentions(neighbour, sorts[i].phrases))
            sort = &sorts[i];
    /* A field of no known sort may take digits only. */
    return sort != NULL ? sort->values[variant % 2] : variant % 2 == 0 ? "test" : "12";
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
