#include "viewer/desk/preferences.h"

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "formats/platform/platform.h"

static const char *const TRAIL_MODES[TRAIL_MODE_COUNT] = {"recent", "all", "match"};

static Path settings_file(void) {
    const Path folder = platform_settings_folder();
    return folder.text[0] ? path_join(folder.text, "preferences.json") : folder;
}

void preferences_load(Preferences *preferences) {
    Problems unheard = {0};
    Source *source = source_open_regular(settings_file().text, &unheard);
    cJSON *root = source ? json_read_document(source, &unheard) : NULL;
    source_close(source);

    *preferences = (Preferences){
        .width = (int32_t)clamp(json_member_number(root, "width", 0), 0, LIMIT_IMAGE_SIDE),
        .height = (int32_t)clamp(json_member_number(root, "height", 0), 0, LIMIT_IMAGE_SIDE),
        .ui_zoom = clamp(json_member_number(root, "zoom", 1), 0.5, 3),
        .trail_ms = millis_clamp(
            millis_from_seconds(json_member_number(root, "trail_seconds", TRAIL_DEFAULT_MS / 1000.0)), 0,
            LIMIT_DURATION_MS),
    };
    for (CameraMode mode = 0; mode < CAMERA_MODE_COUNT; mode++) {
        if (text_equal(json_member_text(root, "camera"), camera_mode_name(mode).text))
            preferences->camera = mode;
    }
    for (TrailMode mode = 0; mode < TRAIL_MODE_COUNT; mode++) {
        if (text_equal(json_member_text(root, "trail"), TRAIL_MODES[mode])) preferences->trail_mode = mode;
    }
    const cJSON *recent = json_member_array(root, "recent"), *path = NULL;
    cJSON_ArrayForEach (path, recent) {
        if (!cJSON_IsString(path) || preferences->recent_count == MOST_RECENT_FILES) continue;
        preferences->recent[preferences->recent_count++] = path_from(path->valuestring);
    }
    const cJSON *searches = json_member_array(root, "searches"), *search = NULL;
    cJSON_ArrayForEach (search, searches) {
        if (!cJSON_IsString(search) || preferences->search_count == MOST_RECENT_SEARCHES) continue;
        text_copy(preferences->searches[preferences->search_count++].text, sizeof(QueryText),
                  search->valuestring);
    }
    cJSON_Delete(root);
}

static void spell(TextBuffer *json, const Preferences *preferences) {
    buffer_add(json, "{");
    json_write_number_member(json, "width", preferences->width, 0);
    json_write_number_member(json, "height", preferences->height, 0);
    json_write_number_member(json, "zoom", preferences->ui_zoom, DECIMALS_EXACT);
    json_write_number_member(json, "trail_seconds", millis_to_seconds(preferences->trail_ms), DECIMALS_EXACT);
    json_write_text_member(json, "camera", camera_mode_name(preferences->camera).text);
    json_write_text_member(json, "trail", TRAIL_MODES[preferences->trail_mode]);
    json_write_key(json, "recent");
    buffer_add(json, "[");
    for (size_t i = 0; i < preferences->recent_count; i++) {
        json_write_comma(json);
        json_write_string(json, preferences->recent[i].text);
    }
    buffer_add(json, "],\"searches\":[");
    for (size_t i = 0; i < preferences->search_count; i++) {
        json_write_comma(json);
        json_write_string(json, preferences->searches[i].text);
    }
    buffer_add(json, "]}\n");
}

bool preferences_save(const Preferences *preferences, Problems *problems) {
    const Path path = settings_file();
    TextBuffer json = {0};
    spell(&json, preferences);
    const bool saved = path.text[0] && json_save(&json, path.text, problems);
    buffer_free(&json);
    return saved;
}

void preferences_add_recent(Preferences *preferences, const char *path) {
    const Path absolute = platform_absolute_path(path);
    size_t old = 0;
    while (old < preferences->recent_count && !text_equal(preferences->recent[old].text, absolute.text))
        old++;
    if (old == MOST_RECENT_FILES) old--;
    preferences->recent_count += old == preferences->recent_count;
    for (; old > 0; old--) preferences->recent[old] = preferences->recent[old - 1];
    preferences->recent[0] = absolute;
}

void preferences_add_search(Preferences *preferences, const char *text) {
    QueryText *searches = preferences->searches;
    size_t old = 0;
    while (old < preferences->search_count && !text_equal(searches[old].text, text)) old++;
    const char *added = preferences->search_count > 0 ? text_after(text, searches[0].text) : NULL;
    if (old == preferences->search_count && added && added[0] == ' ') old = 0;
    if (old == MOST_RECENT_SEARCHES) old--;
    preferences->search_count += old == preferences->search_count;
    for (; old > 0; old--) searches[old] = searches[old - 1];
    text_copy(searches[0].text, sizeof searches[0].text, text);
}
