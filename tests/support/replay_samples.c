#include "tests/support/replay_samples.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "formats/json/json.h"
#include "formats/replay/record_types.h"
#include "formats/replay/record_writer.h"

#define PICK(random, table) ((table)[random_below(random, (int32_t)COUNT_OF(table))])

bool sample_load(Replay *replay, const void *bytes, size_t size, Problems *problems) {
    *replay = (Replay){0};
    *problems = (Problems){0};
    Source *source = source_open_memory("match.json", bytes, size, problems);
    const bool loaded = source && load_replay(replay, source, &(LoadOptions){0}, problems);
    source_close(source);
    return loaded;
}

char *sample_requote(const char *text) {
    char *copy = strdup(text);
    for (char *at = copy; at && (at = strchr(at, '\''));) *at = '"';
    return copy;
}

PRINTF_LIKE(2, 3) static void put(TextBuffer *json, const char *format, ...) {
    char text[512];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    buffer_add(json, text);
}

static bool chance(Random *random, int32_t percent) {
    return random_below(random, 100) < percent;
}

static void put_numbers(TextBuffer *json, Random *random, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const int32_t decimals = chance(random, 5) ? 9 : random_below(random, 4);
        json_write_comma(json);
        json_write_rounded(json, random_between(random, -400, 400), decimals);
    }
}

static void put_position(TextBuffer *json, Random *random, const char *key, int32_t percent) {
    if (!chance(random, percent)) return;
    put(json, ",'%s':[", key);
    put_numbers(json, random, 2 + random_below(random, 2));
    put(json, "]");
}

static void put_perhaps(TextBuffer *json, Random *random, const char *member) {
    if (chance(random, 40)) put(json, ",%s", member);
}

static void put_name(TextBuffer *json, Random *random, const char *key) {
    static const char *const NAMES[] = {"Ada", "Zoë 守卫 😀", "a\\\"b\\\\", "]},{", "=1+1", "x\\ny"};
    put(json, ",'%s':'%s'", key, PICK(random, NAMES));
}

static void put_sample(TextBuffer *json, Random *random) {
    put(json, ",'at':[");
    for (int32_t id = 0; id < 4; id++) {
        if (chance(random, 40)) continue;
        json_write_comma(json);
        put(json, "[%d", id);
        put_numbers(json, random, 2 + random_below(random, 3));
        put(json, "]");
    }
    put(json, "]");
}

static void put_description(TextBuffer *json, Random *random) {
    if (chance(random, 50)) put_name(json, random, "name");
    if (chance(random, 50)) put_name(json, random, "team");
    put_perhaps(json, random, chance(random, 50) ? "'kind':'npc'" : "'kind':'object'");
    put_perhaps(json, random, "'color':'#12ab9f','radius':0.5,'owner':2");
    put_perhaps(json, random, chance(random, 50) ? "'icon':'flag'" : "'icon':'bolt','max_health':120");
}

static void put_spawn(TextBuffer *json, Random *random) {
    put_position(json, random, "pos", 70);
    put_perhaps(json, random, "'heading':-303");
    put_description(json, random);
    if (chance(random, 20)) put(json, ",'fresh':true");
}

static void put_describe(TextBuffer *json, Random *random) {
    static const char *const CARRIERS[] = {"'carried_by':0", "'carried_by':3", "'carried_by':null"};
    put(json, ",'id':%d", random_below(random, 4));
    put_perhaps(json, random, PICK(random, CARRIERS));
    if (chance(random, 70)) {
        put_description(json, random);
    } else {
        put_perhaps(json, random, "'name':null,'icon':null,'max_health':null");
        put_perhaps(json, random, "'team':null,'kind':null,'color':null,'owner':null");
    }
}

static void put_shape(TextBuffer *json, Random *random) {
    const bool has_id = chance(random, 80);
    if (has_id) put(json, ",'id':'z%d'", random_below(random, 2));
    if (!has_id || chance(random, 25)) put(json, ",'seconds':%g", (1 + random_below(random, 200)) / 100.0);
    if (has_id && chance(random, 15)) {
        put(json, ",'points':null");
        return;
    }
    put(json, ",'points':[");
    for (int32_t left = chance(random, 70) ? 1 : 3; left > 0; left--) {
        put(json, "[");
        put_numbers(json, random, 2 + random_below(random, 2));
        put(json, left > 1 ? "]," : "]]");
    }
    if (chance(random, 70)) put(json, ",'radius':%d", random_below(random, 40));
    if (chance(random, 70)) put(json, ",'over':%g", random_below(random, 300) / 100.0);
    if (chance(random, 50)) put(json, ",'progress':%g", random_below(random, 5) / 4.0);
    if (chance(random, 50)) put_name(json, random, "name");
    put_perhaps(json, random, "'closed':true,'team':'Ada','icon':'flag'");
    put_perhaps(json, random, "'blocks_sight':true,'color':'#12ab9f'");
}

