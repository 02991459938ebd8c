#include "formats/import/log/log_entities.h"

#include "formats/base/number.h"
#include "formats/import/rows/json_walk.h"

#define BALL_WORDS "ball football puck ball_data balldata"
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

static void add_label_column(LogEntities *roster, uint32_t column) {
    if (column != NO_COLUMN) roster->label_columns[roster->label_count++] = column;
}

void log_entities_open(LogEntities *roster, RowSource *sheet, const Plan *plan) {
    *roster = (LogEntities){.sheet = sheet, .plan = plan};
    const uint32_t described[] = {plan->name, plan->team, plan->kind, plan->color};
    for (size_t i = 0; i < plan->id_count; i++) add_label_column(roster, plan->ids[i]);
    for (size_t i = 0; i < plan->play_count; i++) add_label_column(roster, plan->plays[i]);
    for (size_t i = 0; i < COUNT_OF(described); i++) add_label_column(roster, described[i]);
    for (uint32_t i = JSON_LIST_COLUMN; sheet->is_json && i <= JSON_SIDE_COLUMN; i++)
        add_label_column(roster, i);
}

void log_entities_free(LogEntities *roster) {
    ARRAY_FREE(roster->entries);
    ARRAY_FREE(roster->guises);
    ARRAY_FREE(roster->key);
    ARRAY_FREE(roster->entry_of_alias);
    names_free(&roster->guise_keys);
    names_free(&roster->entry_keys);
    names_free(&roster->texts);
    names_free(&roster->aliases);
}

static const char *keep(LogEntities *roster, const char *text) {
    const uint32_t index = names_add(&roster->texts, text);
    if (index != NO_INDEX) return roster->texts.list.items[index];
    if (!roster->sheet->failed) sheet_out_of_memory(roster->sheet);
    return NULL;
}

