/* Inter and Material Icons, so that text and icons look the same with no font installed. viewer/fonts.mk
 * makes these from the fonts of the system that builds. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The last has no bytes if that system lacked it. */
extern const uint8_t font_regular[], font_bold[], font_icons[];
extern const size_t font_regular_size, font_bold_size, font_icons_size;
