/* cmocka fixtures that run a test inside an empty folder of its own, and helpers for the files in it. */
#pragma once

#include <stddef.h>

#define IN_SCRATCH_FOLDER(test)                                                                              \
    cmocka_unit_test_setup_teardown(test, scratch_folder_enter, scratch_folder_leave)

int scratch_folder_enter(void **state);
/* Removes the folder and all that it holds. */
int scratch_folder_leave(void **state);

/* `mode` is fopen's. */
void scratch_put(const char *path, const char *mode, const void *bytes, size_t size);
void scratch_write(const char *path, const char *text);
void scratch_append(const char *path, const char *text);
/* Free it. */
char *scratch_read(const char *path);
