#include "viewer/desk/desk_mends.h"

#include <string.h>

bool desk_mends_adopt(DeskMends *mends, Mends more) {
    MendList *list = &mends->list;
    for (size_t i = more.count; i > 0 && list->count < MOST_MENDS; i--) {
        Mend mend = more.items[i - 1];
        if (mend_list_find(list, mend) != NO_INDEX) continue;
        if (!arena_keep_text(&mends->texts, &mend.pair) || !ARRAY_RESERVE(*list, list->count + 1))
            return false;
        memmove(list->items + 1, list->items, list->count++ * sizeof *list->items);
        list->items[0] = mend;
    }
    return true;
}

void desk_mends_set(DeskMends *mends, DeskNotes *notes, Mend mend, Problems *problems) {
    if (!arena_keep_text(&mends->texts, &mend.pair) || !mend_list_set(&mends->list, mend)) {
        problems_fail(problems, NULL, 0, "there is room for %d names and colours, and no more", MOST_MENDS);
        return;
    }
    Softening softening = {problems, "; the change lasts until this match is closed"};
    Problems softened = problems_softened(&softening);
    if (notes->are_taken) notes_set_mend(&notes->notes, mend, &softened);
}

void desk_mends_show(const DeskMends *mends, Viewing *viewing, Problems *problems) {
    if (viewing->sources.count > 0) return;
    if (!match_mend(&viewing->match, mend_list_view(&mends->list))) problems_out_of_memory(problems, NULL);
    viewing_touch(viewing);
}

void desk_mends_free(DeskMends *mends) {
    ARRAY_FREE(mends->list);
    arena_free(&mends->texts);
}
