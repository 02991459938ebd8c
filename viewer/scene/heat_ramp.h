/* Heat's colours. Lightness rises evenly in the Oklab space, so equal steps look equal, in grey too. */
#pragma once

#include "formats/base/color.h"

/* From 0, which is clear, through violet and orange to 1, which is pale yellow. */
Color heat_ramp_rising(double share);
/* From -1, which is blue, through 0, which is clear, to 1, which is orange. */
Color heat_ramp_diverging(double share);
