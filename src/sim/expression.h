/* The conditions and texts of an app model. Every value is a text: a number is its digits, a list has |
 * between its items, and "", "0" and "false" are false. Pure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SpoorSimExpression SpoorSimExpression;

/* `slots` maps each variable's name to its slot plus one. A template is text with expressions in braces. */
SpoorSimExpression *spoor_sim_expression_parse(const char *text, GHashTable *slots, GError **error);
SpoorSimExpression *spoor_sim_template_parse(const char *text, GHashTable *slots, GError **error);
void spoor_sim_expression_free(SpoorSimExpression *expression);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpoorSimExpression, spoor_sim_expression_free)

/* `values` holds each slot's value. Caller frees. */
char *spoor_sim_evaluate(const SpoorSimExpression *expression, char *const *values);

bool spoor_sim_expression_reads(const SpoorSimExpression *expression, int slot);

bool spoor_sim_is_true(const char *value);
