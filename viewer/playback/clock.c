#include "viewer/playback/clock.h"

#include "formats/base/array.h"
#include "formats/base/geometry.h"

/* Records arrive in bursts. Trailing them by this much keeps motion smooth. */
#define LIVE_LAG_MS 150

static const double USUAL_SPEEDS[] = {SPEED_SLOWEST, 0.1,          0.25, 0.5, 1, 2, 4, 8, 16, 32, 64,
                                      128,           SPEED_FASTEST};

Playback playback_start(Millis duration) {
    return (Playback){.duration = duration, .speed = 1, .playing = true};
}

double playback_rate(const Playback *playback) {
    const int32_t direction = playback->playing ? (playback->backward ? -1 : 1) : playback->shuttle;
    return direction * playback->speed * (playback->half_speed ? 0.5 : 1);
}

Millis playback_from(const Playback *playback) {
    return playback->has_in ? millis_clamp(playback->in, 0, playback->duration) : 0;
}

Millis playback_to(const Playback *playback) {
    return playback->has_out ? millis_clamp(playback->out, 0, playback->duration) : playback->duration;
}

void playback_set_in(Playback *playback, Millis t) {
    playback->has_in = true;
    playback->in = t;
    playback->has_out &= playback->out > t;
}

void playback_set_out(Playback *playback, Millis t) {
    playback->has_out = true;
    playback->out = t;
    playback->has_in &= playback->in < t;
}

static void run_into_end(Playback *playback, Millis target, Millis from, Millis to) {
    const bool forward = target >= to && !playback->backward;
    if (playback->growing && forward && !playback->has_out && !playback->loop) {
        playback_join_live(playback);
        playback->t = to;
    } else if (playback->loop && to > from) {
        playback->t = from + ((target - from) % (to - from) + (to - from)) % (to - from);
    } else {
        playback->t = forward ? to : from;
        playback->playing = false;
        playback->finished = forward;
    }
}

void playback_advance(Playback *playback, double elapsed_s) {
    const double rate = playback_rate(playback);
    if (rate == 0 || !(elapsed_s >= 0)) return;
    const double moved_ms = playback->carry_ms + clamp(rate * elapsed_s * 1000, -1e12, 1e12);
    const Millis target = playback->t + (Millis)round(moved_ms);
    playback->carry_ms = moved_ms - round(moved_ms);
    playback->at_edge &= playback->growing && rate == 1;
    if (playback->at_edge) {
        playback->t =
            millis_clamp(millis_max(target, playback->duration - LIVE_LAG_MS), 0, playback->duration);
    } else if (!playback->playing) {
        playback->t = millis_clamp(target, 0, playback->duration);
        playback->finished = false;
    } else {
        /* Outside the range, play runs on to the replay's own end. */
        const Millis from =
            playback->t >= playback_from(playback) || playback->loop ? playback_from(playback) : 0;
        const Millis to = playback->t <= playback_to(playback) || playback->loop ? playback_to(playback)
                                                                                 : playback->duration;
        const bool runs_out = playback->backward ? target < from + !playback->loop : target >= to;
        if (runs_out) run_into_end(playback, target, from, to);
        if (!runs_out) playback->t = millis_clamp(target, 0, playback->duration);
    }
}

void playback_seek(Playback *playback, Millis t) {
    playback->t = millis_clamp(t, 0, playback->duration);
    playback->carry_ms = 0;
    playback->at_edge = playback->finished = false;
}

void playback_play(Playback *playback, bool backward) {
    const Millis t = playback->t, from = playback_from(playback), to = playback_to(playback);
    const bool awaits_more = playback->growing && t == playback->duration;
    if (!backward && (t == to || t == playback->duration) && !awaits_more) playback_seek(playback, from);
    playback->playing = true;
    playback->backward = backward;
    playback->finished = false;
}

void playback_pause(Playback *playback) {
    playback->playing = playback->at_edge = false;
}

void playback_join_live(Playback *playback) {
    playback_seek(playback, playback->duration);
    playback->speed = 1;
    playback->backward = false;
    playback->playing = playback->at_edge = true;
}

void playback_set_speed(Playback *playback, double speed) {
    playback->speed = clamp(speed, SPEED_SLOWEST, SPEED_FASTEST);
}

void playback_step_speed(Playback *playback, int32_t direction) {
    for (size_t i = 0; i < COUNT_OF(USUAL_SPEEDS); i++) {
        const double speed = USUAL_SPEEDS[direction > 0 ? i : COUNT_OF(USUAL_SPEEDS) - 1 - i];
        if (direction > 0 ? speed > playback->speed : speed < playback->speed) {
            playback->speed = speed;
            return;
        }
    }
}

void playback_step_sample(Playback *playback, double interval_s, int32_t direction) {
    const double step_s = clamp(interval_s, 0.001, 1e7),
                 nearest = round(millis_to_seconds(playback->t) / step_s);
    Millis target = millis_from_seconds(nearest * step_s);
    if ((target - playback->t) * direction <= 0) target = millis_from_seconds((nearest + direction) * step_s);
    playback_pause(playback);
    playback_seek(playback, target);
}
