#include "viewer/player/ghost_legend.h"

#define MOST_ROWS 10
#define ROW_HEIGHT 20
#define WIDEST 260

static void row_text(const Ghosts *ghosts, size_t row, size_t rows, char *text, size_t size) {
    if (row + 1 == rows && rows < ghosts->legend.count) {
        text_format(text, size, "and %zu more", ghosts->legend.count - row);
    } else {
        text_format(text, size, "%s (%zu)", ghosts->legend.items[row].label, ghosts->legend.items[row].count);
    }
}

static size_t row_count(const Ghosts *ghosts, Rect area) {
    return (size_t)clamp(lesser(area.height / 2 / ROW_HEIGHT, MOST_ROWS), 0, (double)ghosts->legend.count);
}

Rect ghost_legend_place(const Painter *painter, const Ghosts *ghosts, Rect area) {
    const size_t rows = row_count(ghosts, area);
    double width = 0;
    if (rows == 0) return (Rect){0};
    for (size_t row = 0; row < rows; row++) {
        char text[256];
        row_text(ghosts, row, rows, text, sizeof text);
        width = greater(width, paint_text_width(painter, text, text_plain(THEME_SIZE_SMALL, THEME_TEXT)));
    }
    width = lesser(width, lesser(WIDEST, area.width / 2));
    return (Rect){area.x + THEME_GAP, area.y + THEME_GAP, width + 38, (double)rows * ROW_HEIGHT + 12};
}

void ghost_legend_draw(const Painter *painter, const Ghosts *ghosts, Rect area) {
    const size_t rows = row_count(ghosts, area);
    const TextStyle style = text_plain(THEME_SIZE_SMALL, THEME_TEXT);
    char text[256];
    Rect box = ghost_legend_place(painter, ghosts, area);
    paint_rounded(painter, box, THEME_CORNER, THEME_PILL);
    box = rect_inset(box, 10, 6);
    for (size_t row = 0; row < rows; row++) {
        Rect line = rect_take_top(&box, ROW_HEIGHT);
        const ScreenPoint dot = {rect_take_left(&line, 16).x + 4, rect_center(line).y};
        if (row + 1 < rows || rows == ghosts->legend.count)
            paint_disc(painter, dot, 4, ghosts->legend.items[row].color);
        row_text(ghosts, row, rows, text, sizeof text);
        paint_text(painter, line, text, style);
    }
}
