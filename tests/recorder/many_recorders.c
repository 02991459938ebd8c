/* Separate recorders on separate threads, all writing into one folder. Built with ThreadSanitizer. */
#include <pthread.h>
#include <stdio.h>
#include <trailback.h>

#define GAME_COUNT 4

static void *play(void *outcome) {
    trailback_recorder *rec = trailback_open("replays/", &(trailback_options){.queue_bytes = 3000});
    for (int32_t frame = 0; frame <= 3000; frame++) {
        for (uint32_t id = 0; id < 10; id++) trailback_move(rec, id, frame, id, 0);
        trailback_state_number(rec, 0, "third", frame / 3.0);
        trailback_tick(rec, frame / 60.0);
        if (frame % 1000 == 999) trailback_flush(rec);
        if (trailback_error(rec) != 0) fprintf(stderr, "%s\n", trailback_error_message(rec));
    }
    *(int32_t *)outcome = trailback_close(rec, NULL);
    return NULL;
}

int main(void) {
    pthread_t games[GAME_COUNT];
    int32_t outcomes[GAME_COUNT], worst = 0;
    for (size_t i = 0; i < GAME_COUNT; i++) {
        if (pthread_create(&games[i], NULL, play, &outcomes[i]) != 0) return 1;
    }
    for (size_t i = 0; i < GAME_COUNT; i++) {
        pthread_join(games[i], NULL);
        worst |= outcomes[i];
    }
    return worst;
}
