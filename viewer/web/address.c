#include "viewer/web/address.h"

#include <string.h>

#include "formats/base/number.h"
#include "formats/json/json.h"

void address_read(Address *address, const char *json) {
    JsonOutcome outcome;
    cJSON *root = json_parse(json, strlen(json), (JsonOptions){0}, &outcome);
    const char *t = json_member_text(root, "t"), *moment = json_member_text(root, "moment");
    const char *match = json_member_text(root, "match");
    *address = (Address){.match = path_from(match ? match : ""),
                         .in_recap = json_member(root, "recap") != NULL,
                         .shows_playtest = json_member(root, "playtest") != NULL,
                         .together = json_member(root, "together") != NULL};
    text_copy(address->find.text, sizeof address->find.text, json_member_text(root, "find"));
    address->has_t = t && millis_parse(t, &address->t);
    if (!moment || !number_parse(moment, &address->moment)) address->moment = 0;
    address->is_pending =
        match || address->has_t || address->find.text[0] || address->in_recap || address->shows_playtest;
    cJSON_Delete(root);
}

static bool has_its_files(const Address *address, const App *app) {
    if (!app->desk) return false;
    const Names *paths = &app->desk->paths;
    return !address->match.text[0] ||
           (paths->list.count == 1 && platform_is_same_file(paths->list.items[0], address->match.text));
}

static void open_files(const Address *address, App *app) {
    if (address->match.text[0]) {
        app_drop(app, (const char *const[]){address->match.text}, 1);
        return;
    }
    app->ui.errand.kind = ERRAND_SEARCH_FOLDER;
    app_run_errand(app);
}

static void ask(const Address *address, App *app) {
    Desk *desk = app->desk;
    app_save_note(app);
    app_close_dialog(app);
    app->shows_library = desk->study.is_shown = false;
    if (desk->viewing.in_recap && !address->in_recap) viewing_leave_recap(&desk->viewing);
    if (!desk->viewing.in_recap && address->in_recap) viewing_act(&desk->viewing, ACTION_RECAP);
    text_field_set(&desk->search.text, address->find.text);
    app_settle(app, 0);
}

static void arrive(const Address *address, App *app) {
    Desk *desk = app->desk;
    Search *search = &desk->search;
    if (address->moment >= 1 && address->moment <= (double)search->found.count) {
        search_show(search, REEL_IN_TURN, (size_t)address->moment - 1, &app->ui.problems);
    } else if (address->together || (address->has_t && search_is_asked(search))) {
        desk_show_moments(desk, address->together ? REEL_TOGETHER : REEL_OFF, &app->ui.problems);
    }
    if (address->moment > (double)search->found.count)
        problems_warn(&app->ui.problems, NULL, 0, "The link is to moment %s, but the search finds %zu",
                      number_exact(address->moment).text, search->found.count);
    if (address->shows_playtest) desk_show_playtest(desk);
    if (!address->has_t) return;
    Viewing *stage = desk_stage(desk);
    viewing_seek(stage, stage->ghosts.zero + address->t);
    playback_pause(&stage->playback);
}

bool address_is_under_way(const Address *address, const App *app) {
    return address->is_pending && (app->desk || app->shows_library) && app->dialog != DIALOG_LOG;
}

void address_follow(Address *address, App *app) {
    if (!address_is_under_way(address, app)) return;
    app->is_stale = true;
    if (!has_its_files(address, app)) {
        /* If they could not be opened, that has been said. */
        address->is_pending = !address->has_opened;
        address->has_opened = true;
        if (address->is_pending) open_files(address, app);
        return;
    }
    if (!address->has_asked) ask(address, app);
    address->has_asked = true;
    if (search_is_working(&app->desk->search)) return;
    arrive(address, app);
    address->is_pending = false;
}

void address_write(TextBuffer *json, App *app) {
    Desk *desk = app->desk;
    const Search *search = &desk->search;
    const Viewing *stage = desk_stage(desk);
    /* A selection lasts only as long as its page. */
    const bool has_search = search_is_asked(search) && !search->query.among;
    /* A link to a recap that is playing, or over, plays it from the start. */
    const bool has_time = stage->in_recap ? !stage->playback.playing && !viewing_shows_card(stage)
                                          : !desk->study.is_shown && (has_search || !search_has_reel(search));
    json_write_key(json, "address");
    buffer_add(json, "{");
    if (desk->paths.list.count == 1)
        json_write_text_member(json, "match", platform_absolute_path(desk->paths.list.items[0]).text + 1);
    if (has_time)
        json_write_text_member(json, "t",
                               number_exact(millis_to_seconds(stage->playback.t - stage->ghosts.zero)).text);
    if (has_search) json_write_text_member(json, "find", search->query.text);
    if (has_search && search->reel.style == REEL_IN_TURN)
        json_write_text_member(json, "moment", number_exact((double)search->reel.index + 1).text);
    if (has_search && search->reel.style == REEL_TOGETHER) json_write_text_member(json, "together", "");
    if (stage->in_recap) json_write_text_member(json, "recap", "");
    if (desk->study.is_shown) json_write_text_member(json, "playtest", "");
    buffer_add(json, "}");
}
