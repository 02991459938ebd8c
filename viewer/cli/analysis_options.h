/* The command line's options for many matches, as the analyses take them. Texts borrow from argv. */
#pragma once

#include "viewer/analysis/ghosts.h"
#include "viewer/analysis/heat.h"
#include "viewer/cli/arguments.h"

/* False on wrong usage, reported: too many tags, or an --of that does not go with --place or --find. */
bool analysis_options_check(const Arguments *arguments, Problems *problems);

/* --team, --kind, --tag, --floor, --align, --from and --to. */
Filter analysis_options_filter(const Arguments *arguments);
/* The filter, --of, --place, --cell and --find. */
HeatOptions analysis_options_heat(const Arguments *arguments);
/* The filter, --color-by and --mix-maps. Without --color-by, --compare's tag gives the colours. */
GhostOptions analysis_options_ghosts(const Arguments *arguments);