static void put_story(TextBuffer *json, Random *random, RecordType type) {
    if (type == RECORD_DESCRIBE) put_describe(json, random);
    if (type == RECORD_SHAPE) put_shape(json, random);
    if (type == RECORD_LEVEL) put(json, ",'walls':[{'points':[[0,0],[%d,5]]}]", random_below(random, 9));
    if (type == RECORD_DESPAWN) put_perhaps(json, random, "'died':true");
    if (type == RECORD_CAMERA) put_perhaps(json, random, "'spectator':true");
    if (type == RECORD_EVENT) put_perhaps(json, random, "'icon':'flag','caption':'Well done'");
    if (type == RECORD_TEAM || (type == RECORD_ROUND && chance(random, 50))) put_name(json, random, "name");
    if (type == RECORD_TEAM) put_perhaps(json, random, "'color':'#ff8800'");
    if (type == RECORD_TEAM && chance(random, 50)) put_name(json, random, "label");
    if ((type == RECORD_ROUND_END || type == RECORD_END) && chance(random, 70))
        put_name(json, random, "winner");
    if (type != RECORD_SCORE) return;
    if (chance(random, 25)) {
        put_name(json, random, "team");
    } else {
        put(json, ",'id':%d", random_below(random, 4));
        put(json, ",'name':'f%d'", random_below(random, 2));
    }
    put(json, ",'value':%d", random_below(random, 9) - 2);
}

static void put_camera(TextBuffer *json, Random *random) {
    put(json, ",'id':'c%d'", random_below(random, 2));
    put_position(json, random, "pos", 50);
    put_perhaps(json, random, "'heading':45,'fov':60,'range':14");
    put_perhaps(json, random, chance(random, 50) ? "'width':20" : "'width':null");
    put_perhaps(json, random, chance(random, 70) ? "'follow':1" : "'follow':null");
}

static void put_members(TextBuffer *json, Random *random, RecordType type) {
    static const char *const VALUES[] = {"80", "-0.25", "true", "'run'", "null"};
    static const char *const CAMERAS[] = {"'c0'", "'c1'", "'unknown'", "null"};
    if (type == RECORD_SPAWN || type == RECORD_TELEPORT || type == RECORD_DESPAWN || type == RECORD_STATE) {
        put(json, ",'id':%d", random_below(random, 4));
    }
    if (type == RECORD_SAMPLE) put_sample(json, random);
    if (type == RECORD_SPAWN) put_spawn(json, random);
    if (type == RECORD_CAMERA) put_camera(json, random);
    if (type == RECORD_TELEPORT) put_position(json, random, "from", 50);
    if (type == RECORD_TELEPORT) put_position(json, random, "pos", 100);
    if (type == RECORD_DESPAWN || type == RECORD_EVENT) put_position(json, random, "pos", 40);
    if (type == RECORD_CUT) put(json, ",'camera':%s", PICK(random, CAMERAS));
    if (type == RECORD_STATE) put(json, ",'name':'%s'", chance(random, 50) ? "s0" : "health");
    if (type == RECORD_STATE) put(json, ",'value':%s", PICK(random, VALUES));
    if (type == RECORD_END) put_name(json, random, "result");
    put_story(json, random, type);
    if (type != RECORD_EVENT) return;
    if (chance(random, 50)) {
        put_name(json, random, "name");
    } else {
        put(json, ",'name':'%s'", chance(random, 50) ? "Kill" : "died");
    }
    put_perhaps(json, random, "'subject':1");
    put_perhaps(json, random, "'object':2");
    put_perhaps(json, random, "'key':true,'data':{'damage':12.5}");
}

char *sample_make_up(Random *random, int32_t count) {
    TextBuffer json = {0};
    put(&json, "{'format':'trailback','version':1,'id':'5f0c'");
    put_name(&json, random, "title");
    put_perhaps(&json, random, "'axes':'xz'");
    put_perhaps(&json, random, "'interval':0.05,'tags':{'build':'12'}");
    put(&json, ",'log':[\n");
    for (Millis i = 0, t = 0; i < count; i++) {
        const RecordType type =
            chance(random, 35) ? RECORD_SAMPLE : (RecordType)random_below(random, RECORD_UNKNOWN + 1);
        t += chance(random, 40) ? 0 : 10 * random_below(random, 30);
        put(&json, "{'t':");
        record_write_time(&json, t);
        put(&json, ",'type':'%s'", record_shape(type)->name);
        put_members(&json, random, type);
        if (chance(random, 15)) put(&json, ",'extra':[{'t':1,'type':'end'}]");
        put(&json, i + 1 < count ? "},\n" : "}\n");
    }
    put(&json, "]}\n");
    char *text = sample_requote(json.text);
    buffer_free(&json);
    return text;
}

