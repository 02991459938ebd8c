#include "formats/import/log/log_entities.h"

#include "formats/base/number.h"
#include "formats/import/rows/json_walk.h"

#define BALL_WORDS "ball balls football puck ball_data balldata"
#define LABEL_BYTES (2 * LIMIT_NAME_BYTES + 8)
#define KEY_SEPARATOR '\x1f'

static const struct {
    const char *words;
    EntityKind kind;
} KINDS[] = {
    {"player players", KIND_PLAYER},
    {"npc npcs monster monsters creep creeps minion minions", KIND_NPC},
    {"projectile projectiles bullet bullets rocket rockets missile grenade", KIND_PROJECTILE},
    {"object item items pickup pickups flag flags bomb prop " BALL_WORDS, KIND_OBJECT},
};

static void add_label_column(LogEntities *entities, uint32_t column) {
    if (column != NO_COLUMN) entities->label_columns[entities->label_count++] = column;
}

void log_entities_open(LogEntities *entities, RowSource *rows, const Plan *plan) {
    *entities = (LogEntities){.rows = rows, .plan = plan};
    const uint32_t described[] = {plan->name, plan->team, plan->kind, plan->color, plan->round, plan->winner};
    for (size_t i = 0; i < plan->id_count; i++) add_label_column(entities, plan->ids[i]);
    for (size_t i = 0; i < plan->play_count; i++) add_label_column(entities, plan->plays[i]);
    for (size_t i = 0; i < COUNT_OF(described); i++) add_label_column(entities, described[i]);
    for (uint32_t i = JSON_LIST_COLUMN; rows->is_json && i <= JSON_SIDE_COLUMN; i++)
        add_label_column(entities, i);
}

void log_entities_free(LogEntities *entities) {
    ARRAY_FREE(entities->entries);
    ARRAY_FREE(entities->guises);
    ARRAY_FREE(entities->key);
    ARRAY_FREE(entities->entry_of_alias);
    names_free(&entities->guise_keys);
    names_free(&entities->entry_keys);
    names_free(&entities->texts);
    names_free(&entities->aliases);
}

static const char *keep(LogEntities *entities, const char *text) {
    const uint32_t index = names_add(&entities->texts, text);
    if (index != NO_INDEX) return entities->texts.list.items[index];
    if (!entities->rows->failed) row_source_out_of_memory(entities->rows);
    return NULL;
}

/* NULL for an empty cell, or on failure. */
static const char *text_in(LogEntities *entities, const Row *row, uint32_t column) {
    const Cell cell = row_cell(row, column);
    const bool is_tidy = entities->plan->point != NO_COLUMN;
    if (cell.length == 0 ||
        (!is_tidy && cell.quoting != QUOTING_JSON && cell_is_in(cell, "nan null n/a #n/a <na>")))
        return NULL;
    CellText text;
    (is_tidy ? cell_text_verbatim : cell_text)(cell, &text);
    entities->rows->has_windows_1252 |= text.is_windows_1252;
    const bool is_guarded = is_tidy && text.text[0] == '\'' && ascii_is_among(text.text[1], "=+-@\t\r'");
    if (is_guarded) cell_text_verbatim((Cell){cell.text + 1, cell.length - 1, cell.quoting}, &text);
    if (text.too_long && !entities->rows->failed) {
        row_source_fail(entities->rows, row->line, "%s is longer than the limit of %d bytes for a name",
                        row_source_column(entities->rows, column)->name, LIMIT_NAME_BYTES);
    }
    return *text.text ? keep(entities, text.text) : NULL;
}

static EntityId number_in(Cell cell) {
    double number = 0;
    if (cell.length == 0 || cell_number(cell, 0, &number) != CELL_READ) return NOBODY;
    const bool is_id = number >= 0 && number < NOBODY && number == floor(number);
    /* 3e8 is more likely a hash than 300 million. */
    const bool is_hash = !memchr(cell.text, '.', cell.length) && !memchr(cell.text, '+', cell.length) &&
                         (memchr(cell.text, 'e', cell.length) || memchr(cell.text, 'E', cell.length));
    return is_id && !is_hash ? (EntityId)number : NOBODY;
}

/* 12, 12.0 and 012 are one id. */
static const char *id_in(LogEntities *entities, const Row *row, uint32_t column) {
    const Cell cell = row_cell(row, column);
    if (cell_is_missing(cell) && (cell.quoting != QUOTING_JSON || cell.length == 0)) return NULL;
    const EntityId number = number_in(cell);
    return number == NOBODY ? text_in(entities, row, column) : keep(entities, number_exact(number).text);
}

