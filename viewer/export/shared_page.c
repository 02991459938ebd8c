#include "viewer/export/shared_page.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "formats/base/hash.h"
#include "formats/json/source.h"
#include "maps/load/base64.h"

/* Another release's viewer might not know this one's options. */
#define PLACE_FOR_FILES "<!-- files of Trailback " TRAILBACK_PROGRAM_VERSION " -->"
#define CHUNK_BYTES (3 * 16384) /* whole groups of base64 */

/* Beside the program where it was built, and under share/ where it was installed. */
static char *read_blank_page(Problems *problems) {
    static const char *const PLACES[] = {"web/index.html", "../share/trailback/web/index.html"};
    const Path program = platform_program_path();
    for (size_t i = 0; program.text[0] && i < COUNT_OF(PLACES); i++) {
        const Path path = path_beside(program.text, PLACES[i]);
        if (!platform_file_exists(path.text)) continue;
        Source *source = source_open_regular(path.text, problems);
        char *text = source ? source_read_all(source, (size_t)LIMIT_DOCUMENT_BYTES, &(size_t){0}) : NULL;
        source_close(source);
        if (!text || strstr(text, PLACE_FOR_FILES)) return text;
        free(text);
        problems_fail(problems, path.text, 0, "it is from another release; `make setup web` builds it again");
        return NULL;
    }
    problems_fail(
        problems, NULL, 0, "sharing needs the viewer's web build, which this copy lacks; %s",
        PLATFORM_IS_WINDOWS
            ? "keep the zip's `web` folder beside trailback.exe"
            : "`make setup web` in Trailback's source folder adds it, and `make setup install` installs it");
    return NULL;
}

static bool put(SharedPage *page, const char *text, size_t length) {
    page->size += (int64_t)length;
    if (page->size > LIMIT_PAGE_BYTES) {
        return problems_fail(page->problems, page->output.name.text, 0,
                             "the page is past the limit of %d MiB; share fewer matches, or clips of them",
                             LIMIT_PAGE_BYTES >> 20);
    }
    return fwrite(text, 1, length, page->output.file) == length ||
           output_fail(&page->output, errno, page->problems);
}

static bool put_text(SharedPage *page, const char *text) {
    return put(page, text, strlen(text));
}

bool shared_page_open(SharedPage *page, const char *path, Problems *problems) {
    *page = (SharedPage){read_blank_page(problems), .hash = HASH_START, .problems = problems};
    if (!page->blank || !output_open(&page->output, path, problems)) return false;
    page->rest = strstr(page->blank, PLACE_FOR_FILES) + strlen(PLACE_FOR_FILES);
    return put(page, page->blank, (size_t)(page->rest - page->blank) - strlen(PLACE_FOR_FILES));
}

bool shared_page_add(SharedPage *page, const char *name, FILE *gzipped, bool is_match,
                     int64_t modified_unix_ms) {
    assert(names_find(&page->names, name) == NO_INDEX);
    if (names_add(&page->names, name) == NO_INDEX) return problems_out_of_memory(page->problems, NULL);
    json_write_comma(&page->listing);
    buffer_add(&page->listing, "{");
    json_write_text_member(&page->listing, "name", name);
    json_write_number_member(&page->listing, "modified", (double)modified_unix_ms, 0);
    json_write_key(&page->listing, "isMatch");
    json_write_bool(&page->listing, is_match);
    buffer_add(&page->listing, "}");
    page->hash = hash_text(page->hash, name);

    bool going = put_text(page, "<script type=\"application/octet-stream\" class=\"file\">");
    uint8_t bytes[CHUNK_BYTES];
    char text[BASE64_ENCODED_BYTES(CHUNK_BYTES)];
    for (size_t count = CHUNK_BYTES; going && count == CHUNK_BYTES;) {
        count = fread(bytes, 1, CHUNK_BYTES, gzipped);
        if (ferror(gzipped)) return output_fail(&page->output, errno, page->problems);
        page->hash = hash_bytes(page->hash, bytes, count);
        base64_encode(bytes, count, text);
        going = put_text(page, text);
    }
    return going && put_text(page, "</script>\n");
}

static void spell_manifest(TextBuffer *json, const SharedPage *page, const CommandLine *options,
                           bool browses) {
    char id[17];
    text_format(id, sizeof id, "%016" PRIx64, page->hash);
    buffer_add(json, "{");
    json_write_text_member(json, "id", id);
    json_write_key(json, "browses");
    json_write_bool(json, browses);
    buffer_add(json, ",\"options\":[");
    for (size_t i = 0; i < options->words.count; i++) {
        json_write_comma(json);
        json_write_string(json, options->words.items[i]);
    }
    buffer_add(json, "],\"files\":[");
    buffer_add(json, page->listing.text ? page->listing.text : "");
    buffer_add(json, "]}");
    json->failed |= page->listing.failed || options->failed;
}

/* In JSON a `<` can only be inside a string, and without one nothing can end the element around it. */
static bool put_json(SharedPage *page, const char *json) {
    for (;;) {
        const size_t plain = strcspn(json, "<");
        if (!put(page, json, plain)) return false;
        if (!json[plain]) return true;
        if (!put_text(page, "\\u003c")) return false;
        json += plain + 1;
    }
}

bool shared_page_commit(SharedPage *page, const CommandLine *options, bool browses) {
    TextBuffer manifest = {0};
    spell_manifest(&manifest, page, options, browses);
    const bool written = (!manifest.failed || problems_out_of_memory(page->problems, NULL)) &&
                         put_text(page, "<script type=\"application/json\" id=\"manifest\">") &&
                         put_json(page, manifest.text) && put_text(page, "</script>") &&
                         put_text(page, page->rest);
    buffer_free(&manifest);
    return written && output_commit(&page->output, page->problems);
}

void shared_page_close(SharedPage *page) {
    output_discard(&page->output);
    buffer_free(&page->listing);
    names_free(&page->names);
    free(page->blank);
}
