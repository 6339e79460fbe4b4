/* The graph, the search and the back stack. */
#include "tests/support/check.h"

#include <math.h>

#include "graph/back_stack.h"
#include "graph/search.h"

enum {
    NODES = 12,
    TOLL = 7,
};

/* An edge's data is its cost. */
static SpoorGraphEdge *link_nodes(SpoorGraph *graph, int from, int to, int cost)
{
    SpoorNode *node = spoor_graph_node(graph, from);
    SpoorGraphEdge *edge = spoor_graph_edge(graph, node, node->edges->len);
    edge->data = GINT_TO_POINTER(cost);
    spoor_outcomes_add(&edge->outcomes, spoor_graph_node(graph, to), 1);
    return edge;
}

static double price(SpoorWay *way, double chance, G_GNUC_UNUSED void *data)
{
    int cost = GPOINTER_TO_INT(way->via);
    return cost < 0 ? INFINITY : cost / chance;
}

/* Each way as its nodes and its cost, such as "012=3". */
static void assert_ways(SpoorGraph *graph, SpoorCostFunc cost, const char *expected)
{
    g_autoptr(SpoorSearch) search = spoor_search_new(cost, NULL);
    spoor_search_start(search, (SpoorWay){.node = spoor_graph_node(graph, 0)});
    g_autoptr(GString) text = g_string_new(NULL);
    for (const SpoorWay *way; (way = spoor_search_next(search)) != NULL;) {
        gssize start = (gssize)text->len;
        for (const SpoorWay *step = way; step != NULL; step = step->previous)
            g_string_insert_c(text, start, (char)('0' + step->node->key));
        g_string_append_printf(text, "=%g ", way->cost);
    }
    assert_string_equal(g_strchomp(text->str), expected);
}

static void test_a_key_names_one_node_and_one_edge_of_each_node(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorGraph) graph = spoor_graph_new(NULL, NULL);
    assert_null(spoor_graph_find(graph, 1));
    SpoorNode *one = spoor_graph_node(graph, 1), *two = spoor_graph_node(graph, 2);
    assert_ptr_equal(spoor_graph_node(graph, 1), one);
    const SpoorGraphEdge *edge = spoor_graph_edge(graph, one, 2);
    assert_ptr_equal(spoor_graph_edge(graph, one, 2), edge);
    assert_ptr_not_equal(spoor_graph_edge(graph, two, 2), edge);
    assert_ptr_not_equal(spoor_graph_edge(graph, two, 1), edge);
    assert_int_equal(spoor_graph_size(graph), 2);
}

static void test_outcomes_keep_the_heaviest_and_favour_the_latest(G_GNUC_UNUSED void **state)
{
    SpoorNode nodes[4];
    SpoorOutcomes outcomes = {0};
    static const int order[] = {0, 0, 1, 2, 2, 3};
    for (gsize i = 0; i < G_N_ELEMENTS(order); i++)
        spoor_outcomes_add(&outcomes, &nodes[order[i]], 1);
    assert_ptr_equal(outcomes.to[1], &nodes[3]);
    assert_true(outcomes.weight[0] == 2 && outcomes.weight[1] == 1 && outcomes.total == 6);
    spoor_outcomes_add_latest(&outcomes, &nodes[3]);
    assert_true(outcomes.weight[1] > outcomes.weight[0]);
}

static void test_ways_come_cheapest_first_and_ties_in_order(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorGraph) graph = spoor_graph_new(NULL, NULL);
    link_nodes(graph, 0, 3, 5);
    link_nodes(graph, 0, 2, 1);
    link_nodes(graph, 0, 1, 1);
    link_nodes(graph, 1, 3, 1);
    link_nodes(graph, 2, 3, 1);
    link_nodes(graph, 3, 0, 0);
    link_nodes(graph, 3, 4, -1);
    spoor_outcomes_add(&link_nodes(graph, 0, 5, 1)->outcomes, NULL, 3);
    assert_ways(graph, price, "0=0 02=1 01=1 023=2 05=4");
}

/* Node 1 hands out a ticket, and without one each step costs a toll. */
static double price_with_toll(SpoorWay *way, double chance, void *data)
{
    way->variant |= way->node->key == 1;
    return price(way, chance, data) + (way->variant == 0 ? TOLL : 0);
}

static void test_a_node_is_reached_once_in_each_variant(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorGraph) graph = spoor_graph_new(NULL, NULL);
    link_nodes(graph, 0, 1, 1);
    link_nodes(graph, 1, 0, 1);
    link_nodes(graph, 0, 2, 1);
    assert_ways(graph, price_with_toll, "0=0 01=1 010=2 0102=3 02=8");
}

