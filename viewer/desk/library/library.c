#include "viewer/desk/library/library.h"

#include <errno.h>
#include <string.h>

static const char *const ENDINGS[] = {".json", ".gz",    ".csv",    ".tsv",      ".txt",
                                      ".log",  ".jsonl", ".ndjson", ".trailback"};

static void end_batch(PreviewBatch *batch) {
    job_end(batch->job);
    for (size_t i = 0; i < batch->count; i++) preview_free(&batch->previews[i]);
    batch->job = NULL;
    batch->count = 0;
}

void library_free(Library *library) {
    end_batch(&library->batch);
    for (size_t i = 0; i < library->entries.count; i++) preview_free(&library->entries.items[i].preview);
    ARRAY_FREE(library->entries);
    arena_free(&library->paths);
    library->cursor = library->chosen_count = library->first_in_view = library->end_in_view = 0;
    library->scroll = (Scroll){0};
}

static bool may_be_replay(const char *name) {
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (text_ends_with_folded(name, ENDINGS[i])) return !text_ends_with_folded(name, ".notes.json");
    }
    return false;
}

static bool add_entry(Library *library, const char *path, FileFacts facts) {
    const LibraryEntry entry = {.path = arena_copy_text(&library->paths, path),
                                .is_folder = facts.kind == FILE_FOLDER,
                                .modified_unix_ms = facts.modified_unix_ms};
    return entry.path && ARRAY_PUSH(library->entries, entry);
}

static bool visit(void *context, const char *name) {
    Library *library = context;
    const Path path = path_join(library->folder.text, name);
    const FileFacts facts = name[0] == '.' ? (FileFacts){0} : platform_file_facts(path.text);
    const bool is_wanted = facts.kind == FILE_FOLDER || (facts.kind == FILE_REGULAR && may_be_replay(name));
    return !is_wanted || add_entry(library, path.text, facts);
}

static bool visit_none(void *context, const char *name) {
    (void)context;
    (void)name;
    return false;
}

static int in_shelf_order(const void *first, const void *second) {
    const LibraryEntry *p = first, *q = second;
    if (p->is_folder != q->is_folder) return p->is_folder ? -1 : 1;
    if (!p->is_folder && p->modified_unix_ms != q->modified_unix_ms)
        return COMPARE(q->modified_unix_ms, p->modified_unix_ms);
    return strcmp(p->path, q->path);
}

bool library_show_folder(Library *library, const char *folder, Problems *problems) {
    const Path absolute = platform_absolute_path(folder);
    if (!platform_list_folder(absolute.text, visit_none, NULL))
        return problems_fail(problems, folder, 0, "cannot list it: %s", strerror(errno));
    library_free(library);
    library->folder = absolute;
    library->shows_recent = false;
    platform_list_folder(absolute.text, visit, library);
    ARRAY_SORT(library->entries, in_shelf_order);
    return true;
}

void library_show_recent(Library *library, const Preferences *preferences) {
    library_free(library);
    library->shows_recent = true;
    for (size_t i = 0; i < preferences->recent_count; i++) {
        const FileFacts facts = platform_file_facts(preferences->recent[i].text);
        if (facts.kind == FILE_REGULAR) add_entry(library, preferences->recent[i].text, facts);
    }
}

static void read_batch(void *context, Progress progress) {
    PreviewBatch *batch = context;
    batch->options.load.progress = progress;
    for (size_t i = 0; i < batch->count && progress_report(progress, 0); i++)
        batch->previews[i] = preview_make(batch->paths[i], &batch->options);
}

static void start_batch(Library *library) {
    PreviewBatch *batch = &library->batch;
    for (size_t i = library->first_in_view;
         i < library->end_in_view && i < library->entries.count && batch->count < LIBRARY_BATCH; i++) {
        const LibraryEntry *entry = &library->entries.items[i];
        if (entry->is_folder || entry->preview.state != PREVIEW_WAITING) continue;
        batch->previews[batch->count] = (Preview){0};
        batch->paths[batch->count++] = entry->path;
    }
    if (batch->count == 0) return;
    batch->options = library->options;
    batch->job = job_start(read_batch, batch);
    if (!batch->job) batch->count = 0;
}

static void take_previews(Library *library) {
    PreviewBatch *batch = &library->batch;
    size_t kept = 0;
    for (size_t i = 0; i < library->entries.count; i++) {
        LibraryEntry *entry = &library->entries.items[i];
        for (size_t b = 0; b < batch->count; b++) {
            if (batch->paths[b] != entry->path) continue;
            entry->preview = batch->previews[b];
            batch->previews[b] = (Preview){0};
        }
        if (entry->preview.state != PREVIEW_UNRELATED) {
            library->entries.items[kept++] = *entry;
            continue;
        }
        library_choose(library, i, false);
        library->cursor -= kept < library->cursor;
    }
    library->entries.count = kept;
    end_batch(batch);
}

bool library_poll(Library *library) {
    const bool has_news = library_is_reading(library) && job_wait(library->batch.job, 0);
    if (has_news) take_previews(library);
    if (!library_is_reading(library)) start_batch(library);
    return has_news;
}

bool library_is_reading(const Library *library) {
    return library->batch.count > 0;
}

void library_choose(Library *library, size_t index, bool is_chosen) {
    LibraryEntry *entry = &library->entries.items[index];
    if (entry->is_folder || entry->is_chosen == is_chosen) return;
    entry->is_chosen = is_chosen;
    library->chosen_count = is_chosen ? library->chosen_count + 1 : library->chosen_count - 1;
}
