#include "viewer/analysis/batch/report_story.h"

#include "formats/base/number.h"

bool report_story_open(ReportStory *told, const Scope *scope, const Story *story) {
    const Replay *replay = &scope->match->replay;
    *told = (ReportStory){scope, story, .casualties = calloc(replay->occupants.count + 1, sizeof(Casualties)),
                          .numbers = calloc(replay->stat_names.list.count + 1, sizeof(NamedNumber))};
    if (!told->casualties || !told->numbers) return false;
    for (size_t i = 0; i < story->deaths.count; i++) {
        const Death *death = &story->deaths.items[i];
        if (scope_counts_death(scope, death)) told->casualties[death->victim_occupant].deaths++;
        if (scope_counts_kill(scope, death)) told->casualties[death->killer_occupant].kills++;
    }
    return true;
}

void report_story_free(ReportStory *told) {
    free(told->casualties);
    free(told->numbers);
}

void report_story_write_figures(const ReportStory *told, ReportRows *rows, const EntityFigures *entity) {
    const Story *story = told->story;
    const Names *names = &told->scope->match->replay.stat_names;
    const Casualties own = told->casualties[entity->occupant];
    rows_count(rows, (ReportColumn){"kills", "Kills"}, own.kills, story->has_killers);
    rows_count(rows, (ReportColumn){"deaths", "Deaths"}, own.deaths, story->deaths.count > 0);
    size_t count = 0;
    for (uint32_t name = story_next_stat(story, entity->occupant, 0); name != NO_INDEX;
         name = story_next_stat(story, entity->occupant, name + 1)) {
        const double value = story_stat(story, entity->occupant, name, entity->until);
        if (!isnan(value)) told->numbers[count++] = (NamedNumber){names->list.items[name], value};
    }
    rows_numbers(rows, (ReportColumn){"stats", "Stats"}, told->numbers, count);
}

static EntityLabel label_of(const Replay *replay, EntityId id, uint32_t life) {
    const char *name =
        life == NO_INDEX ? NULL : replay_entity(replay, id)->lives.items[life].description.name;
    EntityLabel label = {""};
    if (name && name[0]) {
        text_copy(label.text, sizeof label.text, name);
    } else if (id != NOBODY) {
        text_copy(label.text, sizeof label.text, number_exact(id).text);
    }
    return label;
}

void report_story_write_death(const ReportStory *told, ReportRows *rows, const Death *death) {
    const Match *match = told->scope->match;
    rows_time(rows, (ReportColumn){"t", "Time"}, millis_to_seconds(death->t));
    rows_number(rows, (ReportColumn){"victim", NULL}, death->victim, 0);
    rows_number(rows, (ReportColumn){"killer", NULL}, death->killer != NOBODY ? (double)death->killer : NAN,
                0);
    rows_text(rows, (ReportColumn){NULL, "Victim"},
              label_of(&match->replay, death->victim, death->victim_life).text);
    rows_text(rows, (ReportColumn){NULL, "Killer"},
              label_of(&match->replay, death->killer, death->killer_life).text);
    rows_text(rows, (ReportColumn){"cause", "Cause"}, death->cause);
    if (death->has_pos) {
        rows_place(rows, (ReportColumn){"pos", "Place"}, death->pos, match->axes);
    } else {
        rows_number(rows, (ReportColumn){"pos", "Place"}, NAN, 0);
    }
}
