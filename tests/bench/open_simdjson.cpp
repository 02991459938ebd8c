// Prints the seconds that simdjson takes to load a replay and parse it into its DOM.
#include <chrono>
#include <cstdio>

#include <simdjson.h>

int main(int argc, char **argv) {
    simdjson::dom::parser parser;
    simdjson::dom::element document;
    const auto start = std::chrono::steady_clock::now();
    if (argc != 2 || parser.load(argv[1]).get(document)) return 1;
    std::printf("%.6f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return 0;
}
