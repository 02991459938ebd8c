#include "formats/import/columns/position_columns.h"

#include "formats/base/number.h"

static CellResult read_number(const RowSource *rows, const Row *row, uint32_t column, double *value) {
    const CellResult result =
        column < row->count ? cell_number(row->cells[column], row_source_column(rows, column)->mark, value)
                            : CELL_MISSING;
    if (result != CELL_READ) *value = NAN;
    return result;
}

static bool check_reach(RowSource *rows, const Row *row, uint32_t column, double value) {
    return !(fabs(value) > LIMIT_COORDINATE) ||
           row_source_fail(rows, row->line, "%s is \"%s\", past the limit of ±1e9 for a coordinate",
                           row_source_column(rows, column)->name, cell_excerpt(row_cell(row, column)).text);
}

static bool read_vector(RowSource *rows, const Row *row, uint32_t column, double at[3], bool *is_unreal) {
    CellVector vector;
    const CellResult result = cell_vector(row_cell(row, column), rows->options->decimal_mark, &vector);
    if (result == CELL_MISSING) return true;
    if (result != CELL_READ) return row_source_reject_cell(rows, row, column, result, "a vector") && false;
    *is_unreal |= vector.is_unreal;
    for (size_t axis = 0; axis < 3; axis++) {
        at[axis] = vector.values[axis];
        if (!check_reach(rows, row, column, at[axis])) return false;
    }
    return true;
}

bool position_columns_read(const PositionColumns *position, RowSource *rows, const Row *row, double at[3],
                           bool *is_unreal) {
    for (size_t axis = 0; axis < 3; axis++) {
        const CellResult result = read_number(rows, row, position->axes[axis], &at[axis]);
        if (result > CELL_MISSING)
            return row_source_reject_cell(rows, row, position->axes[axis], result, "a finite number") &&
                   false;
        if (!check_reach(rows, row, position->axes[axis], at[axis])) return false;
    }
    return position->vector == NO_COLUMN || !isnan(at[0]) ||
           read_vector(rows, row, position->vector, at, is_unreal);
}

static void quaternion_to_yaws(const double *q, double yaws_deg[2]) {
    const double x = q[0], y = q[1], z = q[2], w = q[3];
    yaws_deg[0] = degrees(atan2(2 * (w * y + x * z), 1 - 2 * (x * x + y * y)));
    yaws_deg[1] = degrees(atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)));
}

void position_columns_read_angles(const PositionColumns *position, const RowSource *rows, const Row *row,
                                  double angles[2]) {
    const Facing *facing = &position->facing;
    CellVector parts = {{NAN, NAN, NAN, NAN}, 4, false};
    angles[0] = angles[1] = NAN;
    if (facing->form == FACING_VECTOR) {
        if (cell_vector(row_cell(row, facing->columns[0]), rows->options->decimal_mark, &parts) != CELL_READ)
            return;
        if (parts.count == 3) memcpy(angles, parts.values + 1, 2 * sizeof *angles);
    }
    for (size_t i = 0; i < 4 && facing->form == FACING_QUATERNION; i++)
        read_number(rows, row, facing->columns[i], &parts.values[i]);
    for (size_t i = 0; i < 2 && facing->form <= FACING_EULER; i++)
        read_number(rows, row, facing->columns[i], &angles[i]);
    if (facing->form >= FACING_QUATERNION && parts.count == 4) quaternion_to_yaws(parts.values, angles);
    for (size_t i = 0; i < 2; i++) angles[i] = isfinite(angles[i]) ? angles[i] : NAN;
}

double position_columns_read_health(const PositionColumns *position, const RowSource *rows, const Row *row) {
    double health = NAN;
    if (read_number(rows, row, position->health, &health) != CELL_BAD) return health;
    /* `80%`, `80/100` or `80 hp`: the number in front. */
    const Cell cell = cell_trimmed(row_cell(row, position->health));
    const char *end = cell.text + cell.length, *rest = number_scan(cell.text, end, &health);
    return rest && rest < end && *rest != ',' ? health : NAN;
}

bool position_columns_say_dead(const PositionColumns *position, const Row *row, double health) {
    bool truth = false;
    if (position->alive != NO_COLUMN && cell_truth(row_cell(row, position->alive), &truth) == CELL_READ)
        return !truth;
    if (position->dead != NO_COLUMN && cell_truth(row_cell(row, position->dead), &truth) == CELL_READ)
        return truth;
    return health <= 0;
}
