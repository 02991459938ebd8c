#include "viewer/analysis/find/condition.h"

#include <assert.h>

#include "viewer/analysis/find/crossing.h"

/* How often a polygon is looked at while its corners move. */
#define MOVING_POLYGON_STEP_MS 20
/* How far one look reads along a track, since the search may be about to end. */
#define MOST_POINTS_AHEAD 256

static bool names_a_shape(const Term *term, const ShapeLog *shapes) {
    for (size_t i = 0; i < shapes->texts.list.count; i++) {
        if (term_names(term, shapes->texts.list.items[i])) return true;
    }
    return false;
}

bool condition_prepare(Condition *condition, const Term *term, const Match *match, const Story *story,
                       const Areas *areas) {
    assert(term_is_condition(term));
    *condition = (Condition){.term = term, .match = match, .story = story, .around_areas = PLANE_BOX_EMPTY};
    if (term->kind != TERM_IN) return true;
    for (size_t i = 0; i < areas->list.count; i++) {
        const Area *area = &areas->list.items[i];
        if (!term_names(term, area->name)) continue;
        if (!ARRAY_PUSH(condition->areas, area)) return false;
        condition->around_areas = box_union(condition->around_areas, area->bounds);
    }
    condition->names_shapes = names_a_shape(term, &match->replay.shapes);
    if (condition->names_shapes) condition->corners = malloc(LIMIT_SHAPE_POINTS * sizeof *condition->corners);
    return !condition->names_shapes || condition->corners;
}

void condition_free(Condition *condition) {
    ARRAY_FREE(condition->areas);
    free(condition->corners);
    *condition = (Condition){0};
}

/* Into `condition->corners`. */
static void project_shape(const Condition *condition, const Shape *shape, Millis t) {
    assert(shape->point_count <= LIMIT_SHAPE_POINTS);
    for (size_t i = 0; i < shape->point_count; i++)
        condition->corners[i] = match_plane(condition->match, shape_point(shape, i, t));
}

/* The next that stands, is named and has an inside, with its corners projected; NULL after the last. */
static const Shape *next_named_shape(const Condition *condition, ShapeWalk *walk) {
    for (const Shape *shape; condition->names_shapes && (shape = shape_walk_next(walk));) {
        const ShapeForm form = shape_form(shape);
        if ((form != FORM_CIRCLE && form != FORM_POLYGON) || !term_names(condition->term, shape->name))
            continue;
        project_shape(condition, shape, walk->until);
        return shape;
    }
    return NULL;
}

const char *condition_place(const Condition *condition, const Probe *probe) {
    const Match *match = condition->match;
    const Party *party = &probe->who;
    if (!party->has_pos) return NULL;
    const PlanePoint at = match_plane(match, party->pos);
    for (size_t i = 0; i < condition->areas.count; i++) {
        const Area *area = condition->areas.items[i];
        if (area_contains(area, at) &&
            (area->floor == NO_FLOOR || area->floor == match_floor(match, party->pos)))
            return area->name;
    }
    ShapeWalk walk = shapes_standing(&match->replay.shapes, SHAPES_ALL, party->t);
    for (const Shape *shape; (shape = next_named_shape(condition, &walk));) {
        const bool is_inside =
            shape_form(shape) == FORM_CIRCLE
                ? plane_distance(at, condition->corners[0]) <= shape_radius(shape, party->t)
                : plane_polygon_contains(condition->corners, shape->point_count, at);
        if (is_inside) return shape->name;
    }
    return NULL;
}

static bool accepts(const Term *term, const Probe *probe, const Reading *reading) {
    if (term->relation != IS_EQUAL && term->relation != IS_UNEQUAL)
        return term_accepts_number(term, reading->number);
    if (!reading_has_value(reading)) return false;
    bool is_equal = term_names(term, reading->text) || term_names(term, reading->alias);
    for (size_t i = 0; i < term->value_count; i++) is_equal |= reading->number == term->values[i].number;
    /* `railgun` finds `MOD_RAILGUN`, since that is how it is shown. */
    if (term->field == FIELD_CAUSE && probe->death && probe->death->cause)
        is_equal |= term_names(term, death_cause_text(probe->death).text);
    return is_equal == (term->relation == IS_EQUAL);
}

