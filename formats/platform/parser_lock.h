/* cJSON's parser writes a process-wide error pointer, so threads take turns at it. */
#ifndef FORMATS_PLATFORM_PARSER_LOCK_H
#define FORMATS_PLATFORM_PARSER_LOCK_H

void parser_lock_take(void);
void parser_lock_release(void);

#endif