/* The log plays as well without a round or a winner, so one that is too long for a name is no error. */
static const char *story_label_in(LogEntities *entities, const Row *row, uint32_t column) {
    CellText text;
    cell_text_verbatim(row_cell(row, column), &text);
    return text.too_long ? NULL : id_in(entities, row, column);
}

static EntityKind kind_named(const char *word) {
    for (size_t i = 0; word && i < COUNT_OF(KINDS); i++) {
        if (word_is_in(word, KINDS[i].words)) return KINDS[i].kind;
    }
    return KIND_UNSTATED;
}

static bool is_ball(const char *word) {
    return word && word_is_in(word, BALL_WORDS);
}

static const char *made_up_text(LogEntities *entities, const Row *row, uint32_t column) {
    return entities->rows->is_json ? text_in(entities, row, column) : NULL;
}

static Description describe(LogEntities *entities, const Row *row, const PositionColumns *position) {
    const Plan *plan = entities->plan;
    Description out = {.owner = NOBODY};
    out.name = plan->is_wide ? keep(entities, position->name) : text_in(entities, row, plan->name);
    out.team = position->team             ? keep(entities, position->team)
               : plan->point != NO_COLUMN ? text_in(entities, row, plan->team)
                                          : NULL;
    if (!out.team && !cell_is_in(row_cell(row, plan->team), "na"))
        out.team = id_in(entities, row, plan->team);
    if (!out.team) out.team = made_up_text(entities, row, JSON_SIDE_COLUMN);
    out.kind = kind_named(text_in(entities, row, plan->kind));
    const char *color = text_in(entities, row, plan->color);
    if (color && !color_parse(color, &out.color)) out.color = COLOR_NONE;
    return out;
}

/* Its id, else whatever else tells it from the others. NULL if it should have an id and has nothing. */
static const char *label_of(LogEntities *entities, const Row *row, const Description *description) {
    const Plan *plan = entities->plan;
    char joined[LABEL_BYTES] = "";
    for (size_t i = 0; i < plan->id_count; i++) {
        const char *part = id_in(entities, row, plan->ids[i]);
        if (part) text_append(joined, sizeof joined, "%s%s", joined[0] ? " " : "", part);
    }
    joined[utf8_prefix(joined, strlen(joined), LIMIT_NAME_BYTES)] = '\0';
    if (*joined) return keep(entities, joined);
    const bool is_declined = entities->rows->choices.of[ROLE_ID].text && plan->id_count == 0;
    if (is_declined) return "";
    if (description->name) return description->name;
    if (is_ball(description->team)) return description->team;
    const char *place = made_up_text(entities, row, JSON_PLACE_COLUMN);
    if (place) return place;
    const char *kind = text_in(entities, row, plan->kind);
    if (is_ball(kind)) return kind;
    if (is_ball(made_up_text(entities, row, JSON_LIST_COLUMN))) return "ball";
    const bool has_ids =
        plan->id_count > 0 && row_source_column(entities->rows, plan->ids[0])->profile.filled > 0;
    const bool has_names =
        plan->name != NO_COLUMN && row_source_column(entities->rows, plan->name)->profile.filled > 0;
    return has_ids || has_names ? NULL : "";
}

/* Numbers mean something only within their list of a JSON frame, and a wide table's names within their
 * columns. */
static uint32_t entity_labelled(LogEntities *entities, const Row *row, const char *label, uint32_t position) {
    const EntityId id = entities->plan->is_wide || *label ? number_in(cell_of(label)) : NOBODY;
    const char *list = made_up_text(entities, row, JSON_LIST_COLUMN);
    char key[LABEL_BYTES + 16];
    text_format(key, sizeof key, "%u%c%s%c%s", position, KEY_SEPARATOR,
                list && (id != NOBODY || !*label) ? list : "", KEY_SEPARATOR, label);
    const uint32_t index = names_add(&entities->entry_keys, key);
    if (index == LIMIT_ENTITIES) {
        row_source_fail(
            entities->rows, row->line,
            "more than the limit of %d entities; if the id was mistaken, --columns id=NAME names another",
            LIMIT_ENTITIES);
    } else if (index == NO_INDEX ||
               (index == entities->entries.count &&
                !ARRAY_PUSH(entities->entries, (LogEntity){label, list, id, {.owner = NOBODY}, NULL}))) {
        row_source_out_of_memory(entities->rows);
    }
    return entities->rows->failed ? NO_INDEX : index;
}

