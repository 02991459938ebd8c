/* Tiled maps in JSON. */
#include "tests/fuzz/map_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_map_bytes(data, size, MAP_KIND_TILED_JSON);
    return 0;
}
