/* cJSON's parser writes a process-wide error pointer, so threads take turns at it. */
#pragma once

void parser_lock_take(void);
void parser_lock_release(void);
