#include "viewer/analysis/batch/repeats.h"

#include <string.h>

#include "formats/base/hash.h"

uint64_t match_fingerprint(const Match *match) {
    const Replay *replay = &match->replay;
    const char *id = replay->header.id;
    Path stem = match->path;
    if (text_ends_with_folded(stem.text, ".gz")) *strrchr(stem.text, '.') = '\0';
    uint64_t hash = hash_text(HASH_START, id && id[0] ? id : stem.text);

    const size_t counts[] = {replay->entities.count, replay->point_count, replay->events.count,
                             replay->cuts.count};
    for (size_t i = 0; i < COUNT_OF(counts); i++) hash = hash_word(hash, counts[i]);
    /* A game may give every recording one id, so whatever else is at hand and sets two matches apart counts.
     */
    const double numbers[] = {(double)replay->duration, replay->lowest.x,  replay->lowest.y, replay->lowest.z,
                              replay->highest.x,        replay->highest.y, replay->highest.z};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) hash = hash_number(hash, numbers[i]);
    for (size_t i = 0; i < replay->header.tag_count; i++) {
        hash = hash_text(hash_text(hash, replay->header.tags[i].name), replay->header.tags[i].value);
    }
    return hash;
}

void repeat_explain(const char *path, const char *first_path, Problems *problems) {
    problems_warn(problems, path, 0, "it is the same match as %s, which counts once", first_path);
}
