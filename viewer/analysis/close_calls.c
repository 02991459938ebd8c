#include "viewer/analysis/close_calls.h"

#include "formats/base/number.h"
#include "viewer/analysis/exposure.h"

#define LOOKS_PER_REPORT 4096

typedef ARRAY(Watch) Watches;

typedef struct {
    CloseCalls *calls;
    const Match *match;
    Progress progress;
    Millis resume;     /* calls that ended before this still stand */
    Lookup open_since; /* by camera and entity: when the earliest call that does not stand began */
    ViewMargin view;
    double share_done, share_each;
    size_t look_count;
} Search;

/* The stretch of one kind that a scan is in. */
typedef struct {
    ExposureKind kind;
    Millis start;
    Exposure closest;
    bool follows_sighting;
} Stretch;

static uint64_t key_of(uint32_t camera, uint32_t entity) {
    return (uint64_t)camera << 32 | entity;
}

static int compare_watches(const void *left, const void *right) {
    const Watch *p = left, *q = right;
    return p->camera != q->camera ? COMPARE(p->camera, q->camera) : COMPARE(p->start, q->start);
}

static int compare_calls(const void *left, const void *right) {
    const CloseCall *p = left, *q = right;
    if (p->start != q->start) return COMPARE(p->start, q->start);
    return COMPARE(key_of(p->camera, p->entity), key_of(q->camera, q->entity));
}

static bool list_watches(Watches *watches, const Match *match) {
    const Replay *replay = &match->replay;
    for (size_t i = 0; i < replay->cuts.count; i++) {
        const Cut *cut = &replay->cuts.items[i];
        const Millis end = i + 1 < replay->cuts.count ? cut[1].t : MILLIS_FOREVER;
        if (cut->camera >= match->cameras.count || end == cut->t) continue;
        if (watches->count > 0 && ARRAY_LAST(*watches).camera == cut->camera &&
            ARRAY_LAST(*watches).end == cut->t) {
            ARRAY_LAST(*watches).end = end;
        } else if (!ARRAY_PUSH(*watches, (Watch){cut->t, end, cut->camera})) {
            return false;
        }
    }
    ARRAY_SORT(*watches, compare_watches);
    return true;
}

/* Ends the stretch where `next` begins, keeping it if it is a close call. */
static bool turn(Search *search, const Stakeout *stakeout, Stretch *stretch, const Exposure *next) {
    const Stretch ended = *stretch;
    *stretch = (Stretch){next->kind, next->t, *next, ended.kind == EXPOSURE_SEEN};
    const bool adjoins_sighting = ended.follows_sighting || next->kind == EXPOSURE_SEEN;
    if (ended.kind == EXPOSURE_SAFE || (ended.kind == EXPOSURE_NEAR && adjoins_sighting)) return true;
    const CloseCall call = {
        .start = ended.start,
        .end = next->t,
        .closest = ended.closest.t,
        .kind = ended.kind == EXPOSURE_SEEN ? CLOSE_CALL_SEEN : CLOSE_CALL_NEAR_MISS,
        .entity = (uint32_t)(stakeout->player - search->match->replay.entities.items),
        .camera = stakeout->watches[0].camera,
        .margin_kind = ended.closest.margin_kind,
        .margin = ended.closest.margin,
        .closeness = ended.closest.closeness,
        .pos = ended.closest.pos,
    };
    return call.end < search->resume || ARRAY_PUSH(search->calls->list, call);
}

static void extend(Stretch *stretch, const Exposure *exposure) {
    if (exposure->closeness < stretch->closest.closeness) stretch->closest = *exposure;
}

/* The first millisecond after `last` at which its kind no longer holds; `changed` is one at which it does
 * not. */
static Exposure find_change(const Stakeout *stakeout, Stretch *stretch, Exposure last, Exposure changed) {
    while (changed.t - last.t > 1) {
        const Exposure middle = exposure_at(stakeout, last.t + (changed.t - last.t) / 2);
        *(middle.kind == last.kind ? &last : &changed) = middle;
    }
    extend(stretch, &last);
    return changed;
}

/* Early enough to see the whole of every stretch that reaches `resume`, and what came just before it. */
static Exposure first_look(const Search *search, const Stakeout *stakeout) {
    const uint32_t entity = (uint32_t)(stakeout->player - search->match->replay.entities.items);
    const uint32_t open_since = lookup_get(&search->open_since, key_of(stakeout->watches[0].camera, entity));
    const Millis born = stakeout->player->lives.items[0].start;
    Exposure look = exposure_at(
        stakeout,
        millis_max(born, open_since == NO_INDEX ? search->resume : millis_min(open_since, search->resume)));
    /* Only a second look outlines the whole of a fixed cone, as it was when this call's start was found. */
    const bool is_fixed = match_camera(search->match, stakeout->watches[0].camera, look.t).follow == NOBODY;
    if (open_since != NO_INDEX && is_fixed) look = exposure_at(stakeout, look.t);
    while (open_since == NO_INDEX && look.kind == EXPOSURE_NEAR && look.t > born) {
        look = exposure_at(stakeout, millis_max(born, look.t - LOOK_STEP_MS));
    }
    return look;
}

static bool keeps_going(Search *search, Millis t) {
    if (search->look_count++ % LOOKS_PER_REPORT != 0) return true;
    const double share = (double)t / (double)(search->match->replay.duration + 1);
    return progress_report(search->progress, search->share_done + share * search->share_each);
}

