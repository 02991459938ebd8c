/* Tiled maps in XML. */
#include "tests/fuzz/map_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_map_bytes(data, size, MAP_KIND_TILED_XML);
    return 0;
}
