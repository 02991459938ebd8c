/* The files that FILE|DIR operands stand for. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/base/problems.h"

/* A zeroed one is empty. */
typedef struct {
    ARRAY(const char *) paths;
    Arena storage;
} FileList;

/* Operands keep their order, and a file that comes up twice is listed once. A folder stands for the replays
 * and logs in it and below it, sorted by name with digits read as numbers; notes, maps, hidden and unrelated
 * files are passed over, as is `except`, which may be NULL. Anything else is listed as given, for whoever
 * opens it to judge. Fails if the list ends up empty. */
bool file_list_expand(FileList *list, const char *const *operands, size_t count, const char *except,
                      Problems *problems);
/* Whether it would be taken from a folder. */
bool file_seems_a_match(const char *path);
/* The same by its name alone. */
bool file_name_suits_a_match(const char *path);
/* False, reported, if writing `output` would replace one of the files or its notes. */
bool file_list_is_spared(const FileList *list, const char *output, Problems *problems);
void file_list_free(FileList *list);