static void learn(LogEntity *entry, Description *description) {
    Description *known = &entry->description;
    const bool named_ball = is_ball(entry->label) || is_ball(description->name) || is_ball(description->team);
    if (description->kind == KIND_UNSTATED)
        description->kind = named_ball ? KIND_OBJECT : kind_named(entry->list);
    if (known->name && description->name && known->name != description->name)
        entry->other_name = description->name;
    if (!known->name) known->name = description->name;
    if (!known->team) known->team = description->team;
    if (known->kind == KIND_UNSTATED) known->kind = description->kind;
    if (known->color == COLOR_NONE) known->color = description->color;
}

/* Its number in a list, or on its shirt, is no id that a roster would have. */
static bool is_known_by_place(LogEntities *entities, const Row *row, const char *label) {
    const Plan *plan = entities->plan;
    if (plan->id_count > 0)
        return title_has_role(&row_source_column(entities->rows, plan->ids[0])->title, ROLE_SHIRT);
    return text_equal(label, made_up_text(entities, row, JSON_PLACE_COLUMN)) &&
           row_cell(row, JSON_PLACE_COLUMN).quoting != QUOTING_JSON;
}

static bool add_guise(LogEntities *entities, const Row *row, uint32_t position, const char *key) {
    const Plan *plan = entities->plan;
    Guise guise = {NO_INDEX,
                   (uint32_t)entities->guises.count,
                   key,
                   describe(entities, row, &plan->positions.items[position]),
                   .earliest = INFINITY,
                   .latest = -INFINITY,
                   .line = row->line};
    for (size_t i = 0; i < plan->play_count; i++) guise.plays[i] = id_in(entities, row, plan->plays[i]);
    guise.round = story_label_in(entities, row, plan->round);
    guise.winner = story_label_in(entities, row, plan->winner);
    const char *label = label_of(entities, row, &guise.description);
    if (label && !entities->rows->failed) guise.entity = entity_labelled(entities, row, label, position);
    if (label && plan->point == NO_COLUMN && !is_known_by_place(entities, row, label)) {
        const RosterEntry listed = roster_find(&entities->rows->roster, label);
        if (!guise.description.name) guise.description.name = listed.name;
        if (!guise.description.team) guise.description.team = listed.team;
    }
    if (guise.entity != NO_INDEX) learn(&entities->entries.items[guise.entity], &guise.description);
    if (plan->point == NO_COLUMN && is_ball(guise.description.team)) guise.description.team = NULL;
    return !entities->rows->failed &&
           (ARRAY_PUSH(entities->guises, guise) || row_source_out_of_memory(entities->rows));
}

static size_t key_length(const LogEntities *entities, const Row *row) {
    size_t length = 2 + entities->label_count;
    for (size_t i = 0; i < entities->label_count; i++)
        length += row_cell(row, entities->label_columns[i]).length;
    return length;
}

/* The position's number and the labels' bytes, terminated, with no NUL before that. */
static void write_key(const LogEntities *entities, const Row *row, uint32_t position, char *at) {
    *at++ = (char)(1 + position % 255);
    *at++ = (char)(1 + position / 255);
    for (size_t i = 0; i < entities->label_count; i++) {
        const Cell cell = row_cell(row, entities->label_columns[i]);
        for (size_t k = 0; k < cell.length; k++) *at++ = (char)(cell.text[k] ? cell.text[k] : '\x01');
        *at++ = KEY_SEPARATOR;
    }
    *at = '\0';
}

static inline bool is_guise_of(const LogEntities *entities, const Guise *guise, const Row *row,
                               uint32_t position) {
    const char *key = guise->key;
    if (key[0] != (char)(1 + position % 255) || key[1] != (char)(1 + position / 255)) return false;
    key += 2;
    for (size_t i = 0; i < entities->label_count; i++) {
        const Cell cell = row_cell(row, entities->label_columns[i]);
        for (size_t k = 0; k < cell.length; k++, key++) {
            if (*key != cell.text[k] || !*key) return false;
        }
        if (*key++ != KEY_SEPARATOR) return false;
    }
    return !*key;
}

