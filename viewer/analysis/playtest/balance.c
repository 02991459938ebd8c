#include "viewer/analysis/playtest/balance.h"

#include "formats/base/hash.h"
#include "formats/base/natural_order.h"
#include "formats/base/statistics.h"
#include "viewer/analysis/areas.h"
#include "viewer/analysis/standings.h"
#include "viewer/analysis/team_color.h"

#define MEETING_SHARE 0.1 /* of the map's longer side */
#define MEETING_STEP_MS 100
/* With these, a round in which a crowd never meets costs a bounded time. */
#define MOST_MEETING_STEPS 3000
#define MOST_MEETING_PLAYERS 128
#define MOST_MEETING_ROUNDS 1000

/* New or old. It lasts until the next is added. NULL when memory ran out. */
static SideRecord *side_named(Balance *balance, SideRecord like) {
    if (!names_keep(&balance->texts, &like.team) || !names_keep(&balance->texts, &like.title)) return NULL;
    for (size_t i = 0; i < balance->sides.count; i++) {
        if (balance->sides.items[i].team == like.team) return &balance->sides.items[i];
    }
    return ARRAY_PUSH(balance->sides, (SideRecord){like.team, like.title, .color = like.color})
               ? &ARRAY_LAST(balance->sides)
               : NULL;
}

static KillRecord *kills_of(Balance *balance, KillRecord like) {
    if (!names_keep(&balance->texts, &like.killer) || !names_keep(&balance->texts, &like.victim) ||
        !names_keep(&balance->texts, &like.cause))
        return NULL;
    const uint64_t key = hash_text(hash_text(hash_text(HASH_START, like.killer), like.victim), like.cause);
    const uint32_t known = lookup_get(&balance->kill_by_texts, key);
    if (known != NO_INDEX) return &balance->kills.items[known];
    const bool added =
        ARRAY_PUSH(balance->kills, (KillRecord){like.killer, like.victim, .cause = like.cause}) &&
        lookup_set(&balance->kill_by_texts, key, (uint32_t)balance->kills.count - 1);
    return added ? &ARRAY_LAST(balance->kills) : NULL;
}

/* NULL unless it is a player on one. */
static const char *team_of(const Life *life) {
    return life && life->description.kind == KIND_PLAYER && life->description.team &&
                   life->description.team[0]
               ? life->description.team
               : NULL;
}

static SideRecord *side_of(Balance *balance, const Match *match, const char *team) {
    const uint32_t index = replay_team(&match->replay, team);
    const EntityLabel title = team_title(match, index);
    return side_named(balance, (SideRecord){replay_team_name(&match->replay, team), title.text,
                                            .color = team_color(&match->replay, index)});
}

static bool add_sides(Balance *balance, const Match *match, const Story *story) {
    const Replay *replay = &match->replay;
    for (size_t i = 0; i < replay->occupants.count && balance->sides.count < MOST_MEETING_PLAYERS; i++) {
        const char *team = team_of(occupant_first_life(replay, &replay->occupants.items[i]));
        SideRecord *side = team ? side_of(balance, match, team) : NULL;
        if (team && !side) return false;
        if (!side || side->matches > 0) continue;
        side->matches = 1;
        side->wins = text_equal(story->winner_name, team);
        for (size_t r = 0; r < replay->rounds.count; r++) {
            side->rounds += replay->rounds.items[r].winner != NULL;
            side->round_wins += text_equal(replay->rounds.items[r].winner, team);
        }
    }
    return true;
}

static const Life *life_in_death(const Replay *replay, EntityId id, uint32_t life) {
    return life == NO_INDEX ? NULL : &replay_entity(replay, id)->lives.items[life];
}

static bool add_death(Balance *balance, const Scope *scope, const Death *death) {
    const Match *match = scope->match;
    const Replay *replay = &match->replay;
    const Life *victim = life_in_death(replay, death->victim, death->victim_life),
               *killer = life_in_death(replay, death->killer, death->killer_life);
    if (!team_of(victim) || !scope_counts_death(scope, death)) return true;
    SideRecord *side = side_of(balance, match, team_of(victim));
    if (!side) return false;
    side->deaths++;
    side->spawn_deaths += death->t - victim->born <= SPAWN_DEATH_MS;
    if (!death->is_kill || !team_of(killer)) return true;
    KillRecord *kills = kills_of(
        balance, (KillRecord){replay_team_name(replay, team_of(killer)), side->team, .cause = death->cause});
    if (!kills) return false;
    kills->count++;
    return !death->has_pos || !death->has_killer_pos ||
           ARRAY_PUSH(kills->distances,
                      plane_distance(match_plane(match, death->pos), match_plane(match, death->killer_pos)));
}

