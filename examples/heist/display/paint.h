/* Smooth shapes and text in a buffer of pixels. Everything is laid out on a page of 1280 by 720 points, which
 * is scaled to fit the window. */
#ifndef HEIST_PAINT_H
#define HEIST_PAINT_H

#include <SDL.h>
#include <SDL_ttf.h>
#include <stdbool.h>

#include "../../common/vec.h"

enum { PAGE_WIDTH = 1280, PAGE_HEIGHT = 720 };

/* 0xAARRGGBB */
typedef uint32_t Ink;
#define INK_NIGHT 0xff0e1116U
#define INK_PANEL 0xff161b22U
#define INK_FLOOR 0xff1b222cU
#define INK_RAISED 0xff2a333fU
#define INK_WALL 0xff6b7c93U
#define INK_TEXT 0xffe9eef5U
#define INK_QUIET 0xff8f9bacU
#define INK_THIEF 0xffff9f43U
#define INK_SENTRY 0xff56b4e9U
#define INK_CAMERA 0xfff0e442U
#define INK_DANGER 0xffff5c6cU
#define INK_ART 0xff3ddc97U

typedef enum { FONT_LABEL, FONT_BODY, FONT_TITLE, FONT_COUNT } Font;
typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct {
    SDL_Surface *surface; /* SDL_PIXELFORMAT_RGB888: blue, green, red and a spare byte */
    double scale;         /* pixels to a point */
    Vec corner;           /* of the page, in pixels */
    TTF_Font *fonts[FONT_COUNT];
} Paint;

/* On failure SDL_GetError says why. Close it either way. */
bool paint_open(Paint *paint, int width_px, int height_px);
void paint_close(Paint *paint);

Ink ink_faded(Ink ink, double opacity);
void paint_pixel(const Paint *paint, int x_px, int y_px, Ink ink);
void paint_line(const Paint *paint, Vec from, Vec to, double width, Ink ink);
void paint_disc(const Paint *paint, Vec center, double radius, Ink ink);
/* `part` of a circle, clockwise from the top. */
void paint_ring(const Paint *paint, Vec center, double radius, double part, Ink ink);
void paint_box(const Paint *paint, Vec corner, Vec size, double rounding, Ink ink);
/* `at.y` is the middle of the line. Returns the width. */
double paint_text(const Paint *paint, Vec at, Align align, Font font, Ink ink, const char *text);
double paint_text_width(const Paint *paint, Font font, const char *text);

#endif
