/* One of the library's entries, drawn. */
#pragma once

#include "viewer/desk/library/library.h"

#define CARD_TEXT_HEIGHT 74

void card_draw(const Painter *painter, Rect rect, const LibraryEntry *entry, bool is_hovered,
               bool has_cursor);
Rect card_tick_box(Rect card);
