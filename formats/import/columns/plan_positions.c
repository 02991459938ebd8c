/* Finds positions and headings among the columns. */
#include "formats/import/columns/plan.h"

#include "formats/import/rows/json_walk.h"

/* The coordinates of one point: columns whose names differ only in the axis, or one column of vectors. */
typedef struct {
    uint32_t axes[4], vector;
    uint32_t first, repeated; /* its first column, and one that names an axis for the second time */
    Stem stem;
    bool has_values;
} Group;

typedef ARRAY(Group) Groups;

static const PositionColumns NO_BODY = {{NO_COLUMN, NO_COLUMN, NO_COLUMN},
                                        NO_COLUMN,
                                        {FACING_NONE, {NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN}},
                                        NO_COLUMN,
                                        NO_COLUMN,
                                        NO_COLUMN,
                                        NULL,
                                        NULL};

static size_t filled(const RowSource *rows, uint32_t column) {
    return column == NO_COLUMN ? 0 : row_source_column(rows, column)->profile.filled;
}

static bool holds_vectors(const Column *column) {
    const ColumnProfile *profile = &column->profile;
    /* 1,5 is a number, unless the column is called the position. */
    const bool is_position = column->title.names_place && column->title.axis == NO_AXIS;
    return profile->vectors > 0 && profile->vectors * 2 >= profile->filled &&
           (is_position || profile->numbers * 2 <= profile->filled);
}

bool plan_may_be_position(const Column *column) {
    const bool is_first_axis =
        column->title.axis == 0 && column->profile.numbers * 2 > column->profile.filled;
    return !column->is_made_up && column->title.stem <= STEM_OTHER &&
           (is_first_axis || (column->title.names_place && holds_vectors(column)));
}

static void add_axis(const RowSource *rows, Group *group, uint32_t index) {
    uint32_t *axis = &group->axes[row_source_column(rows, index)->title.axis];
    if (filled(rows, *axis) == 0)
        *axis = index;
    else if (filled(rows, index) > 0)
        group->repeated = index;
    group->has_values =
        filled(rows, group->axes[0]) > 0 && filled(rows, group->axes[1]) + filled(rows, group->axes[2]) > 0;
}

static bool find_groups(RowSource *rows, Groups *groups) {
    Names stems = {0};
    ARRAY(uint32_t) group_of_stem = {0};
    bool good = true;
    for (uint32_t i = 0; good && i < rows->columns.count; i++) {
        const Column *column = row_source_column(rows, i);
        const Group group = {
            {NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN}, NO_COLUMN, i, NO_COLUMN, column->title.stem, false};
        if (column->is_made_up) continue;
        if (holds_vectors(column) && (column->title.axis == NO_AXIS || column->title.names_place)) {
            good = ARRAY_PUSH(*groups, group);
            if (good) ARRAY_LAST(*groups).vector = i;
            if (good) ARRAY_LAST(*groups).has_values = true;
        } else if (column->title.axis != NO_AXIS) {
            const uint32_t stem = names_add(&stems, column->title.stem_key);
            if (stem == group_of_stem.count)
                good = ARRAY_PUSH(group_of_stem, (uint32_t)groups->count) && ARRAY_PUSH(*groups, group);
            good = good && stem < group_of_stem.count;
            if (good) add_axis(rows, &groups->items[group_of_stem.items[stem]], i);
        }
    }
    names_free(&stems);
    ARRAY_FREE(group_of_stem);
    return good || row_source_out_of_memory(rows);
}

static const ColumnTitle *title_of(const RowSource *rows, const Group *group) {
    return &row_source_column(rows, group->first)->title;
}

static bool is_point(const Group *group) {
    return group->vector != NO_COLUMN ||
           (group->axes[0] != NO_COLUMN && (group->axes[1] != NO_COLUMN || group->axes[2] != NO_COLUMN));
}

