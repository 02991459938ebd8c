/* A game that knows only the player's header: `recap_game REPLAY SECONDS OUT` draws the recap at that moment
 * and writes it as 640 by 360 RGBA pixels. It has functions named as those of libraries that the player
 * uses, as a game with its own SDL would, and fails if the player calls one. */
#include <stdio.h>
#include <stdlib.h>
#include <trailback_player.h>

#define WIDTH 640
#define HEIGHT 360

#define GAMES_OWN(name)                                                                                      \
    void name(void);                                                                                         \
    void name(void) {                                                                                        \
        fputs("the player called the game's " #name "\n", stderr);                                           \
        exit(3);                                                                                             \
    }

#ifdef HAS_OWN_LIBRARIES
GAMES_OWN(SDL_FreeSurface)
GAMES_OWN(TTF_Init)
GAMES_OWN(FT_Init_FreeType)
GAMES_OWN(cJSON_Delete)
#endif

int main(int count, char **words) {
    static unsigned char pixels[WIDTH * HEIGHT * 4];
    if (count != 4) return 2;
    trailback_player *player =
        trailback_player_open(words[1], &(trailback_player_options){.recap_seconds = 30});
    if (trailback_player_error(player)) {
        fprintf(stderr, "%s\n", trailback_player_error(player));
        return 1;
    }
    for (long frame = 0; frame < strtol(words[2], NULL, 10) * 10; frame++)
        trailback_player_advance(player, 0.1);
    trailback_player_draw(player, pixels, WIDTH, HEIGHT, 0);
    trailback_player_close(player);
    FILE *out = fopen(words[3], "wb");
    return !out || fwrite(pixels, sizeof pixels, 1, out) != 1 || fclose(out) != 0;
}
