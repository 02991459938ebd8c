#include "viewer/cli/json_output.h"

#include <stdio.h>

Status json_output_finish(TextBuffer *json, Problems *problems) {
    const bool is_whole = !json->failed || problems_out_of_memory(problems, NULL);
    if (is_whole) puts(json->text);
    buffer_free(json);
    return is_whole ? STATUS_DONE : STATUS_FAILED;
}