/* Keeps the groups that may be positions. Beside a b_x, a_x is somebody and not an acceleration. */
static void keep_positions(const RowSource *rows, Groups *groups) {
    bool are_letters_names = false;
    for (size_t i = 0; i < groups->count; i++)
        are_letters_names |= text_equal(title_of(rows, &groups->items[i])->stem_key, "b");
    size_t count = 0;
    for (size_t i = 0; i < groups->count; i++) {
        Group group = groups->items[i];
        const ColumnTitle *title = title_of(rows, &group);
        if (are_letters_names && strlen(title->stem_key) == 1) group.stem = STEM_OTHER;
        if (group.vector != NO_COLUMN && text_equal(title->key, "p")) group.stem = STEM_PLACE;
        const bool is_other_list = group.vector != NO_COLUMN &&
                                   word_is_in(title->key, "color colour rgb rgba score scores bbox box ammo");
        if (is_point(&group) && group.stem <= STEM_OTHER && !is_other_list) groups->items[count++] = group;
    }
    groups->count = count;
}

/* Lower is better. Columns of x and y beat vectors, unless they are somebody else's. */
static int32_t group_rank(const RowSource *rows, const Group *group) {
    const bool is_vector = group->vector != NO_COLUMN;
    const int32_t tier = group->stem <= STEM_SUBJECT ? (is_vector ? 10 : 0)
                         : group->stem == STEM_PART  ? 20
                                                     : 30;
    const bool is_ball = word_is_in(title_of(rows, group)->owner, "ball puck");
    return (group->has_values ? 0 : 100) + tier + (tier < 20 ? (int32_t)group->stem : is_vector) +
           (is_ball ? 5 : 0);
}

static PositionColumns position_of(const Group *group) {
    PositionColumns position = NO_BODY;
    memcpy(position.axes, group->axes, sizeof position.axes);
    position.vector = group->vector;
    return position;
}

/* Entities have names of their own; a player beside nothing but a ball or its own head is the only one. */
static bool is_wide(const Plan *plan, const RowSource *rows, const Groups *groups) {
    size_t named = 0, numbered = 0, subjects = 0, balls = 0;
    bool has_values = false;
    for (size_t i = 0; i < groups->count; i++) {
        const Group *group = &groups->items[i];
        const char *owner = title_of(rows, group)->owner;
        if (group->stem <= STEM_PLACE && group->has_values) return false;
        has_values |= group->has_values;
        subjects += group->stem == STEM_SUBJECT;
        named += group->stem == STEM_OTHER;
        balls += word_is_in(owner, "ball puck");
        numbered += group->stem == STEM_OTHER && strpbrk(owner, "0123456789");
    }
    const bool has_id = plan->id_count > 0 || filled(rows, plan->name) > 0 ||
                        (rows->is_json && filled(rows, JSON_PLACE_COLUMN) > 0);
    if (!has_values || rows->choices.of[ROLE_ID].length > 0) return false;
    if (has_id) return numbered > 1;
    return subjects > 0 ? named > balls : named > 1;
}

/* In a wide table, a column such as Ann_yaw. `keys` holds every column's key. */
static uint32_t column_of_owner(const RowSource *rows, const Names *keys, const Lookup *columns,
                                const char *owner, const char *endings) {
    ColumnTitle title;
    title_parse(owner, &title);
    for (Cell list = cell_of(endings), ending; choices_next(&list, ' ', &ending);) {
        char key[2 * TITLE_BYTES];
        text_format(key, sizeof key, "%s%.*s", title.key, (int)ending.length, ending.text);
        const uint32_t column = lookup_get(columns, names_find(keys, key));
        if (column != NO_INDEX && filled(rows, column) > 0) return column;
    }
    return NO_COLUMN;
}

static const char *team_of(const RowSource *rows, const Group *group) {
    static const char *const SIDES[] = {"home", "away", "red", "blue"};
    const Column *column = row_source_column(rows, group->first);
    if (word_is_in(column->title.owner, "ball puck")) return NULL;
    for (size_t i = 0; !column->group && i < COUNT_OF(SIDES); i++) {
        const char *rest = text_after(column->title.stem_key, SIDES[i]);
        if (rest && (ascii_is_digit(*rest) || text_after(rest, "player"))) return SIDES[i];
    }
    return column->group;
}

