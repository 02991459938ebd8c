/* The direct scan of records against cJSON itself, and against the general path. */
#include "formats/replay/record_scan.h"
#include "formats/replay/record_types.h"
#include "formats/replay/record_writer.h"
#include "formats/replay/sample_scan.h"
#include "tests/support/replay_samples.h"
#include "tests/support/testing.h"

static void put_digits(TextBuffer *json, Random *random, int32_t count) {
    for (int32_t i = 0; i < count; i++) json_write_integer(json, random_below(random, 10));
}

static void put_gap(TextBuffer *json, Random *random) {
    if (random_below(random, 8) == 0) buffer_add_bytes(json, &" \n\r\t"[random_below(random, 4)], 1);
}

static void put_number(TextBuffer *json, Random *random) {
    static const char *const EXPONENTS[] = {"e0", "E+2", "e-3", "e-25", "E1"};
    if (random_below(random, 2)) buffer_add(json, "-");
    json_write_integer(json, random_below(random, 1 << random_below(random, 23)));
    if (random_below(random, 5)) {
        buffer_add(json, ".");
        put_digits(json, random, 1 + random_below(random, random_below(random, 3) ? 3 : 22));
    }
    if (random_below(random, 10) == 0) buffer_add(json, EXPONENTS[random_below(random, 5)]);
}

static TextBuffer make_up_sample(Random *random) {
    TextBuffer json = {0};
    buffer_add(&json, "{\"t\":");
    json_write_rounded(&json, random_between(random, 0, 9000), random_below(random, 5));
    buffer_add(&json, ",\"type\":\"sample\",\"at\":[");
    for (int32_t rows = random_below(random, 5); rows > 0; rows--) {
        buffer_add(&json, "[");
        json_write_integer(&json, (random_next(random) >> random_below(random, 32)) % NOBODY);
        for (int32_t numbers = 2 + random_below(random, 3); numbers > 0; numbers--) {
            put_gap(&json, random);
            buffer_add(&json, ",");
            put_gap(&json, random);
            put_number(&json, random);
        }
        buffer_add(&json, rows > 1 ? "]," : "]");
        put_gap(&json, random);
    }
    buffer_add(&json, "]}");
    return json;
}

/* With exactly the padding that it may count on, so that a sanitizer sees it read further. */
static size_t scan(const TextBuffer *json, RecordRoom *room, Record *record, int64_t *line) {
    char *padded = calloc(json->length + 1 + DIRECT_PADDING, 1);
    memcpy(padded, json->text, json->length);
    arena_clear(&room->texts);
    const size_t length = record_scan(padded, room, record, line);
    free(padded);
    assert_true(length == 0 || sample_spell_out(record, room));
    return length;
}

static void assert_rows_match(const SampleRecord *sample, const cJSON *tree) {
    const cJSON *at = cJSON_GetObjectItemCaseSensitive(tree, "at");
    assert_int_equal(sample->count, cJSON_GetArraySize(at));
    for (size_t i = 0; i < sample->count; i++) {
        const SampleRow *row = &sample->rows[i];
        const double numbers[] = {row->id, row->pos.values[0], row->pos.values[1], row->pos.values[2],
                                  row->heading_deg};
        const cJSON *list = cJSON_GetArrayItem(at, (int)i);
        assert_int_equal(1 + row->pos.count + row->has_heading, cJSON_GetArraySize(list));
        for (int k = 0; k < cJSON_GetArraySize(list); k++) {
            assert_memory_equal(&numbers[k], &cJSON_GetArrayItem(list, k)->valuedouble, sizeof(double));
        }
    }
}

TEST(it_reads_every_number_to_the_same_bits_as_cjson) {
    Random random = {1};
    RecordRoom room = {0};
    for (int32_t round = 0; round < 20000; round++) {
        TextBuffer json = make_up_sample(&random);
        Record record;
        int64_t line = 0;
        if (scan(&json, &room, &record, &line) != json.length) fail_msg("%s", json.text);
        cJSON *tree = cJSON_Parse(json.text);
        assert_rows_match(&record.sample, tree);
        cJSON_Delete(tree);
        buffer_free(&json);
    }
    record_room_free(&room);
}

