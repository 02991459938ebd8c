#include "viewer/window/state_file.h"

typedef struct {
    const char *key;
    double value;
} Figure;

static void write_figures(JsonWriter *json, const Figure *figures, size_t count) {
    for (size_t i = 0; i < count; i++) {
        json_write_key(json, figures[i].key);
        json_write_number(json, figures[i].value);
    }
}

static void note_control(void *context, const char *name, Rect rect) {
    JsonWriter *json = context;
    const Figure sides[] = {{"x", rect.x}, {"y", rect.y}, {"width", rect.width}, {"height", rect.height}};
    json_write_key(json, name);
    json_write_raw(json, "{");
    write_figures(json, sides, COUNT_OF(sides));
    json_write_raw(json, "}");
}

void state_file_open(StateFile *state, App *app) {
    *state = (StateFile){.path = getenv("TRAILBACK_STATE_FILE")};
    if (!state->path) return;
    app->gui.listener = note_control;
    app->gui.listener_context = &state->controls;
}

static void write_review(JsonWriter *json, const Review *review) {
    const Screening *screening = &review->screening;
    const Playback *playback = &screening->playback;
    const View *view = &screening->view;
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
        {"floor", view_floor(view, &screening->match, playback->t)},
        {"center_a", review->viewport.center.a},
        {"center_b", review->viewport.center.b},
        {"pixels_per_unit", review->viewport.pixels_per_unit},
        {"axis_from", review->axis.from_ms / 1000},
        {"axis_span", review->axis.span_ms / 1000},
        {"listed", (double)review->feed.items.count},
        {"drawn", (double)review->stage.main.sprites.count},
        {"notes", (double)review->notes.list.count},
        {"heat", screening->shows_heat ? heat_total(&screening->heat) : NAN},
        {"compared", review->shows_comparison},
        {"moments", (double)review->moments.count},
        {"findings", (double)review->findings.count},
        {"ghosts", (double)screening->ghosts.list.count},
        {"recap", screening->in_recap},
        {"card", screening_shows_card(screening)},
        {"aligning", review->alignment.is_active},
    };
    write_figures(json, figures, COUNT_OF(figures));
    json_write_text_member(json, "title", match_title(&screening->match));
    json_write_text_member(json, "camera", camera_mode_name(view->mode));
    json_write_text_member(json, "trail", view_trail_text(view).text);
}

static void write_library(JsonWriter *json, const Library *library) {
    json_write_key(json, "entries");
    json_write_raw(json, "[");
    for (size_t i = 0; i < library->entries.count; i++) {
        const LibraryEntry *entry = &library->entries.items[i];
        json_write_comma(json);
        json_write_string(json, entry->is_folder ? path_name(entry->path) : entry->preview.title);
    }
    json_write_raw(json, "]");
}

void state_file_write(StateFile *state, const App *app) {
    if (!state->path) return;
    const Figure figures[] = {
        {"frames", (double)++state->frame_count}, {"scale", app_scale(app)}, {"width", app->canvas.width},
        {"library", app->shows_library},          {"dialog", app->dialog},   {"busy", app->busy.is_shown},
        {"fullscreen", app->is_fullscreen}};
    JsonWriter json = {0};
    json_write_raw(&json, "{");
    write_figures(&json, figures, COUNT_OF(figures));
    if (app->review && !app->busy.label) write_review(&json, app->review);
    if (app->shows_library) write_library(&json, &app->library);
    json_write_text_member(&json, "tip", app->gui.tip);
    json_write_text_member(&json, "notice",
                           app->notices.count > 0 ? app->notices.list[app->notices.count - 1].text : "");
    json_write_key(&json, "controls");
    json_write_raw(&json, "{");
    json_write_raw(&json, state->controls.length > 0 ? state->controls.text : "");
    json_write_raw(&json, "}}\n");
    json_writer_clear(&state->controls);

    Problems unheard = {0};
    Output output;
    if (!json.failed && output_open(&output, state->path, &unheard)) {
        fputs(json.text, output.file);
        output_commit(&output, &unheard);
    }
    json_writer_free(&json);
}

void state_file_close(StateFile *state) {
    json_writer_free(&state->controls);
}
