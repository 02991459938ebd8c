/* Delimited text is imported as valid records in order of time, or refused with one error. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/import_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || (data[0] != '{' && data[0] != '[')) import_check(data, size);
    return 0;
}