#define PICK(random, choices) (choices)[random_below(random, COUNT_OF(choices))]

static void put_position(TextBuffer *json, Random *random) {
    buffer_add(json, "[");
    for (int32_t left = 2 + random_below(random, 2); left > 0; left--) {
        put_number(json, random);
        buffer_add(json, left > 1 ? "," : "]");
    }
}

static void put_list(TextBuffer *json, Random *random, int32_t count, void (*put)(TextBuffer *, Random *)) {
    buffer_add(json, "[");
    for (; count > 0; count--) {
        put(json, random);
        buffer_add(json, count > 1 ? "," : "");
    }
    buffer_add(json, "]");
}

static void put_text(TextBuffer *json, Random *random) {
    static const char *const PIECES[] = {"a",       "Long name ",     "é",   "日本", "🙂",
                                         "\\\"",    "\\\\",           "\\n", "\\/",  "\\u00e9",
                                         "\\u001b", "\\ud83d\\ude42", "{",   "\x7f"};
    buffer_add(json, "\"");
    for (int32_t left = random_below(random, 4); left > 0; left--) buffer_add(json, PICK(random, PIECES));
    buffer_add(json, "\"");
}

static void put_flat_value(TextBuffer *json, Random *random) {
    static const char *const WORDS[] = {"true", "false", "null"};
    const int32_t sort = random_below(random, 3);
    if (sort == 0) buffer_add(json, PICK(random, WORDS));
    if (sort > 0) (sort == 1 ? put_text : put_number)(json, random);
}

static void put_path(TextBuffer *json, Random *random) {
    static const char *const STARTS[] = {"{", "{\"name\":\"A\",", "{\"closed\":true,\"color\":\"#102030\","};
    buffer_add(json, PICK(random, STARTS));
    buffer_add(json, "\"points\":");
    put_list(json, random, 2 + random_below(random, 4), put_position);
    buffer_add(json, "}");
}

static void put_member_value(TextBuffer *json, Random *random, MemberType type) {
    static const char *const ROWS[] = {"[]", "[[1,2,3]]", "[[1,-2.5,0,4,359.999],[7,0.001,-0,1e2]]"};
    switch (type) {
    case MEMBER_ENTITY:
        json_write_integer(json, (random_next(random) >> random_below(random, 32)) % NOBODY);
        break;
    case MEMBER_NAME:
    case MEMBER_TEXT: put_text(json, random); break;
    case MEMBER_KIND: buffer_add(json, random_below(random, 2) ? "\"npc\"" : "\"object\""); break;
    case MEMBER_COLOR: buffer_add(json, "\"#0aF1c2\""); break;
    case MEMBER_LENGTH:
        json_write_rounded(json, random_between(random, 0, 50), random_below(random, 6));
        break;
    case MEMBER_POSITION: put_position(json, random); break;
    case MEMBER_FLAG: json_write_bool(json, random_below(random, 2)); break;
    case MEMBER_VALUE: put_flat_value(json, random); break;
    case MEMBER_SAMPLE_ROWS: buffer_add(json, PICK(random, ROWS)); break;
    case MEMBER_SHAPE_POINTS: put_list(json, random, random_below(random, 4), put_position); break;
    case MEMBER_LEVEL_WALLS:
    case MEMBER_LEVEL_AREAS: put_list(json, random, random_below(random, 3), put_path); break;
    case MEMBER_LEVEL_MESH:
        buffer_add(json, "{\"vertices\":");
        put_list(json, random, 9, put_number);
        buffer_add(json, ",\"triangles\":[0,2,1]}");
        break;
    case MEMBER_EVENT_DATA:
        buffer_add(json, "{");
        for (int32_t left = random_below(random, 3); left > 0; left--) {
            put_text(json, random);
            buffer_add(json, ":");
            put_flat_value(json, random);
            buffer_add(json, left > 1 ? "," : "");
        }
        buffer_add(json, "}");
        break;
    default: put_number(json, random); break;
    }
}

