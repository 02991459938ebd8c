/* Seeded chance (SplitMix64), so that a seed always plays the same match. */
#ifndef EXAMPLES_DICE_H
#define EXAMPLES_DICE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Dice;

static inline uint64_t dice_roll(Dice *dice) {
    uint64_t bits = dice->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline int dice_below(Dice *dice, int count) {
    return (int)(dice_roll(dice) % (uint64_t)count);
}

static inline double dice_between(Dice *dice, double low, double high) {
    return low + (high - low) * (double)(dice_roll(dice) >> 11) * 0x1p-53;
}

static inline bool dice_chance(Dice *dice, double probability) {
    return dice_between(dice, 0, 1) < probability;
}

#endif
