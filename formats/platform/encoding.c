#include "formats/platform/encoding.h"

#include "formats/base/text.h"

bool encoding_is_known(const char *name) {
    Decoder decoder;
    if (!decoder_open(&decoder, name)) return false;
    decoder_close(&decoder);
    return true;
}

uint32_t encoding_from_windows_1252(uint8_t byte) {
    /* Opening a decoder for each cell would take longer than all the rest of reading it. */
    static _Atomic uint32_t answers[256];
    uint32_t code_point = answers[byte];
    if (code_point) return code_point;
    Decoder decoder;
    if (!decoder_open(&decoder, "WINDOWS-1252")) return UTF8_REPLACEMENT;
    const char *bytes = (const char *)&byte;
    char text[4];
    utf8_decode(text, decoder_run(&decoder, &bytes, &(size_t){1}, true, text, sizeof text), &code_point);
    decoder_close(&decoder);
    answers[byte] = code_point;
    return code_point;
}
