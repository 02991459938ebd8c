/* The controls of the latest frame, each with the words that were drawn on it. The page lays an unseen button
 * over each, for the keyboard and for screen readers. */
#pragma once

#include "viewer/desk/app.h"

typedef struct {
    const char *text;
    Rect box;
} DrawnText;

typedef struct {
    Control control;
    Region region;
} DrawnControl;

/* A zeroed one is empty. When memory runs out, it is only incomplete. */
typedef struct {
    const Gui *gui;
    ARRAY(DrawnControl) controls;
    ARRAY(DrawnText) texts;
    Arena storage;
} ControlList;

/* The app borrows the list. */
void control_list_listen(ControlList *list, App *app);
void control_list_clear(ControlList *list);
/* `scale` turns points into CSS pixels. */
void control_list_write(TextBuffer *json, const ControlList *list, double scale);
void control_list_write_rect(TextBuffer *json, Rect rect, double scale);
