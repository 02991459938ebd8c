#include "viewer/analysis/close_call_scan.h"

static uint64_t key_of(uint32_t camera, uint32_t entity) {
    return (uint64_t)camera << 32 | entity;
}

static uint32_t player_index(const Stakeout *stakeout) {
    return (uint32_t)(stakeout->player - stakeout->match->replay.entities.items);
}

uint64_t stakeout_key(const Stakeout *stakeout) {
    return key_of(stakeout->watches[0].camera, player_index(stakeout));
}

uint64_t close_call_key(const CloseCall *call) {
    return key_of(call->camera, call->entity);
}

static int compare_watches(const void *left, const void *right) {
    const Watch *p = left, *q = right;
    return p->camera != q->camera ? COMPARE(p->camera, q->camera) : COMPARE(p->start, q->start);
}

static int compare_calls(const void *left, const void *right) {
    const CloseCall *p = left, *q = right;
    if (p->start != q->start) return COMPARE(p->start, q->start);
    return COMPARE(close_call_key(p), close_call_key(q));
}

void close_calls_sort(CloseCalls *calls) {
    ARRAY_SORT(calls->list, compare_calls);
}

bool watches_list(Watches *watches, const Match *match) {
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

Stakeout stakeout_of(const Match *match, const Entity *player, const Watches *watches, size_t first,
                     ViewMargin *view) {
    size_t end = first + 1;
    while (end < watches->count && watches->items[end].camera == watches->items[first].camera) end++;
    return (Stakeout){match, player, &watches->items[first], end - first, view};
}

/* Ends the stretch where `next` begins, keeping it if it is a close call. */
static bool turn(CallScan *scan, const Exposure *next, CloseCalls *calls) {
    const ScanStretch ended = scan->stretch;
    scan->stretch = (ScanStretch){next->kind, next->t, *next, ended.kind == EXPOSURE_SEEN};
    const bool adjoins_sighting = ended.follows_sighting || next->kind == EXPOSURE_SEEN;
    if (ended.kind == EXPOSURE_SAFE || (ended.kind == EXPOSURE_NEAR && adjoins_sighting)) return true;
    const CloseCall call = {
        .start = ended.start,
        .end = next->t,
        .closest = ended.closest.t,
        .kind = ended.kind == EXPOSURE_SEEN ? CLOSE_CALL_SEEN : CLOSE_CALL_NEAR_MISS,
        .entity = player_index(&scan->stakeout),
        .camera = scan->stakeout.watches[0].camera,
        .margin_kind = ended.closest.margin_kind,
        .margin = ended.closest.margin,
        .closeness = ended.closest.closeness,
        .pos = ended.closest.pos,
    };
    return call.end < scan->least_end || ARRAY_PUSH(calls->list, call);
}

static void extend(ScanStretch *stretch, const Exposure *exposure) {
    if (exposure->closeness < stretch->closest.closeness) stretch->closest = *exposure;
}

/* The first millisecond after `last` at which its kind no longer holds; `changed` is one at which it does
 * not. */
static Exposure find_change(const Stakeout *stakeout, ScanStretch *stretch, Exposure last, Exposure changed) {
    while (changed.t - last.t > 1) {
        const Exposure middle = exposure_at(stakeout, last.t + (changed.t - last.t) / 2);
        *(middle.kind == last.kind ? &last : &changed) = middle;
    }
    extend(stretch, &last);
    return changed;
}

CallScan call_scan_begin(const Stakeout *stakeout, Exposure first_look, Millis least_end) {
    const Millis end = millis_min(stakeout->match->replay.duration, ARRAY_LAST(stakeout->player->lives).end);
    return (CallScan){
        *stakeout, least_end, end, first_look, {first_look.kind, first_look.t, first_look, false}};
}

bool call_scan_step(CallScan *scan, CloseCalls *calls) {
    assert(scan->look.t < scan->end);
    Exposure next = exposure_at(&scan->stakeout, millis_min(scan->look.look_again, scan->end));
    if (next.kind != scan->look.kind) {
        next = find_change(&scan->stakeout, &scan->stretch, scan->look, next);
        if (!turn(scan, &next, calls)) return false;
    }
    extend(&scan->stretch, &next);
    scan->look = next;
    return true;
}

bool call_scan_finish(CallScan *scan, CloseCalls *calls) {
    return turn(scan, &(Exposure){.t = scan->look.t}, calls);
}
