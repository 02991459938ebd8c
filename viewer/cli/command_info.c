#include <stdio.h>

#include "formats/base/number.h"
#include "formats/replay/record_writer.h"
#include "viewer/cli/commands.h"
#include "viewer/cli/score_json.h"
#include "viewer/cli/terminal.h"
#include "viewer/playback/match_fit.h"

#define MOST_LISTED 8

/* How often each of some names occurs. */
typedef struct {
    const char *name;
    size_t count, place;
    bool is_listed;
} Tally;

typedef struct {
    const Match *match;
    Story story;
    size_t team_count;          /* of those that somebody or something is on */
    Tally *teams, *event_names; /* the most frequent first */
} Summary;

static int compare_tallies(const void *first, const void *second) {
    const Tally *a = first, *b = second;
    if (a->is_listed != b->is_listed) return COMPARE(b->is_listed, a->is_listed);
    return a->count != b->count ? COMPARE(b->count, a->count) : COMPARE(a->place, b->place);
}

static Tally *start_tallies(const Names *names) {
    Tally *tallies = calloc(names->list.count + 1, sizeof *tallies);
    for (size_t i = 0; tallies && i < names->list.count; i++)
        tallies[i] = (Tally){names->list.items[i], 0, i, false};
    return tallies;
}

/* A team's rockets and flags are not its members. */
static void count_occupant(Summary *summary, const Occupant *occupant) {
    const Replay *replay = &summary->match->replay;
    const Description *description = &occupant_first_life(replay, occupant)->description;
    if (!description->team) return;
    Tally *team = &summary->teams[names_find(&replay->teams, description->team)];
    summary->team_count += !team->is_listed;
    team->is_listed = true;
    team->count += description->kind == KIND_PLAYER || description->kind == KIND_NPC;
}

static bool summarize(Summary *summary) {
    const Replay *replay = &summary->match->replay;
    summary->teams = start_tallies(&replay->teams);
    summary->event_names = start_tallies(&replay->event_kinds);
    if (!summary->teams || !summary->event_names || !story_build(&summary->story, replay)) return false;

    for (size_t i = 0; i < replay->occupants.count; i++) count_occupant(summary, &replay->occupants.items[i]);
    for (size_t i = 0; i < replay->events.count; i++)
        summary->event_names[replay->events.items[i].kind].count++;
    for (size_t i = 0; i < replay->teams.list.count; i++)
        summary->teams[i].name = replay_team_name(replay, summary->teams[i].name);
    array_sort(summary->teams, replay->teams.list.count, sizeof(Tally), compare_tallies);
    array_sort(summary->event_names, replay->event_kinds.list.count, sizeof(Tally), compare_tallies);
    summary->teams[summary->team_count].name = NULL;
    return true;
}

/* A clip opens with the rounds before it, which take no time and are not its own. */
static size_t count_rounds(const Replay *replay) {
    size_t earlier = 0;
    while (earlier < replay->rounds.count && replay->rounds.items[earlier].end == 0) earlier++;
    return replay->rounds.count - earlier;
}

static const char *map_label(const Match *match) {
    if (match->options.map) return match->options.map;
    if (!match->replay.header.map_object) return match->replay.header.map;
    return match->map.name ? match->map.name : "(embedded)";
}

static void write_count(TextBuffer *json, const char *key, size_t count) {
    json_write_key(json, key);
    json_write_integer(json, (int64_t)count);
}

static void write_tallies(TextBuffer *json, const char *key, const Tally *tallies) {
    json_write_key(json, key);
    buffer_add(json, "{");
    for (; tallies->name; tallies++) write_count(json, tallies->name, tallies->count);
    buffer_add(json, "}");
}

static void write_descriptions(TextBuffer *json, const Match *match) {
    const ReplayHeader *header = &match->replay.header;
    const Tag texts[] = {{"id", header->id},
                         {"started", header->started},
                         {"map", map_label(match)},
                         {"unit", match->unit},
                         {"result", match->replay.result}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        json_write_key(json, texts[i].name);
        json_write_string(json, texts[i].value);
    }
    buffer_add(json, ",\"tags\":{");
    for (size_t i = 0; i < header->tag_count; i++) {
        json_write_text_member(json, header->tags[i].name, header->tags[i].value);
    }
    buffer_add(json, "}");
}

static void write_bounds(TextBuffer *json, PlaneBox box) {
    const double sides[] = {box.min.a, box.min.b, box.max.a, box.max.b};
    buffer_add(json, box_is_empty(box) ? ",\"bounds\":null" : ",\"bounds\":[");
    if (box_is_empty(box)) return;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        json_write_comma(json);
        json_write_number(json, sides[i]);
    }
    buffer_add(json, "]");
}

static Status print_json(const Summary *summary, Problems *problems) {
    const Match *match = summary->match;
    const Replay *replay = &match->replay;
    TextBuffer json = {0};
    buffer_add(&json, "{");
    json_write_text_member(&json, "title", match_title(match));
    json_write_key(&json, "duration");
    record_write_time(&json, replay->duration);
    json_write_number_member(&json, "interval", replay_interval_s(replay), DECIMALS_EXACT);
    json_write_text_member(&json, "axes", axes_name(match->axes));
    write_count(&json, "entities", replay->lived_count);
    write_count(&json, "samples", replay->sample_count);
    write_count(&json, "cuts", replay->cuts.count);
    write_count(&json, "events", replay->events.count);
    json_write_key(&json, "complete");
    json_write_bool(&json, replay->complete);
    write_count(&json, "occupants", replay->occupants.count);
    write_count(&json, "lives", replay->life_count);
    write_count(&json, "teleports", replay->teleport_count);
    write_count(&json, "cameras", match->cameras.count);
    write_descriptions(&json, match);
    write_bounds(&json, replay_bounds(replay, match->axes));
    write_tallies(&json, "teams", summary->teams);
    write_tallies(&json, "event_names", summary->event_names);
    write_count(&json, "deaths", summary->story.deaths.count);
    write_count(&json, "rounds", count_rounds(replay));
    json_write_key(&json, "winner");
    json_write_string(&json, replay_team_name(replay, summary->story.winner_name));
    score_json_write(&json, replay, &summary->story, MILLIS_FOREVER);
    buffer_add(&json, "}");
    return terminal_print_json(&json, problems) ? STATUS_DONE : STATUS_FAILED;
}

