/* The calls that begin, move and end lives. They may come in any order within a frame. */
#include "recorder/recorder.h"

/* The previous tick's pose is saved at the first change, so that a tick need not visit every entity. */
static inline LiveEntity *touch_life(const trailback_recorder *rec, LiveEntity *life) {
    if (life->frame == rec->frame) return life;
    life->frame = rec->frame;
    life->changes = 0;
    life->before = life->now;
    return life;
}

static LiveEntity *begin_life(trailback_recorder *rec, EntityId id) {
    LiveEntity *life = roster_add(&rec->roster, rec->allocator, id);
    if (!life) recorder_stop_for_memory(rec);
    Record *record = life ? recorder_add_call(rec, RECORD_SPAWN, life) : NULL;
    if (!record) return NULL;
    record->spawn = (SpawnRecord){.id = id, .description.owner = NOBODY};
    life->frame = rec->frame;
    life->changes = LIFE_BORN | LIFE_UNANNOUNCED | LIFE_TENTATIVE;
    life->call = (uint32_t)rec->calls.count - 1;
    return life;
}

LiveEntity *recorder_life(trailback_recorder *rec, const char *function, EntityId id) {
    LiveEntity *life = roster_find(&rec->roster, id);
    if (life) return touch_life(rec, life);
    if (id != NOBODY) return begin_life(rec, id);
    recorder_report_entity(rec, function, id, "TRAILBACK_NOBODY is not an id");
    return NULL;
}

/* A life that has ended keeps the place too, for a spawn later in the frame. */
static void place_life(LiveEntity *life, WorldPoint at) {
    const bool is_first = !life->now.placed && (life->changes & (LIFE_BORN | LIFE_ENDED)) == LIFE_BORN;
    life->now.at = at;
    life->now.placed = true;
    life->changes = (life->changes | LIFE_MOVED) & ~(uint32_t)LIFE_TENTATIVE;
    if (is_first) life->landmark = life->now;
}

static LiveEntity *life_to_place(trailback_recorder *rec, const char *function, EntityId id, WorldPoint at) {
    if (is_place(at.x, at.y, at.z)) return recorder_life(rec, function, id);
    recorder_report_entity(rec, function, id, "a coordinate is not a number from -1e9 to 1e9");
    return NULL;
}

static void move_with_care(trailback_recorder *rec, EntityId id, double x, double y, double z) {
    LiveEntity *life = life_to_place(rec, "trailback_move", id, (WorldPoint){x, y, z});
    if (life) place_life(life, (WorldPoint){x, y, z});
}

void trailback_move(trailback_recorder *rec, uint32_t id, double x, double y, double z) {
    if (!recorder_is_running(rec)) return;
    LiveEntity *life = roster_find(&rec->roster, id);
    if (!life || !life->now.placed || !is_place(x, y, z)) {
        move_with_care(rec, id, x, y, z);
        return;
    }
    touch_life(rec, life)->now.at = (WorldPoint){x, y, z};
    life->changes |= LIFE_MOVED;
}

void trailback_face(trailback_recorder *rec, uint32_t id, double heading) {
    if (!recorder_is_running(rec)) return;
    if (!is_within(heading, LIMIT_COORDINATE)) {
        recorder_report_entity(rec, __func__, id, "the heading is not a number from -1e9 to 1e9");
        return;
    }
    LiveEntity *life = recorder_life(rec, __func__, id);
    if (!life) return;
    life->now.heading_deg = wrap_heading(heading);
    life->now.faced = true;
    life->changes |= LIFE_TURNED;
}

static double squared_gap(WorldPoint p, WorldPoint q) {
    return (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y) + (p.z - q.z) * (p.z - q.z);
}

/* A move earlier in the frame is either the last step to the portal, or the arrival, reported before the game
 * said how it came about. Whichever end it lies nearer to tells which. */
static Placement departure(const LiveEntity *life, WorldPoint destination) {
    const bool has_arrived =
        life->before.placed && !(life->changes & LIFE_JUMPED) &&
        squared_gap(life->now.at, destination) < squared_gap(life->now.at, life->before.at);
    return has_arrived ? life->before : life->now;
}