typedef ARRAY(const Entity *) Players;

/* False if no two of different teams are close at `t`. */
static bool find_close_pair(const Match *match, const Players *players, Millis t, Meeting *meeting) {
    Pose poses[MOST_MEETING_PLAYERS];
    double nearest = MEETING_SHARE * greater(box_width(match->bounds), box_height(match->bounds));
    bool found = false;
    for (size_t i = 0; i < players->count; i++) {
        const Pose own = poses[i] = entity_pose(players->items[i], t);
        for (size_t j = 0; own.placed && team_of(own.life) && j < i; j++) {
            const Pose other = poses[j];
            if (!other.placed || !team_of(other.life) || team_of(other.life) == team_of(own.life)) continue;
            const double apart = plane_distance(match_plane(match, own.pos), match_plane(match, other.pos));
            if (apart > nearest || match_floor(match, own.pos) != match_floor(match, other.pos)) continue;
            nearest = apart;
            found = true;
            *meeting = (Meeting){.entity = players->items[j]->id,
                                 t,
                                 .pos = {(own.pos.x + other.pos.x) / 2, (own.pos.y + other.pos.y) / 2,
                                         (own.pos.z + other.pos.z) / 2}};
        }
    }
    return found;
}

static bool add_meeting(Balance *balance, const Match *match, const Story *story, const Players *players,
                        TimeRange round) {
    Meeting meeting = {.t = MILLIS_FOREVER};
    for (size_t i = COUNT_UNTIL(story->deaths, round.from);
         i < story->deaths.count && story->deaths.items[i].t <= round.to; i++) {
        const Death *death = &story->deaths.items[i];
        if (!death->is_kill || !death->has_pos ||
            !team_of(life_in_death(&match->replay, death->victim, death->victim_life)))
            continue;
        meeting = (Meeting){.entity = death->victim, death->t, .pos = death->pos};
        break;
    }
    const Millis step = millis_max(MEETING_STEP_MS, (round.to - round.from) / MOST_MEETING_STEPS);
    for (Millis t = round.from; t < millis_min(round.to, meeting.t); t += step)
        find_close_pair(match, players, t, &meeting);
    if (meeting.t == MILLIS_FOREVER) return true;
    meeting.into_round = meeting.t - round.from;
    meeting.area = area_name_at(match, meeting.pos);
    return names_keep(&balance->texts, &meeting.area) && ARRAY_PUSH(balance->meetings, meeting);
}

static bool add_meetings(Balance *balance, const Match *match, const Story *story) {
    const Replay *replay = &match->replay;
    Players players = {0};
    bool going = true;
    for (size_t i = 0; going && i < replay->entities.count && players.count < MOST_MEETING_PLAYERS; i++) {
        const Entity *entity = &replay->entities.items[i];
        if (entity->lives.count > 0 &&
            (team_of(&entity->lives.items[0]) || team_of(&ARRAY_LAST(entity->lives))))
            going = ARRAY_PUSH(players, entity);
    }
    if (replay->rounds.count == 0)
        going = going && add_meeting(balance, match, story, &players, (TimeRange){0, replay->duration});
    for (size_t i = 0; going && i < replay->rounds.count && i < MOST_MEETING_ROUNDS; i++) {
        const Round *round = &replay->rounds.items[i];
        going = add_meeting(balance, match, story, &players,
                            (TimeRange){round->start, millis_min(round->end, replay->duration)});
    }
    ARRAY_FREE(players);
    return going;
}

bool balance_measure(Balance *balance, const Scope *scope, const Story *story) {
    if (!add_sides(balance, scope->match, story)) return false;
    if (balance->sides.count < 2) {
        balance_free(balance);
        return true;
    }
    bool going = true;
    for (size_t i = 0; going && i < story->deaths.count; i++)
        going = add_death(balance, scope, &story->deaths.items[i]);
    return going && add_meetings(balance, scope->match, story);
}

