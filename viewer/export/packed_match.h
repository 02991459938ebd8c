/* A match made ready to travel in a page, where all files lie in one folder and no path of this machine may
 * show. */
#pragma once

#include <stdio.h>

#include "viewer/playback/match.h"

/* A zeroed one is empty. Its files are gzipped scratch files, at their tops. */
typedef struct {
    FILE *replay;
    FILE *notes; /* NULL if it has none */
    Names icons; /* the images that it shows, by their paths here */
    Path zones;  /* the file that its zones came from; empty if it has none */
    /* A map that it names, for the page to hold once for all matches; else the path is empty. */
    Path map;
    bool has_map_bounds;
    PlaneBox map_bounds;
} PackedMatch;

/* A replay that needs no other file stays as it is, byte for byte. Any other, or a log, is converted, and if
 * it `is_alone` its map goes inside it. The match's file is read again. */
bool packed_match_make(PackedMatch *packed, const Match *match, bool is_alone, Progress progress,
                       Problems *problems);
void packed_match_free(PackedMatch *packed);

/* What the packed replays call an icon or a map, given its path here. */
Path packed_icon_name(const char *path);
Path packed_map_name(const char *path);

/* These return a gzipped scratch file for the caller to close, or NULL, reported. */
FILE *pack_file(const char *path, Problems *problems);
FILE *pack_map(const PackedMatch *packed, Problems *problems);
