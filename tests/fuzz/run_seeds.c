/* Stands in for libFuzzer in the ordinary test run: gives a target each file named, whole and then cut off at
 * a few places. */
#include <string.h>

#include "tests/fuzz/fuzz.h"

#define MOST_SEED_BYTES (1 << 20)
#define CUTS 8

/* In a block of just that size, so that a sanitizer sees any read past the end. */
static void run_prefix(const uint8_t *seed, size_t size) {
    uint8_t *copy = malloc(size > 0 ? size : 1);
    REQUIRE(copy);
    memcpy(copy, seed, size);
    LLVMFuzzerTestOneInput(copy, size);
    free(copy);
}

int main(int argc, char **argv) {
    static uint8_t seed[MOST_SEED_BYTES];
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        REQUIRE(file);
        const size_t size = fread(seed, 1, sizeof seed, file);
        REQUIRE(feof(file));
        fclose(file);
        fprintf(stderr, "%s\n", argv[i]);
        for (size_t cut = 0; cut <= CUTS; cut++) run_prefix(seed, size * (CUTS - cut) / CUTS);
    }
    return 0;
}
