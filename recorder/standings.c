/* The calls that say how the match stands: teams, scores, figures, rounds and the winner. */
#include "formats/base/hash.h"
#include "recorder/recorder.h"

void trailback_team(trailback_recorder *rec, const char *team, const trailback_team_info *info) {
    if (!recorder_is_running(rec) || !recorder_check_name(rec, __func__, team)) return;
    const char *label = info ? info->label : NULL;
    Color color = COLOR_NONE;
    if (info && info->color && *info->color && !color_parse(info->color, &color)) {
        recorder_report(rec, TRAILBACK_ERROR_VALUE, "%s: \"%.100s\": the color is not of the form #rrggbb",
                        __func__, team);
    }
    if (!recorder_remember(rec, MEMO_TEAM, 0, team, hash_word(hash_text(HASH_START, label), color))) return;
    Record *record = recorder_add_call(rec, RECORD_TEAM, NULL);
    if (record)
        record->team = (TeamRecord){recorder_keep_text(rec, team), recorder_keep_name(rec, label), color};
}

static bool check_figure(trailback_recorder *rec, const char *function, const char *name, double value) {
    return recorder_is_running(rec) &&
           recorder_check_value(rec, function, name, (Value){.type = VALUE_NUMBER, .number = value});
}

void trailback_score(trailback_recorder *rec, const char *team, double value) {
    if (!check_figure(rec, __func__, team, value)) return;
    if (!recorder_remember(rec, MEMO_SCORE, 0, team, hash_number(HASH_START, value))) return;
    Record *record = recorder_add_call(rec, RECORD_SCORE, NULL);
    if (record)
        record->score = (ScoreRecord){.team = recorder_keep_text(rec, team), .id = NOBODY, .value = value};
}

/* A figure belongs to whoever has the id, so the same value is no repeat where that may be someone else. */
static bool remember_stat_holder(trailback_recorder *rec, EntityId id, const char *name) {
    const LiveEntity *life = roster_find(&rec->roster, id);
    if (!life || life_changes(rec, life) & LIFE_TENTATIVE) return false;
    const uint64_t holder = hash_word(hash_word(HASH_START, life->serial), life->renamings);
    return recorder_remember(rec, MEMO_STAT_HOLDER, id, name, holder);
}

void trailback_stat(trailback_recorder *rec, uint32_t id, const char *name, double value) {
    if (!check_figure(rec, __func__, name, value)) return;
    if (id == NOBODY) {
        recorder_report_entity(rec, __func__, id, "TRAILBACK_NOBODY is not an id");
        return;
    }
    const bool has_new_holder = remember_stat_holder(rec, id, name);
    if (!recorder_remember(rec, MEMO_STAT, id, name, hash_number(HASH_START, value)) && !has_new_holder)
        return;
    Record *record = recorder_add_call(rec, RECORD_SCORE, NULL);
    if (record)
        record->score = (ScoreRecord){.id = id, .name = recorder_keep_text(rec, name), .value = value};
}

void trailback_round(trailback_recorder *rec, const char *name) {
    Record *record = recorder_is_running(rec) ? recorder_add_call(rec, RECORD_ROUND, NULL) : NULL;
    if (record) record->round_name = recorder_keep_name(rec, name);
}

void trailback_round_end(trailback_recorder *rec, const char *winner) {
    Record *record = recorder_is_running(rec) ? recorder_add_call(rec, RECORD_ROUND_END, NULL) : NULL;
    if (record) record->round_winner = recorder_keep_name(rec, winner);
}

void trailback_winner(trailback_recorder *rec, const char *team) {
    if (!recorder_is_running(rec)) return;
    const char *valid = recorder_keep_name(rec, team);
    text_copy(rec->winner, sizeof rec->winner, valid ? valid : "");
}
