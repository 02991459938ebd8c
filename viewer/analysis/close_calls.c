#include "viewer/analysis/close_calls.h"

#include "formats/base/number.h"
#include "viewer/analysis/close_call_scan.h"

/* Few enough that whoever halts a search hardly waits. */
#define LOOKS_PER_REPORT 512
/* All the players' time together that can be searched without anyone noticing. */
#define QUICK_PLAY_MS ((Millis)60 * 60 * 1000)

/* It takes each player in turn past each camera. */
struct CallSearch {
    const Match *match;
    CloseCalls found;  /* in no order */
    Millis resume;     /* calls that ended before this still stand */
    Lookup open_since; /* by camera and entity: when the earliest call that does not stand began */
    Watches watches;
    ViewMargin view;
    size_t entity, first_watch; /* of the scan that is under way or next */
    size_t player_count, players_done, look_count;
    CallScan scan;
    bool is_scanning, has_failed;
};

/* Early enough to see the whole of every stretch that reaches `resume`, and what came just before it. */
static Exposure first_look(const CallSearch *search, const Stakeout *stakeout) {
    const uint32_t open_since = lookup_get(&search->open_since, stakeout_key(stakeout));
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

static bool is_finished(const CallSearch *search) {
    return search->players_done == search->player_count;
}

static double share_done(const CallSearch *search) {
    if (is_finished(search)) return 1;
    const CallScan *scan = &search->scan;
    const double of_time =
        search->is_scanning ? (double)scan->look.t / (double)(search->match->replay.duration + 1) : 0;
    const double watches_done = (double)search->first_watch + of_time * (double)scan->stakeout.watch_count;
    return ((double)search->players_done + watches_done / (double)search->watches.count) /
           (double)search->player_count;
}

static void begin_scan(CallSearch *search) {
    const Replay *replay = &search->match->replay;
    while (search->first_watch == 0 && !entity_ever_plays(&replay->entities.items[search->entity]))
        search->entity++;
    const Stakeout stakeout = stakeout_of(search->match, &replay->entities.items[search->entity],
                                          &search->watches, search->first_watch, &search->view);
    search->scan = call_scan_begin(&stakeout, first_look(search, &stakeout), search->resume);
    search->is_scanning = true;
}

static bool end_scan(CallSearch *search) {
    search->is_scanning = false;
    search->first_watch += search->scan.stakeout.watch_count;
    if (search->first_watch == search->watches.count) {
        search->first_watch = 0;
        search->entity++;
        search->players_done++;
    }
    return call_scan_finish(&search->scan, &search->found) && !search->view.out_of_memory;
}

bool call_search_run(CallSearch *search, Progress progress) {
    while (!search->has_failed && !is_finished(search)) {
        if (!search->is_scanning) begin_scan(search);
        if (search->scan.look.t >= search->scan.end) {
            search->has_failed = !end_scan(search);
        } else if (search->look_count++ % LOOKS_PER_REPORT == 0 &&
                   !progress_report(progress, share_done(search))) {
            return false;
        } else {
            search->has_failed = !call_scan_step(&search->scan, &search->found);
        }
    }
    return !search->has_failed;
}

CallSearch *call_search_begin(const Match *match) {
    CallSearch *search = calloc(1, sizeof *search);
    if (!search) return NULL;
    search->match = match;
    search->view.map = &match->map;
    search->has_failed = !watches_list(&search->watches, match);
    for (size_t i = 0; search->watches.count > 0 && i < match->replay.entities.count; i++)
        search->player_count += entity_ever_plays(&match->replay.entities.items[i]);
    return search;
}

bool call_search_hand_over(CallSearch *search, CloseCalls *calls) {
    CloseCalls *found = &search->found;
    if (search->has_failed) return false;
    if (found->list.count > 0 && !ARRAY_RESERVE(calls->list, calls->list.count + found->list.count))
        return false;
    for (size_t i = 0; i < found->list.count; i++)
        calls->list.items[calls->list.count++] = found->list.items[i];
    found->list.count = 0;
    close_calls_sort(calls);
    calls->searched_until = search->match->replay.duration;
    calls->share_searched = share_done(search);
    calls->is_partial = !is_finished(search);
    return true;
}

void call_search_free(CallSearch *search) {
    if (!search) return;
    close_calls_free(&search->found);
    lookup_free(&search->open_since);
    ARRAY_FREE(search->watches);
    view_margin_free(&search->view);
    free(search);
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

static bool reopen_recent_calls(CallSearch *search, CloseCalls *calls) {
    size_t kept = 0;
    for (size_t i = 0; i < calls->list.count; i++) {
        const CloseCall call = calls->list.items[i];
        const uint64_t key = close_call_key(&call);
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

bool close_calls_update(CloseCalls *calls, const Match *match, Progress progress) {
    const Replay *replay = &match->replay;
    if (calls->is_partial || replay->duration < calls->searched_until || replay->cuts.count == 0)
        close_calls_free(calls);
    if (replay->cuts.count == 0) {
        calls->searched_until = replay->duration;
        return true;
    }
    CallSearch *search = call_search_begin(match);
    if (search) search->resume = earliest_change(replay, calls->searched_until);
    const bool found = search && reopen_recent_calls(search, calls) && call_search_run(search, progress) &&
                       call_search_hand_over(search, calls);
    call_search_free(search);
    if (!found) close_calls_free(calls);
    return found;
}

bool close_calls_are_slow(const Match *match) {
    const Replay *replay = &match->replay;
    Millis played = 0;
    for (size_t i = 0; replay->cuts.count > 0 && i < replay->entities.count && played <= QUICK_PLAY_MS; i++) {
        const Entity *entity = &replay->entities.items[i];
        if (entity_ever_plays(entity))
            played +=
                millis_min(ARRAY_LAST(entity->lives).end, replay->duration) - entity->lives.items[0].start;
    }
    return played > QUICK_PLAY_MS;
}

void close_calls_free(CloseCalls *calls) {
    ARRAY_FREE(calls->list);
    calls->searched_until = 0;
    calls->is_partial = false;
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
