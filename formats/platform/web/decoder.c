#include "formats/platform/encoding.h"

#include "formats/platform/web/browser.h"

/* A byte never makes more than three of text, nor do the three that may have been held back. */
#define MOST_GROWTH 3
#define MOST_HELD_BACK 3

bool decoder_open(Decoder *decoder, const char *name) {
    *decoder = (Decoder){.converter = browser_decoder_open(name)};
    return decoder->converter != NULL;
}

void decoder_close(Decoder *decoder) {
    browser_decoder_close(decoder->converter);
}

size_t decoder_run(Decoder *decoder, const char **bytes, size_t *left, bool is_last, char *text,
                   size_t size) {
    const size_t most = size / MOST_GROWTH > MOST_HELD_BACK ? size / MOST_GROWTH - MOST_HELD_BACK : 1;
    const size_t count = *left < most ? *left : most;
    const size_t length =
        browser_decoder_run(decoder->converter, *bytes, count, is_last && count == *left, text, size);
    *bytes += count;
    *left -= count;
    return length;
}
