/* Matches that are kept in memory, shrunk and changed there, beside the same read afresh. */
#include "formats/replay/replay_shrink.h"
#include "tests/support/replay_samples.h"
#include "tests/support/written_match.h"
#include "viewer/analysis/find/find.h"
#include "viewer/analysis/ghosts.h"

static Match open_text(const char *text, MatchOptions options) {
    Problems problems = {0};
    Match match;
    Source *source = source_open_memory("match.json", text, strlen(text), &problems);
    assert_true(match_open_source(&match, source, &options, &problems));
    source_close(source);
    return match;
}

/* As a recorder would, since only whole thousandths are packed. */
static void round_positions(Track *track) {
    Track rounded = {0};
    for (size_t i = 0; i < track->count; i++) {
        const WorldPoint pos = track_position(track, i);
        assert_true(track_append_head(&rounded, track_head(track, i),
                                      (WorldPoint){round(fmod(pos.x, 99)), round(fmod(pos.y, 99)), 0}));
    }
    track_free(track);
    *track = rounded;
}

static Match open_made_up(uint64_t seed, MatchOptions options) {
    char *text = sample_make_up(&(Random){seed}, 400);
    const Match match = open_text(text, options);
    for (size_t i = 0; i < match.replay.entities.count; i++)
        round_positions(&match.replay.entities.items[i].track);
    free(text);
    return match;
}

static size_t count_packed(const Replay *replay) {
    size_t count = 0;
    for (size_t i = 0; i < replay->entities.count; i++)
        count += replay->entities.items[i].track.packed != NULL;
    return count;
}

static size_t count_parts(const Replay *replay) {
    size_t count = 0;
    for (size_t i = 0; i < replay->entities.count; i++) count += replay->entities.items[i].lives.count;
    return count;
}

/* Closes the source. */
static Match ghosts_of(Match source, Alignment align) {
    const GhostOptions options = {.filter = {.every_kind = true, .align = align}};
    Problems problems = {0};
    Ghosts ghosts;
    Match merged;
    assert_true(
        ghosts_merge(&ghosts, &merged, (const Match *[]){&source}, 1, &options, (Progress){0}, &problems));
    ghosts_free(&ghosts);
    match_close(&source);
    return merged;
}

TEST(a_shrunk_match_and_its_ghosts_read_as_before) {
    size_t packed = 0, shared = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        Match plain = open_made_up(seed, (MatchOptions){0}), shrunk = open_made_up(seed, (MatchOptions){0});
        replay_shrink(&shrunk.replay, 0);
        packed += count_packed(&shrunk.replay);
        assert_true(sample_replays_equal(&plain.replay, &shrunk.replay));
        plain = ghosts_of(plain, seed % 2 ? ALIGN_LIFE : ALIGN_START);
        shrunk = ghosts_of(shrunk, seed % 2 ? ALIGN_LIFE : ALIGN_START);
        shared += count_packed(&shrunk.replay);
        assert_true(sample_replays_equal(&plain.replay, &shrunk.replay));
        replay_pack_latest(&shrunk.replay, 0, 0);
        assert_true(sample_replays_equal(&plain.replay, &shrunk.replay));
        match_close(&plain);
        match_close(&shrunk);
    }
    assert_true(packed > 60 && shared > 0);
}

TEST(changing_a_matchs_options_is_as_opening_it_with_them) {
    const Mend mend = {MEND_NAME, "id:1=Vex"};
    size_t cut = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        Match kept = open_made_up(seed, (MatchOptions){.cuts_rounds = seed % 2});
        replay_shrink(&kept.replay, 0);
        for (int32_t change = 0; change < 4; change++) {
            const MatchOptions options = {.cuts_rounds = random_below(&random, 2),
                                          .mends = {&mend, (size_t)random_below(&random, 2)},
                                          .mends_may_miss = true};
            const size_t parts_before = count_parts(&kept.replay);
            assert_true(match_change_options(&kept, &options, &(Problems){0}));
            cut += count_parts(&kept.replay) < parts_before;
            Match fresh = open_made_up(seed, options);
            assert_true(sample_replays_equal(&kept.replay, &fresh.replay));
            assert_memory_equal(kept.replay.occupants.items, fresh.replay.occupants.items,
                                fresh.replay.occupants.count * sizeof(Occupant));
            match_close(&fresh);
        }
        match_close(&kept);
    }
    assert_true(cut > 10);
}

