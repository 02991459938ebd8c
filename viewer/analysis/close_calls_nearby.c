#include "viewer/analysis/close_calls_nearby.h"

#include "viewer/analysis/close_call_scan.h"

/* What follows a look at which the player is safe does not depend on what came before. The looks are among
 * those of a search from the start, so that both step over the same glimpses. */
static Exposure safe_look_before(const Stakeout *stakeout, Millis t) {
    const Millis born = stakeout->player->lives.items[0].start;
    for (Millis back = LOOK_STEP_MS;; back *= 2) {
        const Exposure look =
            exposure_at(stakeout, millis_max(born, (t - back) / LOOK_STEP_MS * LOOK_STEP_MS));
        if (look.kind == EXPOSURE_SAFE || look.t == born) return look;
    }
}

static bool scan_between(CloseCalls *calls, const Stakeout *stakeout, Millis from, Millis to) {
    CallScan scan = call_scan_begin(stakeout, safe_look_before(stakeout, from), from);
    /* A stretch is a call or not by the one that follows it, so the last to matter has to end. */
    while (scan.look.t < scan.end) {
        if (scan.stretch.kind == EXPOSURE_SAFE ? scan.look.t > to : scan.stretch.start > to) return true;
        if (!call_scan_step(&scan, calls)) return false;
    }
    return scan.stretch.start > to || call_scan_finish(&scan, calls);
}

/* A call that outlasts the time on both sides is the only one of its camera and player. */
static bool keep_outlasting(CloseCalls *calls, Lookup *settled, Millis from, Millis to) {
    size_t kept = 0;
    for (size_t i = 0; i < calls->list.count; i++) {
        const CloseCall call = calls->list.items[i];
        if (call.start >= from || call.end <= to) continue;
        if (!lookup_set(settled, close_call_key(&call), 1)) return false;
        calls->list.items[kept++] = call;
    }
    calls->list.count = kept;
    return true;
}

bool close_calls_find_nearby(CloseCalls *calls, const Match *match, Millis from, Millis to) {
    Watches watches = {0};
    Lookup settled = {0};
    ViewMargin view = {.map = &match->map};
    bool going = watches_list(&watches, match) && keep_outlasting(calls, &settled, from, to);
    PresenceWalk walk = match_present(match, from, to);
    for (const Entity *entity; going && (entity = presence_walk_next(&walk));) {
        if (!entity_ever_plays(entity)) continue;
        for (size_t first = 0; going && first < watches.count;) {
            const Stakeout stakeout = stakeout_of(match, entity, &watches, first, &view);
            first += stakeout.watch_count;
            if (lookup_get(&settled, stakeout_key(&stakeout)) != NO_INDEX) continue;
            going = scan_between(calls, &stakeout, from, to) && !view.out_of_memory;
        }
    }
    close_calls_sort(calls);
    if (!going) close_calls_free(calls);
    view_margin_free(&view);
    lookup_free(&settled);
    ARRAY_FREE(watches);
    return going;
}