bool balance_merge(Balance *balance, const Balance *other, uint32_t match) {
    for (size_t i = 0; i < other->sides.count; i++) {
        const SideRecord *theirs = &other->sides.items[i];
        SideRecord *ours = side_named(balance, *theirs);
        if (!ours) return false;
        ours->matches += theirs->matches;
        ours->wins += theirs->wins;
        ours->rounds += theirs->rounds;
        ours->round_wins += theirs->round_wins;
        ours->deaths += theirs->deaths;
        ours->spawn_deaths += theirs->spawn_deaths;
    }
    for (size_t i = 0; i < other->kills.count; i++) {
        const KillRecord *theirs = &other->kills.items[i];
        KillRecord *ours = kills_of(balance, *theirs);
        if (!ours) return false;
        ours->count += theirs->count;
        for (size_t d = 0; d < theirs->distances.count; d++) {
            if (!ARRAY_PUSH(ours->distances, theirs->distances.items[d])) return false;
        }
    }
    for (size_t i = 0; i < other->meetings.count; i++) {
        Meeting meeting = other->meetings.items[i];
        meeting.match = match;
        if (!names_keep(&balance->texts, &meeting.area) || !ARRAY_PUSH(balance->meetings, meeting))
            return false;
    }
    return true;
}

static int compare_sides(const void *left, const void *right) {
    return natural_order(((const SideRecord *)left)->team, ((const SideRecord *)right)->team);
}

static int compare_kills(const void *left, const void *right) {
    const KillRecord *p = left, *q = right;
    if (p->count != q->count) return COMPARE(q->count, p->count);
    if (p->killer != q->killer) return natural_order(p->killer, q->killer);
    return p->victim != q->victim ? natural_order(p->victim, q->victim)
                                  : natural_order(p->cause ? p->cause : "", q->cause ? q->cause : "");
}

void balance_sort(Balance *balance) {
    ARRAY_SORT(balance->sides, compare_sides);
    ARRAY_SORT(balance->kills, compare_kills);
    for (size_t i = 0; i < balance->kills.count; i++)
        ARRAY_SORT(balance->kills.items[i].distances, compare_doubles);
}

void balance_free(Balance *balance) {
    for (size_t i = 0; i < balance->kills.count; i++) ARRAY_FREE(balance->kills.items[i].distances);
    ARRAY_FREE(balance->sides);
    ARRAY_FREE(balance->kills);
    ARRAY_FREE(balance->meetings);
    names_free(&balance->texts);
    lookup_free(&balance->kill_by_texts);
    *balance = (Balance){0};
}

const SideRecord *balance_side(const Balance *balance, const char *team) {
    for (size_t i = 0; i < balance->sides.count; i++) {
        if (text_equal(balance->sides.items[i].team, team)) return &balance->sides.items[i];
    }
    return NULL;
}

const char *balance_team_title(const Balance *balance, const char *team) {
    const SideRecord *side = balance_side(balance, team);
    return side ? side->title : team;
}

static void find_commonest_area(const Balance *balance, MeetingSummary *summary) {
    for (size_t t = 0; t < balance->texts.list.count; t++) {
        size_t count = 0;
        for (size_t i = 0; i < balance->meetings.count; i++)
            count += balance->meetings.items[i].area == balance->texts.list.items[t];
        if (count <= summary->area_count) continue;
        summary->area = balance->texts.list.items[t];
        summary->area_count = count;
    }
}

/* The meeting there that is nearest to the middle of them all there. */
static WorldPoint typical_place(const Balance *balance, const char *area) {
    const Meeting *first = balance->meetings.items, *end = first + balance->meetings.count;
    Sample x = {0}, y = {0}, z = {0};
    for (const Meeting *meeting = first; meeting < end; meeting++) {
        if (meeting->area != area) continue;
        sample_add(&x, meeting->pos.x);
        sample_add(&y, meeting->pos.y);
        sample_add(&z, meeting->pos.z);
    }
    WorldPoint best = first->pos;
    double least = INFINITY;
    for (const Meeting *meeting = first; meeting < end; meeting++) {
        const double away =
            hypot(hypot(meeting->pos.x - x.mean, meeting->pos.y - y.mean), meeting->pos.z - z.mean);
        if (meeting->area != area || away >= least) continue;
        least = away;
        best = meeting->pos;
    }
    return best;
}

bool balance_sum_up_meetings(const Balance *balance, MeetingSummary *summary) {
    const size_t count = balance->meetings.count;
    assert(count > 0);
    *summary = (MeetingSummary){0};
    double *seconds = malloc(count * sizeof *seconds);
    if (!seconds) return false;
    for (size_t i = 0; i < count; i++) seconds[i] = millis_to_seconds(balance->meetings.items[i].into_round);
    array_sort(seconds, count, sizeof *seconds, compare_doubles);
    summary->median_s = quantile(seconds, count, 0.5);
    free(seconds);
    find_commonest_area(balance, summary);
    summary->pos = typical_place(balance, summary->area);
    return true;
}
