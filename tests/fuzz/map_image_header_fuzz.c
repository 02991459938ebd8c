/* Image headers. The decoders are SDL_image's, and are not what is fuzzed here. */
#include "maps/image_header.h"
#include "tests/fuzz/fuzz.h"

static void check_stripping(const uint8_t *data, size_t size, const ImageHeader *header) {
    uint8_t *stripped = malloc(size);
    REQUIRE(stripped);
    ImageHeader after;
    const size_t kept = image_strip_png(data, size, stripped);
    REQUIRE(kept <= size);
    if (image_header_read(stripped, kept, &after)) {
        REQUIRE(after.width == header->width && after.height == header->height);
    }
    free(stripped);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ImageHeader header;
    if (!image_header_read(data, size, &header)) return 0;
    REQUIRE(header.width > 0 && header.height > 0 && header.flips < 8 && image_media_type(header.format));
    if (header.format == IMAGE_PNG) check_stripping(data, size, &header);
    return 0;
}