/* Of any type, with its members in any order, and some of them absent, null, of the wrong sort, or twice. */
static TextBuffer make_up_record(Random *random) {
    const RecordShape *shape = record_shape(random_below(random, RECORD_UNKNOWN));
    int32_t count = 1;
    while (shape->members[count].key) count++;
    TextBuffer json = {0};
    buffer_add(&json, "{\"t\":");
    json_write_rounded(&json, random_between(random, 0, 9000), random_below(random, 5));
    json_write_text_member(&json, "type", shape->name);
    const int32_t first = random_below(random, 3) ? 0 : random_below(random, count);
    for (int32_t i = 0; i < count + (random_below(random, 20) == 0); i++) {
        const Member *member = &shape->members[(first + i) % count];
        if (random_below(random, member->rules & MEMBER_REQUIRED ? 30 : 3) == 0) continue;
        json_write_key(&json, random_below(random, 40) ? member->key : "our_own");
        put_gap(&json, random);
        const int32_t oddity = random_below(random, 40);
        if (oddity < 3) buffer_add(&json, "null");
        if (oddity >= 3)
            put_member_value(&json, random,
                             oddity == 3 ? (MemberType)random_below(random, MEMBER_EVENT_DATA + 1)
                                         : member->type);
    }
    buffer_add(&json, "}");
    return json;
}

static char *spelled(const Record *record) {
    TextBuffer json = {0};
    record_write(&json, record, DECIMALS_EXACT);
    return buffer_take(&json);
}

/* Returns the type of the record if the scan took it, else RECORD_UNKNOWN. */
static RecordType compare_paths(const TextBuffer *json, RecordRoom rooms[2]) {
    Record direct, general;
    int64_t line = 1;
    const size_t length = scan(json, &rooms[0], &direct, &line);
    if (length == 0) return RECORD_UNKNOWN;
    JsonOutcome outcome;
    Problems problems = {0};
    cJSON *tree = json_parse(json->text, json->length, (JsonOptions){.prefix = true}, &outcome);
    Fields fields = {.object = tree, .problems = &problems};
    record_parse(&fields, &rooms[1], &general);
    if (fields.verdict != VERDICT_GOOD || outcome.mended_line || problems.counts[SEVERITY_WARNING] ||
        problems.counts[SEVERITY_DEPARTURE])
        fail_msg("it calls for a remark: %s", json->text);
    assert_true(outcome.length == length && outcome.line == line);
    char *ours = spelled(&direct), *theirs = spelled(&general);
    assert_string_equal(ours, theirs);
    if (direct.type == RECORD_SAMPLE) assert_rows_match(&direct.sample, tree);
    free(ours);
    free(theirs);
    cJSON_Delete(tree);
    return direct.type;
}

TEST(whatever_it_accepts_of_any_record_whole_or_mangled_the_general_path_reads_alike) {
    static const char LETTERS[] = "0123456789.-+eE,[]{}\" \n:/t\\nu\x80\x01";
    Random random = {2};
    RecordRoom rooms[2] = {0};
    int32_t accepted[RECORD_UNKNOWN + 1] = {0};
    for (int32_t round = 0; round < 150000; round++) {
        TextBuffer json = (round % 4 ? make_up_record : make_up_sample)(&random);
        if (round % 3) json.text[random_below(&random, (int32_t)json.length)] = PICK(&random, LETTERS);
        accepted[compare_paths(&json, rooms)]++;
        buffer_free(&json);
    }
    for (RecordType type = 0; type <= RECORD_UNKNOWN; type++) assert_true(accepted[type] > 300);
    record_room_free(&rooms[0]);
    record_room_free(&rooms[1]);
}

