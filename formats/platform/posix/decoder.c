#include "formats/platform/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "formats/base/text.h"

bool decoder_open(Decoder *decoder, const char *name) {
    /* To iconv, an empty name is the locale's encoding, and a slash starts options. */
    if (!*name || strchr(name, '/')) return false;
    decoder->converter = iconv_open("UTF-8", name);
    if ((intptr_t)decoder->converter == -1) return false;

    /* iconv does not tell the size of a unit, but it is the number of zero bytes that make one NUL. */
    char zeros[4] = "", nul, *in = zeros, *out = &nul;
    size_t left = sizeof zeros, room = 1;
    iconv(decoder->converter, &in, &left, &out, &room);
    iconv(decoder->converter, NULL, NULL, NULL, NULL);
    decoder->unit_bytes = in > zeros ? (size_t)(in - zeros) : 1;
    return true;
}

void decoder_close(Decoder *decoder) {
    iconv_close(decoder->converter);
}

size_t decoder_run(Decoder *decoder, const char **bytes, size_t *left, bool is_last, char *text,
                   size_t size) {
    char *out = text;
    while (iconv(decoder->converter, (char **)bytes, left, &out, &size) == (size_t)-1) {
        const bool is_ill_formed = errno == EILSEQ || (errno == EINVAL && is_last);
        if (!is_ill_formed || *left < decoder->unit_bytes || size < 4) break;
        const size_t length = utf8_encode(UTF8_REPLACEMENT, out);
        out += length;
        size -= length;
        *bytes += decoder->unit_bytes;
        *left -= decoder->unit_bytes;
    }
    /* Some encodings hold a letter back, to see whether an accent follows. */
    if (is_last && *left == 0) iconv(decoder->converter, NULL, NULL, &out, &size);
    return (size_t)(out - text);
}
