/* Renames an entity, and renames and recolours a team. */
#include "viewer/desk/dialogs/dialog.h"

#include <inttypes.h>
#include <string.h>

#include "formats/base/color_names.h"
#include "formats/base/number.h"
#include "viewer/analysis/palette.h"
#include "viewer/scene/looks.h"

#define ROW_HEIGHT 40

static void start_field(MendField *field, const char *shown, const char *recorded) {
    if (!text_equal(shown, recorded)) text_copy(field->recorded.text, sizeof field->recorded.text, recorded);
    text_copy(field->shown.text, sizeof field->shown.text, shown);
    text_field_set(&field->typed, shown);
    field->typed.all_selected = true;
}

/* A name stands for an entity only if nothing else has it, and an option could spell it. */
static bool is_known_by(const Match *match, const Entity *entity, const char *name) {
    const Replay *replay = &match->replay;
    if (!name || !name[0] || strpbrk(name, "=:")) return false;
    for (size_t i = 0; i < replay->occupants.count; i++) {
        const Occupant *occupant = &replay->occupants.items[i];
        const Entity *other = &replay->entities.items[occupant->entity];
        const Life *life = occupant_first_life(replay, occupant);
        if (other != entity && text_equal(mending_recorded_name(&match->mending, replay, other, life), name))
            return false;
    }
    return true;
}

static void start_name(MendField *field, const Viewing *viewing, const Entity *entity) {
    const Match *match = &viewing->match;
    Millis t = viewing->playback.t;
    if (entity->id < viewing->ghosts.list.count) {
        const Ghost *ghost = &viewing->ghosts.list.items[entity->id];
        match = viewing_source(viewing, ghost->source);
        entity = replay_entity(&match->replay, ghost->id);
        t += ghost->offset;
    }
    const char *recorded =
        mending_recorded_name(&match->mending, &match->replay, entity, entity_nearest_life(entity, t));
    text_format(field->old, sizeof field->old, "id:%" PRIu32, entity->id);
    if (is_known_by(match, entity, recorded)) text_copy(field->old, sizeof field->old, recorded);
    const NumberText id = number_exact(entity->id);
    text_copy(field->bare.text, sizeof field->bare.text, id.text);
    start_field(field, entity_label(entity, t).text, recorded && recorded[0] ? recorded : id.text);
}

void rename_dialog_prepare(RenameDialog *dialog, const Viewing *viewing, const Entity *entity,
                           uint32_t team) {
    const Replay *replay = &viewing->match.replay;
    *dialog = (RenameDialog){0};
    if (entity) start_name(&dialog->fields[RENAME_ENTITY], viewing, entity);
    if (team == NO_INDEX) return;
    MendField *label = &dialog->fields[RENAME_TEAM], *color = &dialog->fields[RENAME_COLOR];
    const char *name = replay->teams.list.items[team];
    if (!strchr(name, '=')) text_format(label->old, sizeof label->old, "team:%s", name);
    text_copy(label->bare.text, sizeof label->bare.text, name);
    text_copy(color->old, sizeof color->old, name);
    const Mending *mending = &viewing->match.mending;
    const char *recorded = team < mending->team_styles.count ? mending->team_styles.items[team].label : NULL;
    start_field(label, replay_team_style(replay, team).label, recorded ? recorded : name);
    start_field(color, color_spell(team_color(replay, team)).text, NULL);
}

Focus rename_dialog_next_field(const RenameDialog *dialog, Focus focus, int32_t direction) {
    int32_t at =
        focus >= FOCUS_RENAME_ENTITY ? (int32_t)(focus - FOCUS_RENAME_ENTITY) : RENAME_FIELD_COUNT - 1;
    for (int32_t tried = 0; tried < RENAME_FIELD_COUNT; tried++) {
        at = (at + direction + RENAME_FIELD_COUNT) % RENAME_FIELD_COUNT;
        if (dialog->fields[at].old[0]) break;
    }
    return (Focus)(FOCUS_RENAME_ENTITY + at);
}

static bool is_changed(const MendField *field) {
    return field->old[0] && !text_equal(field->typed.text, field->shown.text);
}

static Mend mend_of(const RenameDialog *dialog, RenameField which, char *pair, size_t size) {
    text_format(pair, size, "%s=%s", dialog->fields[which].old, dialog->fields[which].typed.text);
    return (Mend){which == RENAME_COLOR ? MEND_COLOR : MEND_NAME, pair};
}

/* What stops it from being applied, or NULL. */
static const char *fault_of(const RenameDialog *dialog) {
    for (RenameField which = 0; which < RENAME_FIELD_COUNT; which++) {
        const MendField *field = &dialog->fields[which];
        char pair[sizeof field->old + sizeof field->typed.text];
        if (is_changed(field) && field->typed.text[0] &&
            !mend_is_valid(mend_of(dialog, which, pair, sizeof pair)))
            return which == RENAME_COLOR ? "A colour is #rrggbb, or red, blue…" : "That name is too long";
    }
    return NULL;
}