TEST(it_takes_every_good_record_as_the_writer_spells_it) {
    Random random = {3};
    RecordRoom rooms[2] = {0};
    int32_t written = 0;
    for (int32_t round = 0; round < 20000; round++) {
        TextBuffer json = make_up_record(&random), again = {0};
        Record record;
        JsonOutcome outcome;
        Problems problems = {0};
        cJSON *tree = json_parse(json.text, json.length, (JsonOptions){0}, &outcome);
        Fields fields = {.object = tree, .problems = &problems};
        record_parse(&fields, &rooms[1], &record);
        /* The recorder writes no level that holds nothing. */
        const LevelRecord *level = &record.level;
        const bool is_empty = record.type == RECORD_LEVEL &&
                              level->walls.count + level->areas.count + level->mesh.triangle_count == 0;
        if (fields.verdict == VERDICT_GOOD && record.type != RECORD_UNKNOWN && !is_empty) {
            record_write(&again, &record, 3);
            if (compare_paths(&again, rooms) != record.type) fail_msg("%s", again.text);
            written++;
        }
        cJSON_Delete(tree);
        buffer_free(&again);
        buffer_free(&json);
    }
    assert_true(written > 10000);
    record_room_free(&rooms[0]);
    record_room_free(&rooms[1]);
}

static void note_problem(void *context, Severity severity, const char *message) {
    (void)severity;
    buffer_add(context, message);
}

/* All that loading it gives. */
static char *load_and_describe(const TextBuffer *document) {
    TextBuffer told = {0};
    Problems problems = {.listener = note_problem, .context = &told};
    Replay replay = {0};
    Source *source = source_open_memory("match.json", document->text, document->length, &problems);
    assert_true(load_replay(&replay, source, &(LoadOptions){0}, &problems));
    char *held = sample_describe(&replay);
    buffer_add(&told, held);
    free(held);
    source_close(source);
    replay_free(&replay);
    return buffer_take(&told);
}

/* An escape in a key keeps a record from the scan. The documents are long enough to be read on every core. */
TEST(a_long_document_with_damage_reads_the_same_through_cjson_alone) {
    Random random = {4};
    char *whole = sample_make_up(&random, 45000);
    assert_true(strlen(whole) > 5 << 19);
    TextBuffer documents[2] = {0};
    for (const char *line = whole, *end; (end = strchr(line, '\n')); line = end + 1) {
        const char *type = strstr(line, "\"type\"");
        const bool is_record = line > whole && type && type < end,
                   is_torn = is_record && random_below(&random, 900) == 0;
        const char *cut = is_torn ? type + 7 + random_below(&random, (int32_t)(end - type - 7)) : end;
        const bool joins_next = is_record && !is_torn && random_below(&random, 50) == 0;
        for (size_t slow = 0; slow < 2; slow++) {
            const char *rest = is_record && slow ? type + 2 : line;
            if (rest > line) buffer_add_bytes(&documents[slow], line, (size_t)(type + 1 - line));
            if (rest > line) buffer_add(&documents[slow], "\\u0074");
            buffer_add_bytes(&documents[slow], rest, (size_t)(cut - rest));
            buffer_add(&documents[slow], joins_next ? "" : "\n");
        }
    }
    char *direct = load_and_describe(&documents[0]), *general = load_and_describe(&documents[1]);
    assert_non_null(strstr(direct, "skipped a damaged record"));
    assert_true(text_equal(direct, general));
    free(direct);
    free(general);
    free(whole);
    buffer_free(&documents[0]);
    buffer_free(&documents[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reads_every_number_to_the_same_bits_as_cjson),
        cmocka_unit_test(whatever_it_accepts_of_any_record_whole_or_mangled_the_general_path_reads_alike),
        cmocka_unit_test(it_takes_every_good_record_as_the_writer_spells_it),
        cmocka_unit_test(a_long_document_with_damage_reads_the_same_through_cjson_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
