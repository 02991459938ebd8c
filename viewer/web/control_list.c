#include "viewer/web/control_list.h"

static void note_control(void *context, const Control *control) {
    ControlList *list = context;
    Control kept = *control;
    if (!control->takes_click || list->gui->blocked || control->rect.width < 1) return;
    if (arena_keep_text(&list->storage, &kept.name) && arena_keep_text(&list->storage, &kept.tip))
        (void)ARRAY_PUSH(list->controls, ((DrawnControl){kept, list->gui->region}));
}

static void note_text(void *context, const char *text, Rect box) {
    ControlList *list = context;
    if (list->gui->blocked || !text[0]) return;
    if (arena_keep_text(&list->storage, &text)) (void)ARRAY_PUSH(list->texts, ((DrawnText){text, box}));
}

void control_list_listen(ControlList *list, App *app) {
    list->gui = &app->ui.gui;
    app->ui.gui.listener = note_control;
    app->ui.gui.listener_context = list;
    app->renderer.text_listener = note_text;
    app->renderer.listener_context = list;
}

void control_list_clear(ControlList *list) {
    list->controls.count = list->texts.count = 0;
    arena_free(&list->storage);
}

void control_list_write_rect(TextBuffer *json, Rect rect, double scale) {
    const double sides[] = {rect.x, rect.y, rect.width, rect.height};
    buffer_add(json, "[");
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        json_write_comma(json);
        json_write_rounded(json, sides[i] * scale, 1);
    }
    buffer_add(json, "]");
}

static void write_control(TextBuffer *json, const ControlList *list, const DrawnControl *listed,
                          double scale) {
    const Control *control = &listed->control;
    char label[400] = "";
    for (size_t i = 0; i < list->texts.count; i++) {
        const DrawnText *drawn = &list->texts.items[i];
        if (rect_contains(control->rect, rect_center(drawn->box)))
            text_append(label, sizeof label, "%s%s", label[0] ? " " : "", drawn->text);
    }
    buffer_add(json, "{");
    json_write_text_member(json, "name", control->name);
    json_write_text_member(json, "label", label[0] ? label : control->tip ? control->tip : control->name);
    json_write_text_member(json, "tip", label[0] ? control->tip : NULL);
    json_write_key(json, "isOn");
    json_write_bool(json, control->is_on);
    json_write_number_member(json, "region", listed->region, 0);
    json_write_key(json, "rect");
    control_list_write_rect(json, control->rect, scale);
    buffer_add(json, "}");
}

void control_list_write(TextBuffer *json, const ControlList *list, double scale) {
    buffer_add(json, "[");
    for (size_t i = 0; i < list->controls.count; i++) {
        json_write_comma(json);
        write_control(json, list, &list->controls.items[i], scale);
    }
    buffer_add(json, "]");
}
