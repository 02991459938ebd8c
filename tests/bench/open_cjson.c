/* Prints the seconds that cJSON takes to parse a replay, already in memory, into one tree. */
#include <cJSON.h>
#include <stdlib.h>

#include "formats/json/source.h"
#include "formats/platform/platform.h"

int main(int argc, char **argv) {
    Problems problems = {0};
    size_t length = 0;
    Source *source = argc == 2 ? source_open(argv[1], &problems) : NULL;
    char *text = source ? source_read_all(source, LIMIT_DOCUMENT_BYTES, &length) : NULL;
    source_close(source);
    if (!text) return 1;
    const double start_s = platform_seconds();
    cJSON *tree = cJSON_ParseWithLength(text, length);
    printf("%.6f\n", platform_seconds() - start_s);
    const int status = tree ? 0 : 1;
    cJSON_Delete(tree);
    free(text);
    return status;
}
