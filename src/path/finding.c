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
            &(finding)->crash.frame, &(finding)->crash.first_signature, &(finding)->crash.former_signature \
    }

void spoor_finding_set(char **field, const char *text)
{
    spoor_text_take(field, g_utf8_make_valid(text != NULL ? text : "", -1));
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
    g_autofree char *start = spoor_text_start(finding->message, 300);
    g_autofree char *words = g_regex_replace_literal(data, start, -1, 0, "", 0, NULL);
    return spoor_hash_text(spoor_hash_text(SPOOR_HASH_SEED, finding->family), words);
}

/* Where a native crash is in a library of the app that has no symbols. All 0 for any other finding. */
typedef struct {
    guint64 binary;    /* its build id, or else its file */
    guint64 addresses; /* of the top frames */
} Place;

static Place place_of(const SpoorFinding *finding)
{
    enum {
        FRAMES = 3
    };
    Place place = {0};
    const char *offset = strstr(finding->crash.frame, "+0x");
    if (offset == NULL || !spoor_finding_is(finding, SPOOR_FAILURE_NATIVE))
        return place;
    g_autofree char *file = g_regex_escape_string(finding->crash.frame, (int)(offset - finding->crash.frame));
    g_autofree char *pattern =
        g_strdup_printf("pc (?:0x)?0*(\\w+)\\h+(?|\\S*%s.*BuildId: (\\w+)|(\\S*%s))", file, file);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, finding->details, 0, &match);
    for (int i = 0; i < FRAMES && g_match_info_matches(match); i++, g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        place =
            (Place){spoor_hash_text(SPOOR_HASH_SEED, parts[2]), spoor_hash_text(place.addresses, parts[1])};
    }
    /* Unity's form of a frame has the address alone. */
    return place.binary != 0 ? place : (Place){1, spoor_hash_text(SPOOR_HASH_SEED, finding->crash.frame)};
}

static bool signals_differ(const SpoorFinding *a, const SpoorFinding *b)
{
    const char *first = a->crash.exception, *second = b->crash.exception;
    return strcmp(first, second) != 0 && strcmp(first, SPOOR_UNKNOWN_SIGNAL) != 0 &&
           strcmp(second, SPOOR_UNKNOWN_SIGNAL) != 0;
}

bool spoor_finding_is_same_bug(const SpoorFinding *a, const SpoorFinding *b)
{
    bool is_native = spoor_finding_is(a, SPOOR_FAILURE_NATIVE);
    if (!is_native && !spoor_finding_is(a, SPOOR_FAILURE_JAVA))
        return true;
    Place here = place_of(a), there = place_of(b);
    if (is_native &&
        (signals_differ(a, b) || (here.binary == there.binary && here.addresses != there.addresses)))
        return false;
    return strcmp(a->crash.frame, b->crash.frame) == 0 || hash_words(a) == hash_words(b);
}

char *spoor_finding_variant(const SpoorFinding *finding)
{
    guint64 hash = hash_words(finding);
    if (spoor_finding_is(finding, SPOOR_FAILURE_NATIVE))
        hash =
            spoor_hash_number(spoor_hash_text(hash, finding->crash.exception), place_of(finding).addresses);
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", hash);
}

bool spoor_finding_matches(const SpoorFinding *found, const SpoorFinding *expected)
{
    if (found == NULL || expected == NULL)
        return false;
    /* The other library may have met the bugs of this family in another order. */
    g_autofree char *variant = spoor_finding_variant(found);
    bool was_first_there = strcmp(found->title, expected->title) == 0;
    const char *names[] = {found->signature, variant, found->crash.former_signature,
                           was_first_there ? found->crash.first_signature : NULL, NULL};
    return *expected->signature != '\0' && g_strv_contains(names, expected->signature);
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

bool spoor_finding_is_bug(const SpoorFinding *finding)
{
    return finding != NULL && strcmp(finding->kind, SPOOR_KIND_BUG) == 0;
}

const char *spoor_finding_noun(const SpoorFinding *finding)
{
    return spoor_finding_is_crash(finding) ? "crash" : "finding";
}

bool spoor_findings_any_fatal(const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++)
        if (((const SpoorFinding *)findings->pdata[i])->fatal)
            return true;
    return false;
}
