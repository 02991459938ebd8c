#include "formats/import/reading/question.h"

#include "formats/import/reading/advice.h"

bool log_signature_read(LogSignature *signature, Source *source) {
    Problems unheard = {0};
    LogSample sample;
    const ImportOptions plain = {0};
    const bool was_taken = log_sample_take(&sample, source, &plain, &unheard);
    RowSource rows = {sample.source, &plain, &unheard, .purpose = ROWS_OF_POSITIONS};
    signature->text[0] = '\0';
    if (was_taken) row_source_open(&rows);
    for (size_t i = 0; i < rows.columns.count; i++) {
        if (!rows.columns.items[i].is_made_up)
            text_append(signature->text, sizeof signature->text, "%s,", rows.columns.items[i].name);
    }
    row_source_close(&rows);
    log_sample_close(&sample);
    return signature->text[0];
}

static bool has_numbers_enough(const RowSource *rows) {
    size_t count = 0;
    for (size_t i = 0; i < rows->columns.count; i++) {
        const Column *column = &rows->columns.items[i];
        if (!column->is_made_up) count += (column->profile.numbers > 1) + 2 * (column->profile.vectors > 1);
    }
    return count >= 2;
}

bool log_question_pose(LogQuestion *question, Source *source, const ImportOptions *options,
                       Progress progress) {
    Problems unheard = {0};
    Trial *trial = malloc(sizeof *trial);
    Advice *advice = calloc(1, sizeof *advice);
    question->flags = import_flags_of(options);
    bool may_ask = trial && advice && log_signature_read(&question->signature, source) &&
                   log_sample_take(&question->sample, source, options, &unheard);
    if (may_ask) {
        trial_run(trial, &question->sample, source, &question->flags, progress);
        question->flaw = trial->flaw;
        const bool is_like_log = (trial->outcome.was_read || trial->flaw.kind != FLAW_NONE) &&
                                 has_numbers_enough(&trial->reading.rows);
        trial_close(trial);
        may_ask = question->flaw.kind == FLAW_NONE ||
                  advice_seek(advice, source, options, &question->flaw, progress, &unheard);
        may_ask = may_ask && (is_like_log || advice->count > 0);
        if (advice->count > 0) question->flags = advice->answers[0].rival.flags;
    }
    free(advice);
    free(trial);
    return may_ask;
}

void log_question_close(LogQuestion *question) {
    log_sample_close(&question->sample);
}

static bool keep_row(void *context, const Row *row) {
    LogPreview *preview = context;
    for (uint32_t i = 0; i < preview->columns.count; i++) {
        CellText text;
        cell_text(row_cell(row, i), &text);
        preview->columns.items[i].cells[preview->row_count] = flag_text(text.text);
    }
    return ++preview->row_count < PREVIEW_ROWS;
}

static void show_role(LogPreview *preview, uint32_t column, Role role) {
    if (column < preview->columns.count) preview->columns.items[column].role = role;
}

/* The later of two roles for one column is the one that is shown. */
static void show_roles(LogPreview *preview, const Plan *plan) {
    show_role(preview, plan->team, ROLE_TEAM);
    show_role(preview, plan->name, ROLE_NAME);
    for (size_t i = 0; i < plan->id_count; i++) show_role(preview, plan->ids[i], ROLE_ID);
    show_role(preview, plan->time, plan->counts_frames ? ROLE_FRAME : ROLE_TIME);
    for (size_t i = 0; i < plan->positions.count; i++) {
        const PositionColumns *position = &plan->positions.items[i];
        show_role(preview, position->health, ROLE_HEALTH);
        show_role(preview, position->alive, ROLE_ALIVE);
        if (position->facing.form == FACING_HEADING || position->facing.form == FACING_YAW)
            show_role(preview, position->facing.columns[0],
                      position->facing.form == FACING_YAW ? ROLE_YAW : ROLE_HEADING);
        show_role(preview, position->vector, ROLE_POS);
        for (uint32_t axis = 0; axis < 3; axis++)
            show_role(preview, position->axes[axis],
                      (Role)((plan->is_geographic && axis < 2 ? ROLE_LONGITUDE : ROLE_X) + axis));
    }
}

static void list_columns(LogPreview *preview, Trial *trial) {
    RowSource *rows = &trial->reading.rows;
    for (uint32_t i = 0; i < rows->columns.count && i < PREVIEW_MOST_COLUMNS; i++) {
        const Column *column = row_source_column(rows, i);
        if (!ARRAY_PUSH(preview->columns, (PreviewColumn){flag_text(column->name), flag_column(rows, i),
                                                          ROLE_COUNT, .is_made_up = column->is_made_up}))
            break;
    }
    rows->failed = false;
    if (preview->columns.count > 0) row_source_peek(rows, keep_row, preview);
    if (trial->reading.log.plan.is_begun) show_roles(preview, &trial->reading.log.plan);
    /* Half a position is none to the plan, but the other half is about to be chosen. */
    for (Role role = ROLE_X; role <= ROLE_LATITUDE; role++) {
        if (trial->flags.roles[role].text[0])
            show_role(preview, row_source_find_column(rows, cell_of(trial->flags.roles[role].text)), role);
    }
}

typedef struct {
    PreviewPoint point;
    size_t place;
} PlacedPoint;

static int compare_points(const void *left, const void *right) {
    const PlacedPoint *p = left, *q = right;
    return p->point.entity != q->point.entity ? COMPARE(p->point.entity, q->point.entity)
                                              : COMPARE(p->place, q->place);
}

