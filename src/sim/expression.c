#include "sim/expression.h"

#include "base/error.h"
#include "base/limits.h"

/* Bounds the depth of an expression too. */
enum {
    MAX_TOKENS = 256
};

typedef enum {
    LITERAL,
    VARIABLE,
    JOIN,
    CHOOSE,
    NOT,
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    MATCHES,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    LENGTH,
    SIZE,
    HAS,
    AT,
} Operation;

struct SpoorSimExpression {
    Operation operation;
    char *text;
    int slot;
    GRegex *pattern;
    GPtrArray *operands;
};

typedef struct {
    const char *word;
    Operation operation;
    int number; /* an operator's precedence, or a function's count of arguments */
} Word;

enum {
    COMPARISON = 3
};

static const Word operators[] = {
    {"or", OR, 1},       {"and", AND, 2},    {"==", EQUAL, 3}, {"!=", UNEQUAL, 3},  {"<=", AT_MOST, 3},
    {">=", AT_LEAST, 3}, {"<", LESS, 3},     {">", MORE, 3},   {"~", MATCHES, 3},   {"+", ADD, 4},
    {"-", SUBTRACT, 4},  {"*", MULTIPLY, 5}, {"/", DIVIDE, 5}, {"%", REMAINDER, 5},
};

static const Word functions[] = {{"length", LENGTH, 1}, {"size", SIZE, 1}, {"has", HAS, 2}, {"at", AT, 2}};

typedef struct {
    const char *cursor;
    GHashTable *slots;
    int tokens;
    GError **error;
} Parser;

void spoor_sim_expression_free(SpoorSimExpression *expression)
{
    g_free(expression->text);
    g_clear_pointer(&expression->pattern, g_regex_unref);
    g_clear_pointer(&expression->operands, g_ptr_array_unref);
    g_free(expression);
}

static SpoorSimExpression *new_node(Operation operation, char *text)
{
    SpoorSimExpression *node = g_new0(SpoorSimExpression, 1);
    node->operation = operation;
    node->text = text;
    return node;
}

/* Takes `operand`, and passes on the failure if it is NULL. */
static bool add_operand(SpoorSimExpression *node, SpoorSimExpression *operand)
{
    if (operand == NULL)
        return false;
    if (node->operands == NULL)
        node->operands = g_ptr_array_new_with_free_func((GDestroyNotify)spoor_sim_expression_free);
    g_ptr_array_add(node->operands, operand);
    return true;
}

static bool is_name_character(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '.';
}

static void skip_spaces(Parser *parser)
{
    while (g_ascii_isspace(*parser->cursor))
        parser->cursor++;
}

static bool take(Parser *parser, const char *word)
{
    skip_spaces(parser);
    size_t length = strlen(word);
    if (g_ascii_strncasecmp(parser->cursor, word, length) != 0 ||
        (g_ascii_isalpha(word[0]) && is_name_character(parser->cursor[length])))
        return false;
    parser->cursor += length;
    return true;
}

static bool complain(Parser *parser, const char *wanted)
{
    if (*parser->cursor == '\0')
        return spoor_fail(parser->error, SPOOR_ERROR_INPUT, "expected %s at the end", wanted);
    g_autofree char *near = g_utf8_make_valid(parser->cursor, (gssize)strnlen(parser->cursor, 20));
    return spoor_fail(parser->error, SPOOR_ERROR_INPUT, "expected %s before \"%s\"", wanted, near);
}

static bool expect(Parser *parser, const char *word)
{
    return take(parser, word) || complain(parser, word);
}

static SpoorSimExpression *parse_choice(Parser *parser);
static SpoorSimExpression *parse_binary(Parser *parser, int precedence);

static SpoorSimExpression *parse_call(Parser *parser, const char *name)
{
    for (const Word *function = functions; function < functions + G_N_ELEMENTS(functions); function++) {
        if (g_ascii_strcasecmp(name, function->word) != 0)
            continue;
        g_autoptr(SpoorSimExpression) call = new_node(function->operation, NULL);
        for (int i = 1; i <= function->number; i++) {
            if (!add_operand(call, parse_choice(parser)) || !expect(parser, i < function->number ? "," : ")"))
                return NULL;
        }
        return g_steal_pointer(&call);
    }
    return spoor_fail_null(parser->error, SPOOR_ERROR_INPUT,
                           "there is no function %s; there are length, size, has and at", name);
}

