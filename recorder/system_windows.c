#include "recorder/system.h"

#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

#include "formats/base/limits.h"

#define MOST_BYTES_A_WRITE (1U << 30)

static struct tm calendar_of(SYSTEMTIME time) {
    return (struct tm){.tm_year = time.wYear - 1900,
                       .tm_mon = time.wMonth - 1,
                       .tm_mday = time.wDay,
                       .tm_hour = time.wHour,
                       .tm_min = time.wMinute,
                       .tm_sec = time.wSecond};
}

SystemMoment system_now(void) {
    SYSTEMTIME utc, local;
    FILETIME ticks;
    LARGE_INTEGER counter;
    GetSystemTime(&utc);
    GetLocalTime(&local);
    GetSystemTimeAsFileTime(&ticks);
    QueryPerformanceCounter(&counter);
    const uint64_t now = (uint64_t)ticks.dwHighDateTime << 32 | ticks.dwLowDateTime;
    return (SystemMoment){calendar_of(utc), calendar_of(local), utc.wMilliseconds,
                          (now + (uint64_t)counter.QuadPart) ^ (uint64_t)GetCurrentProcessId() << 40};
}

/* The narrow calls would read the path in the user's code page. */
static int widen_path(const char *path, wchar_t wide[LIMIT_PATH_BYTES]) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LIMIT_PATH_BYTES) > 0) return 0;
    return GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
}

int system_file_create(const char *path, bool replace, int *file) {
    wchar_t wide[LIMIT_PATH_BYTES];
    const int error = widen_path(path, wide);
    if (error != 0) return error;
    const int flags = _O_WRONLY | _O_CREAT | _O_BINARY | _O_NOINHERIT | (replace ? _O_TRUNC : _O_EXCL);
    /* Shared, so that a viewer can follow the file. */
    return _wsopen_s(file, wide, flags, _SH_DENYNO, _S_IREAD | _S_IWRITE);
}

int system_file_write(int file, const char *bytes, size_t size) {
    while (size > 0) {
        const int written =
            _write(file, bytes, size < MOST_BYTES_A_WRITE ? (unsigned)size : MOST_BYTES_A_WRITE);
        if (written <= 0) return written < 0 ? errno : EIO;
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

int system_file_sync(int file) {
    HANDLE handle = (HANDLE)_get_osfhandle(file);
    return GetFileType(handle) != FILE_TYPE_DISK || FlushFileBuffers(handle) ? 0 : EIO;
}

int system_file_close(int file) {
    return _close(file) == 0 ? 0 : errno;
}

int system_file_rename(const char *from, const char *to) {
    wchar_t wide_from[LIMIT_PATH_BYTES], wide_to[LIMIT_PATH_BYTES];
    if (widen_path(from, wide_from) != 0 || widen_path(to, wide_to) != 0) return EILSEQ;
    return MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ? 0 : EACCES;
}

void system_file_remove(const char *path) {
    wchar_t wide[LIMIT_PATH_BYTES];
    if (widen_path(path, wide) == 0) DeleteFileW(wide);
}

/* Pipes and devices are named `\\.\NAME`. */
bool system_path_is_special(const char *path) {
    return system_is_separator(path[0]) && system_is_separator(path[1]) && path[2] == '.';
}

/* Windows itself refuses to replace a file that is open. */
bool system_path_names_file(const char *path, int file) {
    (void)path, (void)file;
    return false;
}

bool system_is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

void system_folder_create(const char *path) {
    wchar_t wide[LIMIT_PATH_BYTES];
    if (widen_path(path, wide) == 0) CreateDirectoryW(wide, NULL);
}

/* Windows has no such call: flushing a file is all that it offers. */
void system_folder_sync(const char *path) {
    (void)path;
}

#ifndef TRAILBACK_NO_THREADS

struct Worker {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
    HANDLE thread;
    void (*run)(void *argument);
    void *argument;
};

Worker *worker_create(Allocator allocator) {
    Worker *worker = allocator_resize(allocator, NULL, sizeof *worker);
    if (!worker) return NULL;
    InitializeSRWLock(&worker->lock);
    InitializeConditionVariable(&worker->changed);
    worker->thread = NULL;
    return worker;
}

static unsigned __stdcall worker_main(void *self) {
    const Worker *worker = self;
    worker->run(worker->argument);
    return 0;
}

bool worker_start(Worker *worker, void (*run)(void *argument), void *argument) {
    worker->run = run;
    worker->argument = argument;
    worker->thread = (HANDLE)_beginthreadex(NULL, 0, worker_main, worker, 0, NULL);
    return worker->thread != NULL;
}

void worker_destroy(Worker *worker, Allocator allocator) {
    if (worker->thread) {
        WaitForSingleObject(worker->thread, INFINITE);
        CloseHandle(worker->thread);
    }
    allocator_release(allocator, worker);
}

void worker_lock(Worker *worker) {
    AcquireSRWLockExclusive(&worker->lock);
}

void worker_unlock(Worker *worker) {
    ReleaseSRWLockExclusive(&worker->lock);
}

void worker_wait(Worker *worker, int32_t most_ms) {
    SleepConditionVariableSRW(&worker->changed, &worker->lock, (DWORD)most_ms, 0);
}

void worker_wake(Worker *worker) {
    WakeAllConditionVariable(&worker->changed);
}

#endif
#endif