uint32_t log_entities_known_guise(const LogEntities *entities, const Row *row, uint32_t last) {
    uint32_t index = entities->guises.items[last].next;
    if (!is_guise_of(entities, &entities->guises.items[index], row, 0)) {
        char key[256];
        if (key_length(entities, row) >= sizeof key) return NO_INDEX;
        write_key(entities, row, 0, key);
        index = names_find(&entities->guise_keys, key);
    }
    return index != NO_INDEX && entities->guises.items[index].entity != NO_INDEX ? index : NO_INDEX;
}

uint32_t log_entities_guise(LogEntities *entities, const Row *row, uint32_t position) {
    if (entities->guises.count > 0) {
        const uint32_t expected = entities->guises.items[entities->last_guise].next;
        if (is_guise_of(entities, &entities->guises.items[expected], row, position))
            return entities->last_guise = expected;
    }
    const size_t size = key_length(entities, row) + 1;
    uint32_t index = NO_INDEX;
    if (ARRAY_RESERVE(entities->key, size)) {
        write_key(entities, row, position, entities->key.items);
        index = names_add(&entities->guise_keys, entities->key.items);
    }
    if (index == NO_INDEX) row_source_out_of_memory(entities->rows);
    if (index == entities->guises.count)
        add_guise(entities, row, position, entities->guise_keys.list.items[index]);
    if (entities->rows->failed) return NO_INDEX;
    entities->guises.items[entities->last_guise].next = index;
    return entities->last_guise = index;
}

static void lower(char *text) {
    for (; *text; text++) *text = ascii_lower(*text);
}

static bool add_alias(LogEntities *entities, const char *alias, uint32_t entry) {
    char text[LIMIT_NAME_BYTES + 1];
    text_copy(text, sizeof text, alias);
    lower(text);
    const uint32_t index = names_add(&entities->aliases, text);
    return index != NO_INDEX &&
           (index < entities->entry_of_alias.count || ARRAY_PUSH(entities->entry_of_alias, entry));
}

static bool add_aliases(LogEntities *entities) {
    bool good = true;
    for (uint32_t i = 0; good && i < entities->entries.count; i++)
        good = add_alias(entities, entities->entries.items[i].label, i);
    for (uint32_t i = 0; good && i < entities->entries.count; i++)
        good = add_alias(entities, entities->entries.items[i].description.name, i);
    return good;
}

/* What to call an entity whose label could not serve as its number. */
static const char *name_from_label(LogEntities *entities, const LogEntity *entry, bool was_number) {
    if (!*entry->label) return entities->entries.count > 1 ? entry->list : NULL;
    if (!was_number || !entry->list) return entry->label;
    char name[LIMIT_NAME_BYTES + 1];
    text_format(name, sizeof name, "%s %s", entry->list, entry->label);
    return keep(entities, name);
}

bool log_entities_number(LogEntities *entities) {
    Lookup owners = {0};
    bool good = true;
    for (uint32_t i = 0; good && i < entities->entries.count; i++) {
        const EntityId id = entities->entries.items[i].id;
        if (id != NOBODY && lookup_get(&owners, id) == NO_INDEX) good = lookup_set(&owners, id, i);
    }
    EntityId next = 1;
    for (uint32_t i = 0; good && i < entities->entries.count; i++) {
        LogEntity *entry = &entities->entries.items[i];
        if (is_ball(entry->description.team) && entities->plan->point == NO_COLUMN)
            entry->description.team = NULL;
        if (entry->id != NOBODY && lookup_get(&owners, entry->id) == i) continue;
        if (!entry->description.name)
            entry->description.name = name_from_label(entities, entry, entry->id != NOBODY);
        while (lookup_get(&owners, next) != NO_INDEX) next++;
        entry->id = next++;
    }
    lookup_free(&owners);
    good = good && (!entities->rows->options->events_path || add_aliases(entities));
    return !entities->rows->failed && (good || row_source_out_of_memory(entities->rows));
}

EntityId log_entities_find(const LogEntities *entities, Cell cell) {
    CellText text;
    const EntityId number = number_in(cell);
    cell_text(number == NOBODY ? cell : cell_of(number_exact(number).text), &text);
    lower(text.text);
    const uint32_t alias = names_find(&entities->aliases, text.text);
    return alias == NO_INDEX ? NOBODY : entities->entries.items[entities->entry_of_alias.items[alias]].id;
}
