/* The heat that the designer has asked for, kept measured as the range, the floor or a live match changes. */
#pragma once

#include "viewer/player/viewing.h"

typedef struct {
    Millis from, to;
    int32_t floor;
} HeatScope;

/* A zeroed one is off. */
typedef struct {
    bool is_wanted, is_stale;
    CameraMode mode_before;
    HeatOptions options;
    Arena texts;     /* of the options, which outlive a live match's own */
    HeatScope scope; /* what it was last measured over */

    PlaneBox spot;
    bool wants_moments; /* of that spot */
    Moments moments;

    const char *compare_key, *pair_key;
    bool shows_comparison;
    Comparison comparison;
    HeatLayer compared[3];
} DeskHeat;

void desk_heat_toggle(DeskHeat *heat, View *view);
/* A copy for the options. NULL for NULL, or when memory ran out. */
const char *desk_heat_keep_text(DeskHeat *heat, const char *text);
bool desk_heat_is_behind(const DeskHeat *heat, const Viewing *viewing);
/* These two are slow. */
void desk_heat_measure(DeskHeat *heat, Viewing *viewing, Progress progress, Problems *problems);
void desk_heat_list_moments(DeskHeat *heat, const Viewing *viewing, Progress progress);
void desk_heat_free(DeskHeat *heat);
