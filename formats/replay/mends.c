#include "formats/replay/mends.h"

#include <assert.h>
#include <string.h>

#include "formats/base/color_names.h"
#include "formats/base/number.h"

#define MOST_NAMES_LISTED 12

const char *const MEND_OPTIONS[MEND_KIND_COUNT] = {"rename", "team-color"};

typedef enum { AIM_NAME, AIM_ID, AIM_TEAM } Aim;

/* A pair, taken apart. */
typedef struct {
    EntityLabel old;
    const char *value;
    EntityId id;     /* NOBODY unless `old` is a whole number */
    Aim first, last; /* the meanings of `old` to try */
} Reading;

/* False if either side is empty or too long. */
static bool read_mend(Mend mend, Reading *reading) {
    const char *after_id = mend.kind == MEND_NAME ? text_after(mend.pair, "id:") : NULL,
               *after_team = text_after(mend.pair, "team:");
    const char *old = after_id ? after_id : after_team ? after_team : mend.pair;
    const char *sign = mend.kind == MEND_COLOR ? strrchr(old, '=') : strchr(old, '=');
    *reading = (Reading){
        .id = NOBODY, .first = after_team || mend.kind == MEND_COLOR ? AIM_TEAM : AIM_NAME, .last = AIM_TEAM};
    if (after_id) reading->first = reading->last = AIM_ID;
    if (!sign || sign == old || sign - old > LIMIT_NAME_BYTES) return false;
    memcpy(reading->old.text, old, (size_t)(sign - old));
    reading->value = sign + 1;
    double id = 0;
    if (strspn(old, "0123456789") == (size_t)(sign - old) && number_parse(reading->old.text, &id) &&
        id < NOBODY)
        reading->id = (EntityId)id;
    const size_t length = strlen(reading->value);
    return length > 0 && length <= LIMIT_NAME_BYTES && utf8_is_valid(reading->value, length);
}

bool mend_is_valid(Mend mend) {
    Reading reading;
    Color color = COLOR_NONE;
    return read_mend(mend, &reading) && (mend.kind == MEND_NAME || color_parse_typed(reading.value, &color));
}

uint32_t mend_list_find(const MendList *list, Mend mend) {
    Reading sought, other;
    read_mend(mend, &sought);
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].kind == mend.kind && read_mend(list->items[i], &other) &&
            other.first == sought.first && text_equal(other.old.text, sought.old.text))
            return i;
    }
    return NO_INDEX;
}

bool mend_list_set(MendList *list, Mend mend) {
    const uint32_t old = mend_list_find(list, mend);
    if (old != NO_INDEX)
        memmove(&list->items[old], &list->items[old + 1], (--list->count - old) * sizeof mend);
    return !mend_is_valid(mend) || (list->count < MOST_MENDS && ARRAY_PUSH(*list, mend));
}

/* By its name, else by its name or label in any case. */
static uint32_t find_team(const Mending *mending, const Replay *replay, const char *name, MendKind kind) {
    uint32_t found = replay_team(replay, name);
    for (uint32_t team = 0; found == NO_INDEX && team < replay->teams.list.count; team++) {
        if (text_equal_folded(name, replay->teams.list.items[team]) ||
            text_equal_folded(name, mending->team_styles.items[team].label) ||
            (kind == MEND_COLOR && text_equal_folded(name, replay_team_style(replay, team).label)))
            found = team;
    }
    return found;
}

/* What is to change, worked out before anything does, so that two names can be swapped. */
typedef struct {
    const char **names; /* for each occupant, or NULL */
    bool *is_recolored; /* for each team */
} Plan;

static bool plan_name(Plan *plan, const Replay *replay, const Reading *reading, Aim aim, const char *name) {
    bool has_hit = false;
    for (size_t i = 0; i < replay->occupants.count; i++) {
        const Occupant *occupant = &replay->occupants.items[i];
        const bool fits = aim == AIM_ID ? replay->entities.items[occupant->entity].id == reading->id
                                        : text_equal(occupant_first_life(replay, occupant)->description.name,
                                                     reading->old.text);
        if (fits) plan->names[i] = name;
        has_hit |= fits;
    }
    return has_hit;
}

/* False when memory ran out. */
static bool take_mend(Plan *plan, Mending *mending, Replay *replay, Mend mend, bool *has_hit) {
    Reading reading;
    if (!read_mend(mend, &reading)) return true;
    TeamStyle style = {.is_renamed = mend.kind == MEND_NAME};
    if (mend.kind == MEND_NAME) {
        const uint32_t text = names_add(&replay->texts, reading.value);
        if (text == NO_INDEX) return false;
        style.label = replay->texts.list.items[text];
    } else if (!color_parse_typed(reading.value, &style.color)) {
        return true;
    }
    for (Aim aim = reading.first; !*has_hit && aim < AIM_TEAM; aim++)
        *has_hit = plan_name(plan, replay, &reading, aim, style.label);
    const uint32_t team = *has_hit || reading.last != AIM_TEAM
                              ? NO_INDEX
                              : find_team(mending, replay, reading.old.text, mend.kind);
    if (team == NO_INDEX) return true;
    *has_hit = true;
    plan->is_recolored[team] |= mend.kind == MEND_COLOR;
    return replay_style_team(replay, replay->teams.list.items[team], style);
}

