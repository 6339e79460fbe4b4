/* Whether each parser's cost grows with its input, and no faster: the CPU time of a sample grown to 30 KB,
 * 300 KB and 3 MB. Run it from the top of the source, or set SPOOR_SOURCE. Arguments pick parsers by name. */
#include <stdio.h>
#include <time.h>

#include "tests/fuzz/targets.h"

enum {
    SMALLEST_BYTES = 30000,
    SIZES = 3,
    TRIALS = 3,
};

/* Each copy has its own number in place of 777777, so that its names are new. */
static void append_copy(GString *out, const char *part, gsize length, int copy)
{
    static const char mark[] = "777777";
    g_autofree char *number = g_strdup_printf("%d", 100000 + copy);
    g_string_append_len(out, part, (gssize)length);
    char *end = out->str + out->len;
    for (char *at = end - length; (at = memmem(at, end - at, mark, strlen(mark))) != NULL; at += strlen(mark))
        memcpy(at, number, sizeof mark - 1);
}

static GBytes *grow(const FuzzTarget *target, gsize wanted)
{
    g_autoptr(GBytes) sample = fuzz_sample(target);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(sample, &size);
    const char *end = bytes + size;
    const char *from = memmem(bytes, size, target->repeat_from, strlen(target->repeat_from));
    const char *until = target->repeat_until != NULL
                            ? memmem(from, end - from, target->repeat_until, strlen(target->repeat_until))
                            : end;
    GString *out = g_string_new_len(bytes, from - bytes);
    for (int copy = 0; out->len < wanted; copy++)
        append_copy(out, from, until - from, copy);
    return g_string_free_to_bytes(g_string_append_len(out, until, end - until));
}

static double least_ms(const FuzzTarget *target, GBytes *input)
{
    double least = G_MAXDOUBLE;
    for (int trial = 0; trial < TRIALS; trial++) {
        clock_t start = clock();
        if (!target->read(input))
            g_error("%s refused its grown sample", target->name);
        double ms = (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
        least = MIN(least, ms);
    }
    return least;
}

int main(int argc, char **argv)
{
    fuzz_prepare();
    printf("%-18s %10s %18s %18s\n", "parser", "30 KB", "300 KB", "3 MB");
    for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++) {
        bool is_wanted = argc == 1 || g_strv_contains((const char *const *)argv + 1, target->name);
        if (!is_wanted || target->repeat_from == NULL)
            continue;
        printf("%-18s", target->name);
        double before = 0;
        gsize bytes = SMALLEST_BYTES;
        for (int size = 0; size < SIZES; size++, bytes *= 10) {
            g_autoptr(GBytes) input = grow(target, bytes);
            double ms = least_ms(target, input);
            printf(" %7.1f ms", ms);
            if (size > 0)
                printf(" (%4.1fx)", ms / before);
            before = ms;
            fflush(stdout);
        }
        printf("\n");
    }
    return 0;
}