/* A file's text, made safe for the terminal. */
static void print_text(const char *text) {
    char printable[2 * LIMIT_NAME_BYTES];
    text_copy_printable(printable, sizeof printable, text);
    fputs(printable, stdout);
}

static void print_row(const char *label, const char *text) {
    if (!text || !text[0]) return;
    printf("%-10s", label);
    print_text(text);
    putchar('\n');
}

static void print_tallies(const char *label, size_t total, const Tally *tallies, size_t kinds) {
    printf("%-10s%zu", label, total);
    for (size_t i = 0; i < kinds && i < MOST_LISTED; i++) {
        fputs(i == 0 ? " (" : ", ", stdout);
        print_text(tallies[i].name);
        printf(": %zu", tallies[i].count);
    }
    if (kinds > MOST_LISTED) printf(", and %zu more names", kinds - MOST_LISTED);
    puts(kinds > 0 ? ")" : "");
}

static void print_extent(const Match *match) {
    const PlaneBox box = replay_bounds(&match->replay, match->axes);
    if (box_is_empty(box)) return;
    printf("%-10sx %s to %s, %c %s to %s%s", "Extent", number_rounded(box.min.a, 3).text,
           number_rounded(box.max.a, 3).text, axes_plane_has_z(match->axes) ? 'z' : 'y',
           number_rounded(box.min.b, 3).text, number_rounded(box.max.b, 3).text, match->unit ? " " : "");
    print_text(match->unit);
    putchar('\n');
}

static void print_score(const Replay *replay, const Story *story) {
    size_t count = 0;
    for (uint32_t team = 0; team < replay->teams.list.count; team++) {
        if (!story_has_score(story, team) || count++ >= MOST_LISTED) continue;
        fputs(count == 1 ? "Score     " : ", ", stdout);
        print_text(replay_team_style(replay, team).label);
        printf(" %s", number_rounded(story_score(story, team, MILLIS_FOREVER), 3).text);
    }
    if (count > MOST_LISTED) printf(", and %zu more teams", count - MOST_LISTED);
    if (count > 0) putchar('\n');
}

/* Only the rows that the match has something for. */
static void print_story(const Replay *replay, const Story *story) {
    print_row("Winner", story->winner == NO_INDEX ? story->winner_name
                                                  : replay_team_style(replay, story->winner).label);
    print_score(replay, story);
    if (count_rounds(replay) > 0) printf("%-10s%zu\n", "Rounds", count_rounds(replay));
    if (story->deaths.count > 0) printf("%-10s%zu\n", "Deaths", story->deaths.count);
}

static Status print_table(const Summary *summary) {
    const Match *match = summary->match;
    const Replay *replay = &match->replay;
    print_row("Title", match_title(match));
    print_row("Started", replay->header.started);
    printf("%-10s%s (%s s)\n", "Duration", millis_format(replay->duration, 1).text,
           number_exact(millis_to_seconds(replay->duration)).text);
    print_row("Result", replay->result);
    print_story(replay, &summary->story);
    print_row("Map", map_label(match));
    print_row("Axes", axes_name(match->axes));
    print_extent(match);
    print_tallies("Entities", replay->lived_count, summary->teams, summary->team_count);
    printf("%-10s%zu, every %s s\n", "Samples", replay->sample_count,
           number_rounded(replay_interval_s(replay), 6).text);
    printf("%-10s%zu\n%-10s%zu\n", "Lives", replay->life_count, "Teleports", replay->teleport_count);
    printf("%-10s%zu\n%-10s%zu\n", "Cameras", match->cameras.count, "Cuts", replay->cuts.count);
    print_tallies("Events", replay->events.count, summary->event_names, replay->event_kinds.list.count);
    for (size_t i = 0; i < replay->header.tag_count; i++) {
        char tag[2 * LIMIT_NAME_BYTES];
        text_format(tag, sizeof tag, "%s=%s", replay->header.tags[i].name, replay->header.tags[i].value);
        print_row(i == 0 ? "Tags" : "", tag);
    }
    print_row("Complete", replay->complete ? "yes" : "no; `trailback check` says why");
    return STATUS_DONE;
}

Status command_info(const Arguments *arguments, Problems *problems) {
    const MatchOptions options = arguments_match_options(arguments);
    Match match;
    if (!match_open(&match, arguments->files.items[0], &options, problems)) return STATUS_FAILED;
    match_warn_of_strays(&match, problems);
    match_warn_if_off_the_map(&match, problems);
    Summary summary = {.match = &match};
    Status status = STATUS_FAILED;
    if (summarize(&summary) || problems_out_of_memory(problems, match.path.text)) {
        status =
            arguments_has(arguments, OPTION_JSON) ? print_json(&summary, problems) : print_table(&summary);
    }
    story_free(&summary.story);
    free(summary.teams);
    free(summary.event_names);
    match_close(&match);
    return status;
}