static SpoorSimExpression *parse_name(Parser *parser)
{
    const char *start = parser->cursor;
    if (*parser->cursor == '-' && g_ascii_isdigit(parser->cursor[1]))
        parser->cursor++;
    while (is_name_character(*parser->cursor))
        parser->cursor++;
    if (parser->cursor == start) {
        complain(parser, "a variable, a number or a 'text'");
        return NULL;
    }
    g_autofree char *name = g_ascii_strdown(start, parser->cursor - start);
    if (g_ascii_string_to_signed(name, 10, G_MININT64, G_MAXINT64, NULL, NULL) || g_str_equal(name, "true") ||
        g_str_equal(name, "false"))
        return new_node(LITERAL, g_steal_pointer(&name));
    if (take(parser, "("))
        return parse_call(parser, name);

    int slot = GPOINTER_TO_INT(g_hash_table_lookup(parser->slots, name)) - 1;
    if (slot < 0)
        return spoor_fail_null(
            parser->error, SPOOR_ERROR_INPUT,
            "there is no variable %s; declare it with <var>, or put a text in single quotes", name);
    SpoorSimExpression *variable = new_node(VARIABLE, NULL);
    variable->slot = slot;
    return variable;
}

static SpoorSimExpression *parse_operand(Parser *parser)
{
    if (++parser->tokens > MAX_TOKENS)
        return spoor_fail_null(parser->error, SPOOR_ERROR_INPUT,
                               "an expression has more than %d terms; split it", MAX_TOKENS);
    if (take(parser, "not")) {
        g_autoptr(SpoorSimExpression) negation = new_node(NOT, NULL);
        return add_operand(negation, parse_binary(parser, COMPARISON)) ? g_steal_pointer(&negation) : NULL;
    }
    if (take(parser, "(")) {
        g_autoptr(SpoorSimExpression) inner = parse_choice(parser);
        return inner != NULL && expect(parser, ")") ? g_steal_pointer(&inner) : NULL;
    }
    if (!take(parser, "'"))
        return parse_name(parser);
    const char *start = parser->cursor;
    size_t length = strcspn(start, "'");
    parser->cursor += length;
    return expect(parser, "'") ? new_node(LITERAL, g_strndup(start, length)) : NULL;
}

static bool compile_pattern(Parser *parser, SpoorSimExpression *node)
{
    const SpoorSimExpression *pattern = node->operands->pdata[1];
    if (pattern->operation != LITERAL)
        return spoor_fail(parser->error, SPOOR_ERROR_INPUT,
                          "~ needs a pattern in single quotes on its right");
    g_autoptr(GError) failure = NULL;
    node->pattern = g_regex_new(pattern->text, 0, 0, &failure);
    return node->pattern != NULL || spoor_fail(parser->error, SPOOR_ERROR_INPUT, "%s", failure->message);
}

static const Word *take_operator(Parser *parser, int precedence)
{
    for (const Word *word = operators; word < operators + G_N_ELEMENTS(operators); word++) {
        if (word->number >= precedence && take(parser, word->word))
            return word;
    }
    return NULL;
}

static SpoorSimExpression *parse_binary(Parser *parser, int precedence)
{
    g_autoptr(SpoorSimExpression) left = parse_operand(parser);
    const Word *word = NULL;
    while (left != NULL && (word = take_operator(parser, precedence)) != NULL) {
        SpoorSimExpression *node = new_node(word->operation, NULL);
        add_operand(node, left);
        left = node;
        if (!add_operand(node, parse_binary(parser, word->number + 1)) ||
            (word->operation == MATCHES && !compile_pattern(parser, node)))
            return NULL;
    }
    return g_steal_pointer(&left);
}

static SpoorSimExpression *parse_choice(Parser *parser)
{
    SpoorSimExpression *condition = parse_binary(parser, 0);
    if (condition == NULL || !take(parser, "?"))
        return condition;
    g_autoptr(SpoorSimExpression) choice = new_node(CHOOSE, NULL);
    add_operand(choice, condition);
    if (!add_operand(choice, parse_choice(parser)) || !expect(parser, ":") ||
        !add_operand(choice, parse_choice(parser)))
        return NULL;
    return g_steal_pointer(&choice);
}

SpoorSimExpression *spoor_sim_expression_parse(const char *text, GHashTable *slots, GError **error)
{
    Parser parser = {.cursor = text, .slots = slots, .error = error};
    g_autoptr(SpoorSimExpression) expression = parse_choice(&parser);
    skip_spaces(&parser);
    if (expression == NULL || (*parser.cursor != '\0' && !complain(&parser, "an operator")))
        return NULL;
    return g_steal_pointer(&expression);
}