TEST(the_winner_alone_is_the_whole_storys) {
    size_t won = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Match match = open_made_up(seed, (MatchOptions){0});
        if (seed % 2) match.replay.winner = NULL;
        if (seed % 4 == 1) match.replay.scores.count = 0;
        Story story = {0};
        assert_true(story_build(&story, &match.replay));
        assert_ptr_equal(story_find_winner_name(&match.replay), story.winner_name);
        won += story.winner_name != NULL;
        story_free(&story);
        match_close(&match);
    }
    assert_true(won > 20);
}

TEST(searching_many_at_once_finds_what_each_would_in_order_unless_cancelled) {
    Match matches[20];
    FoundList in_turn = {0}, at_once = {0};
    Query query;
    assert_true(query_parse(&query, "speed>1", &(QueryError){0}));
    for (uint32_t i = 0; i < COUNT_OF(matches); i++) {
        matches[i] = open_made_up(i, (MatchOptions){0});
        assert_true(find_in_match(&in_turn, &query, &(FindSource){&matches[i], .number = i}, (Progress){0}));
        replay_shrink(&matches[i].replay, 0);
    }
    assert_true(find_in_matches(&at_once, &query, matches, COUNT_OF(matches), NULL, (Progress){0}));
    assert_true(in_turn.count > COUNT_OF(matches));
    assert_int_equal(at_once.count, in_turn.count);
    for (size_t i = 0; i < in_turn.count; i++) {
        const Found *p = &in_turn.items[i], *q = &at_once.items[i];
        assert_true(p->match == q->match && p->entity == q->entity && p->start == q->start &&
                    p->end == q->end);
        assert_string_equal(found_text(p).text, found_text(q).text);
    }
    assert_false(find_in_matches(&at_once, &query, matches, 1, NULL, (Progress){.update = always_cancel}));
    for (size_t i = 0; i < COUNT_OF(matches); i++) match_close(&matches[i]);
    found_list_free(&in_turn);
    found_list_free(&at_once);
    query_free(&query);
}

TEST(matches_on_one_map_share_it_even_after_the_shelf_has_gone) {
    MapShelf *shelf = map_shelf_create();
    const char *text = "{\"format\":\"trailback\",\"version\":1,\"map\":\"museum\",\"log\":[]}";
    Match first = open_text(text, (MatchOptions){.shelf = shelf}),
          second = open_text(text, (MatchOptions){.shelf = shelf});
    Match other = open_text("{\"format\":\"trailback\",\"version\":1,\"map\":\"football\",\"log\":[]}",
                            (MatchOptions){.shelf = shelf});
    assert_ptr_equal(first.map.common.areas.items, second.map.common.areas.items);
    assert_false(text_equal(other.map.name, first.map.name));
    map_shelf_destroy(shelf);
    match_close(&first);
    assert_string_equal(second.map.common.areas.items[0].name, "Lobby");
    match_close(&second);
    match_close(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shrunk_match_and_its_ghosts_read_as_before),
        cmocka_unit_test(changing_a_matchs_options_is_as_opening_it_with_them),
        cmocka_unit_test(the_winner_alone_is_the_whole_storys),
        cmocka_unit_test(searching_many_at_once_finds_what_each_would_in_order_unless_cancelled),
        cmocka_unit_test(matches_on_one_map_share_it_even_after_the_shelf_has_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