void trailback_teleport(trailback_recorder *rec, uint32_t id, double x, double y, double z) {
    if (!recorder_is_running(rec)) return;
    const WorldPoint destination = {x, y, z};
    LiveEntity *life = life_to_place(rec, __func__, id, destination);
    if (!life) return;
    if (life->changes & (LIFE_BORN | LIFE_ENDED)) {
        /* There is no way yet to break: the life begins at the destination. */
        life->now.placed = false;
    } else {
        const Placement from = departure(life, destination);
        Record *record = recorder_add_call(rec, RECORD_TELEPORT, life);
        if (!record) return;
        record->teleport = (TeleportRecord){.id = id, .pos = coordinates_from_world(destination)};
        if (from.placed) record->teleport.from = coordinates_from_world(from.at);
        if (!(life->changes & LIFE_JUMPED)) life->landmark = from;
        life->changes |= LIFE_JUMPED;
        life->call = (uint32_t)rec->calls.count - 1;
    }
    place_life(life, destination);
}

static void end_life(LiveEntity *life, Placement last) {
    if (life->changes & LIFE_BORN) {
        life->landmark.heading_deg = last.heading_deg;
        life->landmark.faced = last.faced;
    } else if (!(life->changes & LIFE_JUMPED)) {
        life->landmark = last;
    }
    life->changes |= LIFE_ENDED;
}

void trailback_despawn(trailback_recorder *rec, uint32_t id) {
    LiveEntity *life = recorder_is_running(rec) ? roster_find(&rec->roster, id) : NULL;
    if (!life || touch_life(rec, life)->changes & (LIFE_ENDED | LIFE_TENTATIVE)) return;
    Record *record = recorder_add_call(rec, RECORD_DESPAWN, life);
    if (!record) return;
    record->despawn.id = id;
    if (life->now.placed) record->despawn.pos = coordinates_from_world(life->now.at);
    end_life(life, life->now);
    life->changes &= ~(uint32_t)(LIFE_MOVED | LIFE_TURNED);
}

void trailback_die(trailback_recorder *rec, uint32_t id) {
    trailback_despawn(rec, id);
    const LiveEntity *life = recorder_is_running(rec) ? roster_find(&rec->roster, id) : NULL;
    if (!life || !(life_changes(rec, life) & LIFE_ENDED)) return;
    /* The despawn is the latest call, unless the game had made it earlier in the frame. */
    for (size_t i = rec->calls.count; i-- > 0;) {
        Record *record = &rec->calls.items[i].record;
        if (record->type != RECORD_DESPAWN || record->despawn.id != id) continue;
        record->despawn.died = true;
        return;
    }
}

/* Games often put an entity at its spawn point before they announce the respawn, so whatever the frame has
 * reported and no despawn has used belongs to the new life. */
static LiveEntity *succeed_life(trailback_recorder *rec, LiveEntity *old) {
    Placement inherited = old->now;
    inherited.placed = old->changes & LIFE_MOVED;
    inherited.faced = old->changes & LIFE_TURNED;
    if (!(old->changes & LIFE_ENDED)) end_life(old, old->before);
    old->changes |= LIFE_REPLACED;
    LiveEntity *life = begin_life(rec, old->id);
    if (life) life->now = life->landmark = inherited;
    return life;
}

void trailback_spawn(trailback_recorder *rec, uint32_t id, const trailback_entity *entity) {
    LiveEntity *life = recorder_is_running(rec) ? recorder_life(rec, __func__, id) : NULL;
    if (life && (life->changes & (LIFE_UNANNOUNCED | LIFE_ENDED)) != LIFE_UNANNOUNCED)
        life = succeed_life(rec, life);
    if (!life) return;
    life->changes &= ~(uint32_t)(LIFE_UNANNOUNCED | LIFE_TENTATIVE);
    if (entity) recorder_describe_spawn(rec, life, entity);
}
