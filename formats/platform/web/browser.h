/* What the page's script does for the platform; viewer/web/engine/ has the other side. Those marked as
 * waiting set the whole call stack aside until the browser answers, and are listed in viewer/web/web.mk. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FROM_BROWSER(name) __attribute__((import_module("browser"), import_name(#name))) browser_##name
/* The script is the only caller of these, so they have no prototypes. */
#define TO_BROWSER(name) __attribute__((export_name(#name))) name

/* `facts` gets a FileKind, the size, the time of change in Unix milliseconds and an identity. */
void FROM_BROWSER(file_facts)(const char *path, double facts[4]);
/* The same, and a handle; -1 if there is no such file. Waits, for one that lies on a game's site. */
int32_t FROM_BROWSER(file_open)(const char *path, double facts[4]);
/* How many bytes were read, which may be fewer than there are, or -1. Waits, within a long file. */
int32_t FROM_BROWSER(file_read)(int32_t handle, double offset, void *bytes, size_t size);
void FROM_BROWSER(file_close)(int32_t handle);
void FROM_BROWSER(file_store)(const char *path, const void *bytes, size_t size);
/* Each name with a NUL after it, and then one more; for the caller to free. NULL if it is no folder. */
char *FROM_BROWSER(folder_names)(const char *path);
void FROM_BROWSER(absolute_path)(const char *path, char *absolute, size_t size);

/* Runs job_enter(job) on a stack in `memory`, from where it last paused, until it pauses or ends. Waits if
 * the job does. */
void FROM_BROWSER(job_resume)(void *job, void *memory, size_t size);
/* Returns from the above, to come back here. */
void FROM_BROWSER(job_pause)(void);

double FROM_BROWSER(seconds)(void);
/* What to add to that moment to get the user's own time. */
double FROM_BROWSER(zone_ms)(double unix_ms);
uint32_t FROM_BROWSER(fold_letter)(uint32_t letter);
uint32_t FROM_BROWSER(compose)(uint32_t letter, uint32_t accent);

/* NULL if it does not know the encoding. */
void *FROM_BROWSER(decoder_open)(const char *name);
/* Takes all the bytes, and returns the length of the text. */
size_t FROM_BROWSER(decoder_run)(void *decoder, const char *bytes, size_t count, bool is_last, char *text,
                                 size_t size);
void FROM_BROWSER(decoder_close)(void *decoder);

/* Jobs only get on while they are waited for, so the page lends them its spare time. True if any is left. */
bool jobs_run_for(double seconds);
