/* Where probes go in smali, and how their list and their log are read. */
#include "android/apk/probes.h"
#include "instrument/handlers.h"
#include "instrument/prober.h"
#include "tests/support/check.h"

#define OWN ".class public Lcom/e/Main;\n.source \"Main.java\"\n"

typedef struct {
    char *code; /* on one line, with each probe as <N> */
    GString *list;
    SpoorProbeCounts counts;
} Probed;

static void probed_clear(Probed *probed)
{
    g_free(probed->code);
    g_string_free(probed->list, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Probed, probed_clear)

static Probed probe(const char *smali)
{
    g_autoptr(GHashTable) handlers = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(handlers, (char *)"onClick");
    SpoorProber prober = {
        .package = "com.e", .handlers = handlers, .unit = SPOOR_KOTLIN_UNIT, .list = g_string_new(NULL)};
    g_autofree char *result = spoor_probe_class(&prober, smali);
    g_autoptr(GRegex) hit = g_regex_new("const v\\d+, (\\d+)\\ninvoke-static/range .*->hit.*", 0, 0, NULL);
    char *code = g_strdelimit(g_regex_replace(hit, result, -1, 0, "<\\1>", 0, NULL), "\n", '|');
    return (Probed){code, prober.list, prober.counts};
}

static void copies_each_parameter_down(G_GNUC_UNUSED void **state)
{
    g_auto(Probed) probed =
        probe(OWN ".method public f(J[JLa/J;Z)V\n.registers 7\nreturn-void\n.end method\n");
    assert_contains(probed.code,
                    ".registers 9|move-object/16 v1, v3|move-wide/16 v2, v4|move-object/16 v4, v6|"
                    "move-object/16 v5, v7|move/16 v6, v8|<0>|return-void");
}

static void keeps_probes_where_the_verifier_allows_them(G_GNUC_UNUSED void **state)
{
    g_auto(Probed) probed =
        probe(OWN ".method static f()V\n.registers 1\n"
                  "invoke-static {}, La;->g()I\n.line 1\nmove-result v0\n:cond_0\nconst/4 v0, 1\n"
                  ":try_start_0\n.line 2\nmonitor-enter v0\n.line 3\nconst/4 v0, 0\nthrow v0\n"
                  ":try_end_0\n.line 1\nreturn-void\n"
                  ".line 4\n.annotation runtime La;\nvalue = 1\n.end annotation\n.end method\n");
    assert_contains(probed.code, "move-result v0|:cond_0|<1>|const/4");
    assert_contains(probed.code, ".line 2|monitor-enter v0|.line 3|const/4 v0, 0|<2>|throw v0");
    assert_contains(probed.code, ".line 1|<1>|return-void|.line 4|.annotation runtime La;|value = 1|");
    assert_string_equal(probed.list->str, "@com/e/Main.java\n 1 3\n");
    assert_int_equal(probed.counts.skipped, 2);
}

static void counts_a_method_with_too_many_registers(G_GNUC_UNUSED void **state)
{
    g_auto(Probed) probed = probe(OWN ".method static f()V\n.registers 256\nreturn-void\n.end method\n"
                                      ".method abstract g()V\n.end method\n");
    assert_contains(probed.code, ".registers 256|return-void");
    assert_int_equal(probed.counts.methods, 0);
    assert_int_equal(probed.counts.skipped, 1);
}

static void probes_only_the_handlers_of_a_library(G_GNUC_UNUSED void **state)
{
    g_auto(Probed) probed =
        probe(".class Landroidx/Bar;\n.source \"Bar.java\"\n"
              ".method onClick(Landroid/view/View;)V\n.registers 2\n.line 1\nreturn-void\n.end method\n"
              ".method draw()V\n.registers 1\n.line 2\nreturn-void\n.end method\n");
    assert_contains(probed.code, "const-string v2, \" androidx.Bar.onClick\"");
    assert_contains(probed.code, "draw()V|.registers 1|");
    assert_null(strchr(probed.code, '<'));
    assert_int_equal(probed.counts.handlers, 1);
}

static void leaves_out_the_lines_that_kotlin_inlined(G_GNUC_UNUSED void **state)
{
    g_auto(Probed) probed =
        probe(".class La/MainKt;\n.source \"Main.kt\"\nvalue = \"SMAP\\n*L\\n1#1,20:1\\n\"\n"
              ".method static f()V\n.registers 1\n.line 21\nconst/4 v0, 1\n.line 20\nreturn-void\n"
              ".end method\n");
    assert_string_equal(probed.list->str, "@a/Main.kt\n 20\n");
}

static void counts_each_line_once(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorProbes) probes = spoor_probes_new("@a/A.java\n 5 6\n 6\n\n@a/B.java\n 5\n");
    g_autoptr(GString) fresh = g_string_new(NULL);
    spoor_probes_read_log(probes, "0\n2\n17 a.A.onClick\n4\n2\n8\n-1\n", fresh);
    assert_string_equal(fresh->str, "0\n2\n4\n");
    g_autofree char *text = spoor_code_counts_describe(spoor_probes_counts(probes));
    assert_string_equal(text, "33.3% of 3 lines, 25.0% of 4 methods");
    assert_null(spoor_probes_new(""));
}

static void takes_lambdas_with_no_result_for_handlers(G_GNUC_UNUSED void **state)
{
    g_auto(Probed) probed =
        probe(OWN ".method invoke()Ljava/lang/Object;\n.registers 1\ninvoke-static {}, "
                  "Lcom/e/A;->f()Lkotlin/Unit;\n.end method\n"
                  ".method invoke(Ljava/lang/Object;)Ljava/lang/Object;\n.registers 2\nsget-object v0, "
                  "Lkotlin/Unit;->INSTANCE:Lkotlin/Unit;\n.end method\n"
                  ".method getValue()Ljava/lang/Object;\n.registers 1\nsget-object v0, "
                  "Lcom/e/A;->a:Lcom/e/A;\n.end method\n");
    assert_int_equal(probed.counts.handlers, 2);
    assert_null(strstr(probed.code, "Main.getValue"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_each_parameter_down),
        cmocka_unit_test(keeps_probes_where_the_verifier_allows_them),
        cmocka_unit_test(counts_a_method_with_too_many_registers),
        cmocka_unit_test(probes_only_the_handlers_of_a_library),
        cmocka_unit_test(leaves_out_the_lines_that_kotlin_inlined),
        cmocka_unit_test(counts_each_line_once),
        cmocka_unit_test(takes_lambdas_with_no_result_for_handlers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