static void test_edges_may_be_added_and_guessed_on_arrival(G_GNUC_UNUSED void **state)
{
    g_autoptr(SpoorGraph) graph = spoor_graph_new(NULL, NULL);
    g_autoptr(SpoorSearch) search = spoor_search_new(price, NULL);
    spoor_search_start(search, (SpoorWay){.node = spoor_graph_node(graph, 0)});
    assert_non_null(spoor_search_next(search));
    link_nodes(graph, 0, 1, 3);
    SpoorOutcomes guess = {.to = {spoor_graph_node(graph, 2)}, .weight = {1}, .total = 2};
    spoor_search_follow(search, GINT_TO_POINTER(1), &guess);
    assert_int_equal(spoor_search_next(search)->node->key, 2);
    assert_int_equal(spoor_search_next(search)->node->key, 1);
    assert_null(spoor_search_next(search));
}

/* Fills a random graph, and `least` with the costs between its nodes, by Floyd and Warshall. */
static void fill_randomly(SpoorGraph *graph, GRand *random, double least[NODES][NODES])
{
    for (int i = 0; i < NODES * NODES; i++)
        least[i / NODES][i % NODES] = i / NODES == i % NODES ? 0 : INFINITY;
    for (int count = g_rand_int_range(random, 0, 4 * NODES); count > 0; count--) {
        int from = g_rand_int_range(random, 0, NODES), to = g_rand_int_range(random, 0, NODES);
        int cost = g_rand_int_range(random, -1, 9);
        link_nodes(graph, from, to, cost);
        if (cost >= 0)
            least[from][to] = MIN(least[from][to], cost);
    }
    for (int via = 0; via < NODES; via++)
        for (int from = 0; from < NODES; from++)
            for (int to = 0; to < NODES; to++)
                least[from][to] = MIN(least[from][to], least[from][via] + least[via][to]);
}

static void test_random_graphs_agree_with_another_algorithm(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(SpoorGraph) graph = spoor_graph_new(NULL, NULL);
        double least[NODES][NODES], found[NODES], so_far = 0;
        fill_randomly(graph, random, least);
        for (int i = 0; i < NODES; i++)
            found[i] = INFINITY;
        g_autoptr(SpoorSearch) search = spoor_search_new(price, NULL);
        spoor_search_start(search, (SpoorWay){.node = spoor_graph_node(graph, 0)});
        spoor_search_start(search, (SpoorWay){.node = spoor_graph_node(graph, 1), .cost = TOLL});
        for (const SpoorWay *way; (way = spoor_search_next(search)) != NULL;) {
            assert_true(isinf(found[way->node->key]) && way->cost >= so_far);
            assert_true(way->previous == NULL ||
                        way->cost == way->previous->cost + GPOINTER_TO_INT(way->via));
            found[way->node->key] = so_far = way->cost;
        }
        for (int i = 0; i < NODES; i++)
            assert_true(found[i] == MIN(least[0][i], TOLL + least[1][i]));
    }
}

static void test_the_back_stack_closes_what_lay_above_and_forgets_its_bottom(G_GNUC_UNUSED void **state)
{
    static const char places[SPOOR_BACK_STACK_SIZE + 1];
    SpoorBackStack stack = {0};
    assert_null(spoor_back_stack_peek(&stack, 0));
    for (gsize i = 0; i < sizeof places; i++)
        assert_false(spoor_back_stack_enter(&stack, &places[i]));
    assert_true(spoor_back_stack_enter(&stack, &places[2]));
    assert_false(spoor_back_stack_enter(&stack, &places[2]));
    assert_ptr_equal(spoor_back_stack_peek(&stack, 1), &places[1]);
    assert_null(spoor_back_stack_peek(&stack, 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_key_names_one_node_and_one_edge_of_each_node),
        cmocka_unit_test(test_outcomes_keep_the_heaviest_and_favour_the_latest),
        cmocka_unit_test(test_ways_come_cheapest_first_and_ties_in_order),
        cmocka_unit_test(test_a_node_is_reached_once_in_each_variant),
        cmocka_unit_test(test_edges_may_be_added_and_guessed_on_arrival),
        cmocka_unit_test(test_random_graphs_agree_with_another_algorithm),
        cmocka_unit_test(test_the_back_stack_closes_what_lay_above_and_forgets_its_bottom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
