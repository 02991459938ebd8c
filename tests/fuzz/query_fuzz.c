/* Any text is refused at a place inside it, or is a query that can be checked and answered. */
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "viewer/analysis/find/completion.h"
#include "viewer/analysis/find/find.h"

static const char MATCH[] =
    "{\"format\":\"trailback\",\"version\":1,\"map\":\"museum\",\"tags\":{\"seed\":\"7\"},\"log\":["
    "{\"t\":0,\"type\":\"round\"},{\"t\":0,\"type\":\"cut\",\"camera\":\"lobby\"},"
    "{\"t\":0,\"type\":\"spawn\",\"id\":1,\"name\":\"Ann\",\"team\":\"red\",\"pos\":[3,3]},"
    "{\"t\":0,\"type\":\"spawn\",\"id\":2,\"team\":\"blue\"},"
    "{\"t\":0,\"type\":\"state\",\"id\":1,\"name\":\"health\",\"value\":90},"
    "{\"t\":1,\"type\":\"shape\",\"id\":\"s\",\"name\":\"Smoke\",\"pos\":[9,9],\"radius\":5},"
    "{\"t\":2,\"type\":\"event\",\"name\":\"Alarm\"},{\"t\":2,\"type\":\"event\",\"name\":\"Hit\","
    "\"subject\":9},"
    "{\"t\":3,\"type\":\"teleport\",\"id\":2,\"pos\":[20,9]},{\"t\":20,\"type\":\"sample\",\"at\":[[1,50,30]]"
    "},"
    "{\"t\":20,\"type\":\"event\",\"name\":\"Kill\",\"subject\":2,\"object\":1,\"data\":{\"with\":\"axe\"}},"
    "{\"t\":20,\"type\":\"despawn\",\"id\":1},{\"t\":21,\"type\":\"end\",\"result\":\"Caught\"}]}";

static void answer(const Query *query, const Match *match) {
    FoundList found = {0};
    REQUIRE(find_in_match(&found, query, &(FindSource){.match = match}, (Progress){0}));
    for (size_t i = 0; i < found.count; i++) {
        const Found *moment = &found.items[i];
        REQUIRE(0 <= moment->start && moment->start <= moment->end && moment->end <= match->replay.duration);
        REQUIRE(i == 0 || moment[-1].start <= moment->start);
    }
    found_list_free(&found);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Match match;
    static Vocabulary vocabulary;
    if (!match.has_map) {
        Problems problems = {0};
        Source *source = source_open_memory("match", MATCH, sizeof MATCH - 1, &problems);
        REQUIRE(match_open_source(&match, source, &(MatchOptions){0}, &problems));
        REQUIRE(vocabulary_add(&vocabulary, &match, NULL));
        source_close(source);
    }
    char *text = strndup(size > 0 ? (const char *)data : "", size);
    Query query;
    QueryError error;
    if ((size % 2 ? query_parse : query_parse_with_words)(&query, text, &error)) {
        answer(&query, &match);
        vocabulary_check(&vocabulary, &query, &error);
    } else {
        REQUIRE(error.message[0]);
    }
    REQUIRE(error.place.at + error.place.length <= strlen(text));
    Completions completions;
    completions_of_word(&completions, &vocabulary, text);
    query_free(&query);
    free(text);
    return 0;
}
