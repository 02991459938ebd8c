/* A file may arrive in any pieces. If it is good once whole, following it gives what loading it does. */
#include <string.h>
#include <unistd.h>

#include "formats/convert/live.h"
#include "formats/platform/path.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/replay_samples.h"

static void follow(const uint8_t *data, size_t size, Replay *replay, Problems *problems) {
    const char *folder = getenv("TMPDIR");
    Path path = path_join(folder && *folder ? folder : "/tmp", "trailback-fuzz-XXXXXX");
    const int file = mkstemp(path.text);
    LiveFile *live = live_open(path.text, &(LoadOptions){0});
    REQUIRE(file >= 0 && live);
    Random random = {size};
    for (size_t done = 0; done < size;) {
        const size_t wanted = 1 + (size_t)random_below(&random, (int32_t)(size / 6 + 2));
        const size_t piece = wanted < size - done ? wanted : size - done;
        REQUIRE(write(file, data + done, piece) == (ssize_t)piece);
        done += piece;
        const size_t errors = problems->counts[SEVERITY_ERROR];
        const bool failed = live_poll(live, replay, problems) == LIVE_FAILED;
        REQUIRE(failed == (problems->counts[SEVERITY_ERROR] > errors));
    }
    REQUIRE(live_poll(live, replay, problems) == LIVE_UNCHANGED);
    live_close(live);
    close(file);
    unlink(path.text);
}

static bool is_replay(const uint8_t *data, size_t size) {
    Problems problems = {0};
    Source *source = source_open_memory("match.json", data, size, &problems);
    const bool is_one = source && load_identify(source) == CONTENT_REPLAY;
    source_close(source);
    return is_one;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Replay followed = {0}, loaded = {0};
    Problems heard = {0}, problems;
    follow(data, size, &followed, &heard);
    const bool is_plain = size > 2 && data[0] == '{' && data[1] != '\0';
    if (is_plain && is_replay(data, size) && sample_load(&loaded, data, size, &problems) &&
        problems.counts[SEVERITY_WARNING] == 0) {
        REQUIRE(followed.complete && sample_replays_equal(&followed, &loaded));
    }
    replay_free(&loaded);
    replay_free(&followed);
    return 0;
}