static bool test(const Condition *condition, const Probe *probe, Millis *read_until) {
    const Term *term = condition->term;
    *read_until = MILLIS_FOREVER;
    if (term->kind == TERM_IN) return (condition_place(condition, probe) != NULL) != term->is_denied;
    const Reading reading = probe_read(probe, term, condition->match, condition->story);
    *read_until = reading.until;
    return accepts(term, probe, &reading) != term->is_denied;
}

bool condition_holds(const Condition *condition, const Probe *probe) {
    Millis unused = 0;
    return test(condition, probe, &unused);
}

/* How the party moves in each millisecond. Limits the crossing to as long as that lasts. */
static WorldPoint follow(Crossing *crossing, const Party *party) {
    WorldPoint goal;
    Millis arrives = 0;
    const bool moves = party_heads_for(party, &goal, &arrives);
    crossing_limit(crossing, arrives);
    if (!moves) return (WorldPoint){0};
    /* From the leg's own ends, so that a coordinate that does not change has no rate at all. */
    const TrackPoint from = track_point(&party->entity->track, party->points_before - 1);
    const double ms = (double)(arrives - from.t);
    return (WorldPoint){(goal.x - from.pos.x) / ms, (goal.y - from.pos.y) / ms, (goal.z - from.pos.z) / ms};
}

static PlanePoint difference(PlanePoint p, PlanePoint q) {
    return (PlanePoint){p.a - q.a, p.b - q.b};
}

static void cross_shapes(Crossing *crossing, const Condition *condition, PlanePoint at, PlanePoint rate) {
    const ShapeLog *shapes = &condition->match->replay.shapes;
    const Millis t = crossing->now;
    crossing_limit(crossing, shape_log_next_start(shapes, SHAPES_ALL, t));
    ShapeWalk walk = shapes_standing(shapes, SHAPES_ALL, t);
    for (const Shape *shape; (shape = next_named_shape(condition, &walk));) {
        crossing_limit(crossing, shape->end);
        crossing_limit(crossing, shape->arrives);
        if (shape_form(shape) == FORM_CIRCLE) {
            const PlanePoint center = condition->corners[0];
            const PlanePoint drift =
                difference(match_plane(condition->match, shape_point(shape, 0, t + 1)), center);
            const double radius = shape_radius(shape, t);
            crossing_of_circle(crossing, difference(at, center), difference(rate, drift), radius,
                               shape_radius(shape, t + 1) - radius);
        } else if (t < shape->arrives) {
            crossing_limit(crossing, t + MOVING_POLYGON_STEP_MS);
        } else {
            crossing_of_polygon(crossing, at, rate, condition->corners, shape->point_count);
        }
    }
}

/* A time up to which the party comes nowhere near any of the areas. It may be past. */
static Millis clear_of_areas_until(const Condition *condition, const Party *party) {
    const Track *track = &party->entity->track;
    const size_t life_end = life_end_point(party->entity, party->life),
                 farthest = party->points_before + MOST_POINTS_AHEAD;
    size_t next = party->points_before;
    for (PlanePoint from = match_plane(condition->match, party->pos); next < life_end && next < farthest;
         next++) {
        const PlanePoint to = match_plane(condition->match, track_position(track, next));
        if (box_overlaps(condition->around_areas, box_include((PlaneBox){from, from}, to))) break;
        from = to;
    }
    return track_time(track, next - 1);
}

