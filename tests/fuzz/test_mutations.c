/* Feeds each parser its sample, truncations of it, and seeded mutations of it. Needs no libFuzzer. */
#include "tests/fuzz/targets.h"
#include "tests/support/check.h"

enum {
    MUTANTS = 1000
};

static void insert(GString *bytes, int at, GRand *random)
{
    static const char *const awkward[] = {
        "\n",
        "\r\n",
        "\"",
        "\\",
        " ",
        "-",
        "99999999999999999999",
        "2147483647",
        "\xff",
        "\xed\xa0\xbd",
        "😀",
        "\033[2J",
        "&#0;",
        "<",
        "{",
        "%s",
        "=",
        "/",
        "(",
        "\xef\xbb\xbf",
    };
    g_string_insert(bytes, at, awkward[g_rand_int_range(random, 0, G_N_ELEMENTS(awkward))]);
}

static void mutate(GString *bytes, GRand *random)
{
    int size = (int)bytes->len;
    int at = g_rand_int_range(random, 0, size);
    int span = g_rand_int_range(random, 1, MIN(size - at, 40) + 1);
    switch (g_rand_int_range(random, 0, 4)) {
    case 0:
        bytes->str[at] = (char)g_rand_int(random);
        break;
    case 1:
        g_string_erase(bytes, at, MIN(span, size - 1));
        break;
    case 2:
        g_string_insert_len(bytes, g_rand_int_range(random, 0, size), bytes->str + at, span);
        break;
    default:
        insert(bytes, at, random);
    }
}

/* The copy has no room to spare, so that ASan sees a read past the end. */
static void feed(const FuzzTarget *target, const char *bytes, gsize size)
{
    g_autoptr(GBytes) input = g_bytes_new(bytes, size);
    target->read(input);
}

static void test_target(void **state)
{
    const FuzzTarget *target = *state;
    g_autoptr(GBytes) sample = fuzz_sample(target);
    assert_true(target->read(sample));

    gsize size = 0;
    const char *bytes = g_bytes_get_data(sample, &size);
    gsize stride = target->repeat_from != NULL ? 1 : 13; /* the others go through a file */
    for (gsize cut = 0; cut < size; cut += stride)
        feed(target, bytes, cut);

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < MUTANTS; i++) {
        g_autoptr(GString) mutant = g_string_new_len(bytes, (gssize)size);
        for (int changes = g_rand_int_range(random, 1, 5); changes > 0; changes--)
            mutate(mutant, random);
        feed(target, mutant->str, mutant->len);
    }
}

int main(void)
{
    fuzz_prepare();
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++) {
        struct CMUnitTest test = {
            .name = target->name, .test_func = test_target, .initial_state = (void *)target};
        g_array_append_val(tests, test);
    }
    return _cmocka_run_group_tests("mutations", (struct CMUnitTest *)tests->data, tests->len, NULL, NULL);
}
