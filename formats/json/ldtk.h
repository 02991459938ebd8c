/* The LDtk editor's files, which are taken for logs and for maps but are neither. */
#pragma once

#include <string.h>

#include "formats/base/text.h"

#define LDTK_ADVICE                                                                                          \
    "it is an LDtk project; in LDtk's project settings, export Tiled (TMX) files or a PNG of each level, "   \
    "and give one of those to --map"

static inline bool ldtk_is_project(const char *text, size_t length) {
    char start[256];
    text_format(start, sizeof start, "%.*s", (int)(length < sizeof start ? length : sizeof start - 1), text);
    return strstr(start, "\"__header__\"") && strstr(start, "\"LDtk");
}
