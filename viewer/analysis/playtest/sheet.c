#include "viewer/analysis/playtest/sheet.h"

#include "viewer/analysis/tags.h"

const char *const MEASURE_KEYWORDS[] = {"events", "seconds", "visitors", "result",
                                        "winner", "deaths",  "length",   NULL};

bool match_facts_keep_texts(MatchFacts *facts, Names *texts) {
    return names_keep(texts, &facts->path) && names_keep(texts, &facts->result) &&
           names_keep(texts, &facts->winner) && names_keep(texts, &facts->stall_text);
}

static bool add_figure(Sheet *sheet, Gauge gauge, double value) {
    return names_keep(&sheet->texts, &gauge.name) && names_keep(&sheet->texts, &gauge.floor) &&
           ARRAY_PUSH(sheet->figures, (SheetFigure){gauge, value});
}

static bool add_figures(Sheet *sheet, const SheetSource *source) {
    const Figures *figures = source->figures;
    const MatchFacts *facts = &sheet->facts;
    bool going = add_figure(sheet, (Gauge){OF_LENGTH, .name = "Length"}, millis_to_seconds(facts->length)) &&
                 (!facts->result || add_figure(sheet, (Gauge){OF_RESULT, .name = facts->result}, 1)) &&
                 (!facts->winner || add_figure(sheet, (Gauge){OF_WINNER, .name = facts->winner}, 1));
    for (size_t i = 0; going && i < figures->events.count; i++)
        going = add_figure(sheet, (Gauge){OF_EVENTS, .name = figures->events.items[i].name},
                           (double)figures->events.items[i].count);
    for (size_t i = 0; going && i < figures->areas.count; i++) {
        const AreaFigures *area = &figures->areas.items[i];
        const char *floor =
            area->floor == NO_FLOOR ? NULL : source->scope->match->map.floors.items[area->floor].name;
        going = add_figure(sheet, (Gauge){OF_SECONDS, area->name, floor}, area->seconds) &&
                add_figure(sheet, (Gauge){OF_VISITORS, area->name, floor}, (double)area->visitor_count);
    }
    size_t deaths = 0;
    for (size_t i = 0; i < source->story->deaths.count; i++)
        deaths += scope_counts_death(source->scope, &source->story->deaths.items[i]);
    return going && (deaths == 0 || add_figure(sheet, (Gauge){OF_DEATHS, .name = "Deaths"}, (double)deaths));
}

static bool add_tag(Sheet *sheet, Tag tag) {
    return names_keep(&sheet->texts, &tag.name) && names_keep(&sheet->texts, &tag.value) &&
           ARRAY_PUSH(sheet->tags, tag);
}

static bool add_tags(Sheet *sheet, const Replay *replay) {
    bool going = true;
    for (size_t i = 0; going && i < replay->header.tag_count; i++)
        going = add_tag(sheet, replay->header.tags[i]);
    return going &&
           (!sheet->facts.result || replay_tag(replay, "result") ||
            add_tag(sheet, (Tag){"result", sheet->facts.result})) &&
           (!sheet->facts.winner || replay_tag(replay, "winner") ||
            add_tag(sheet, (Tag){"winner", sheet->facts.winner}));
}

bool sheet_fill(Sheet *sheet, const SheetSource *source) {
    const Match *match = source->scope->match;
    const Replay *replay = &match->replay;
    const char *winner = replay_tag(replay, "winner");
    MatchFacts *facts = &sheet->facts;
    *facts = (MatchFacts){match->path.text, tag_value(replay, "result"),
                          winner ? winner : replay_team_name(replay, source->story->winner_name),
                          replay->duration, .is_complete = replay->complete};
    for (size_t i = 0; i < source->findings->count; i++) {
        const Moment *finding = &source->findings->items[i];
        if (finding->kind != MOMENT_STALL || finding->end - finding->start <= facts->stall_length) continue;
        facts->stall_at = finding->start;
        facts->stall_length = finding->end - finding->start;
        facts->staller = finding->entity;
        facts->stall_text = finding->text;
    }
    sheet->map = map_identity_of(match);
    char won[LIMIT_NAME_BYTES + 8];
    text_format(won, sizeof won, "%s won", facts->winner ? facts->winner : "");
    return match_facts_keep_texts(facts, &sheet->texts) && add_tags(sheet, replay) &&
           add_figures(sheet, source) &&
           ways_gather(&sheet->ways, source->scope, source->story,
                       facts->result   ? facts->result
                       : facts->winner ? won
                                       : NULL,
                       &sheet->texts) &&
           balance_measure(&sheet->balance, source->scope, source->story);
}

bool sheet_measure(Sheet *sheet, const Match *match, const Filter *filter, Progress progress) {
    const Scope scope = scope_of(filter, match);
    Story story = {0};
    Figures figures = {0};
    Moments findings = {0};
    const bool measured = story_build(&story, &match->replay) &&
                          figures_measure(&figures, match, filter, progress) &&
                          findings_find_in_routes(&findings, match, filter, progress) &&
                          sheet_fill(sheet, &(SheetSource){&scope, &story, &figures, &findings});
    moments_free(&findings);
    figures_free(&figures);
    story_free(&story);
    return measured;
}

void sheet_free(Sheet *sheet) {
    ARRAY_FREE(sheet->tags);
    ARRAY_FREE(sheet->figures);
    ARRAY_FREE(sheet->ways);
    balance_free(&sheet->balance);
    names_free(&sheet->texts);
    *sheet = (Sheet){0};
}