static void cross_places(Crossing *crossing, const Condition *condition, const Party *party) {
    const Match *match = condition->match;
    const Millis clear_until =
        party->has_pos && !condition->names_shapes ? clear_of_areas_until(condition, party) : 0;
    if (clear_until > crossing->now) {
        crossing_limit(crossing, clear_until);
        return;
    }
    const WorldPoint motion = follow(crossing, party);
    if (!party->has_pos) return;
    const PlanePoint at = match_plane(match, party->pos), rate = match_plane(match, motion);
    const double ms = (double)(crossing->until - crossing->now);
    const PlaneBox way =
        box_include((PlaneBox){at, at}, (PlanePoint){at.a + rate.a * ms, at.b + rate.b * ms});
    for (size_t i = 0; i < condition->areas.count; i++) {
        const Area *area = condition->areas.items[i];
        if (!box_overlaps(area->bounds, way)) continue;
        for (size_t s = 0; s < area->shapes.count; s++)
            crossing_of_polygon(crossing, at, rate, area->shapes.items[s]->points,
                                area->shapes.items[s]->count);
        if (area->floor == NO_FLOOR) continue;
        const MapFloor *floor = &match->map.floors.items[area->floor];
        const double height = axes_height(match->axes, party->pos), climb = axes_height(match->axes, motion);
        crossing_of_level(crossing, height, climb, floor->min_height);
        crossing_of_level(crossing, height, climb, floor->max_height);
    }
    if (condition->names_shapes) cross_shapes(crossing, condition, at, rate);
}

/* The nearest enemy can pass a distance only when some enemy does, or comes, goes or jumps. */
static void cross_enemies(Crossing *crossing, const Condition *condition, const Party *party) {
    const Match *match = condition->match;
    const Replay *replay = &match->replay;
    const PlanePoint rate = match_plane(match, follow(crossing, party));
    for (size_t i = 0; party->has_pos && i < replay->occupants.count; i++) {
        const Occupant *occupant = &replay->occupants.items[i];
        const Entity *entity = &replay->entities.items[occupant->entity];
        if (!party_has_enemy(party, entity, occupant_first_life(replay, occupant))) continue;
        const size_t begun = COUNT_UNTIL(entity->lives, party->t);
        if (begun < entity->lives.count) crossing_limit(crossing, entity->lives.items[begun].start);
        const Life *life = begun > 0 ? &entity->lives.items[begun - 1] : NULL;
        if (!life || life->end <= party->t || life->occupant != i) continue;
        crossing_limit(crossing, life->end);
        const Party enemy = party_at(entity, life, party->t);
        const PlanePoint closing = difference(rate, match_plane(match, follow(crossing, &enemy)));
        const PlanePoint apart = difference(match_plane(match, party->pos), match_plane(match, enemy.pos));
        for (size_t v = 0; enemy.has_pos && v < condition->term->value_count; v++)
            crossing_of_circle(crossing, apart, closing, condition->term->values[v].number, 0);
    }
}

static void cross_levels(Crossing *crossing, const Term *term, double value, double rate) {
    for (size_t i = 0; i < term->value_count; i++)
        crossing_of_level(crossing, value, rate, term->values[i].number);
}

bool condition_holds_until(const Condition *condition, const Probe *probe, Millis *until) {
    const Term *term = condition->term;
    const Party *party = &probe->who;
    assert(party->life && party->t == probe->t && !term->is_of_other);
    Crossing crossing = {.now = probe->t};
    const bool holds = test(condition, probe, &crossing.until);
    if (term->kind == TERM_IN) {
        cross_places(&crossing, condition, party);
    } else if (term->field == FIELD_ENEMY) {
        cross_enemies(&crossing, condition, party);
    } else if (term->field == FIELD_T) {
        cross_levels(&crossing, term, millis_to_seconds(probe->t), millis_to_seconds(1));
    } else if (term->field >= FIELD_X && term->field <= FIELD_Z) {
        const WorldPoint motion = follow(&crossing, party);
        const double values[] = {party->pos.x, party->pos.y, party->pos.z},
                     rates[] = {motion.x, motion.y, motion.z};
        cross_levels(&crossing, term, values[term->field - FIELD_X], rates[term->field - FIELD_X]);
    }
    assert(crossing.until > probe->t);
    *until = crossing.until;
    return holds;
}
