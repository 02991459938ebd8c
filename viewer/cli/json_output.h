/* JSON on standard output. */
#pragma once

#include "formats/json/json_writer.h"
#include "viewer/cli/commands.h"

/* Prints the text as one line, and frees the writer. */
Status json_output_finish(TextBuffer *json, Problems *problems);