static bool scan(Search *search, const Stakeout *stakeout) {
    const Millis end = millis_min(search->match->replay.duration, ARRAY_LAST(stakeout->player->lives).end);
    Exposure look = first_look(search, stakeout);
    Stretch stretch = {look.kind, look.t, look, false};
    while (look.t < end) {
        if (!keeps_going(search, look.t)) return false;
        Exposure next = exposure_at(stakeout, millis_min(look.look_again, end));
        if (next.kind != look.kind) {
            next = find_change(stakeout, &stretch, look, next);
            if (!turn(search, stakeout, &stretch, &next)) return false;
        }
        extend(&stretch, &next);
        look = next;
    }
    return turn(search, stakeout, &stretch, &(Exposure){.t = look.t});
}

static bool ever_plays(const Entity *entity) {
    for (size_t i = 0; i < entity->lives.count; i++) {
        if (entity->lives.items[i].description.kind == KIND_PLAYER) return true;
    }
    return false;
}

static bool scan_player(Search *search, const Watches *watches, const Entity *player, double share) {
    for (size_t first = 0, end = 0; first < watches->count; first = end) {
        while (end < watches->count && watches->items[end].camera == watches->items[first].camera) end++;
        const Stakeout stakeout = {search->match, player, &watches->items[first], end - first, &search->view};
        search->share_each = share * (double)(end - first) / (double)watches->count;
        if (!scan(search, &stakeout) || search->view.out_of_memory) return false;
        search->share_done += search->share_each;
    }
    return true;
}

/* New records reach into the past: a cut by NEAR_MS, and a point back to the one before it. */
static Millis earliest_change(const Replay *replay, Millis searched_until) {
    Millis earliest = searched_until - NEAR_MS;
    for (size_t i = 0; i < replay->entities.count; i++) {
        const Track *track = &replay->entities.items[i].track;
        const size_t known = track_count_until(track, searched_until - 1);
        if (known == 0 || known == track->count || track_head(track, known).starts_run) continue;
        earliest = millis_min(earliest, track_time(track, known - 1));
    }
    /* Between the usual looks it could land in a glimpse that a search from the start steps over. */
    return millis_max(earliest - 1, 0) / LOOK_STEP_MS * LOOK_STEP_MS;
}

static bool reopen_recent_calls(Search *search) {
    CloseCalls *calls = search->calls;
    size_t kept = 0;
    for (size_t i = 0; i < calls->list.count; i++) {
        const CloseCall call = calls->list.items[i];
        const uint64_t key = key_of(call.camera, call.entity);
        if (call.end < search->resume) {
            calls->list.items[kept++] = call;
        } else if (call.start <= search->resume &&
                   !lookup_set(&search->open_since, key, (uint32_t)call.start)) {
            return false;
        }
    }
    calls->list.count = kept;
    return true;
}

static bool search_all(Search *search) {
    const Replay *replay = &search->match->replay;
    Watches watches = {0};
    size_t player_count = 0;
    for (size_t i = 0; i < replay->entities.count; i++)
        player_count += ever_plays(&replay->entities.items[i]);
    bool going = list_watches(&watches, search->match) && reopen_recent_calls(search);
    for (size_t i = 0; going && i < replay->entities.count; i++) {
        const Entity *entity = &replay->entities.items[i];
        if (ever_plays(entity)) going = scan_player(search, &watches, entity, 1 / (double)player_count);
    }
    ARRAY_FREE(watches);
    return going;
}

bool close_calls_update(CloseCalls *calls, const Match *match, Progress progress) {
    const Replay *replay = &match->replay;
    if (replay->duration < calls->searched_until || replay->cuts.count == 0) close_calls_free(calls);
    bool found = true;
    if (replay->cuts.count > 0) {
        Search search = {calls, match, progress, earliest_change(replay, calls->searched_until),
                         .view = {.map = &match->map}};
        found = search_all(&search);
        lookup_free(&search.open_since);
        view_margin_free(&search.view);
    }
    ARRAY_SORT(calls->list, compare_calls);
    calls->searched_until = replay->duration;
    if (!found) close_calls_free(calls);
    return found;
}

void close_calls_free(CloseCalls *calls) {
    ARRAY_FREE(calls->list);
    calls->searched_until = 0;
}

/* A hair's breadth must not read as 0.0. */
static NumberText brief(double value) {
    if (value >= 9.95) return number_fixed(value, 0);
    return value >= 0.095 ? number_fixed(value, 1) : number_fixed(greater(value, 0.01), 2);
}

CloseCallText close_call_amount(const CloseCall *call, const Match *match) {
    CloseCallText amount;
    const NumberText number =
        brief(call->kind == CLOSE_CALL_SEEN ? millis_to_seconds(call->end - call->start) : call->margin);
    if (call->margin_kind == MARGIN_DISTANCE) {
        char unit[32];
        text_copy(unit, sizeof unit, match->unit);
        text_format(amount.text, sizeof amount.text, "%s%s%s", number.text, unit[0] ? " " : "", unit);
    } else {
        text_copy(amount.text, sizeof amount.text, words_fill(match->words, WORD_SECONDS, number.text).text);
    }
    return amount;
}

CloseCallText close_call_describe(const CloseCall *call, const Match *match) {
    CloseCallText described;
    const Word word = call->kind == CLOSE_CALL_SEEN ? WORD_SEEN_FOR : WORD_NEAR_MISS;
    text_copy(described.text, sizeof described.text,
              words_fill(match->words, word, close_call_amount(call, match).text).text);
    return described;
}
