/* What the lines above a table's rows say about them. */
#pragma once

/* From a line such as `# framerate: 25`, `"tickRate": 64,` or `sampled at 25 Hz`; else 0. A line starts at
 * `end`. */
double preamble_rate_hz(const char *at, const char *end);
