#include "formats/import/rows/roster.h"

#include "formats/import/rows/title.h"

#define ROSTER_WORDS                                                                                         \
    "players roster participants entities agents units characters members lineup playerinfo playerlist"
#define MOST_LABELS 100000

static ColumnTitle title_of(const JsonTree *tree, const JsonNode *member) {
    CellText key;
    ColumnTitle title;
    cell_text(json_node_key(tree, member), &key);
    title_parse(key.text, &title);
    return title;
}

static bool keep_text(Roster *roster, Cell cell, const char **kept) {
    CellText text;
    cell_text(cell, &text);
    *kept = cell_is_missing(cell) ? NULL : text.text;
    const bool good = names_keep(&roster->texts, kept);
    if (!good) *kept = NULL;
    return good;
}

/* The first to claim a label has it. */
static bool add_label(Roster *roster, Cell cell, RosterEntry entry) {
    CellText label;
    cell_text(cell, &label);
    if (!label.text[0] || roster->entries.count == MOST_LABELS) return true;
    const uint32_t index = ARRAY_RESERVE(roster->entries, roster->entries.count + 1)
                               ? names_add(&roster->labels, label.text)
                               : NO_INDEX;
    return index != NO_INDEX && (index < roster->entries.count || ARRAY_PUSH(roster->entries, entry));
}

static bool read_item(Roster *roster, const JsonTree *tree, JsonNode *item) {
    RosterEntry entry = {0};
    int32_t best[2] = {RANK_LOOSE, RANK_LOOSE};
    bool good = true;
    FOR_EACH_CHILD(member, item) {
        const ColumnTitle title = title_of(tree, member);
        for (size_t i = 0; member->type < NODE_ARRAY && i < 2; i++) {
            const int32_t rank = title_rank(&title, i == 0 ? ROLE_NAME : ROLE_TEAM);
            if (rank >= best[i]) continue;
            best[i] = rank;
            good =
                good && keep_text(roster, json_node_cell(tree, member), i == 0 ? &entry.name : &entry.team);
        }
    }
    if (!entry.name && !entry.team) return good;
    FOR_EACH_CHILD(member, item) {
        const ColumnTitle title = title_of(tree, member);
        if (member->type < NODE_ARRAY &&
            (title_rank(&title, ROLE_ID) != NO_RANK || title_has_role(&title, ROLE_NAME)))
            good = good && add_label(roster, json_node_cell(tree, member), entry);
    }
    return good && add_label(roster, json_node_key(tree, item), entry);
}

bool roster_read(Roster *roster, const JsonTree *tree, JsonNode *list) {
    const ColumnTitle title = title_of(tree, list);
    if (!word_is_in(title.key, ROSTER_WORDS) && !word_is_in(title.key + title.last_word, "players roster"))
        return true;
    FOR_EACH_CHILD(item, list) {
        if (item->type == NODE_OBJECT && !read_item(roster, tree, item)) return false;
    }
    return true;
}

RosterEntry roster_find(const Roster *roster, const char *label) {
    const uint32_t index = names_find(&roster->labels, label);
    return index == NO_INDEX ? (RosterEntry){0} : roster->entries.items[index];
}

void roster_free(Roster *roster) {
    names_free(&roster->labels);
    names_free(&roster->texts);
    ARRAY_FREE(roster->entries);
}