static bool is_noise(const RowSource *rows, const Group *group) {
    const uint32_t second = group->axes[group->axes[1] != NO_COLUMN ? 1 : 2];
    return group->vector == NO_COLUMN && column_is_noise(row_source_column(rows, group->axes[0])) &&
           column_is_noise(row_source_column(rows, second));
}

/* Each row of a wide table is one time, so an entity's columns run smoothly. Where some do, the rest are not
 * positions. */
static void leave_out_noise(const RowSource *rows, Groups *groups) {
    size_t count = 0;
    for (size_t i = 0; i < groups->count && !rows->options->no_inference; i++) {
        if (!is_noise(rows, &groups->items[i])) groups->items[count++] = groups->items[i];
    }
    if (count > 0) groups->count = count;
}

static bool add_wide_positions(Plan *plan, RowSource *rows, const Groups *groups) {
    Names keys = {0};
    Lookup columns = {0};
    bool good = true;
    for (uint32_t i = 0; good && i < rows->columns.count; i++) {
        const uint32_t key = names_add(&keys, row_source_column(rows, i)->title.key);
        good = key != NO_INDEX && lookup_set(&columns, key, i);
    }
    for (size_t i = 0; good && i < groups->count; i++) {
        const Group *group = &groups->items[i];
        if (group->stem != STEM_SUBJECT && group->stem != STEM_OTHER) continue;
        PositionColumns position = position_of(group);
        const char *owner = title_of(rows, group)->owner;
        position.name = arena_copy_text(&rows->storage, owner);
        position.team = team_of(rows, group);
        position.alive = column_of_owner(rows, &keys, &columns, owner, "alive isalive");
        position.health = column_of_owner(rows, &keys, &columns, owner, "health hp");
        const uint32_t heading = column_of_owner(rows, &keys, &columns, owner, "heading");
        position.facing.columns[0] =
            heading != NO_COLUMN ? heading : column_of_owner(rows, &keys, &columns, owner, "yaw");
        if (position.facing.columns[0] != NO_COLUMN)
            position.facing.form = heading != NO_COLUMN ? FACING_HEADING : FACING_YAW;
        good = position.name && ARRAY_PUSH(plan->positions, position);
    }
    names_free(&keys);
    lookup_free(&columns);
    plan->is_wide = true;
    return good || row_source_out_of_memory(rows);
}

static bool check_unrepeated(RowSource *rows, const Group *group) {
    return group->repeated == NO_COLUMN ||
           row_source_stop(rows, FLAW_NO_POSITION, rows->header_line, "the header can name them apart",
                           "two columns are both %s", row_source_column(rows, group->repeated)->name);
}

static bool choose_group(RowSource *rows, const Groups *groups, PositionColumns *position) {
    const Group *best = NULL, *rival = NULL;
    for (size_t i = 0; i < groups->count; i++) {
        const Group *group = &groups->items[i];
        const int32_t lead = best ? group_rank(rows, best) - group_rank(rows, group) : 1;
        if (lead > 0) best = group;
        if (lead >= 0) rival = lead == 0 ? group : NULL;
    }
    if (!best) return true;
    if (rival && best->stem == STEM_OTHER && rows->purpose == ROWS_OF_POSITIONS) {
        return row_source_stop(
            rows, FLAW_NO_POSITION, rows->header_line,
            "--columns x=NAME,y=NAME or --columns pos=NAME chooses", "%s and %s may each be the position",
            row_source_column(rows, best->first)->name, row_source_column(rows, rival->first)->name);
    }
    if (rows->purpose == ROWS_OF_EVENTS && best->stem > STEM_PLACE) return true;
    *position = position_of(best);
    return check_unrepeated(rows, best);
}

