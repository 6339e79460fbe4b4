#include "report/report.h"

#include "base/output.h"
#include "report/map.h"
#include "report/page.h"
#include "report/tables.h"

bool spoor_report_write(const SpoorSurvey *survey, const char *folder, GError **error)
{
    g_autoptr(SpoorMap) graph = spoor_map_new(survey);
    g_autofree char *page = spoor_page_format(survey);
    g_autofree char *dot = spoor_map_format_dot(graph, survey->package);
    if (!spoor_write_into(folder, SPOOR_REPORT_PAGE, page, -1, error) ||
        !spoor_write_into(folder, "graph.dot", dot, -1, error))
        return false;

    const SpoorTable *table = NULL;
    for (guint i = 0; (table = spoor_table(i)) != NULL; i++) {
        g_autofree char *csv = spoor_table_format(table, survey);
        if (!spoor_write_into(folder, table->filename, csv, -1, error))
            return false;
    }
    return survey->execution == NULL ||
           spoor_write_into(folder, "jacoco.exec", g_bytes_get_data(survey->execution, NULL),
                            (gssize)g_bytes_get_size(survey->execution), error);
}
