#include "path/finding.h"

#include <string.h>

#include "base/hash.h"
#include "base/text.h"

static const char *const crash_kinds[] = {"java", "native", "anr", "died"};

/* The addresses of all its strings, as an initialiser. */
#define STRINGS_OF(finding) \
    { \
        &(finding)->kind, &(finding)->title, &(finding)->signature, &(finding)->family, \
            &(finding)->activity, &(finding)->message, &(finding)->details, &(finding)->log, \
            &(finding)->crash.process, &(finding)->crash.exception, &(finding)->crash.root_cause, \
            &(finding)->crash.frame \
    }

void spoor_finding_set(char **field, const char *text)
{
    char *copy = g_utf8_make_valid(text != NULL ? text : "", -1);
    g_free(*field);
    *field = copy;
}

SpoorFinding *spoor_finding_new(const char *kind, const char *title, const char *signature)
{
    SpoorFinding *finding = g_new0(SpoorFinding, 1);
    char **strings[] = STRINGS_OF(finding);
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++)
        *strings[i] = g_strdup("");
    spoor_finding_set(&finding->kind, kind);
    spoor_finding_set(&finding->title, title);
    spoor_finding_set(&finding->signature, signature);
    spoor_finding_set(&finding->family, signature);
    return finding;
}

SpoorFinding *spoor_finding_copy_identity(const SpoorFinding *finding)
{
    return finding != NULL ? spoor_finding_new(finding->kind, finding->title, finding->signature) : NULL;
}

/* Without what is plainly data: quoted text, addresses, and words with a digit. */
static guint64 hash_words(const SpoorFinding *finding)
{
    g_autoptr(GRegex) data = g_regex_new("\"[^\"]*+\"|'[^']*+'|\\S*?[\\d/@]\\S*+|\\s", 0, 0, NULL);
    g_autofree char *start =
        g_utf8_substring(finding->message, 0, MIN(g_utf8_strlen(finding->message, -1), 300));
    g_autofree char *words = g_regex_replace_literal(data, start, -1, 0, "", 0, NULL);
    return spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, finding->family), words);
}

bool spoor_finding_is_same_bug(const SpoorFinding *a, const SpoorFinding *b)
{
    bool has_place = spoor_finding_is(a, SPOOR_FAILURE_JAVA) || spoor_finding_is(a, SPOOR_FAILURE_NATIVE);
    return !has_place || strcmp(a->crash.frame, b->crash.frame) == 0 || hash_words(a) == hash_words(b);
}

char *spoor_finding_variant(const SpoorFinding *finding)
{
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", hash_words(finding));
}

bool spoor_finding_matches(const SpoorFinding *found, const SpoorFinding *expected)
{
    if (found == NULL || expected == NULL)
        return false;
    /* The other library may have met the bugs of this family in another order. */
    g_autofree char *variant = spoor_finding_variant(found);
    bool was_first_there =
        strcmp(found->family, expected->signature) == 0 && strcmp(found->title, expected->title) == 0;
    return strcmp(found->signature, expected->signature) == 0 || strcmp(variant, expected->signature) == 0 ||
           was_first_there;
}

void spoor_finding_free(SpoorFinding *finding)
{
    if (finding == NULL)
        return;
    char **strings[] = STRINGS_OF(finding);
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(*strings[i]);
    g_free(finding);
}

const char *spoor_failure_kind_name(SpoorFailureKind kind)
{
    return crash_kinds[kind];
}

bool spoor_failure_kind_parse(const char *name, SpoorFailureKind *kind)
{
    int position = spoor_name_index(crash_kinds, G_N_ELEMENTS(crash_kinds), name);
    if (position >= 0)
        *kind = (SpoorFailureKind)position;
    return position >= 0;
}

bool spoor_finding_is_crash(const SpoorFinding *finding)
{
    SpoorFailureKind kind = SPOOR_FAILURE_JAVA;
    return finding != NULL && spoor_failure_kind_parse(finding->kind, &kind);
}

bool spoor_finding_is(const SpoorFinding *finding, SpoorFailureKind kind)
{
    return finding != NULL && strcmp(finding->kind, crash_kinds[kind]) == 0;
}

const char *spoor_finding_noun(const SpoorFinding *finding)
{
    return spoor_finding_is_crash(finding) ? "crash" : "finding";
}
