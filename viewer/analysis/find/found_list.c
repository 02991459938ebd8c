#include "viewer/analysis/find/find.h"

#include <string.h>

bool found_list_add(FoundList *found, Found moment) {
    return arena_keep_text(&found->texts, &moment.name) && arena_keep_text(&found->texts, &moment.what) &&
           arena_keep_text(&found->texts, &moment.details) && ARRAY_PUSH(*found, moment);
}

void found_list_free(FoundList *found) {
    ARRAY_FREE(*found);
    arena_free(&found->texts);
}

size_t found_list_match_count(const FoundList *found) {
    size_t count = 0;
    for (size_t i = 0; i < found->count; i++)
        count += i == 0 || found->items[i].match != found->items[i - 1].match;
    return count;
}

FoundText found_title(const Found *moment) {
    const bool is_number = moment->name[0] && !moment->name[strspn(moment->name, "0123456789")];
    FoundText text;
    text_format(text.text, sizeof text.text, "%s%s", is_number && moment->is_player ? "Player " : "",
                moment->name);
    return text;
}

FoundText found_text(const Found *moment) {
    FoundText text;
    text_format(text.text, sizeof text.text, "%s%s%s", moment->what, moment->details[0] ? " · " : "",
                moment->details);
    return text;
}

FoundText found_count_text(size_t count, size_t matches_with_any, size_t match_count) {
    FoundText text = {"No moments"};
    if (count > 0) text_format(text.text, sizeof text.text, "%zu moment%s", count, count == 1 ? "" : "s");
    if (match_count <= 1) return text;
    text_append(text.text, sizeof text.text, " in ");
    if (count > 0) text_append(text.text, sizeof text.text, "%zu of ", matches_with_any);
    text_append(text.text, sizeof text.text, "%zu matches", match_count);
    return text;
}

const Life *found_life(const Found *moment, const Match *match) {
    const Entity *entity = replay_entity(&match->replay, moment->entity);
    return entity && moment->life < entity->lives.count ? &entity->lives.items[moment->life] : NULL;
}
