/* Every colour and text size. Sizes are in points: pixels at a scale of 1. Team colours are in
 * analysis/palette.h. */
#pragma once

#include "formats/base/color.h"

#define THEME_VOID COLOR_OPAQUE(0x0e1116) /* around the map */
#define THEME_PANEL COLOR_OPAQUE(0x161b22)
#define THEME_RAISED COLOR_OPAQUE(0x2a323e) /* a chosen row or tab */
#define THEME_HOVER COLOR_OPAQUE(0x202731)
#define THEME_BORDER COLOR_OPAQUE(0x2a323e)
#define THEME_PILL ((Color)0xe60b0e12U)  /* behind text that lies on the map */
#define THEME_SHADE ((Color)0xc00b0e12U) /* behind a dialog */

#define THEME_TEXT COLOR_OPAQUE(0xe9eef5)
#define THEME_TEXT_SOFT COLOR_OPAQUE(0x96a3b4)
#define THEME_TEXT_FAINT COLOR_OPAQUE(0x6c7889)
#define THEME_TEXT_ON_BRIGHT COLOR_OPAQUE(0x11151b)

#define THEME_FLOOR COLOR_OPAQUE(0x1b222c)
#define THEME_HIGHEST_FLOOR COLOR_OPAQUE(0x303d4d)
#define THEME_AREA_OUTLINE ((Color)0x3896a3b4U)
#define THEME_GRID ((Color)0x1496a3b4U)
#define THEME_WALL COLOR_OPAQUE(0x66778c)
#define THEME_MAP_LINE ((Color)0x7096a3b4U)
#define THEME_IDLE_CONE ((Color)0x0cdfe8f5U)

#define THEME_CAMERA COLOR_OPAQUE(0xf0e442) /* the active camera, and near misses */
#define THEME_ALERT COLOR_OPAQUE(0xff5c6c)  /* sightings, projectiles and errors */
#define THEME_ACCENT COLOR_OPAQUE(0x56b4e9) /* the range, and focus */
#define THEME_GRAPH COLOR_OPAQUE(0x3ddc97)
#define THEME_NOTE COLOR_OPAQUE(0xc9a7ff)
#define THEME_NOTE_BOX ((Color)0xf22b2440U)
#define THEME_ZONE COLOR_OPAQUE(0x3ddc97)
#define THEME_MARK COLOR_OPAQUE(0xffa03c) /* something that a search found, or heat counted */
#define THEME_CROWD COLOR_OPAQUE(0x8b98a9)
#define THEME_OBJECT COLOR_OPAQUE(0xf2f0e6)

#define THEME_SIZE_TINY 11
#define THEME_SIZE_SMALL 12
#define THEME_SIZE_BODY 13
#define THEME_SIZE_TITLE 16
#define THEME_SIZE_LARGE 20
#define THEME_SIZE_HUGE 28

#define THEME_CORNER 6
#define THEME_GAP 8
#define THEME_MARGIN 14
