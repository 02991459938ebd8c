/* Windows' own header, and the UTF-16 that its calls take. */
#pragma once

/* First, since windows.h defines some of our names as macros. */
#include "formats/platform/desktop/os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define WIDE_PATH_LETTERS (LIMIT_PATH_BYTES + 8)

/* Empty when the result would not fit. */
typedef struct {
    wchar_t text[WIDE_PATH_LETTERS];
} WidePath;

WidePath wide_text(const char *text);
/* Absolute, and marked so that it may pass 260 letters. A device, such as NUL, starts with `\\.\`. */
WidePath wide_path(const char *path);
bool wide_path_is_device(const WidePath *path);
Path narrow_text(const wchar_t *text);
/* Without the mark, and with `/` between its parts. */
Path narrow_path(const wchar_t *path);

/* Puts the reason that the last call to Windows failed into errno, and returns false. */
bool fail_as_windows_did(void);
/* A descriptor that owns `handle`. -1, with errno set, if that is INVALID_HANDLE_VALUE. */
int descriptor_of(HANDLE handle);
HANDLE handle_of(int descriptor);
