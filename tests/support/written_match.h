/* Opens a match that a test has written out, with ' in place of " to keep it readable. */
#pragma once

#include "tests/support/testing.h"
#include "viewer/playback/match.h"

/* `header` is empty or members that end in a comma; `log` is records with commas between. */
static inline Match written_match(const char *name, const char *header, const char *log) {
    const size_t size = strlen(header) + strlen(log) + 64;
    char *text = malloc(size);
    assert_non_null(text);
    text_format(text, size, "{'format':'trailback','version':1,%s'log':[%s]}", header, log);
    for (char *at = text; *at; at++) *at = *at == '\'' ? '"' : *at;
    Problems problems = {0};
    Match match;
    Source *source = source_open_memory(name, text, strlen(text), &problems);
    const bool opened = match_open_source(&match, source, &(MatchOptions){0}, &problems);
    assert_string_equal(problems.first[SEVERITY_ERROR], "");
    assert_string_equal(problems.first[SEVERITY_WARNING], "");
    assert_true(opened);
    source_close(source);
    free(text);
    return match;
}

#define WRITTEN_MAP(members) "'map':{'format':'trailback-map','version':1," members "},"

static inline bool always_cancel(void *context, double share_done) {
    (void)context;
    (void)share_done;
    return false;
}
