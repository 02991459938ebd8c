/* Past one of these the answer is a quick refusal that names it. docs/formats.md lists them for users. */
#pragma once

#define FORMAT_VERSION 1

#define LIMIT_DURATION_DAYS 20
#define LIMIT_DURATION_MS (LIMIT_DURATION_DAYS * 86400000)
#define LIMIT_ENTITIES 1000000
#define LIMIT_SAMPLES_DEFAULT 200000000
#define LIMIT_RECORD_BYTES (16 * 1024 * 1024)
#define LIMIT_NESTING 64
#define LIMIT_COORDINATE 1e9
#define LIMIT_NAME_BYTES 1024
#define LIMIT_SHAPE_POINTS 1024
#define LIMIT_IMAGE_SIDE 16384
/* A file that is read whole: a map, a tileset, an image, notes. */
#define LIMIT_DOCUMENT_BYTES (256 * 1024 * 1024)
#define LIMIT_PATH_BYTES 4096
#define LIMIT_DAMAGED_RECORDS 100000
/* A pipe is copied to disk before it is read. One that shows no sign of a log in its preamble is not. */
#define LIMIT_STREAM_BYTES (2LL << 30)
#define LIMIT_STREAM_PREAMBLE_BYTES (1U << 20)
/* A shared page. Browsers hold no text much longer. */
#define LIMIT_PAGE_BYTES (500 * 1024 * 1024)