static bool is_named_another_way(const MendField *field, RenameField which, const MendList *list) {
    static const char *const PREFIXES[] = {"", "id:"};
    for (size_t i = 0; which != RENAME_COLOR && i < (which == RENAME_ENTITY ? 2U : 1U); i++) {
        char old[sizeof field->old], pair[sizeof field->old + 1];
        text_format(old, sizeof old, "%s%s", PREFIXES[i], field->bare.text);
        text_format(pair, sizeof pair, "%s=", old);
        if (!text_equal(old, field->old) && mend_list_find(list, (Mend){MEND_NAME, pair}) != NO_INDEX)
            return true;
    }
    return false;
}

bool rename_dialog_apply(const RenameDialog *dialog, DeskMends *mends, DeskNotes *notes, Problems *problems) {
    if (fault_of(dialog)) return false;
    for (RenameField which = 0; which < RENAME_FIELD_COUNT; which++) {
        const MendField *field = &dialog->fields[which];
        char pair[sizeof field->old + sizeof field->typed.text];
        if (!is_changed(field)) continue;
        const Mend mend = mend_of(dialog, which, pair, sizeof pair);
        /* A name that the command line gave under another spelling cannot be taken out, only outvoted. */
        if (!field->typed.text[0] && is_named_another_way(field, which, &mends->list))
            text_append(pair, sizeof pair, "%s", field->recorded.text);
        desk_mends_set(mends, notes, mend, problems);
    }
    return true;
}

static void swatches_pass(TextField *field, Ui *ui, Rect row) {
    const Painter *painter = &ui->gui.painter;
    const double width = row.width / PALETTE_SIZE;
    Color chosen = COLOR_NONE;
    const bool has_chosen = color_parse_typed(field->text, &chosen);
    for (size_t i = 0; i < PALETTE_SIZE; i++) {
        const Rect cell = rect_take_left(&row, width);
        const Touch touch = gui_touch_nth(&ui->gui, "swatch", i, cell);
        paint_disc(painter, rect_center(cell), 9, palette_color(i));
        if (touch.hovered || (has_chosen && chosen == palette_color(i)))
            paint_ring(painter, rect_center(cell), 12, 1.5, touch.hovered ? THEME_TEXT_SOFT : THEME_TEXT);
        if (!touch.clicked) continue;
        text_field_set(field, color_spell(palette_color(i)).text);
        field->all_selected = true;
    }
}

static void field_pass(RenameDialog *dialog, Ui *ui, RenameField which, Rect row) {
    static const char *const LABELS[RENAME_FIELD_COUNT] = {"Name", "Team", "Colour"};
    const Painter *painter = &ui->gui.painter;
    TextField *typed = &dialog->fields[which].typed;
    const Focus focus = (Focus)(FOCUS_RENAME_ENTITY + which);
    Color color = COLOR_NONE;
    paint_text(painter, rect_take_left(&row, 64), LABELS[which],
               text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
    if (which == RENAME_COLOR) {
        const Rect sample = rect_take_right(&row, 48);
        if (color_parse_typed(typed->text, &color))
            paint_rounded(painter, (Rect){sample.x + 8, sample.y, 40, sample.height}, THEME_CORNER, color);
    }
    if (text_field_pass(typed, &ui->gui, LABELS[which], row, "As recorded", ui->focus == focus))
        ui->focus = focus;
}

void rename_dialog_pass(RenameDialog *dialog, Ui *ui) {
    const bool has_color = dialog->fields[RENAME_COLOR].old[0];
    double height = 116 + (has_color ? ROW_HEIGHT : 0);
    for (RenameField which = 0; which < RENAME_FIELD_COUNT; which++)
        height += dialog->fields[which].old[0] ? ROW_HEIGHT : 0;
    Rect area = dialog_frame(ui, has_color ? "Name and colour" : "Name", 420, height);
    for (RenameField which = 0; which < RENAME_FIELD_COUNT; which++) {
        if (dialog->fields[which].old[0])
            field_pass(dialog, ui, which, rect_inset(rect_take_top(&area, ROW_HEIGHT), 0, 4));
    }
    if (has_color) {
        swatches_pass(&dialog->fields[RENAME_COLOR].typed, ui,
                      (Rect){area.x + 64, area.y, area.width - 64, ROW_HEIGHT - 6});
    }
    Rect row = rect_take_bottom(&area, 36);
    const char *fault = fault_of(dialog);
    ui_button(ui, rect_take_right(&row, 88),
              (Button){.label = "Apply", .look = fault ? BUTTON_PLAIN : BUTTON_BRIGHT}, ACTION_CONFIRM);
    paint_text(&ui->gui.painter, row, fault ? fault : "The log itself is not changed",
               text_plain(THEME_SIZE_SMALL, fault ? THEME_ALERT : THEME_TEXT_FAINT));
}