static void respell_text(TextBuffer *json, Random *random, const char *text) {
    if (chance(random, 85)) {
        json_write_string(json, text);
        return;
    }
    put(json, "\"");
    for (uint32_t point = 0; *text;) {
        text += utf8_decode(text, strlen(text), &point);
        if (point > 0xffff) put(json, "\\u%04X", (unsigned)(0xd800 + ((point - 0x10000) >> 10)));
        put(json, "\\u%04x", (unsigned)(point > 0xffff ? 0xdc00 + (point & 0x3ff) : point));
    }
    put(json, "\"");
}

static void respell_value(TextBuffer *json, Random *random, const cJSON *value, int32_t gaps_percent);

static void put_gap(TextBuffer *json, Random *random, int32_t percent) {
    static const char *const GAPS[] = {" ", "\n", "\r\n", "\t", "\n    "};
    if (chance(random, percent)) put(json, "%s", PICK(random, GAPS));
}

static void respell_children(TextBuffer *json, Random *random, const cJSON *parent, int32_t gaps_percent) {
    ARRAY(const cJSON *) children = {0};
    for (const cJSON *child = parent->child; child && ARRAY_PUSH(children, child); child = child->next) {
        if (!child->string) continue;
        const int32_t other = random_below(random, (int32_t)children.count);
        ARRAY_LAST(children) = children.items[other];
        children.items[other] = child;
    }
    for (size_t i = 0; i < children.count; i++) {
        if (i > 0) put(json, ",");
        if (children.items[i]->string) {
            put_gap(json, random, gaps_percent);
            respell_text(json, random, children.items[i]->string);
            put_gap(json, random, gaps_percent);
            put(json, ":");
        }
        respell_value(json, random, children.items[i], gaps_percent);
    }
    ARRAY_FREE(children);
}

static void respell_value(TextBuffer *json, Random *random, const cJSON *value, int32_t gaps_percent) {
    put_gap(json, random, gaps_percent);
    if (cJSON_IsObject(value) || cJSON_IsArray(value)) {
        put(json, cJSON_IsObject(value) ? "{" : "[");
        respell_children(json, random, value, gaps_percent);
        put(json, cJSON_IsObject(value) ? "}" : "]");
    } else if (cJSON_IsString(value)) {
        respell_text(json, random, value->valuestring);
    } else if (cJSON_IsNumber(value) && chance(random, 20)) {
        put(json, chance(random, 50) ? "%.16e" : "%.20E", value->valuedouble);
    } else {
        json_write_tree(json, value);
    }
    put_gap(json, random, gaps_percent);
}

char *sample_respell(Random *random, const char *json) {
    JsonOutcome outcome;
    TextBuffer respelled = {0};
    cJSON *tree = json_parse(json, strlen(json), (JsonOptions){0}, &outcome);
    if (tree) respell_value(&respelled, random, tree, 30 * random_below(random, 3));
    cJSON_Delete(tree);
    return buffer_take(&respelled);
}

static void describe_point(TextBuffer *json, WorldPoint point) {
    put(json, " (%.17g %.17g %.17g)", point.x + 0.0, point.y + 0.0, point.z + 0.0);
}

static void describe_entity(TextBuffer *json, const Entity *entity) {
    put(json, "\nentity %u", entity->id);
    for (size_t i = 0; i < entity->lives.count; i++) {
        const Life *life = &entity->lives.items[i];
        const SpawnRecord spawn = {entity->id,        true, {{0}, 0}, life->first_heading_deg,
                                   life->description, false};
        put(json, "\n life until %g, points %u-%u ", (double)life->end, life->first_point, life->end_point);
        put(json, "born in %u, goes on %d, died %d, carried by %u ", life->birth, life->goes_on, life->died,
            life->carried_by);
        record_write(json, &(Record){.t = life->start, .type = RECORD_SPAWN, .spawn = spawn}, DECIMALS_EXACT);
    }
    for (size_t i = 0; i < entity->track.count; i++) {
        const TrackPoint point = track_point(&entity->track, i);
        put(json, "\n point %d %d %.9g", (int)point.t, point.starts_run, point.heading_deg);
        describe_point(json, point.pos);
    }
    for (size_t i = 0; i < entity->states.count; i++) {
        const StateSeries *series = &entity->states.items[i];
        for (size_t k = 0; k < series->changes.count; k++) {
            put(json, "\n state %d %u ", (int)series->changes.items[k].t, series->changes.items[k].life);
            json_write_key(json, series->name);
            record_write_value(json, series->changes.items[k].value);
        }
    }
}

