/* A folder's replays, or the recent ones. Listing is quick; a thread then reads only the files that come into
 * view. */
#pragma once

#include "formats/platform/platform.h"
#include "viewer/desk/library/preview.h"
#include "viewer/desk/preferences.h"
#include "viewer/widgets/scroll.h"

#define LIBRARY_BATCH 4

typedef struct {
    const char *path;
    bool is_folder, is_chosen;
    int64_t modified_unix_ms;
    Preview preview;
} LibraryEntry;

/* The job has these to itself until it ends. */
typedef struct {
    Job *job;
    MatchOptions options;
    const char *paths[LIBRARY_BATCH];
    Preview previews[LIBRARY_BATCH];
    size_t count;

} PreviewBatch;

/* A zeroed one is empty. It may not be moved while it is reading. */
typedef struct {
    Path folder; /* absolute */
    bool shows_recent;
    ARRAY(LibraryEntry) entries; /* folders by name, then files, newest first */
    Arena paths;
    MatchOptions options;
    size_t cursor, chosen_count;
    Scroll scroll;
    size_t columns, first_in_view, end_in_view;
    bool reveals_cursor;
    PreviewBatch batch;
} Library;

/* False, reported and with the library unchanged, if the folder cannot be read. */
bool library_show_folder(Library *library, const char *folder, Problems *problems);
void library_show_recent(Library *library, const Preferences *preferences);
void library_free(Library *library);
/* Takes in finished previews and starts on the next. True if the entries changed. */
bool library_poll(Library *library);
bool library_is_reading(const Library *library);
void library_choose(Library *library, size_t index, bool is_chosen);
