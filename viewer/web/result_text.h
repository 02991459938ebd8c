/* What the recap's end card says, as text for a screen reader. */
#pragma once

#include "formats/json/json_writer.h"
#include "viewer/player/viewing.h"

/* As the Result of viewer/web/messages.js. */
void result_text_write(TextBuffer *json, const Viewing *viewing);
