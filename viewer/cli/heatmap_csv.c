#include "viewer/cli/heatmap_output.h"

#include "formats/base/number.h"
#include "formats/platform/platform.h"

static int compare_cells(const void *left, const void *right) {
    const HeatCell *p = left, *q = right;
    return p->row != q->row ? COMPARE(p->row, q->row) : COMPARE(p->column, q->column);
}

/* Rounded well below the cell's side, so that the middle of a 0.1 cell reads 0.35 and not
 * 0.35000000000000003. */
static NumberText center_of(int32_t index, double cell) {
    const double center = (index + 0.5) * cell;
    return cell >= 1e-3 ? number_rounded(center, (int32_t)clamp(14 - ceil(log10(fabs(center))), 0, 9))
                        : number_exact(center);
}

static void write_rows(FILE *file, const Heatmap *heatmap, const Heat *heat, const CellTable *sorted) {
    const Comparison *comparison = heatmap->comparison;
    fputs(comparison ? "x,y,value,before,after\n" : "x,y,value\n", file);
    for (size_t i = 0; i < sorted->cells.count && !ferror(file) && !platform_interrupted(); i++) {
        const int32_t column = sorted->cells.items[i].column, row = sorted->cells.items[i].row;
        const double value =
            comparison ? comparison_difference(comparison, column, row) : heat_cell_value(heat, column, row);
        fprintf(file, "%s,%s,%s", center_of(column, heat->cell).text, center_of(row, heat->cell).text,
                number_rounded(value, 9).text);
        for (size_t group = 0; comparison && group < 2; group++) {
            fprintf(file, ",%s", number_rounded(comparison_value(comparison, group, column, row), 9).text);
        }
        fputc('\n', file);
    }
}

static bool write_file(const char *path, const Heatmap *heatmap, const Heat *heat, const CellTable *sorted,
                       Problems *problems) {
    Output output = {.file = stdout};
    const bool is_piped = text_equal(path, "-");
    if (!is_piped && !output_open(&output, path, problems)) return false;
    write_rows(output.file, heatmap, heat, sorted);
    if (!platform_interrupted()) return is_piped || output_commit(&output, problems);
    if (!is_piped) output_discard(&output);
    return problems_fail(problems, NULL, 0, "interrupted");
}

bool heatmap_write_csv(const Heatmap *heatmap, const char *path, Problems *problems) {
    const Comparison *comparison = heatmap->comparison;
    const Heat *heat = comparison ? &comparison->groups[0].heat : heatmap->heat;
    CellTable touched = {0};
    const bool listed = cell_table_add(&touched, heat_table(heat), 0) &&
                        (!comparison || cell_table_add(&touched, heat_table(&comparison->groups[1].heat), 0));
    ARRAY_SORT(touched.cells, compare_cells);
    const bool written =
        listed ? write_file(path, heatmap, heat, &touched, problems) : problems_out_of_memory(problems, path);
    cell_table_free(&touched);
    return written;
}
