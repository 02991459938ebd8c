/* Replays for tests of the readers: loading one from text, making one up, and telling two apart. */
#pragma once

#include "formats/convert/load.h"
#include "formats/json/json_writer.h"
#include "tests/support/random.h"

/* The file is named `match.json` in messages. Both arguments are zeroed first. */
bool sample_load(Replay *replay, const void *bytes, size_t size, Problems *problems);
/* A copy with every ' made a ", so that JSON can be read in C source. Free it. */
char *sample_requote(const char *text);

/* A sorted replay of `count` records of every type, one on each line, about a few entities. Free it. */
char *sample_make_up(Random *random, int32_t count);
/* The same document in another spelling: key order, white space, numbers and escapes. Free it. */
char *sample_respell(Random *random, const char *json);

/* Everything that the replay holds, `complete` aside, as text. Free it. */
char *sample_describe(const Replay *replay);
bool sample_replays_equal(const Replay *a, const Replay *b);

/* Replaces `*size`. Free the result. */
void *sample_gzip(const void *bytes, size_t *size);
