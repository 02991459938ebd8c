#include "viewer/window/state_file.h"

#include "formats/json/json.h"

typedef struct {
    const char *key;
    double value;
} Figure;

static void write_figures(TextBuffer *json, const Figure *figures, size_t count) {
    for (size_t i = 0; i < count; i++) {
        json_write_number_member(json, figures[i].key, figures[i].value, DECIMALS_EXACT);
    }
}

static void note_control(void *context, const Control *control) {
    TextBuffer *json = context;
    const Rect rect = control->rect;
    const Figure sides[] = {{"x", rect.x}, {"y", rect.y}, {"width", rect.width}, {"height", rect.height}};
    json_write_key(json, control->name);
    buffer_add(json, "{");
    write_figures(json, sides, COUNT_OF(sides));
    buffer_add(json, "}");
}

void state_file_open(StateFile *state, App *app) {
    *state = (StateFile){.path = platform_variable("TRAILBACK_STATE_FILE")};
    if (!state->path.text[0]) return;
    app->ui.gui.listener = note_control;
    app->ui.gui.listener_context = &state->controls;
}

static void write_desk(TextBuffer *json, Desk *desk) {
    const Viewing *viewing = desk_stage(desk);
    const Search *search = &desk->search;
    const DeskNotes *notes = desk_notes_in_hand(desk);
    const Playback *playback = &viewing->playback;
    const View *view = &viewing->view;
    const Figure figures[] = {
        {"t", millis_to_seconds(playback->t)},
        {"duration", millis_to_seconds(playback->duration)},
        {"rate", playback_rate(playback)},
        {"speed", playback->speed},
        {"from", millis_to_seconds(playback_from(playback))},
        {"to", millis_to_seconds(playback_to(playback))},
        {"loop", playback->loop},
        {"at_edge", playback->at_edge},
        {"free", view->is_free},
        {"zoom", view->zoom},
        {"selected", view->selected == NOBODY ? NAN : (double)view->selected},
        {"floor", view_floor(view, &viewing->match, playback->t)},
        {"center_a", desk->map_panel.viewport.center.a},
        {"center_b", desk->map_panel.viewport.center.b},
        {"pixels_per_unit", desk->map_panel.viewport.pixels_per_unit},
        {"axis_from", desk->timeline.axis.from_ms / 1000},
        {"axis_span", desk->timeline.axis.span_ms / 1000},
        {"listed", (double)desk->feed.items.count},
        {"drawn", (double)desk->map_panel.map_view.main.sprites.count},
        {"notes", notes ? (double)notes->notes.list.count : 0},
        {"zones", (double)viewing->match.map.zones.list.count},
        {"found", search_is_asked(search) && !search_is_working(search) ? (double)search->found.count : NAN},
        {"routes", desk->study.is_shown ? (double)desk->study.playtest.routes.count : NAN},
        {"reel", search->reel.style},
        {"moment", (double)search->reel.index},
        {"tool", desk->toolbox.tool},
        {"heat", viewing->shows_heat ? heat_total(&viewing->heat) : NAN},
        {"compared", desk->heat.shows_comparison},
        {"moments", (double)desk->heat.moments.count},
        {"findings", (double)desk->list_panel.findings.count},
        {"ghosts", (double)viewing->ghosts.list.count},
        {"recap", viewing->in_recap},
        {"card", viewing_shows_card(viewing)},
        {"aligning", desk->map_panel.tool.kind != NULL},
    };
    write_figures(json, figures, COUNT_OF(figures));
    json_write_text_member(json, "search", search->text.text);
    json_write_text_member(json, "title", match_title(&viewing->match));
    json_write_text_member(json, "camera", camera_mode_name(view->mode).text);
    json_write_text_member(json, "trail", view_trail_text(view).text);
}

static void write_library(TextBuffer *json, const Library *library) {
    json_write_key(json, "entries");
    buffer_add(json, "[");
    for (size_t i = 0; i < library->entries.count; i++) {
        const LibraryEntry *entry = &library->entries.items[i];
        json_write_comma(json);
        json_write_string(json, entry->is_folder ? path_name(entry->path) : entry->preview.title);
    }
    buffer_add(json, "]");
}

void state_file_write(StateFile *state, const App *app) {
    if (!state->path.text[0]) return;
    const Figure figures[] = {
        {"frames", (double)++state->frame_count}, {"scale", app_scale(app)}, {"width", app->canvas.width},
        {"library", app->shows_library},          {"dialog", app->dialog},   {"busy", app->work.is_shown},
        {"fullscreen", app->is_fullscreen}};
    TextBuffer json = {0};
    buffer_add(&json, "{");
    write_figures(&json, figures, COUNT_OF(figures));
    if (app->desk && !app_is_busy(app)) write_desk(&json, app->desk);
    if (app->shows_library) write_library(&json, &app->library);
    json_write_text_member(&json, "tip", app->ui.gui.tip);
    json_write_text_member(&json, "notice",
                           app->ui.notices.count > 0 ? app->ui.notices.list[app->ui.notices.count - 1].text
                                                     : "");
    json_write_key(&json, "controls");
    buffer_add(&json, "{");
    buffer_add(&json, state->controls.length > 0 ? state->controls.text : "");
    buffer_add(&json, "}}\n");
    buffer_clear(&state->controls);

    Problems unheard = {0};
    json_save(&json, state->path.text, &unheard);
    buffer_free(&json);
}

void state_file_close(StateFile *state) {
    buffer_free(&state->controls);
}
