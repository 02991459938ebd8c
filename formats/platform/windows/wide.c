#include "formats/platform/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

#define LONG_MARK L"\\\\?\\"
#define LONG_NETWORK_MARK LONG_MARK L"UNC"
#define DEVICE_MARK L"\\\\.\\"

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

WidePath wide_text(const char *text) {
    WidePath wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, LIMIT_PATH_BYTES)) wide.text[0] = L'\0';
    return wide;
}

WidePath wide_path(const char *path) {
    WidePath full = {L""}, marked = {L""};
    const DWORD length = GetFullPathNameW(wide_text(path).text, LIMIT_PATH_BYTES, full.text, NULL);
    if (length == 0 || length >= LIMIT_PATH_BYTES) return marked;
    if (starts_with(full.text, LONG_MARK) || starts_with(full.text, DEVICE_MARK)) return full;
    const bool is_on_network = starts_with(full.text, L"\\\\");
    wcscpy(marked.text, is_on_network ? LONG_NETWORK_MARK : LONG_MARK);
    wcscat(marked.text, full.text + is_on_network);
    return marked;
}

bool wide_path_is_device(const WidePath *path) {
    return starts_with(path->text, DEVICE_MARK);
}

Path narrow_text(const wchar_t *text) {
    Path path;
    if (!WideCharToMultiByte(CP_UTF8, 0, text, -1, path.text, sizeof path.text, NULL, NULL))
        path.text[0] = '\0';
    return path;
}

Path narrow_path(const wchar_t *path) {
    const Path narrow = starts_with(path, LONG_NETWORK_MARK L"\\")
                            ? path_with_suffix("/", narrow_text(path + wcslen(LONG_NETWORK_MARK)).text)
                            : narrow_text(path + (starts_with(path, LONG_MARK) ? wcslen(LONG_MARK) : 0));
    return path_with_slashes(narrow.text);
}

bool fail_as_windows_did(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: errno = ENOENT; break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
    case ERROR_ACCESS_DENIED: errno = EACCES; break;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: errno = EBUSY; break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: errno = ENOSPC; break;
    case ERROR_WRITE_PROTECT: errno = EROFS; break;
    case ERROR_DIRECTORY: errno = ENOTDIR; break;
    case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
    case ERROR_TOO_MANY_OPEN_FILES: errno = EMFILE; break;
    case ERROR_NOT_ENOUGH_MEMORY: errno = ENOMEM; break;
    case ERROR_BAD_EXE_FORMAT: errno = ENOEXEC; break;
    default: errno = EIO; break;
    }
    return false;
}

int descriptor_of(HANDLE handle) {
    if (handle == INVALID_HANDLE_VALUE) {
        fail_as_windows_did();
        return -1;
    }
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) CloseHandle(handle);
    return descriptor;
}

HANDLE handle_of(int descriptor) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps it so */
    return (HANDLE)_get_osfhandle(descriptor);
}
