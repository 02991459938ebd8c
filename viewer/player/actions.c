#include "viewer/player/actions.h"

#include <assert.h>

#define ARROW_JUMP_MS 5000
#define RECAP_S 30
#define JUST_BEGUN_MS 600 /* of viewing time */

static const uint32_t RULES[ACTION_COUNT] = {
    [ACTION_TOGGLE_PLAY] = ACTS_ON_PLAYBACK,
    [ACTION_PLAY_BACKWARD] = ACTS_ON_PLAYBACK,
    [ACTION_PLAY_FORWARD] = ACTS_ON_PLAYBACK,
    [ACTION_ARROW_BACK] = ACTS_ON_PLAYBACK | ACTS_REPEATEDLY,
    [ACTION_ARROW_FORWARD] = ACTS_ON_PLAYBACK | ACTS_REPEATEDLY,
    [ACTION_FASTER] = ACTS_ON_PLAYBACK | ACTS_REPEATEDLY,
    [ACTION_SLOWER] = ACTS_ON_PLAYBACK | ACTS_REPEATEDLY,
    [ACTION_NORMAL_SPEED] = ACTS_ON_PLAYBACK,
    [ACTION_STEP_BACK] = ACTS_ON_PLAYBACK | ACTS_REPEATEDLY,
    [ACTION_STEP_FORWARD] = ACTS_ON_PLAYBACK | ACTS_REPEATEDLY,
    [ACTION_PREVIOUS_HIGHLIGHT] = ACTS_ON_PLAYBACK | ACTS_REPEATEDLY,
    [ACTION_NEXT_HIGHLIGHT] = ACTS_ON_PLAYBACK | ACTS_REPEATEDLY,
    [ACTION_PREVIOUS_ROUND] = ACTS_ON_PLAYBACK | ACTS_REPEATEDLY,
    [ACTION_NEXT_ROUND] = ACTS_ON_PLAYBACK | ACTS_REPEATEDLY,
    [ACTION_START] = ACTS_ON_PLAYBACK,
    [ACTION_END] = ACTS_ON_PLAYBACK,
    [ACTION_SET_IN] = ACTS_ON_PLAYBACK,
    [ACTION_SET_OUT] = ACTS_ON_PLAYBACK,
    [ACTION_CLEAR_RANGE] = ACTS_ON_PLAYBACK,
    [ACTION_LOOP] = ACTS_ON_PLAYBACK,
    [ACTION_RECAP] = ACTS_ON_PLAYBACK,
    [ACTION_SHORTER_TRAIL] = ACTS_REPEATEDLY,
    [ACTION_LONGER_TRAIL] = ACTS_REPEATEDLY,
    [ACTION_CAMERA_MODE] = ACTS_ON_MATCH,
    [ACTION_FOLLOW] = ACTS_ON_MATCH,
    [ACTION_SELECT_NEXT] = ACTS_ON_MATCH | ACTS_REPEATEDLY,
    [ACTION_SELECT_PREVIOUS] = ACTS_ON_MATCH | ACTS_REPEATEDLY,
    [ACTION_HIDE_SELECTED] = ACTS_ON_MATCH,
    [ACTION_ZOOM_IN] = ACTS_REPEATEDLY,
    [ACTION_ZOOM_OUT] = ACTS_REPEATEDLY,
    [ACTION_TIMELINE_IN] = ACTS_REPEATEDLY,
    [ACTION_TIMELINE_OUT] = ACTS_REPEATEDLY,
    [ACTION_HEAT] = ACTS_ON_PAGE,
    [ACTION_SEARCH] = ACTS_ON_PAGE,
    [ACTION_PLAY_ALL] = ACTS_ON_PAGE,
    [ACTION_TOGETHER] = ACTS_ON_PAGE,
    [ACTION_PLAYTEST] = ACTS_ON_PAGE,
    [ACTION_COPY] = ACTS_ON_PAGE,
    [ACTION_UNDO] = ACTS_REPEATEDLY,
    [ACTION_REDO] = ACTS_REPEATEDLY,
    [ACTION_RENAME] = ACTS_ON_MATCH,
    [ACTION_ALIGN] = ACTS_ON_MATCH,
    [ACTION_EXPORT] = ACTS_IN_RECAP,
    [ACTION_SCREENSHOT] = ACTS_ON_WINDOW | ACTS_ALWAYS,
    [ACTION_LIBRARY] = ACTS_ON_WINDOW,
    [ACTION_SHARE] = ACTS_ON_WINDOW,
    [ACTION_FULLSCREEN] = ACTS_ON_WINDOW | ACTS_ALWAYS,
    [ACTION_LARGER_UI] = ACTS_ON_WINDOW | ACTS_ALWAYS,
    [ACTION_SMALLER_UI] = ACTS_ON_WINDOW | ACTS_ALWAYS,
    [ACTION_HELP] = ACTS_ON_WINDOW | ACTS_ALWAYS,
    [ACTION_BACK] = ACTS_ON_WINDOW | ACTS_ALWAYS,
    [ACTION_CONFIRM] = ACTS_ON_WINDOW | ACTS_ALWAYS,
    [ACTION_QUIT] = ACTS_ON_WINDOW | ACTS_ALWAYS,
};