/* NULL for an empty cell, or on failure. */
static const char *text_in(LogEntities *roster, const Row *row, uint32_t column) {
    const Cell cell = row_cell(row, column);
    const bool is_tidy = roster->plan->point != NO_COLUMN;
    if (cell.length == 0 ||
        (!is_tidy && cell.quoting != QUOTING_JSON && cell_is_in(cell, "nan null n/a #n/a <na>")))
        return NULL;
    CellText text;
    (is_tidy ? cell_text_verbatim : cell_text)(cell, &text);
    roster->sheet->has_windows_1252 |= text.is_windows_1252;
    const bool is_guarded = is_tidy && text.text[0] == '\'' && ascii_is_among(text.text[1], "=+-@\t\r'");
    if (is_guarded) cell_text_verbatim((Cell){cell.text + 1, cell.length - 1, cell.quoting}, &text);
    if (text.too_long && !roster->sheet->failed) {
        sheet_fail(roster->sheet, row->line, "%s is longer than the limit of %d bytes for a name",
                   sheet_column(roster->sheet, column)->name, LIMIT_NAME_BYTES);
    }
    return *text.text ? keep(roster, text.text) : NULL;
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
static const char *id_in(LogEntities *roster, const Row *row, uint32_t column) {
    const Cell cell = row_cell(row, column);
    if (cell_is_missing(cell) && (cell.quoting != QUOTING_JSON || cell.length == 0)) return NULL;
    const EntityId number = number_in(cell);
    return number == NOBODY ? text_in(roster, row, column) : keep(roster, number_exact(number).text);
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

static const char *made_up_text(LogEntities *roster, const Row *row, uint32_t column) {
    return roster->sheet->is_json ? text_in(roster, row, column) : NULL;
}

static Description describe(LogEntities *roster, const Row *row, const PositionColumns *body) {
    const Plan *plan = roster->plan;
    Description out = {.owner = NOBODY};
    out.name = plan->is_wide ? keep(roster, body->name) : text_in(roster, row, plan->name);
    out.team = body->team                 ? keep(roster, body->team)
               : plan->point != NO_COLUMN ? text_in(roster, row, plan->team)
                                          : NULL;
    if (!out.team && !cell_is_in(row_cell(row, plan->team), "na")) out.team = id_in(roster, row, plan->team);
    if (!out.team) out.team = made_up_text(roster, row, JSON_SIDE_COLUMN);
    out.kind = kind_named(text_in(roster, row, plan->kind));
    const char *color = text_in(roster, row, plan->color);
    if (color && !color_parse(color, &out.color)) out.color = COLOR_NONE;
    return out;
}

/* Its id, else whatever else tells it from the others. NULL if it should have an id and has nothing. */
static const char *label_of(LogEntities *roster, const Row *row, const Description *description) {
    const Plan *plan = roster->plan;
    char joined[LABEL_BYTES] = "";
    for (size_t i = 0; i < plan->id_count; i++) {
        const char *part = id_in(roster, row, plan->ids[i]);
        const size_t used = strlen(joined);
        if (part) text_format(joined + used, sizeof joined - used, "%s%s", used ? " " : "", part);
    }
    joined[utf8_prefix(joined, strlen(joined), LIMIT_NAME_BYTES)] = '\0';
    if (*joined) return keep(roster, joined);
    const bool is_declined = roster->sheet->choices.of[ROLE_ID].text && plan->id_count == 0;
    if (is_declined) return "";
    if (description->name) return description->name;
    if (is_ball(description->team)) return description->team;
    const char *place = made_up_text(roster, row, JSON_PLACE_COLUMN);
    if (place) return place;
    const char *kind = text_in(roster, row, plan->kind);
    if (is_ball(kind)) return kind;
    const bool has_ids = plan->id_count > 0 && sheet_column(roster->sheet, plan->ids[0])->profile.filled > 0;
    const bool has_names =
        plan->name != NO_COLUMN && sheet_column(roster->sheet, plan->name)->profile.filled > 0;
    return has_ids || has_names ? NULL : "";
}

/* Numbers mean something only within their list of a JSON frame, and a wide table's names within their
 * columns. */
static uint32_t entity_labelled(LogEntities *roster, const Row *row, const char *label, uint32_t body) {
    const EntityId id = roster->plan->is_wide || *label ? number_in(cell_of(label)) : NOBODY;
    const char *list = made_up_text(roster, row, JSON_LIST_COLUMN);
    char key[LABEL_BYTES + 16];
    text_format(key, sizeof key, "%u%c%s%c%s", body, KEY_SEPARATOR,
                list && (id != NOBODY || !*label) ? list : "", KEY_SEPARATOR, label);
    const uint32_t index = names_add(&roster->entry_keys, key);
    if (index == LIMIT_ENTITIES) {
        sheet_fail(roster->sheet, row->line,
                   "more than the limit of %d entities; check the id with --columns id=NAME", LIMIT_ENTITIES);
    } else if (index == NO_INDEX ||
               (index == roster->entries.count &&
                !ARRAY_PUSH(roster->entries, (RosterEntry){label, list, id, {.owner = NOBODY}, NULL}))) {
        sheet_out_of_memory(roster->sheet);
    }
    return roster->sheet->failed ? NO_INDEX : index;
}

static void learn(RosterEntry *entry, Description *description) {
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

static bool add_guise(LogEntities *roster, const Row *row, uint32_t body, const char *key) {
    const Plan *plan = roster->plan;
    Guise guise = {NO_INDEX,
                   (uint32_t)roster->guises.count,
                   key,
                   describe(roster, row, &plan->bodies.items[body]),
                   .earliest = INFINITY,
                   .latest = -INFINITY,
                   .line = row->line};
    for (size_t i = 0; i < plan->play_count; i++) guise.plays[i] = id_in(roster, row, plan->plays[i]);
    const char *label = label_of(roster, row, &guise.description);
    if (label && !roster->sheet->failed) guise.entity = entity_labelled(roster, row, label, body);
    if (guise.entity != NO_INDEX) learn(&roster->entries.items[guise.entity], &guise.description);
    if (plan->point == NO_COLUMN && is_ball(guise.description.team)) guise.description.team = NULL;
    return !roster->sheet->failed &&
           (ARRAY_PUSH(roster->guises, guise) || sheet_out_of_memory(roster->sheet));
}

static size_t key_length(const LogEntities *roster, const Row *row) {
    size_t length = 2 + roster->label_count;
    for (size_t i = 0; i < roster->label_count; i++) length += row_cell(row, roster->label_columns[i]).length;
    return length;
}

/* The body's number and the labels' bytes, terminated, with no NUL before that. */
static void write_key(const LogEntities *roster, const Row *row, uint32_t body, char *at) {
    *at++ = (char)(1 + body % 255);
    *at++ = (char)(1 + body / 255);
    for (size_t i = 0; i < roster->label_count; i++) {
        const Cell cell = row_cell(row, roster->label_columns[i]);
        for (size_t k = 0; k < cell.length; k++) *at++ = (char)(cell.text[k] ? cell.text[k] : '\x01');
        *at++ = KEY_SEPARATOR;
    }
    *at = '\0';
}

static inline bool is_guise_of(const LogEntities *roster, const Guise *guise, const Row *row, uint32_t body) {
    const char *key = guise->key;
    if (key[0] != (char)(1 + body % 255) || key[1] != (char)(1 + body / 255)) return false;
    key += 2;
    for (size_t i = 0; i < roster->label_count; i++) {
        const Cell cell = row_cell(row, roster->label_columns[i]);
        for (size_t k = 0; k < cell.length; k++, key++) {
            if (*key != cell.text[k] || !*key) return false;
        }
        if (*key++ != KEY_SEPARATOR) return false;
    }
    return !*key;
}

uint32_t log_entities_known_guise(const LogEntities *roster, const Row *row, uint32_t last) {
    uint32_t index = roster->guises.items[last].next;
    if (!is_guise_of(roster, &roster->guises.items[index], row, 0)) {
        char key[256];
        if (key_length(roster, row) >= sizeof key) return NO_INDEX;
        write_key(roster, row, 0, key);
        index = names_find(&roster->guise_keys, key);
    }
    return index != NO_INDEX && roster->guises.items[index].entity != NO_INDEX ? index : NO_INDEX;
}

uint32_t log_entities_guise(LogEntities *roster, const Row *row, uint32_t body) {
    if (roster->guises.count > 0) {
        const uint32_t expected = roster->guises.items[roster->last_guise].next;
        if (is_guise_of(roster, &roster->guises.items[expected], row, body))
            return roster->last_guise = expected;
    }
    const size_t size = key_length(roster, row) + 1;
    uint32_t index = NO_INDEX;
    if (ARRAY_RESERVE(roster->key, size)) {
        write_key(roster, row, body, roster->key.items);
        index = names_add(&roster->guise_keys, roster->key.items);
    }
    if (index == NO_INDEX) sheet_out_of_memory(roster->sheet);
    if (index == roster->guises.count) add_guise(roster, row, body, roster->guise_keys.list.items[index]);
    if (roster->sheet->failed) return NO_INDEX;
    roster->guises.items[roster->last_guise].next = index;
    return roster->last_guise = index;
}

static void lower(char *text) {
    for (; *text; text++) *text = ascii_lower(*text);
}

static bool add_alias(LogEntities *roster, const char *alias, uint32_t entry) {
    char text[LIMIT_NAME_BYTES + 1];
    text_copy(text, sizeof text, alias);
    lower(text);
    const uint32_t index = names_add(&roster->aliases, text);
    return index != NO_INDEX &&
           (index < roster->entry_of_alias.count || ARRAY_PUSH(roster->entry_of_alias, entry));
}

static bool add_aliases(LogEntities *roster) {
    bool good = true;
    for (uint32_t i = 0; good && i < roster->entries.count; i++)
        good = add_alias(roster, roster->entries.items[i].label, i);
    for (uint32_t i = 0; good && i < roster->entries.count; i++)
        good = add_alias(roster, roster->entries.items[i].description.name, i);
    return good;
}

/* What to call an entity whose label could not serve as its number. */
static const char *name_from_label(LogEntities *roster, const RosterEntry *entry, bool was_number) {
    if (!*entry->label) return roster->entries.count > 1 ? entry->list : NULL;
    if (!was_number || !entry->list) return entry->label;
    char name[LIMIT_NAME_BYTES + 1];
    text_format(name, sizeof name, "%s %s", entry->list, entry->label);
    return keep(roster, name);
}

bool log_entities_number(LogEntities *roster) {
    Lookup owners = {0};
    bool good = true;
    for (uint32_t i = 0; good && i < roster->entries.count; i++) {
        const EntityId id = roster->entries.items[i].id;
        if (id != NOBODY && lookup_get(&owners, id) == NO_INDEX) good = lookup_set(&owners, id, i);
    }
    EntityId next = 1;
    for (uint32_t i = 0; good && i < roster->entries.count; i++) {
        RosterEntry *entry = &roster->entries.items[i];
        if (is_ball(entry->description.team) && roster->plan->point == NO_COLUMN)
            entry->description.team = NULL;
        if (entry->id != NOBODY && lookup_get(&owners, entry->id) == i) continue;
        if (!entry->description.name)
            entry->description.name = name_from_label(roster, entry, entry->id != NOBODY);
        while (lookup_get(&owners, next) != NO_INDEX) next++;
        entry->id = next++;
    }
    lookup_free(&owners);
    good = good && (!roster->sheet->options->events_path || add_aliases(roster));
    return !roster->sheet->failed && (good || sheet_out_of_memory(roster->sheet));
}

EntityId log_entities_find(const LogEntities *roster, Cell cell) {
    CellText text;
    const EntityId number = number_in(cell);
    cell_text(number == NOBODY ? cell : cell_of(number_exact(number).text), &text);
    lower(text.text);
    const uint32_t alias = names_find(&roster->aliases, text.text);
    return alias == NO_INDEX ? NOBODY : roster->entries.items[roster->entry_of_alias.items[alias]].id;
}