static void describe_event(TextBuffer *json, const Replay *replay, const Event *event) {
    const EventRecord record = {event_name(replay, event), event->subject.id,
                                event->object.id,          event->key,
                                .data = event->data,       .data_count = event->data_count,
                                .icon = event->icon,       .caption = event->caption};
    WorldPoint pos;
    put(json, "\n");
    record_write(json, &(Record){.t = event->t, .type = RECORD_EVENT, .event = record}, DECIMALS_EXACT);
    if (event_position(replay, event, &pos)) describe_point(json, pos);
}

static void describe_standings(TextBuffer *json, const Replay *replay) {
    json_write_string(json, replay->winner);
    for (uint32_t i = 0; i < replay->teams.list.count; i++) {
        const TeamStyle style = replay_team_style(replay, i);
        put(json, "\nteam %s, %s, %x", replay->teams.list.items[i], style.label, style.color);
    }
    for (size_t i = 0; i < replay->scores.count; i++) {
        const Score *score = &replay->scores.items[i];
        put(json, "\nscore %d %u %.17g", (int)score->t, score->team, score->value + 0.0);
    }
    for (size_t i = 0; i < replay->stats.count; i++) {
        const Stat *stat = &replay->stats.items[i];
        put(json, "\nstat %d %u %s %.17g", (int)stat->t, stat->id, replay->stat_names.list.items[stat->name],
            stat->value + 0.0);
    }
    for (size_t i = 0; i < replay->rounds.count; i++) {
        const Round *round = &replay->rounds.items[i];
        put(json, "\n%s %d-%g %d ", round_label(replay, round).text, (int)round->start, (double)round->end,
            round->was_ended);
        json_write_string(json, round->winner);
    }
}

static void describe_shape(TextBuffer *json, const Shape *shape) {
    Record record = {shape->start, RECORD_SHAPE, .shape = shape_restate(shape, shape->start)};
    record.shape.point_count = 0;
    put(json, "\nshape until %g ", (double)shape->end);
    record_write(json, &record, DECIMALS_EXACT);
    for (size_t i = 0; i < shape->point_count; i++) {
        describe_point(json, shape->origin.points[i]);
        describe_point(json, shape->goal.points[i]);
    }
}

char *sample_describe(const Replay *replay) {
    TextBuffer json = {0};
    record_write_header(&json, &replay->header);
    put(&json, "duration %d, %zu samples, ended %d ", (int)replay->duration, replay->sample_count,
        replay->ended);
    json_write_string(&json, replay->result);
    describe_standings(&json, replay);
    for (size_t i = 0; i < replay->shapes.list.count; i++)
        describe_shape(&json, &replay->shapes.list.items[i]);
    for (size_t i = 0; i < replay->entities.count; i++) describe_entity(&json, &replay->entities.items[i]);
    for (size_t i = 0; i < replay->events.count; i++) describe_event(&json, replay, &replay->events.items[i]);
    for (size_t i = 0; i < replay->cuts.count; i++) {
        put(&json, "\ncut %d %u", (int)replay->cuts.items[i].t, replay->cuts.items[i].camera);
    }
    for (size_t i = 0; i < replay->cameras.count; i++) {
        const ReplayCamera *camera = &replay->cameras.items[i];
        json_write_key(&json, replay->camera_ids.list.items[i]);
        for (size_t k = 0; k < camera->changes.count; k++) {
            put(&json, "\ncamera %d", (int)camera->changes.items[k].t);
            record_write(&json, &(Record){.type = RECORD_CAMERA, .camera = camera->changes.items[k].fields},
                         DECIMALS_EXACT);
        }
    }
    return buffer_take(&json);
}

bool sample_replays_equal(const Replay *a, const Replay *b) {
    char *first = sample_describe(a), *second = sample_describe(b);
    const bool equal = first && text_equal(first, second);
    if (!equal)
        fprintf(stderr, "These replays differ:\n%.4000s\n\n%.4000s\n", first ? first : "",
                second ? second : "");
    free(second);
    free(first);
    return equal;
}

void *sample_gzip(const void *bytes, size_t *size) {
    z_stream stream = {.next_in = (Bytef *)bytes, .avail_in = (uInt)*size};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        abort();
    stream.avail_out = (uInt)deflateBound(&stream, *size);
    Bytef *packed = stream.next_out = malloc(stream.avail_out);
    if (!packed || deflate(&stream, Z_FINISH) != Z_STREAM_END) abort();
    *size = stream.total_out;
    deflateEnd(&stream);
    return packed;
}