SpoorSimExpression *spoor_sim_template_parse(const char *text, GHashTable *slots, GError **error)
{
    if (strchr(text, '{') == NULL)
        return new_node(LITERAL, g_strdup(text));
    Parser parser = {.cursor = text, .slots = slots, .error = error};
    g_autoptr(SpoorSimExpression) join = new_node(JOIN, NULL);
    while (*parser.cursor != '\0') {
        size_t plain = strcspn(parser.cursor, "{");
        if (plain > 0) {
            add_operand(join, new_node(LITERAL, g_strndup(parser.cursor, plain)));
            parser.cursor += plain;
        } else if (!take(&parser, "{") || !add_operand(join, parse_choice(&parser)) ||
                   !expect(&parser, "}")) {
            return NULL;
        }
    }
    return g_steal_pointer(&join);
}

bool spoor_sim_is_true(const char *value)
{
    return value[0] != '\0' && !g_str_equal(value, "0") && !g_str_equal(value, "false");
}

bool spoor_sim_expression_reads(const SpoorSimExpression *expression, int slot)
{
    for (guint i = 0; expression->operands != NULL && i < expression->operands->len; i++) {
        if (spoor_sim_expression_reads(expression->operands->pdata[i], slot))
            return true;
    }
    return expression->operation == VARIABLE && expression->slot == slot;
}

/* A text that a model keeps doubling stops growing at the limit. */
static char *join(const SpoorSimExpression *expression, char *const *values)
{
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < expression->operands->len; i++) {
        g_autofree char *part = spoor_sim_evaluate(expression->operands->pdata[i], values);
        if (joined->len + strlen(part) <= SPOOR_MAX_LINE_BYTES)
            g_string_append(joined, part);
    }
    return g_string_free(joined, FALSE);
}

/* Numbers are held to 32 bits, so that no operation on two of them overflows. */
static gint64 number_of(const char *value)
{
    gint64 number = g_ascii_strtoll(value, NULL, 10);
    return CLAMP(number, G_MININT32, G_MAXINT32);
}

static gint64 calculate(const SpoorSimExpression *expression, const char *left, const char *right)
{
    gint64 a = number_of(left);
    gint64 b = number_of(right);
    switch (expression->operation) {
    case NOT:
        return !spoor_sim_is_true(left);
    case OR:
        return spoor_sim_is_true(left) || spoor_sim_is_true(right);
    case AND:
        return spoor_sim_is_true(left) && spoor_sim_is_true(right);
    case EQUAL:
        return g_str_equal(left, right);
    case UNEQUAL:
        return !g_str_equal(left, right);
    case AT_MOST:
        return a <= b;
    case AT_LEAST:
        return a >= b;
    case LESS:
        return a < b;
    case MORE:
        return a > b;
    case MATCHES:
        return g_regex_match(expression->pattern, left, 0, NULL);
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case DIVIDE:
        return b != 0 ? a / b : 0;
    case REMAINDER:
        return b != 0 ? a % b : 0;
    default:
        return g_utf8_strlen(left, -1);
    }
}

static char *ask_list(Operation operation, const char *list, const char *argument)
{
    g_auto(GStrv) items = g_strsplit(list, "|", -1);
    gint64 size = g_strv_length(items);
    if (operation == AT)
        return g_strdup(size > 0 ? items[(number_of(argument) % size + size) % size] : "");
    return g_strdup_printf("%d",
                           operation == SIZE ? (int)size : g_strv_contains((const char **)items, argument));
}

char *spoor_sim_evaluate(const SpoorSimExpression *expression, char *const *values)
{
    Operation operation = expression->operation;
    if (operation == LITERAL)
        return g_strdup(expression->text);
    if (operation == VARIABLE)
        return g_strdup(values[expression->slot]);
    if (operation == JOIN)
        return join(expression, values);

    const GPtrArray *operands = expression->operands;
    g_autofree char *left = spoor_sim_evaluate(operands->pdata[0], values);
    if (operation == CHOOSE)
        return spoor_sim_evaluate(operands->pdata[spoor_sim_is_true(left) ? 1 : 2], values);
    g_autofree char *right =
        operands->len > 1 ? spoor_sim_evaluate(operands->pdata[1], values) : g_strdup("");
    if (operation == SIZE || operation == HAS || operation == AT)
        return ask_list(operation, left, right);
    return g_strdup_printf("%" G_GINT64_FORMAT, calculate(expression, left, right));
}
