#include "viewer/scene/ghost_labels.h"

static bool stems_repeat(const Match *sources, size_t count) {
    Names stems = {0};
    bool repeat = false;
    for (size_t i = 0; i < count && !repeat; i++)
        repeat = names_add(&stems, match_file_stem(sources[i].path.text).text) != i;
    names_free(&stems);
    return repeat;
}

/* Whether colour alone cannot tell the ghost from the next or the last of its match. */
static bool has_lookalike(const Ghosts *ghosts, const Replay *merged, size_t index) {
    const Life *own = entity_nearest_life(&merged->entities.items[index], 0);
    size_t first = index;
    /* Past this many, some two surely share a colour. */
    const size_t most = 16;
    while (first > 0 && ghosts->list.items[first - 1].source == ghosts->list.items[index].source) {
        if (index - --first > most) return true;
    }
    for (size_t i = first;
         i < ghosts->list.count && ghosts->list.items[i].source == ghosts->list.items[index].source; i++) {
        if (ghosts->list.items[i].id == ghosts->list.items[index].id) continue;
        const Life *other = entity_nearest_life(&merged->entities.items[i], 0);
        if (i - first > most || (own && other && other->description.color == own->description.color))
            return true;
    }
    return false;
}

bool ghost_labels_build(GhostLabels *labels, const Ghosts *ghosts, const Replay *merged, const Match *sources,
                        size_t source_count) {
    const bool needs_folder = stems_repeat(sources, source_count);
    size_t life = 0;
    for (size_t i = 0; i < ghosts->list.count && i < merged->entities.count; i++) {
        const Ghost *ghost = &ghosts->list.items[i];
        const char *path = sources[ghost->source].path.text;
        /* Aligned by life, an entity has a ghost for each of its lives, one after another. */
        const bool follows = i > 0 && ghost[-1].source == ghost->source && ghost[-1].id == ghost->id;
        const bool leads =
            i + 1 < ghosts->list.count && ghost[1].source == ghost->source && ghost[1].id == ghost->id;
        life = follows ? life + 1 : 1;
        EntityLabel label = {""};
        if (needs_folder)
            text_format(label.text, sizeof label.text, "%s/", path_name(path_folder(path).text));
        if (source_count > 1) text_append(label.text, sizeof label.text, "%s", match_file_stem(path).text);
        if (source_count == 1 || has_lookalike(ghosts, merged, i)) {
            text_append(label.text, sizeof label.text, "%s%s", source_count > 1 ? " · " : "",
                        entity_label(&merged->entities.items[i], 0).text);
        }
        if (follows || leads) text_append(label.text, sizeof label.text, " #%zu", life);
        const uint32_t text = names_add(&labels->texts, label.text);
        if (text == NO_INDEX || !ARRAY_PUSH(labels->list, labels->texts.list.items[text])) return false;
    }
    return true;
}

void ghost_labels_free(GhostLabels *labels) {
    ARRAY_FREE(labels->list);
    names_free(&labels->texts);
}