/* Rows that a later one replaced are drawn too: they are what shows that two entities share an id. */
static void list_points(LogPreview *preview, const Log *log) {
    ARRAY(PlacedPoint) placed = {0};
    for (size_t place = 0; place < log->sightings.count; place++) {
        const Sighting *sighting = &log->sightings.items[log_index(log, place)];
        const uint8_t flags = log->flags.items[log_index(log, place)];
        const PreviewPoint point = {{sighting->at[0], sighting->at[log_second_axis(log)]},
                                    log_entity(log, sighting),
                                    flags & (SIGHTING_STARTS_LIFE | SIGHTING_JUMPED)};
        if (!isnan(point.at.a + point.at.b) && !(flags & SIGHTING_DEAD) &&
            !ARRAY_PUSH(placed, (PlacedPoint){point, place}))
            break;
    }
    ARRAY_SORT(placed, compare_points);
    for (size_t i = 0; i < placed.count && ARRAY_PUSH(preview->points, placed.items[i].point); i++)
        ARRAY_LAST(preview->points).starts_run |=
            i == 0 || placed.items[i - 1].point.entity != placed.items[i].point.entity;
    ARRAY_FREE(placed);
}

void log_preview_make(LogPreview *preview, LogQuestion *question) {
    log_preview_free(preview);
    Trial *trial = malloc(sizeof *trial);
    if (!trial) return;
    trial_run(trial, &question->sample, NULL, &question->flags, (Progress){0});
    const Log *log = &trial->reading.log;
    const FlawKind flaw = trial->flaw.kind;
    const char *error = trial->problems.first[SEVERITY_ERROR], *past_name = strstr(error, ": ");
    text_copy(preview->fault, sizeof preview->fault,
              flaw == FLAW_LEAPS  ? ""
              : flaw != FLAW_NONE ? trial->flaw.cause
              : past_name         ? past_name + 2
                                  : error);
    preview->outcome = trial->outcome;
    preview->can_open =
        trial->outcome.was_read && (flaw == FLAW_NONE || flaw == FLAW_TWO_PLACES || flaw_is_suspicion(flaw));
    preview->is_json = trial->reading.rows.is_json;
    preview->counts_frames = log->plan.counts_frames;
    preview->axes = log->axes == AXES_UNSTATED ? AXES_XY : log->axes;
    if (trial->outcome.was_read) list_points(preview, log);
    list_columns(preview, trial);
    trial_close(trial);
    free(trial);
}

void log_preview_free(LogPreview *preview) {
    ARRAY_FREE(preview->columns);
    ARRAY_FREE(preview->points);
    *preview = (LogPreview){0};
}

/* The id's columns as they are shown, less one. */
static FlagText spell_id(const LogPreview *preview, size_t without) {
    FlagText id = {""};
    for (size_t i = 0; i < preview->columns.count; i++) {
        if (i != without && preview->columns.items[i].role == ROLE_ID)
            text_append(id.text, sizeof id.text, "%s%s", id.text[0] ? "+" : "",
                        preview->columns.items[i].flag.text);
    }
    return id;
}

/* Roles that say the same thing in another way, so that choosing one withdraws the other. */
static bool displaces(Role chosen, Role other) {
    const bool is_axis[] = {chosen >= ROLE_X && chosen <= ROLE_Z, other >= ROLE_X && other <= ROLE_Z};
    const bool is_degrees[] = {chosen == ROLE_LONGITUDE || chosen == ROLE_LATITUDE,
                               other == ROLE_LONGITUDE || other == ROLE_LATITUDE};
    if (chosen >= ROLE_X && chosen <= ROLE_LATITUDE && other >= ROLE_X && other <= ROLE_LATITUDE)
        return is_axis[0] != is_axis[1] || is_degrees[0] != is_degrees[1];
    return (chosen <= ROLE_FRAME && other <= ROLE_FRAME) || (chosen == ROLE_YAW && other == ROLE_HEADING) ||
           (chosen == ROLE_HEADING && other == ROLE_YAW);
}

void log_question_give_role(LogQuestion *question, const LogPreview *preview, size_t column, Role role) {
    FlagText *roles = question->flags.roles;
    const PreviewColumn *changed = &preview->columns.items[column];
    if (changed->role == role) return;
    if (changed->role != ROLE_COUNT)
        roles[changed->role] = changed->role == ROLE_ID ? spell_id(preview, column) : flag_text("");
    if (changed->role != ROLE_COUNT && !roles[changed->role].text[0])
        roles[changed->role] = flag_text("none");
    if (role == ROLE_COUNT) return;
    /* A name tells entities apart, unless told that nothing does. */
    if (role == ROLE_NAME && text_equal(roles[ROLE_ID].text, "none")) roles[ROLE_ID] = flag_text("");
    for (Role other = 0; other < ROLE_COUNT; other++) {
        if (displaces(role, other))
            roles[other] = flag_text(role == ROLE_FRAME && other == ROLE_TIME ? "none" : "");
    }
    roles[role] = role == ROLE_ID ? spell_id(preview, column) : flag_text("");
    text_append(roles[role].text, sizeof roles[role].text, "%s%s", roles[role].text[0] ? "+" : "",
                changed->flag.text);
}

void log_question_insist(LogQuestion *question, const LogPreview *preview) {
    FlagText *id = &question->flags.roles[ROLE_ID];
    if (!preview->fault[0] || id->text[0]) return;
    *id = spell_id(preview, SIZE_MAX);
    for (size_t i = 0; !id->text[0] && i < preview->columns.count; i++) {
        if (preview->columns.items[i].role == ROLE_NAME) *id = preview->columns.items[i].flag;
    }
    if (!id->text[0]) *id = flag_text("none");
}
