/* Whatever the strict pass accepts, cJSON parses; and what is printed reads back to the same print. */
#include <string.h>

#include "formats/json/json.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    JsonOutcome outcome;
    const JsonOptions options = {.allow_nan = size % 2 == 0, .prefix = size % 3 == 0};
    cJSON *tree = json_parse((const char *)data, size, options, &outcome);
    REQUIRE(outcome.status != JSON_OUT_OF_MEMORY && outcome.length <= size);
    REQUIRE(tree ? outcome.status == JSON_WHOLE : outcome.cause[0] != '\0');
    if (!tree) return 0;
    char *printed = json_print(tree);
    REQUIRE(printed);
    cJSON *again = json_parse(printed, strlen(printed), (JsonOptions){0}, &outcome);
    REQUIRE(again && outcome.mended_line == 0);
    char *reprinted = json_print(again);
    REQUIRE(text_equal(printed, reprinted));
    free(reprinted);
    cJSON_Delete(again);
    free(printed);
    cJSON_Delete(tree);
    return 0;
}
