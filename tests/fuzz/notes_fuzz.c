/* Notes that can be read can be written, and then read back the same. */
#include "formats/replay/notes_document.h"
#include "tests/fuzz/fuzz.h"

static bool respell(const void *bytes, size_t size, TextBuffer *json) {
    Problems problems = {0};
    NotesDocument document = {0};
    Source *source = source_open_memory("notes", bytes, size, &problems);
    const bool was_read = source && notes_document_read(&document, source, &problems);
    REQUIRE(was_read == (problems.counts[SEVERITY_ERROR] == 0));
    if (was_read) notes_document_write(&document, json);
    notes_document_free(&document);
    source_close(source);
    return was_read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    TextBuffer first = {0}, second = {0};
    if (respell(data, size, &first)) {
        REQUIRE(respell(first.text, first.length, &second));
        REQUIRE(text_equal(first.text, second.text));
    }
    buffer_free(&second);
    buffer_free(&first);
    return 0;
}
