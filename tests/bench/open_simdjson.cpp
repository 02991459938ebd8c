// Prints the seconds that simdjson takes to parse a replay, already in memory, into its DOM.
#include <chrono>
#include <cstdio>

#include <simdjson.h>

int main(int argc, char **argv) {
    simdjson::padded_string text;
    if (argc != 2 || simdjson::padded_string::load(argv[1]).get(text)) return 1;
    simdjson::dom::parser parser;
    simdjson::dom::element document;
    const auto start = std::chrono::steady_clock::now();
    if (parser.parse(text).get(document)) return 1;
    std::printf("%.6f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return 0;
}