bool action_has(Action action, ActionRule rule) {
    assert(action < ACTION_COUNT);
    return RULES[action] & rule;
}

static void play_toward(Playback *playback, bool backward) {
    if (playback->playing && playback->backward == backward) playback_step_speed(playback, 1);
    playback_play(playback, backward);
}

static void toggle_play(Playback *playback) {
    if (playback->playing) {
        playback_pause(playback);
    } else {
        playback_play(playback, false);
    }
}

static void go_to_end(Playback *playback) {
    playback_seek(playback, playback->duration);
    if (playback->growing) playback_join_live(playback);
}

/* Back is to the start of this round first, as with the tracks of a record. With no round that way, it stays.
 */
static void go_to_round(Viewing *viewing, int32_t direction) {
    const Replay *replay = &viewing->match.replay;
    Playback *playback = &viewing->playback;
    const Millis slack = 1 + (Millis)(greater(playback_rate(playback), 0) * JUST_BEGUN_MS);
    const size_t begun = COUNT_UNTIL(replay->rounds, direction > 0 ? playback->t : playback->t - slack);
    if (direction > 0 && begun < replay->rounds.count)
        playback_seek(playback, replay->rounds.items[begun].start);
    if (direction < 0 && replay->rounds.count > 0)
        playback_seek(playback, begun > 0 ? replay->rounds.items[begun - 1].start : 0);
}

static void act_on_playback(Viewing *viewing, Action action) {
    Playback *playback = &viewing->playback;
    const double interval_s = replay_interval_s(&viewing->match.replay);
    switch (action) {
    case ACTION_TOGGLE_PLAY: toggle_play(playback); break;
    case ACTION_PLAY_BACKWARD: play_toward(playback, true); break;
    case ACTION_PLAY_FORWARD: play_toward(playback, false); break;
    case ACTION_ARROW_BACK: playback_seek(playback, playback->t - ARROW_JUMP_MS); break;
    case ACTION_ARROW_FORWARD: playback_seek(playback, playback->t + ARROW_JUMP_MS); break;
    case ACTION_FASTER: playback_step_speed(playback, 1); break;
    case ACTION_SLOWER: playback_step_speed(playback, -1); break;
    case ACTION_NORMAL_SPEED: playback_set_speed(playback, 1); break;
    case ACTION_STEP_BACK: playback_step_sample(playback, interval_s, -1); break;
    case ACTION_STEP_FORWARD: playback_step_sample(playback, interval_s, 1); break;
    case ACTION_PREVIOUS_HIGHLIGHT: playback_seek(playback, viewing_next_highlight(viewing, -1)); break;
    case ACTION_NEXT_HIGHLIGHT: playback_seek(playback, viewing_next_highlight(viewing, 1)); break;
    case ACTION_PREVIOUS_ROUND: go_to_round(viewing, -1); break;
    case ACTION_NEXT_ROUND: go_to_round(viewing, 1); break;
    case ACTION_START: playback_seek(playback, 0); break;
    case ACTION_END: go_to_end(playback); break;
    case ACTION_SET_IN: playback_set_in(playback, playback->t); break;
    case ACTION_SET_OUT: playback_set_out(playback, playback->t); break;
    case ACTION_CLEAR_RANGE: playback->has_in = playback->has_out = false; break;
    case ACTION_LOOP: playback->loop = !playback->loop; break;
    case ACTION_RECAP: viewing_start_recap(viewing, RECAP_S); break;
    default: break;
    }
}

static void act_in_recap(Viewing *viewing, Action action) {
    const Recap *recap = &viewing->recap;
    switch (action) {
    case ACTION_TOGGLE_PLAY:
        viewing->playback.playing = !viewing->playback.playing;
        if (viewing_shows_card(viewing)) viewing_start_recap(viewing, recap->length_s);
        break;
    case ACTION_ARROW_BACK: viewing_seek_recap(viewing, viewing->recap_at_s - recap->length_s / 10); break;
    case ACTION_ARROW_FORWARD:
        viewing_seek_recap(viewing, lesser(viewing->recap_at_s + recap->length_s / 10, recap->card_s));
        break;
    case ACTION_START: viewing_start_recap(viewing, recap->length_s); break;
    case ACTION_END: viewing_seek_recap(viewing, recap->card_s); break;
    case ACTION_RECAP: viewing_leave_recap(viewing); break;
    default: break;
    }
}

void viewing_act(Viewing *viewing, Action action) {
    assert(action_has(action, ACTS_ON_PLAYBACK));
    (viewing->in_recap ? act_in_recap : act_on_playback)(viewing, action);
}

void viewing_seek_share(Viewing *viewing, double share) {
    if (viewing->in_recap) {
        viewing_seek_recap(viewing, lesser(share, 0.9999) * viewing->recap.card_s);
    } else {
        playback_seek(&viewing->playback, (Millis)round(share * (double)viewing->playback.duration));
    }
}