static bool mend_occupant(Mending *mending, Replay *replay, const Plan *plan, size_t index) {
    const Occupant *occupant = &replay->occupants.items[index];
    const uint32_t team = replay_team(replay, occupant_first_life(replay, occupant)->description.team);
    const bool is_recolored = team != NO_INDEX && plan->is_recolored[team];
    const char *name = plan->names[index];
    Life *lives = replay->entities.items[occupant->entity].lives.items;
    for (uint32_t i = occupant->first_life; (name || is_recolored) && i != NO_INDEX;
         i = lives[i].next_of_occupant) {
        Description *description = &lives[i].description;
        if (!name && description->color == COLOR_NONE) continue;
        if (!ARRAY_PUSH(mending->lives,
                        (MendedLife){occupant->entity, i, description->name, description->color}))
            return false;
        if (name) description->name = name;
        if (is_recolored) description->color = COLOR_NONE;
    }
    return true;
}

static bool keep_team_styles(Mending *mending, const Replay *replay) {
    for (size_t team = 0; team < replay->teams.list.count; team++) {
        const TeamStyle style =
            team < replay->team_styles.count ? replay->team_styles.items[team] : (TeamStyle){0};
        if (!ARRAY_PUSH(mending->team_styles, style)) return false;
    }
    return true;
}

bool mending_apply(Mending *mending, Replay *replay, Mends mends) {
    assert(mends.count <= MOST_MENDS);
    mending_undo(mending, replay);
    if (mends.count == 0) return true;
    Plan plan = {calloc(replay->occupants.count + 1, sizeof *plan.names),
                 calloc(replay->teams.list.count + 1, sizeof *plan.is_recolored)};
    bool going = plan.names && plan.is_recolored && keep_team_styles(mending, replay);
    /* Names come first, so that a colour may be given to a team under its new one. */
    for (MendKind kind = 0; kind < MEND_KIND_COUNT; kind++) {
        for (size_t i = 0; going && i < mends.count; i++) {
            if (mends.items[i].kind == kind)
                going = take_mend(&plan, mending, replay, mends.items[i], &mending->hits.has_hit[i]);
        }
    }
    for (size_t i = 0; going && i < replay->occupants.count; i++)
        going = mend_occupant(mending, replay, &plan, i);
    free(plan.names);
    free(plan.is_recolored);
    return going;
}

void mending_undo(Mending *mending, Replay *replay) {
    for (size_t i = 0; i < mending->lives.count; i++) {
        const MendedLife *was = &mending->lives.items[i];
        Description *description = &replay->entities.items[was->entity].lives.items[was->life].description;
        description->name = was->name;
        description->color = was->color;
    }
    for (size_t i = 0; i < mending->team_styles.count && i < replay->team_styles.count; i++)
        replay->team_styles.items[i] = mending->team_styles.items[i];
    mending->lives.count = mending->team_styles.count = 0;
    mending->hits = (MendHits){0};
}

void mending_free(Mending *mending) {
    ARRAY_FREE(mending->lives);
    ARRAY_FREE(mending->team_styles);
}

const char *mending_recorded_name(const Mending *mending, const Replay *replay, const Entity *entity,
                                  const Life *life) {
    for (size_t i = 0; i < mending->lives.count; i++) {
        const MendedLife *was = &mending->lives.items[i];
        if (&replay->entities.items[was->entity] == entity && &entity->lives.items[was->life] == life)
            return was->name;
    }
    return life->description.name;
}

void mend_hits_merge(MendHits *into, const MendHits *from) {
    for (size_t i = 0; i < MOST_MENDS; i++) into->has_hit[i] |= from->has_hit[i];
}

/* `; its teams are CT, T`, or nothing if it has none. */
static void append_teams(char *out, size_t size, const Replay *replay) {
    for (size_t i = 0; i < replay->teams.list.count && i <= MOST_NAMES_LISTED; i++) {
        text_append(out, size, "%s%.40s", i > 0 ? ", " : "; its teams are ",
                    i < MOST_NAMES_LISTED ? replay->teams.list.items[i] : "...");
    }
}

static void append_entities(char *out, size_t size, const Replay *replay) {
    for (size_t i = 0; i < replay->entities.count && i <= MOST_NAMES_LISTED; i++) {
        text_append(out, size, "%s%.40s", i > 0 ? ", " : "; it has ",
                    i < MOST_NAMES_LISTED ? entity_label(&replay->entities.items[i], 0).text : "...");
    }
}

/* Logs often number both their players and their teams. */
static void note_namesake(const Replay *replay, const Reading *reading, const char *file,
                          Problems *problems) {
    if (reading->first != AIM_NAME || replay_team(replay, reading->old.text) == NO_INDEX ||
        !replay_entity(replay, reading->id))
        return;
    problems_note(problems, file, 0,
                  "--rename took %.40s for an entity; for the team of that name, write team:%.40s=%.40s",
                  reading->old.text, reading->old.text, reading->value);
}

bool mends_check(Mends mends, const MendHits *hits, const Replay *replay, const char *file,
                 Problems *problems) {
    for (size_t i = 0; i < mends.count; i++) {
        Reading reading;
        if (!read_mend(mends.items[i], &reading)) continue;
        if (hits->has_hit[i]) {
            if (replay) note_namesake(replay, &reading, file, problems);
            continue;
        }
        char known[640] = "";
        if (replay && reading.first != AIM_TEAM) append_entities(known, sizeof known, replay);
        if (replay && reading.last == AIM_TEAM) append_teams(known, sizeof known, replay);
        static const char *const LACKS[] = {"no entity or team is called", "no entity has the id",
                                            "no team is called"};
        return problems_fail(problems, file, 0, "--%s: %s \"%.200s\"%s", MEND_OPTIONS[mends.items[i].kind],
                             LACKS[reading.first], reading.old.text,
                             replay ? known : " in any of the matches");
    }
    return true;
}
