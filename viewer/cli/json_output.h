/* JSON on standard output. */
#ifndef VIEWER_CLI_JSON_OUTPUT_H
#define VIEWER_CLI_JSON_OUTPUT_H

#include "formats/json/json_writer.h"
#include "viewer/cli/commands.h"

/* Prints the text as one line, and frees the writer. */
Status json_output_finish(TextBuffer *json, Problems *problems);

#endif