/* What --columns leaves unsaid comes from the columns named like the one that it gives. */
static bool apply_choices(RowSource *rows, const Groups *groups, PositionColumns *position) {
    const Cell *choices = &rows->choices.of[ROLE_X];
    if (rows->choices.of[ROLE_POS].length > 0) return plan_find_role(rows, ROLE_POS, &position->vector);
    PositionColumns chosen = NO_BODY;
    for (size_t axis = 0; axis < 3; axis++) {
        if (choices[axis].text && !plan_find_role(rows, (Role)(ROLE_X + axis), &chosen.axes[axis]))
            return false;
    }
    if (chosen.axes[0] == NO_COLUMN && !choose_group(rows, groups, position)) return false;
    for (size_t i = 0; chosen.axes[0] != NO_COLUMN && i < groups->count; i++) {
        if (groups->items[i].axes[0] == chosen.axes[0]) *position = position_of(&groups->items[i]);
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const uint32_t found = position->axes[axis];
        const bool is_taken = found == chosen.axes[0] || found == chosen.axes[1] || found == chosen.axes[2];
        if (choices[axis].text || is_taken) position->axes[axis] = chosen.axes[axis];
        for (uint32_t i = 0;
             position->axes[axis] == NO_COLUMN && !choices[axis].text && !is_taken && i < rows->columns.count;
             i++) {
            const ColumnTitle *title = &row_source_column(rows, i)->title;
            if (title->axis == (int8_t)axis && title->stem == STEM_BARE && chosen.axes[0] != NO_COLUMN)
                position->axes[axis] = i;
        }
    }
    return true;
}

static bool is_named(const RowSource *rows, uint32_t column, Role role) {
    return column != NO_COLUMN && title_rank(&row_source_column(rows, column)->title, role) != NO_RANK;
}

/* Some games use the names for units of their own, which seldom keep within 90 of zero. */
static bool holds_degrees(const RowSource *rows, const PositionColumns *position) {
    if (!is_named(rows, position->axes[0], ROLE_LONGITUDE) ||
        !is_named(rows, position->axes[1], ROLE_LATITUDE))
        return false;
    const ColumnProfile *latitudes = &row_source_column(rows, position->axes[1])->profile;
    return latitudes->past_poles * 10 <= latitudes->numbers;
}

/* Longitude and latitude serve if they are asked for, or if nothing else does. */
static bool find_degrees(Plan *plan, RowSource *rows, PositionColumns *position) {
    const ImportOptions *options = rows->options;
    const bool is_asked = rows->choices.of[ROLE_LONGITUDE].length > 0;
    const bool has_none = position->vector == NO_COLUMN && position->axes[0] == NO_COLUMN;
    if (is_asked || has_none) {
        *position = NO_BODY;
        if (!plan_find_role(rows, ROLE_LONGITUDE, &position->axes[0]) ||
            !plan_find_role(rows, ROLE_LATITUDE, &position->axes[1]))
            return false;
    }
    /* Whoever names them as x and y, and scales them, has done the work already. */
    const bool may_project = has_none || (options->scale_a == 0 && !options->no_inference);
    plan->is_geographic = is_asked || (may_project && holds_degrees(rows, position));
    return true;
}

static bool add_long_position(Plan *plan, RowSource *rows, const Groups *groups, bool is_chosen) {
    PositionColumns position = NO_BODY;
    if (!(is_chosen ? apply_choices(rows, groups, &position) : choose_group(rows, groups, &position)))
        return false;
    if (rows->purpose == ROWS_OF_POSITIONS && !find_degrees(plan, rows, &position)) return false;
    if (position.vector == NO_COLUMN &&
        (position.axes[0] == NO_COLUMN || (position.axes[1] == NO_COLUMN && position.axes[2] == NO_COLUMN)))
        return true;
    /* In JSON, some rows may have a vector where others have coordinates. */
    for (size_t i = 0; rows->is_json && !is_chosen && position.vector == NO_COLUMN && i < groups->count;
         i++) {
        if (groups->items[i].stem <= STEM_PLACE) position.vector = groups->items[i].vector;
    }
    const bool found =
        rows->purpose == ROWS_OF_EVENTS ||
        (plan_find_facing(rows, &position.facing) && plan_find_role(rows, ROLE_ALIVE, &position.alive) &&
         plan_find_role(rows, ROLE_DEAD, &position.dead) &&
         plan_find_role(rows, ROLE_HEALTH, &position.health));
    return found && (ARRAY_PUSH(plan->positions, position) || row_source_out_of_memory(rows));
}

