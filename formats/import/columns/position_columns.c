#include "formats/import/columns/position_columns.h"

#include "formats/base/number.h"

static CellResult read_number(const RowSource *sheet, const Row *row, uint32_t column, double *value) {
    const CellResult result = column < row->count
                                  ? cell_number(row->cells[column], sheet_column(sheet, column)->mark, value)
                                  : CELL_MISSING;
    if (result != CELL_READ) *value = NAN;
    return result;
}

static bool check_reach(RowSource *sheet, const Row *row, uint32_t column, double value) {
    return !(fabs(value) > LIMIT_COORDINATE) ||
           sheet_fail(sheet, row->line, "%s is \"%s\", past the limit of ±1e9 for a coordinate",
                      sheet_column(sheet, column)->name, cell_excerpt(row_cell(row, column)).text);
}

static bool read_vector(RowSource *sheet, const Row *row, uint32_t column, double at[3], bool *is_unreal) {
    CellVector vector;
    const CellResult result = cell_vector(row_cell(row, column), sheet->options->decimal_mark, &vector);
    if (result == CELL_MISSING) return true;
    if (result != CELL_READ) return sheet_reject_cell(sheet, row, column, result, "a vector") && false;
    *is_unreal |= vector.is_unreal;
    for (size_t axis = 0; axis < 3; axis++) {
        at[axis] = vector.values[axis];
        if (!check_reach(sheet, row, column, at[axis])) return false;
    }
    return true;
}

bool body_read_position(const PositionColumns *body, RowSource *sheet, const Row *row, double at[3],
                        bool *is_unreal) {
    for (size_t axis = 0; axis < 3; axis++) {
        const CellResult result = read_number(sheet, row, body->axes[axis], &at[axis]);
        if (result > CELL_MISSING)
            return sheet_reject_cell(sheet, row, body->axes[axis], result, "a finite number") && false;
        if (!check_reach(sheet, row, body->axes[axis], at[axis])) return false;
    }
    return body->vector == NO_COLUMN || !isnan(at[0]) || read_vector(sheet, row, body->vector, at, is_unreal);
}

static void quaternion_to_yaws(const double *q, double yaws_deg[2]) {
    const double x = q[0], y = q[1], z = q[2], w = q[3];
    yaws_deg[0] = degrees(atan2(2 * (w * y + x * z), 1 - 2 * (x * x + y * y)));
    yaws_deg[1] = degrees(atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)));
}

void body_read_angles(const PositionColumns *body, const RowSource *sheet, const Row *row, double angles[2]) {
    const Facing *facing = &body->facing;
    CellVector parts = {{NAN, NAN, NAN, NAN}, 4, false};
    angles[0] = angles[1] = NAN;
    if (facing->form == FACING_VECTOR) {
        if (cell_vector(row_cell(row, facing->columns[0]), sheet->options->decimal_mark, &parts) != CELL_READ)
            return;
        if (parts.count == 3) memcpy(angles, parts.values + 1, 2 * sizeof *angles);
    }
    for (size_t i = 0; i < 4 && facing->form == FACING_QUATERNION; i++)
        read_number(sheet, row, facing->columns[i], &parts.values[i]);
    for (size_t i = 0; i < 2 && facing->form <= FACING_EULER; i++)
        read_number(sheet, row, facing->columns[i], &angles[i]);
    if (facing->form >= FACING_QUATERNION && parts.count == 4) quaternion_to_yaws(parts.values, angles);
    for (size_t i = 0; i < 2; i++) angles[i] = isfinite(angles[i]) ? angles[i] : NAN;
}

bool body_is_dead(const PositionColumns *body, const RowSource *sheet, const Row *row) {
    bool truth = false;
    double health = 0;
    if (body->alive != NO_COLUMN && cell_truth(row_cell(row, body->alive), &truth) == CELL_READ)
        return !truth;
    if (body->dead != NO_COLUMN && cell_truth(row_cell(row, body->dead), &truth) == CELL_READ) return truth;
    const CellResult result = read_number(sheet, row, body->health, &health);
    if (result != CELL_BAD) return result == CELL_READ && health <= 0;
    /* `0%`, `0/100` or `0 hp`: the number in front decides. */
    const Cell cell = cell_trimmed(row_cell(row, body->health));
    const char *end = cell.text + cell.length, *rest = number_scan(cell.text, end, &health);
    return rest && rest < end && *rest != ',' && health <= 0;
}
