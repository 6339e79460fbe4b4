#include "path/finding.h"

#include <string.h>

#include "base/text.h"

static const char *const crash_kinds[] = {"java", "native", "anr", "died"};

/* The addresses of all its strings, as an initialiser. */
#define STRINGS_OF(finding) \
    { \
        &(finding)->kind, &(finding)->title, &(finding)->signature, &(finding)->activity, \
            &(finding)->message, &(finding)->details, &(finding)->log, &(finding)->crash.process, \
            &(finding)->crash.exception, &(finding)->crash.root_cause, &(finding)->crash.frame \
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
    return finding;
}

SpoorFinding *spoor_finding_copy_identity(const SpoorFinding *finding)
{
    return finding != NULL ? spoor_finding_new(finding->kind, finding->title, finding->signature) : NULL;
}

bool spoor_finding_matches(const SpoorFinding *a, const SpoorFinding *b)
{
    return a != NULL && b != NULL && strcmp(a->signature, b->signature) == 0;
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