bool plan_find_positions(Plan *plan, RowSource *rows) {
    Groups groups = {0};
    bool good = find_groups(rows, &groups), is_chosen = false;
    const bool of_positions = rows->purpose == ROWS_OF_POSITIONS;
    for (Role role = ROLE_X; role <= ROLE_LATITUDE; role++)
        is_chosen |= of_positions && rows->choices.of[role].text;
    if (!rows->choices.of[ROLE_X].text || !of_positions) keep_positions(rows, &groups);
    if (good && of_positions && !is_chosen && is_wide(plan, rows, &groups)) {
        for (size_t i = 0; good && i < groups.count; i++) good = check_unrepeated(rows, &groups.items[i]);
        if (plan->time == NO_COLUMN || time_column_rises(rows, plan->time)) leave_out_noise(rows, &groups);
        good = good && add_wide_positions(plan, rows, &groups);
    } else {
        good = good && add_long_position(plan, rows, &groups, is_chosen);
    }
    ARRAY_FREE(groups);
    return good;
}

static Facing facing_of_rotation(const RowSource *rows, const Group *group) {
    const uint32_t *axes = group->axes;
    if (group->vector != NO_COLUMN)
        return (Facing){FACING_VECTOR, {group->vector, NO_COLUMN, NO_COLUMN, NO_COLUMN}};
    if (axes[3] != NO_COLUMN) return (Facing){FACING_QUATERNION, {axes[0], axes[1], axes[2], axes[3]}};
    if (axes[0] == NO_COLUMN || axes[2] != NO_COLUMN)
        return (Facing){FACING_EULER, {axes[1], axes[2], NO_COLUMN, NO_COLUMN}};
    /* Of two look angles either may be the yaw, but only the yaw goes all the way round. */
    const bool is_x = row_source_column(rows, axes[0])->profile.wide_angles > 0;
    const bool is_y = axes[1] != NO_COLUMN && row_source_column(rows, axes[1])->profile.wide_angles > 0;
    return is_x == is_y ? NO_BODY.facing
                        : (Facing){FACING_YAW, {axes[is_y], NO_COLUMN, NO_COLUMN, NO_COLUMN}};
}

bool plan_find_facing(RowSource *rows, Facing *facing) {
    uint32_t heading = NO_COLUMN, yaw = NO_COLUMN;
    if (!plan_find_role(rows, ROLE_HEADING, &heading) || !plan_find_role(rows, ROLE_YAW, &yaw)) return false;
    const bool is_heading_chosen = rows->choices.of[ROLE_HEADING].text,
               is_yaw_chosen = rows->choices.of[ROLE_YAW].text;
    const bool by_yaw =
        is_yaw_chosen || (!is_heading_chosen && filled(rows, heading) == 0 && yaw != NO_COLUMN);
    *facing = NO_BODY.facing;
    facing->columns[0] = by_yaw ? yaw : heading;
    if (facing->columns[0] != NO_COLUMN) facing->form = by_yaw ? FACING_YAW : FACING_HEADING;
    if (filled(rows, facing->columns[0]) > 0 || is_heading_chosen || is_yaw_chosen) return true;
    Groups groups = {0};
    const bool good = find_groups(rows, &groups);
    for (size_t i = groups.count; good && i-- > 0;) {
        if (groups.items[i].stem == STEM_ROTATION) *facing = facing_of_rotation(rows, &groups.items[i]);
    }
    ARRAY_FREE(groups);
    return good;
}
