#include "formats/platform/windows/wide.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* So that a game can go on writing what we read, and anyone can replace it. */
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define UNIX_EPOCH_MS 11644473600000 /* counted from 1601 */
#define REPLACE_TRIES 40
#define REPLACE_PAUSE_MS 50

/* Windows 10's FileRenameInfoEx, which MinGW's headers lack. */
#define RENAME_WITH_FLAGS ((FILE_INFO_BY_HANDLE_CLASS)22)
#define REPLACE_AS_POSIX_DOES 3
typedef struct {
    DWORD flags;
    HANDLE folder;
    DWORD name_bytes;
    WidePath name;
} Renaming;

/* A folder too, and whoever else has it open. */
static HANDLE open_to_ask(const WidePath *path) {
    return CreateFileW(path->text, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static FileFacts describe(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION told;
    if (handle == INVALID_HANDLE_VALUE) return (FileFacts){.kind = FILE_MISSING};
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &told))
        return (FileFacts){.kind = FILE_SPECIAL};
    const uint64_t ticks = joined(told.ftLastWriteTime.dwHighDateTime, told.ftLastWriteTime.dwLowDateTime);
    return (FileFacts){
        .kind = told.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
        .size = (int64_t)joined(told.nFileSizeHigh, told.nFileSizeLow),
        .modified_unix_ms = (int64_t)(ticks / 10000) - UNIX_EPOCH_MS,
        .identity = joined(told.dwVolumeSerialNumber, 0) ^ joined(told.nFileIndexHigh, told.nFileIndexLow),
    };
}

FileFacts platform_file_facts(const char *path) {
    const WidePath wide = wide_path(path);
    /* Opening a pipe, even to ask, would use up its connection. */
    if (wide_path_is_device(&wide)) return (FileFacts){.kind = FILE_SPECIAL};
    HANDLE handle = open_to_ask(&wide);
    if (handle == INVALID_HANDLE_VALUE) fail_as_windows_did();
    const FileFacts facts = describe(handle);
    if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
    return facts;
}

FileFacts platform_open_file_facts(FILE *file) {
    /* A program without a console has standard streams with nothing behind them. */
    HANDLE handle = handle_of(fileno(file));
    return describe(GetFileType(handle) == FILE_TYPE_UNKNOWN ? INVALID_HANDLE_VALUE : handle);
}

int os_open(const char *path, OsOpening opening) {
    const bool writes = opening == OS_WRITE_DEVICE || opening == OS_WRITE_NEW;
    if (opening == OS_WRITE_DEVICE && platform_file_facts(path).kind == FILE_FOLDER) {
        errno = EISDIR;
        return -1;
    }
    return descriptor_of(CreateFileW(wide_path(path).text, writes ? GENERIC_WRITE : GENERIC_READ, SHARE_ALL,
                                     NULL, opening == OS_WRITE_NEW ? CREATE_NEW : OPEN_EXISTING, 0, NULL));
}

int os_open_scratch(void) {
    wchar_t folder[MAX_PATH + 1], name[MAX_PATH];
    const bool is_named = GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"trb", 0, name);
    return descriptor_of(is_named ? CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                                                FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL)
                                  : INVALID_HANDLE_VALUE);
}

bool os_may_write(const char *path) {
    errno = EACCES;
    return !(GetFileAttributesW(wide_path(path).text) & FILE_ATTRIBUTE_READONLY);
}

/* A new file takes those of its folder, as the old one most likely did. */
void os_copy_permissions(const char *from, int descriptor) {
    (void)from, (void)descriptor;
}

bool os_sync(int descriptor) {
    return FlushFileBuffers(handle_of(descriptor)) || fail_as_windows_did();
}

/* Unlike MoveFileEx, it succeeds while the old file is being read. Not every file system has it. */
static bool replace_open_file(const WidePath *from, const WidePath *to) {
    HANDLE handle = CreateFileW(from->text, DELETE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE) return false;
    Renaming renaming = {REPLACE_AS_POSIX_DOES, NULL, (DWORD)(wcslen(to->text) * sizeof(wchar_t)), *to};
    const bool renamed = SetFileInformationByHandle(handle, RENAME_WITH_FLAGS, &renaming, sizeof renaming);
    CloseHandle(handle);
    return renamed;
}

bool os_replace(const char *from, const char *to) {
    const WidePath wide_from = wide_path(from), wide_to = wide_path(to);
    /* Virus scanners and indexers hold a file for a moment after it is written. */
    for (int32_t tries = 1;; tries++) {
        if (MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        fail_as_windows_did();
        if (errno != EACCES && errno != EBUSY) return false;
        if (replace_open_file(&wide_from, &wide_to)) return true;
        if (tries == REPLACE_TRIES) return false;
        Sleep(REPLACE_PAUSE_MS);
    }
}

bool platform_remove(const char *path) {
    return DeleteFileW(wide_path(path).text) || fail_as_windows_did();
}

/* isatty would take NUL for one. */
bool platform_is_terminal(FILE *file) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(fileno(file)), &mode);
}

/* Empty if there is no such file. */
static Path final_path(const char *path) {
    WidePath wide = wide_path(path);
    HANDLE handle = wide_path_is_device(&wide) ? INVALID_HANDLE_VALUE : open_to_ask(&wide);
    if (handle == INVALID_HANDLE_VALUE) return (Path){""};
    const DWORD length = GetFinalPathNameByHandleW(handle, wide.text, WIDE_PATH_LETTERS, 0);
    CloseHandle(handle);
    return length > 0 && length < WIDE_PATH_LETTERS ? narrow_path(wide.text) : (Path){""};
}

Path platform_absolute_path(const char *path) {
    const Path whole = final_path(path);
    if (whole.text[0]) return whole;
    const Path full = narrow_path(wide_path(path).text), folder = final_path(path_folder(full.text).text);
    return folder.text[0] && full.text[0] ? path_join(folder.text, path_name(full.text)) : full;
}
