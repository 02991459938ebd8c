/* Writes matches as one page that plays them in any browser, and needs nothing else. */
#pragma once

#include "formats/json/shell_words.h"
#include "viewer/analysis/batch/batch.h"

typedef struct {
    BatchOptions matches;       /* `output` is the page */
    const CommandLine *opening; /* options of the window that say how to show them, and name no file */
    bool browses;               /* it starts in the library */
    bool without_markup;        /* notes, drawings and zones stay behind */
} ShareOptions;

bool share_names_page(const char *path);
/* Notes its size, and warns if mail will not take it. A failure leaves no file, and spares one that was
 * there. */
bool share_matches(const ShareOptions *options, Problems *problems);
